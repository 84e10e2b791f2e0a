//! From bytes to a grid: what a grid holds, and the formats that it is read from.
//!
//! This crate is a part of `gridways`, whose API is the one that stays stable.

mod bits;
mod decimal;
mod error;
mod grid;
mod kernels;
mod layer;
mod memory;
mod message;

pub use bits::Bits;
pub use decimal::Decimal;
pub use error::{Error, ErrorKind, Place, Result};
pub use grid::{Cell, Doubt, Floor, Grid, Parts, Symbols, Values};
pub use kernels::huge_pages::zeroed;
pub use layer::Layer;
pub use memory::{available_memory, show_bytes};
pub use message::{At, Dialect, Message, printable};
