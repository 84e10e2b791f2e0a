//! The counts of one tile, kept only while it has cells that wait.

use std::{array, mem};

use super::tiles::next_to;
use crate::kernel::shape::opposite;
use crate::map::set_bits;
use crate::number::semiring::Semiring;

/// Column after column, inside a margin that holds copies from the four tiles around.
pub struct Sheet<V>([V; PLACES]);

const PLACES: usize = 10 * 10;

/// For each side: the first place along it, the step to the next, and the step out to the margin.
const RIMS: [(usize, usize, isize); 4] = [(81, 1, 10), (18, 10, 1), (11, 1, -10), (11, 10, -1)];

#[inline(always)]
fn place(bit: usize) -> usize {
    11 + bit % 64 + bit % 64 / 8 * 2
}

#[inline(always)]
fn beside(bit: usize, side: usize) -> usize {
    place(bit).wrapping_add_signed(RIMS[side].2)
}

impl<V: Default> Default for Sheet<V> {
    fn default() -> Self {
        Self(array::from_fn(|_| V::default()))
    }
}

impl<V: Clone + Default + PartialEq> Sheet<V> {
    #[inline(always)]
    pub fn at(&mut self, bit: usize) -> &mut V {
        &mut self.0[place(bit)]
    }

    /// The sum of a cell's neighbours, on the sides that it is entered from.
    #[inline(always)]
    pub fn pull<T: Semiring<Value = V>>(&self, semiring: T, bit: usize, entered: &[u64; 4]) -> V {
        let other = |side: usize| &self.0[beside(bit, side)];
        let wanted = |side: usize| entered[side] >> bit & 1 == 1;
        // In pairs, the additions need not wait for each other.
        let pair = |side: usize| {
            let mut sum = T::or_zero(other(side), wanted(side));
            semiring.add_if(&mut sum, other(side + 1), wanted(side + 1));
            sum
        };
        let mut sum = pair(2);
        semiring.add(&mut sum, &pair(0));
        sum
    }

    /// As [`Self::pull`], for long numbers: a neighbour that is not one of `needed` gives its own up.
    /// That spares a copy, and keeps few enough of them for the cache.
    #[inline(always)]
    pub fn drain<T: Semiring<Value = V>>(
        &mut self,
        semiring: T,
        bit: usize,
        entered: &[u64; 4],
        needed: u64,
    ) -> V {
        let (zero, mut sum) = (V::default(), V::default());
        let sides = (0..4).fold(0, |sides, side| sides | (entered[side] >> bit & 1) << side);
        let shared =
            (0..4).fold(0, |sides, side| sides | (next_to(needed, side) >> bit & 1) << side);
        for side in set_bits(sides & !shared) {
            match mem::take(&mut self.0[beside(bit, side)]) {
                term if sum == zero => sum = term,
                term => semiring.add_if(&mut sum, &term, term != zero),
            }
        }
        for side in set_bits(sides & shared) {
            let term = &self.0[beside(bit, side)];
            semiring.add_if(&mut sum, term, *term != zero);
        }
        sum
    }

    /// Its memory, as so many numbers of the size of its largest.
    pub fn weight<T: Semiring<Value = V>>(&self) -> (usize, usize) {
        let largest = self.0.iter().map(T::bytes).fold(1, usize::max);
        (self.0.iter().map(T::bytes).sum::<usize>().div_ceil(largest), largest)
    }

    /// Fills the margin on `side` from the sheet of the tile there, at least beside `cells`.
    #[inline(always)]
    pub fn copy_margin(&mut self, side: usize, other: &Self, cells: u64) {
        let ((first, step, out), (facing, ..)) = (RIMS[side], RIMS[opposite(side)]);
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
