//! The commands, a file each.

pub mod best;
pub mod completions;
pub mod count;
pub mod paths;
pub mod rules;
pub mod table;
