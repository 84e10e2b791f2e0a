//! What every part of gridways needs: errors, exact decimals, bit sets and the budget of a question.
//!
//! This crate is a part of `gridways`, whose API is the one that stays stable.

mod bits;
mod budget;
mod decimal;
mod error;
mod message;
mod platform;
mod spelling;

pub use bits::Bits;
pub use budget::{Budget, Lease, Limits, Progress, Stage, remember};
pub use decimal::Decimal;
pub use error::{Error, ErrorKind, Place, Result};
pub use message::{At, Cell, Dialect, Message, printable};
pub use platform::huge_pages::{Words, populate_ahead, reserve_huge, zeroed};
pub use platform::memory::{available_memory, show_bytes};
pub use platform::threads::{all_at_once, cores, spawn_beside};
pub use spelling::unknown_name;
