//! From cells to a grid. Every format hands its cells to one [`Store`], so that a symbol or a
//! number means the same however it was written.

mod array;
mod bulk;
mod finish;
mod legend;
mod numbers;
mod rewall;
mod store;
mod tape;
mod token;

pub use array::Element;
pub use finish::select;
pub use legend::{Alphabet, Legend, Walls};
pub use store::{Locate, Store};
pub use tape::{BitTape, Tape};
pub use token::{Token, VOID, Written, number};
