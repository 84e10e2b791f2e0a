//! The commands, a file each.

pub mod best;
pub mod completions;
pub mod count;
pub mod draw;
pub mod explain;
pub mod generate;
pub mod paths;
pub mod problems;
pub mod rules;
pub mod solve;
pub mod stress;
pub mod table;
