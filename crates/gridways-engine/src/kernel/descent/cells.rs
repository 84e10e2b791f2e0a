//! A sheet in any semiring, which counts one ready cell at a time.

use std::{array, mem};

use fearless_simd::Simd;

use super::sheet::{Sheet, Visit};
use super::tiles::next_to;
use crate::kernel::shape::opposite;
use crate::map::set_bits;
use crate::number::semiring::Semiring;

/// Column after column, inside a margin that holds copies from the four tiles around.
pub struct Cells<V>([V; PLACES]);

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

impl<V: Default> Default for Cells<V> {
    fn default() -> Self {
        Self(array::from_fn(|_| V::default()))
    }
}

impl<V: Clone + Default + PartialEq> Cells<V> {
    /// The sum of a cell's neighbours, on the sides that it is entered from.
    #[inline(always)]
    fn pull<T: Semiring<Value = V>>(&self, semiring: T, bit: usize, entered: &[u64; 4]) -> V {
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
    fn drain<T: Semiring<Value = V>>(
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
}

impl<T: Semiring> Sheet<T> for Cells<T::Value> {
    #[inline(always)]
    fn count(
        &mut self,
        _: impl Simd,
        semiring: T,
        visit: &mut Visit,
        mut note: impl FnMut(usize, &T::Value),
    ) {
        let (entered, mut ready) = (visit.entered, visit.ready());
        while ready != 0 {
            let (bit, lowest) = (ready.trailing_zeros() as usize, ready & ready.wrapping_neg());
            visit.waiting ^= lowest;
            ready = visit.ready();
            self.0[place(bit)] = if mem::needs_drop::<T::Value>() {
                let feeding = |side: usize| next_to(entered[side] & visit.waiting, opposite(side));
                let needed = (0..4).fold(0, |any, side| any | visit.lent[side] | feeding(side));
                self.drain(semiring, bit, &entered, needed)
            } else {
                self.pull(semiring, bit, &entered)
            };
            if visit.notable & lowest != 0 {
                let paths = &mut self.0[place(bit)];
                semiring.add_if(paths, &semiring.one(), visit.sources & lowest != 0);
                note(bit, paths);
            }
        }
    }

    fn weight(&self) -> (usize, usize) {
        let largest = self.0.iter().map(T::bytes).fold(1, usize::max);
        (self.0.iter().map(T::bytes).sum::<usize>().div_ceil(largest), largest)
    }

    #[inline(always)]
    fn copy_margin(&mut self, side: usize, other: &Self, cells: u64) {
        let ((first, step, out), (facing, ..)) = (RIMS[side], RIMS[opposite(side)]);
        for nth in 0..8 {
            let here = first + nth * step;
            let bit = (here / 10 - 1) * 8 + here % 10 - 1;
            // A plain number costs less to copy than to ask about.
            if !mem::needs_drop::<T::Value>() || cells >> bit & 1 == 1 {
                self.0[here.wrapping_add_signed(out)] = other.0[facing + nth * step].clone();
            }
        }
    }
}
