//! The options that commands share.

mod grid;
mod numbers;
pub mod parse;
mod resources;
mod set;

pub use numbers::NumberArgs;
pub use set::{SetArgs, find_rule};
