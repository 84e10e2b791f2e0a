//! From bytes to a grid: what a grid holds, and the formats that it is read from.
//!
//! This crate is a part of `gridways`, whose API is the one that stays stable.

mod bits;
mod cell_lists;
mod cells;
mod decimal;
mod error;
mod formats;
mod grid;
mod kernels;
mod layer;
mod limits;
mod memory;
mod message;
mod reader;
mod source;

pub use bits::Bits;
pub use cell_lists::{read_queries, read_walls};
pub use cells::Element;
pub use decimal::Decimal;
pub use error::{Error, ErrorKind, Place, Result};
pub use formats::Format;
pub use grid::{Cell, Doubt, Floor, Grid, Parts, Symbols, Values};
pub use kernels::huge_pages::zeroed;
pub use kernels::threads::{cores, spawn_beside};
pub use layer::Layer;
pub use memory::{available_memory, show_bytes};
pub use message::{At, Dialect, Message, printable};
pub use reader::Reader;
pub use source::decode_text;
