//! Cells side by side in a row, a column or a diagonal.

use gridways_base::Cell;

use super::cell_set::CellSet;
use super::terrain::{Map, Step};

/// The nth of its cells is at place n.
#[derive(Clone, Copy)]
pub struct Line {
    pub first: Cell,
    /// From one cell to the next: right, down, or down and to one side.
    pub along: Step,
    pub len: usize,
    /// The first cell's index, and what each place adds to it.
    origin: usize,
    stride: usize,
}

impl Line {
    pub fn new(map: &Map, first: Cell, along: Step, len: usize) -> Self {
        // A diagonal of one column has one cell, and may have any stride but 0.
        let stride = map.offset(along).max(1) as usize;
        Self { first, along, len, origin: first.0 * map.cols + first.1, stride }
    }

    /// Some cells of a row.
    pub fn row(map: &Map, first: Cell, len: usize) -> Self {
        Self::new(map, first, (0, 1), len)
    }

    /// So many of its cells, from a place on.
    #[inline(always)]
    pub fn part(self, place: usize, len: usize) -> Self {
        let ((row, col), (down, right)) = (self.first, self.along);
        let first = (row + place * down as usize, col.wrapping_add_signed(place as isize * right));
        Self { first, len, origin: self.cell(place), ..self }
    }

    #[inline(always)]
    pub fn cell(self, place: usize) -> usize {
        self.origin + place * self.stride
    }

    /// Whether its cells lie next to each other in memory.
    #[inline(always)]
    pub fn is_dense(self) -> bool {
        self.stride == 1
    }

    /// Calls `visit` with the place of each of its cells that is in `set`.
    #[inline(always)]
    pub fn each_in(self, set: &CellSet, mut visit: impl FnMut(usize)) {
        match set {
            CellSet::Few(few) => {
                let from = few.partition_point(|&cell| cell < self.origin);
                let within = few[from..].iter().take_while(|&&cell| cell < self.cell(self.len));
                let gaps = within.map(|cell| cell - self.origin);
                gaps.filter(|gap| gap % self.stride == 0).for_each(|gap| visit(gap / self.stride));
            }
            CellSet::Many(bits) if self.is_dense() => {
                for first in (0..self.len).step_by(64) {
                    let inside = bits_between(0, (self.len - first) as isize);
                    let word = bits.window(self.cell(first) as isize) & inside;
                    set_bits(word).for_each(|bit| visit(first + bit));
                }
            }
            CellSet::Many(bits) => {
                (0..self.len).filter(|&at| bits.get(self.cell(at))).for_each(visit)
            }
        }
    }
}

/// A word of the bits from `from` up to `to`, of which any part may lie outside it.
#[inline(always)]
pub fn bits_between(from: isize, to: isize) -> u64 {
    let below = |bit: isize| 1u64.unbounded_shl(bit.clamp(0, 64) as u32).wrapping_sub(1);
    below(to) & !below(from)
}

/// The places of a word's 1 bits, rising.
#[inline(always)]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
