//! The textbook's table, filled a line at a time, for any rule whose steps all lead one way; and
//! the same a layer at a time, for a fixed number of moves.
//!
//! ```text
//! for line in lines:
//!     for state, place in line:
//!         table[line][state][place] = seed + sum(table[earlier] for each link that is legal there)
//! ```
//!
//! Only the lines that a step can reach are kept, and only the window that paths can use. The vector
//! lanes lie along the line (`by_state`), which is a diagonal if many links would stay within a row,
//! or along the states (`by_cell`) if there are many and the cells decide which follows which.
//! A count runs from both ends at once, and the edges across the middle join the halves.

mod algebra;
mod by_cell;
mod by_state;
mod count;
mod frame;
mod gates;
mod layers;
mod plan;
mod reach;
mod sheet;
mod sweeper;
#[cfg(test)]
mod tests;
mod window;

pub use algebra::Algebra;
pub use count::{count, each_count, each_stop};
pub use plan::{Axes, Plan};
pub use sheet::Sheet;
pub use sweeper::Sweeper;
