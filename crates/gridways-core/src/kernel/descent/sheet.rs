//! The counts of one tile, kept only while it has cells that wait.

use std::{array, mem};

use crate::number::tally::Tally;

/// Column after column, inside a margin that holds copies from the four tiles around.
pub struct Sheet<V>([V; PLACES]);

pub const PLACES: usize = 10 * 10;

/// For each side: the first place along it, the step to the next, and the step out to the margin.
const RIMS: [(usize, usize, isize); 4] = [(81, 1, 10), (18, 10, 1), (11, 1, -10), (11, 10, -1)];

#[inline(always)]
fn place(bit: usize) -> usize {
    11 + bit % 64 + bit % 64 / 8 * 2
}

impl<V: Default> Default for Sheet<V> {
    fn default() -> Self {
        Self(array::from_fn(|_| V::default()))
    }
}

impl<V: Clone + Default> Sheet<V> {
    #[inline(always)]
    pub fn at(&mut self, bit: usize) -> &mut V {
        &mut self.0[place(bit)]
    }

    /// The sum of a cell's neighbours, on the sides that it is entered from.
    #[inline(always)]
    pub fn pull<T: Tally<Value = V>>(&self, tally: T, bit: usize, entered: &[u64; 4]) -> V {
        let other = |side: usize| &self.0[place(bit).wrapping_add_signed(RIMS[side].2)];
        let wanted = |side: usize| entered[side] >> bit & 1 == 1;
        // In pairs, the additions need not wait for each other.
        let pair = |side: usize| {
            let mut sum = T::or_zero(other(side), wanted(side));
            tally.add_if(&mut sum, other(side + 1), wanted(side + 1));
            sum
        };
        let mut sum = pair(2);
        tally.add(&mut sum, &pair(0));
        sum
    }

    /// Fills the margin on `side` from the sheet of the tile there, at least beside `cells`.
    #[inline(always)]
    pub fn copy_margin(&mut self, side: usize, other: &Self, cells: u64) {
        let ((first, step, out), (facing, ..)) = (RIMS[side], RIMS[(side + 2) % 4]);
        for nth in 0..8 {
            let here = first + nth * step;
            let bit = (here / 10 - 1) * 8 + here % 10 - 1;
            // A plain number costs less to copy than to ask about.
            if !mem::needs_drop::<V>() || cells >> bit & 1 == 1 {
                self.0[here.wrapping_add_signed(out)] = other.0[facing + nth * step].clone();
            }
        }
    }
}
