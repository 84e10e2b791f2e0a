//! The counts of one tile, kept only while it has cells that wait.

use fearless_simd::Simd;

use super::tiles::next_to;
use crate::number::semiring::Semiring;

/// A tile's counts, and copies of those next to it in the four tiles around. They start at 0.
pub trait Sheet<T: Semiring>: Default {
    /// Counts as many cells as can be counted yet, of which there is one at least, and takes them
    /// from `visit.waiting`. It tells `note` the bit and the count of those that are notable.
    fn count(
        &mut self,
        simd: impl Simd,
        semiring: T,
        visit: &mut Visit,
        note: impl FnMut(usize, &T::Value),
    );

    /// Fills the margin on `side` from the sheet of the tile there, at least beside `cells`.
    fn copy_margin(&mut self, side: usize, other: &Self, cells: u64);

    /// Its memory, as so many numbers of so many bytes.
    fn weight(&self) -> (usize, usize);
}

/// What is known of a tile's cells when it is visited.
#[derive(Default)]
pub struct Visit {
    pub waiting: u64,
    /// For each side, the cells that a move enters from it.
    pub entered: [u64; 4],
    /// The cells that wait for another tile.
    pub held_up: u64,
    /// For each side, the cells that the tile there waits for.
    pub lent: [u64; 4],
    pub sources: u64,
    pub notable: u64,
}

impl Visit {
    /// The waiting cells that no waiting cell has a move to.
    #[inline(always)]
    pub fn ready(&self) -> u64 {
        let blocked = |side: usize| self.entered[side] & next_to(self.waiting, side);
        self.waiting & !self.held_up & !(blocked(0) | blocked(1)) & !(blocked(2) | blocked(3))
    }
}
