//! The orders in which a pass can visit the graph. None recurses.

mod cheapest_first;
mod cycle;
mod radix_heap;
mod ready_first;
mod slots;
mod sweep;

pub use cheapest_first::{Until, cheapest_first};
pub use radix_heap::Key;
pub use ready_first::{Stuck, count_walks, ready_first};
pub use slots::Slots;
pub use sweep::{Axes, can_sweep, sweep};
