//! The rectangle between two cells, seen so that paths go right and down from its first corner.

use std::sync::Arc;

use fearless_simd::{prelude::*, u64x8};
use gridways_base::{Bits, Budget, Cell, Result};
use gridways_grid::Floor;

use crate::map::Map;
use crate::map::Step;
use crate::vector::prefetch_at;

#[derive(Clone, Copy)]
pub struct Frame {
    pub rows: usize,
    pub cols: usize,
    /// The index in the grid of the first corner, and what a row and a column add to it.
    origin: isize,
    row_stride: isize,
    col_stride: isize,
}

impl Frame {
    /// `None` unless steps `toward` that corner can lead from the one cell to the other.
    pub fn between(map: &Map, from: usize, to: usize, toward: Step) -> Option<Self> {
        let (rows, cols) = place(map, from, to, toward)?;
        let (origin, row_stride) = (from as isize, map.offset((toward.0, 0)));
        Some(Self { rows: rows + 1, cols: cols + 1, origin, row_stride, col_stride: toward.1 })
    }

    /// A bit for each cell, 1 where the traveller fits, and the frame on those bits. Where the walls
    /// are a list, they are the frame's cells alone.
    pub fn open_bits(self, map: &Map, budget: &Budget) -> Result<(Self, Arc<Bits>)> {
        let Floor::AllBut(walls) = &map.fits else {
            return Ok((self, map.fits.to_bits(map.cells())));
        };
        budget.expect_bytes(self.area() / 8.0)?;
        let mut open = Bits::filled(self.rows * self.cols, true);
        walls
            .iter()
            .filter_map(|&wall| self.find(map, wall))
            .for_each(|(row, col)| open.set(row * self.cols + col, false));
        Ok((
            Self { origin: 0, row_stride: self.cols as isize, col_stride: 1, ..self },
            Arc::new(open),
        ))
    }

    /// The same cells, seen from the far corner.
    pub fn reversed(self) -> Self {
        let origin = self.index((self.rows - 1, self.cols - 1)) as isize;
        Self { origin, row_stride: -self.row_stride, col_stride: -self.col_stride, ..self }
    }

    pub fn area(self) -> f64 {
        self.rows as f64 * self.cols as f64
    }

    /// The grid's index of one of the frame's cells.
    pub fn index(self, (row, col): Cell) -> usize {
        self.reach(row as isize, col as isize) as usize
    }

    /// As [`Self::index`], for a place that may be outside the frame and the grid.
    #[inline(always)]
    fn reach(self, row: isize, col: isize) -> isize {
        self.origin + row * self.row_stride + col * self.col_stride
    }

    /// Where a cell of the grid is in the frame, if it is.
    pub fn find(self, map: &Map, cell: usize) -> Option<Cell> {
        let toward = (self.row_stride.signum(), self.col_stride);
        place(map, self.origin as usize, cell, toward)
            .filter(|&(row, col)| row < self.rows && col < self.cols)
    }

    /// Starts to bring the bits around a place, which may be outside the frame, into the cache.
    pub fn prefetch(self, open: &Bits, row: isize, col: isize) {
        prefetch_at(open.words(), (self.reach(row, col) >> 6) as usize);
    }

    /// A row's bits, eight words at a time from column `first` on. A row outside the frame reads as 0,
    /// but a column outside it reads as anything: no path comes back from there.
    #[inline(always)]
    pub fn read<S: Simd>(self, simd: S, open: &Bits, row: isize, first: isize) -> u64x8<S> {
        if row as usize >= self.rows {
            return u64x8::splat(simd, 0);
        }
        let lowest = self.reach(row, first) - if self.col_stride > 0 { 0 } else { 511 };
        let words =
            open.words().get((lowest >> 6) as usize..).and_then(|words| words.first_chunk::<9>());
        let bits = match words {
            Some(words) => {
                let (low, high) =
                    (u64x8::from_slice(simd, &words[..8]), u64x8::from_slice(simd, &words[1..]));
                low >> (lowest & 63) as u32 | high << 1 << (!lowest & 63) as u32
            }
            None => u64x8::from_slice(simd, &near_an_end(open, lowest)),
        };
        if self.col_stride > 0 { bits } else { bits.reverse().reverse_bits() }
    }
}

#[cold]
fn near_an_end(bits: &Bits, start: isize) -> [u64; 8] {
    std::array::from_fn(|word| bits.window(start + 64 * word as isize))
}

/// How many rows and columns `toward` a corner one cell lies from another, if it lies that way.
fn place(map: &Map, from: usize, to: usize, toward: Step) -> Option<Cell> {
    let (from, to) = (map.cell(from), map.cell(to));
    let gap = |from: usize, to: usize, sign: isize| {
        usize::try_from((to as isize - from as isize) * sign).ok()
    };
    gap(from.0, to.0, toward.0).zip(gap(from.1, to.1, toward.1))
}
