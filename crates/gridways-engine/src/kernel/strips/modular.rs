//! A strip of remainders, all in registers.
//!
//! The modulus is at most half of what a lane holds (2^31 in 32 bits, 2^63 in 64), so a sum of two
//! remainders never wraps, and taking the modulus from it sets the top bit just when it was too small.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::half::{Masks, Strip};
use super::stencil::{FEEDS, Lanes, SUMS, Seed, Stencil, advance, place_of, row_at};

/// What a lane holds.
pub trait Word: Copy + Default + Send + Into<u64> {
    const BITS: usize = 8 * size_of::<Self>();

    fn low_bits_of(word: u64) -> Self;
}

impl Word for u32 {
    fn low_bits_of(word: u64) -> Self {
        word as u32
    }
}

impl Word for u64 {
    fn low_bits_of(word: u64) -> Self {
        word
    }
}

const MOST_LANES: usize = 16;

pub struct Remainders<S, V, const K: usize> {
    simd: S,
    modulus: V,
    one: u64,
    rows: [[V; SUMS]; K],
    /// The masks of the next few words of steps, each lane with as many of its row's bits as it holds.
    /// They are inverted: a test for 0 is the one that the compiler folds into the additions.
    masks: [[[V; K]; FEEDS]; MOST_LANES],
}

impl<S: Simd, V: SimdInt<S, Element: Word, ByteVector = S::u8s>, const K: usize>
    Remainders<S, V, K>
{
    #[inline(always)]
    pub fn new(simd: S, modulus: u64) -> Self {
        let splat = |value| V::splat(simd, Word::low_bits_of(value));
        let (rows, masks) = ([[splat(0); SUMS]; K], [[[splat(0); K]; FEEDS]; MOST_LANES]);
        Self { simd, modulus: splat(modulus), one: 1 % modulus, rows, masks }
    }

    /// Loads a vector of each row's masks from `word` on, and gives each row its lane.
    #[inline(always)]
    fn load_masks<R: Stencil>(&mut self, masks: &[Masks], word: usize) {
        for (mask, k) in (0..R::FEEDS * K).map(|nth| (nth / K, nth % K)) {
            let mut square = [self.modulus; MOST_LANES];
            for (lane, vector) in square[..V::LEN].iter_mut().enumerate() {
                let words = &masks[row_at::<K>(k, lane, V::LEN)][mask][word..][..S::u64s::LEN];
                *vector = (!S::u64s::from_slice(self.simd, words)).bitcast();
            }
            transpose(&mut square);
            for (masks, vector) in self.masks.iter_mut().zip(&square[..V::LEN]) {
                masks[mask][k] = *vector;
            }
        }
    }
}

/// Swaps rows and columns of the first vectors, as many as each has lanes, by perfect shuffles.
#[inline(always)]
fn transpose<S: Simd, V: SimdBase<S>>(square: &mut [V; MOST_LANES]) {
    for _ in 0..V::LEN.ilog2() {
        let before = *square;
        for lane in 0..V::LEN / 2 {
            (square[2 * lane], square[2 * lane + 1]) =
                before[lane].interleave(before[lane + V::LEN / 2]);
        }
    }
}

/// The arithmetic of one step: each lane's mask is one `bit` of a word.
struct Step<'a, S, V, const K: usize> {
    simd: S,
    modulus: V,
    words: &'a [[V; K]; FEEDS],
    bit: V,
}

impl<S: Simd, V: SimdInt<S, Element: Word>, const K: usize> Step<'_, S, V, K> {
    #[inline(always)]
    fn by_top_bit(&self, test: V, if_set: V, if_not: V) -> V {
        test.cast_signed()
            .simd_lt(V::splat(self.simd, Word::low_bits_of(0)).cast_signed())
            .select(if_set, if_not)
    }
}

impl<S: Simd, V: SimdInt<S, Element: Word>, const K: usize> Lanes<V> for Step<'_, S, V, K> {
    #[inline(always)]
    fn add(&self, a: V, b: V) -> V {
        let (sum, reduced) = (a + b, a + b - self.modulus);
        // An unsigned minimum is the quickest choice, but most processors lack it for 64 bits.
        if <V::Element as Word>::BITS == 32 {
            sum.min(reduced)
        } else {
            self.by_top_bit(reduced, sum, reduced)
        }
    }

    #[inline(always)]
    fn keep(&self, value: V, mask: usize, k: usize) -> V {
        let zero = V::splat(self.simd, Word::low_bits_of(0));
        (self.words[mask][k] & self.bit).simd_eq(zero).select(value, zero)
    }
}

pub struct Edge<W>([[W; 64]; FEEDS]);

impl<W: Word> Default for Edge<W> {
    fn default() -> Self {
        Self([[W::default(); 64]; FEEDS])
    }
}

impl<S: Simd, V: SimdInt<S, Element: Word, ByteVector = S::u8s>, const K: usize> Strip
    for Remainders<S, V, K>
{
    type Value = u64;
    type Edge = Edge<V::Element>;

    const HEIGHT: usize = K * V::LEN;

    #[inline(always)]
    fn reset<R: Stencil>(&mut self, seed: Seed) {
        self.rows = [[V::splat(self.simd, Word::low_bits_of(0)); SUMS]; K];
        for (sum, seeded) in self.rows[0].iter_mut().zip(seed) {
            sum[V::LEN - 1] = Word::low_bits_of(self.one * u64::from(seeded));
        }
    }

    #[inline(always)]
    fn advance<R: Stencil>(
        &mut self,
        masks: &[Masks],
        word: usize,
        steps: Range<usize>,
        edge: &mut Self::Edge,
    ) {
        let (bits, masks) = (<V::Element as Word>::BITS, &masks[..K * V::LEN]);
        let ahead = size_of::<V>() / size_of::<u64>();
        if word.is_multiple_of(ahead) {
            self.load_masks::<R>(masks, word);
        }
        let mut rows = self.rows;
        for first in (0..steps.end).step_by(bits) {
            let words = &self.masks[(word % ahead * 64 + first) / bits];
            let start = steps.start.max(first);
            let mut bit = V::splat(self.simd, Word::low_bits_of(1 << (start % bits)));
            for step in start..steps.end.min(first + bits) {
                let lanes = Step { simd: self.simd, modulus: self.modulus, words, bit };
                bit += bit;
                advance::<S, V, R, K>(&mut rows, &lanes, |feed, out| {
                    std::mem::replace(&mut edge.0[feed][step % 64], out)
                });
            }
        }
        // Copying the unused sums too would keep them alive, in memory, through every step.
        for (kept, row) in self.rows.iter_mut().zip(&rows) {
            kept[..R::SUMS].copy_from_slice(&row[..R::SUMS]);
        }
    }

    fn value<R: Stencil>(&self, row: usize, sum: usize) -> u64 {
        let (k, lane) = place_of::<K>(row, V::LEN);
        self.rows[k][sum][lane].into()
    }

    fn bytes<R: Stencil>(&self) -> usize {
        size_of::<V::Element>()
    }
}
