//! A sheet of remainders in vectors, which counts all cells of one colour at once.
//!
//! On a checkerboard every move changes colour. So all black cells are worked out from the white
//! ones, then the white from the black, and so on, and each turn is right for the cells that were
//! ready. The others get a number that means nothing, and that no ready cell reads.
//!
//! ```text
//! 0 2 0 2     The cells are dealt into four vectors. Of a cell's neighbours, two are then in the
//! 1 3 1 3     same lane of another vector, and two are a row or a column of lanes further.
//! 0 2 0 2     Vectors 0 and 3 are black.
//! ```

use fearless_simd::{mask32x16, prelude::*, u32x16};

use super::sheet::{Sheet, Visit};
use super::tiles::{Tiles, spread};
use crate::map::set_bits;
use crate::number::semiring::Modular;

const BLACK: u64 = 0xaa55_aa55_aa55_aa55;

/// The vector and the lane of a cell.
const fn place(bit: usize) -> (usize, usize) {
    let (row, col) = (bit % 8, bit / 8 % 8);
    (col % 2 * 2 + row % 2, col / 2 * 4 + row / 2)
}

/// Some cells, as a bit for each lane of each vector.
type Lanes = [u16; 4];

/// Moves each cell's bit to its [`place`].
#[inline(always)]
fn lanes_of(cells: u64) -> Lanes {
    // Exchanges two bits of every cell's index. `lower` marks where only the lesser is set.
    let swap = |cells: u64, distance: u32, lower: u64| {
        let moved = (cells >> distance ^ cells) & lower;
        cells ^ moved ^ moved << distance
    };
    let cells = swap(swap(cells, 1, 0x2222_2222_2222_2222), 2, 0x0c0c_0c0c_0c0c_0c0c);
    let cells = swap(cells, 12, 0x0000_f0f0_0000_f0f0);
    let cells = swap(cells, 24, 0x0000_0000_ff00_ff00);
    [0, 16, 32, 48].map(|shift| (cells >> shift) as u16)
}

/// For each side, the two vectors of the tile there that touch this one.
const TOUCHING: [[usize; 2]; 4] = [[0, 1], [0, 2], [2, 3], [1, 3]];

#[derive(Default)]
#[repr(align(64))]
pub struct Checkerboard {
    counts: [[u32; 16]; 4],
    margins: [[[u32; 16]; 2]; 4],
    /// For each side, the lanes that a move enters from it. It is filled at the first visit.
    entered: [Lanes; 4],
    is_visited: bool,
}

/// The lanes of `values`, which is vector `V`, that are among `cells`; the others are 0.
#[inline(always)]
fn keep<S: Simd, const V: usize>(values: u32x16<S>, cells: &Lanes) -> u32x16<S> {
    let simd = values.simd;
    mask32x16::from_bitmask(simd, cells[V].into()).select(values, u32x16::splat(simd, 0))
}

impl Checkerboard {
    /// Whether four remainders add up within a lane, and this beats a cell at a time. It does in
    /// wide vectors, unless most turns would count only a cell or two, as in a winding valley.
    #[inline(always)]
    pub fn suits<S: Simd>(_: S, modulus: u64, tiles: &Tiles) -> bool {
        const SAMPLES: u64 = 32;
        let turns = |tile: usize| {
            let mut visit =
                Visit { waiting: u64::MAX, entered: tiles.entered[tile], ..Visit::default() };
            let turn = || {
                let ready = visit.ready();
                visit.waiting ^= ready;
                (ready != 0).then_some(1)
            };
            std::iter::from_fn(turn).sum::<u64>()
        };
        S::u32s::LEN >= 8
            && modulus <= 1 << 30
            && spread(SAMPLES, tiles.entered.len()).map(turns).sum::<u64>() <= 32 * SAMPLES
    }

    /// New counts for vector `V`.
    #[inline(always)]
    fn pull<S: Simd, const V: usize>(
        &self,
        simd: S,
        counts: &[u32x16<S>; 4],
        modulus: u32,
        sources: Option<&Lanes>,
    ) -> u32x16<S> {
        let margin = |side: usize, nth: usize| u32x16::from_slice(simd, &self.margins[side][nth]);
        let (beside, over) = (counts[V ^ 2], counts[V ^ 1]);
        let (right, left) = match V / 2 {
            0 => (beside, margin(2, V % 2).slide::<12>(beside)),
            _ => (beside.slide::<4>(margin(0, V % 2)), beside),
        };
        let (below, above) = match V % 2 {
            0 => (over, margin(3, V / 2).slide_within_blocks::<3>(over)),
            _ => (over.slide_within_blocks::<1>(margin(1, V / 2)), over),
        };
        let sum = keep::<S, V>(right, &self.entered[0])
            + keep::<S, V>(below, &self.entered[1])
            + keep::<S, V>(left, &self.entered[2])
            + keep::<S, V>(above, &self.entered[3]);
        let sum = reduce(reduce(sum, 2 * modulus), modulus);
        match sources {
            Some(sources) => reduce(sum + keep::<S, V>(u32x16::splat(simd, 1), sources), modulus),
            None => sum,
        }
    }

    /// Takes turns until no cell is ready.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        modulus: u32,
        visit: &mut Visit,
        sources: Option<&Lanes>,
    ) {
        let mut counts = [u32x16::splat(simd, 0); 4];
        for (vector, kept) in counts.iter_mut().zip(&self.counts) {
            *vector = u32x16::from_slice(simd, kept);
        }
        let mut ready = visit.ready();
        while ready != 0 {
            counts[0] = self.pull::<S, 0>(simd, &counts, modulus, sources);
            counts[3] = self.pull::<S, 3>(simd, &counts, modulus, sources);
            visit.waiting ^= ready & BLACK;
            ready = visit.ready();
            if ready == 0 {
                break;
            }
            counts[1] = self.pull::<S, 1>(simd, &counts, modulus, sources);
            counts[2] = self.pull::<S, 2>(simd, &counts, modulus, sources);
            visit.waiting ^= ready & !BLACK;
            ready = visit.ready();
        }
        for (vector, kept) in counts.iter().zip(&mut self.counts) {
            vector.store_slice(kept);
        }
    }
}

/// The remainders of numbers under twice the modulus.
#[inline(always)]
fn reduce<S: Simd>(numbers: u32x16<S>, modulus: u32) -> u32x16<S> {
    numbers.min(numbers - modulus)
}

impl Sheet<Modular<u32>> for Checkerboard {
    #[inline(always)]
    fn count(
        &mut self,
        simd: impl Simd,
        Modular(modulus): Modular<u32>,
        visit: &mut Visit,
        mut note: impl FnMut(usize, &u32),
    ) {
        let before = visit.waiting;
        if !std::mem::replace(&mut self.is_visited, true) {
            // What is not waiting now is a wall or in no band of ours, and must stay 0.
            for (lanes, cells) in self.entered.iter_mut().zip(visit.entered) {
                *lanes = lanes_of(cells & before);
            }
        }
        match visit.sources {
            0 => self.settle(simd, modulus, visit, None),
            sources => self.settle(simd, modulus, visit, Some(&lanes_of(sources))),
        }
        for bit in set_bits(visit.notable & (before ^ visit.waiting)) {
            let (vector, lane) = place(bit);
            note(bit, &self.counts[vector][lane]);
        }
    }

    #[inline(always)]
    fn copy_margin(&mut self, side: usize, other: &Self, _: u64) {
        for (margin, vector) in self.margins[side].iter_mut().zip(TOUCHING[side]) {
            *margin = other.counts[vector];
        }
    }

    fn weight(&self) -> (usize, usize) {
        (size_of::<Self>() / 4, 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_has_one_lane_in_a_vector_of_its_colour() {
        for bit in 0..64 {
            let ((vector, lane), mut lanes) = (place(bit), [0; 4]);
            lanes[vector] = 1 << lane;
            assert_eq!(lanes_of(1 << bit), lanes);
            assert_eq!(BLACK >> bit & 1 == 1, vector % 3 == 0);
        }
    }
}
