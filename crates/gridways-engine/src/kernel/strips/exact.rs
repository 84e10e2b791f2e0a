//! A strip of exact numbers, as planes of digits with the lanes holding cells.
//!
//! Adding is linear, so each plane can take eight steps by itself, in registers, and the carries
//! wait. A digit has `64 - GROWTH_BITS` bits. After a carry it is under `2^bits + 2^GROWTH_BITS`,
//! and eight steps multiply that by so much less than `2^GROWTH_BITS` that it stays under 2^64.
//! All strips carry at the same steps, so the bound holds for what they hand each other too.

use std::ops::Range;

use dashu_int::UBig;
use fearless_simd::prelude::*;

use super::half::{Masks, Strip};
use super::stencil::{FEEDS, Lanes, SUMS, Seed, Stencil, advance, place_of, row_at};

const BLOCK: usize = 8;

pub struct DigitPlanes<S: Simd, const K: usize> {
    simd: S,
    /// Sum after sum for the lowest digit, then for the next.
    planes: Vec<[S::u64s; K]>,
}

/// The masks of one step, a whole lane for each bit.
struct Step<V, const K: usize>([[V; K]; FEEDS]);

impl<V: Copy + std::ops::Add<Output = V> + std::ops::BitAnd<Output = V>, const K: usize> Lanes<V>
    for Step<V, K>
{
    #[inline(always)]
    fn add(&self, a: V, b: V) -> V {
        a + b
    }

    #[inline(always)]
    fn keep(&self, value: V, mask: usize, k: usize) -> V {
        value & self.0[mask][k]
    }
}

impl<S: Simd, const K: usize> DigitPlanes<S, K> {
    pub fn new(simd: S) -> Self {
        Self { simd, planes: Vec::new() }
    }

    #[inline(always)]
    fn zero(&self) -> S::u64s {
        S::u64s::splat(self.simd, 0)
    }

    /// Drops top planes of zeros, and adds one if the top plane has a carry. Gives their number.
    #[inline(always)]
    fn fit<R: Stencil>(&mut self, at_least: usize) -> usize {
        let mut planes = self.planes.len() / R::SUMS;
        while planes > 0 {
            let mut any = self.zero();
            for &digits in self.planes[(planes - 1) * R::SUMS..planes * R::SUMS].as_flattened() {
                any |= digits;
            }
            let largest = any.reduce_max();
            if largest > 0 {
                planes += usize::from(largest.leading_zeros() < R::GROWTH_BITS);
                break;
            }
            planes -= 1;
        }
        planes = planes.max(at_least);
        self.planes.resize(planes * R::SUMS, [self.zero(); K]);
        planes
    }

    /// Carries, and then takes up to eight steps. `edge` holds feed after feed for each plane.
    #[inline(always)]
    fn block<R: Stencil>(&mut self, steps: &[Step<S::u64s, K>], edge: &mut Vec<[u64; BLOCK]>) {
        let planes = self.fit::<R>(edge.len().div_ceil(R::FEEDS));
        edge.resize(planes * R::FEEDS, [0; BLOCK]);
        let (zero, digit) = (self.zero(), u64::MAX >> R::GROWTH_BITS);
        let mut carries = [[zero; K]; SUMS];
        for (here, edge) in
            self.planes.chunks_exact_mut(R::SUMS).zip(edge.chunks_exact_mut(R::FEEDS))
        {
            let mut rows = [[zero; SUMS]; K];
            for sum in 0..R::SUMS {
                for k in 0..K {
                    let carry = std::mem::replace(
                        &mut carries[sum][k],
                        here[sum][k] >> (64 - R::GROWTH_BITS),
                    );
                    rows[k][sum] = (here[sum][k] & digit) + carry;
                }
            }
            for (step, lanes) in steps.iter().enumerate() {
                advance::<S, _, R, K>(&mut rows, lanes, |feed, out| {
                    std::mem::replace(&mut edge[feed][step % BLOCK], out)
                });
            }
            for sum in 0..R::SUMS {
                for k in 0..K {
                    here[sum][k] = rows[k][sum];
                }
            }
        }
        while edge.pop_if(|digits| *digits == [0; BLOCK]).is_some() {}
    }
}

impl<S: Simd, const K: usize> Strip for DigitPlanes<S, K> {
    type Value = UBig;
    type Edge = [Vec<[u64; BLOCK]>; 64 / BLOCK];

    const HEIGHT: usize = K * S::u64s::LEN;

    #[inline(always)]
    fn reset<R: Stencil>(&mut self, seed: Seed) {
        self.planes.clear();
        self.planes.resize(R::SUMS, [self.zero(); K]);
        for (sum, seeded) in self.planes.iter_mut().zip(seed) {
            sum[0][S::u64s::LEN - 1] = seeded.into();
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
        let zero = self.zero();
        let mut words = [[zero; K]; FEEDS];
        for (mask, words) in words.iter_mut().enumerate().take(R::FEEDS) {
            for (k, words) in words.iter_mut().enumerate() {
                *words = S::u64s::from_fn(self.simd, |lane| {
                    masks[row_at::<K>(k, lane, S::u64s::LEN)][mask][word]
                });
            }
        }
        let mut block = [(); BLOCK].map(|()| Step([[zero; K]; FEEDS]));
        for first in steps.clone().step_by(BLOCK) {
            for (step, Step(masks)) in (first as u32..).zip(&mut block) {
                for mask in 0..R::FEEDS {
                    for k in 0..K {
                        masks[mask][k] = zero - (words[mask][k] >> step & 1);
                    }
                }
            }
            self.block::<R>(&block[..BLOCK.min(steps.end - first)], &mut edge[first / BLOCK]);
        }
    }

    fn value<R: Stencil>(&self, row: usize, sum: usize) -> UBig {
        let (k, lane) = place_of::<K>(row, S::u64s::LEN);
        let digits = self.planes.iter().skip(sum).step_by(R::SUMS).map(|plane| plane[k][lane]);
        let mut bytes = Vec::with_capacity(self.bytes::<R>() + 16);
        // `pending` starts where `bytes` ends, and the next digit belongs `offset` bits into it.
        let (mut pending, mut offset) = (0u128, 0);
        for digit in digits {
            pending += u128::from(digit) << offset;
            offset += 64 - R::GROWTH_BITS;
            if offset >= 64 {
                bytes.extend((pending as u64).to_le_bytes());
                (pending, offset) = (pending >> 64, offset - 64);
            }
        }
        bytes.extend(pending.to_le_bytes());
        UBig::from_le_bytes(&bytes)
    }

    fn bytes<R: Stencil>(&self) -> usize {
        8 * self.planes.len() / R::SUMS
    }
}
