//! A compiled rule: a finite automaton whose inputs are actions and the classes of cells.

mod label;
mod table;

pub use label::{Cost, Label, Labels, Role};
pub use table::{Arm, Automaton, Direction, Hop, Transition};
