//! The grid as tiles of 8x8 cells, with a word of 64 bits for each fact about a tile's cells.
//!
//! A cell's bit is `8 * col + row`. A column is then a byte, which comparing whole rows of heights
//! fills in vectors.

use std::array;

use fearless_simd::{Level, prelude::*, u8x32, u32x8, u64x4};
use gridways_base::{Budget, Result, Words, zeroed};

use super::stretch::{Bands, Height, STRETCH, Stretch};
use crate::kernel::shape::opposite;
use crate::map::{Map, set_bits};
use crate::vector::vectorised;

/// For each side, the cells along it.
const RIMS: [u64; 4] = [0xff << 56, 0x8080_8080_8080_8080, 0xff, 0x0101_0101_0101_0101];

/// The cells whose neighbour on `side`, in the same tile, is one of `cells`.
#[inline(always)]
pub fn next_to(cells: u64, side: usize) -> u64 {
    [cells >> 8, cells >> 1, cells << 8, cells << 1][side] & !RIMS[side]
}

/// The cells whose neighbour on `side` is one of `cells`, which are those of the tile on that side.
#[inline(always)]
pub fn across_from(cells: u64, side: usize) -> u64 {
    [cells << 56, cells << 7, cells >> 56, cells >> 7][side] & RIMS[side]
}

/// So many indices under `len`. Multiples of a large odd number fall evenly over rows and columns.
pub fn spread(count: u64, len: usize) -> impl Iterator<Item = usize> {
    (0..count).map(move |nth| (nth.wrapping_mul(0x9e37_79b9_7f4a_7c15) % len as u64) as usize)
}

pub struct Tiles {
    /// For each side, the cells that a move enters from it. None comes from outside the grid.
    pub entered: Vec<[u64; 4]>,
    /// The cells where a move may leave their band, or paths begin or finish.
    pub notable: Words,
    /// The tiles in a row, and the cells.
    pub width: usize,
    cols: usize,
}

/// Some rows of tiles, while they are filled.
struct Part<'a> {
    top: usize,
    entered: &'a mut [[u64; 4]],
    /// The cells of each band, and the notable ones.
    marks: [&'a mut [u64]; 3],
}

impl Tiles {
    /// What a tile takes, here and in the scans.
    pub const BYTES: f64 = 64.0;

    pub fn count(map: &Map) -> usize {
        map.rows.div_ceil(8) * map.cols.div_ceil(8)
    }

    /// The tiles, and the open cells of each band. `sides` are the moves of a path that goes down.
    pub fn new<H: Height>(
        map: &Map,
        heights: &[H],
        (bands, sides): (&Bands, [bool; 4]),
        level: Level,
        budget: &Budget,
    ) -> Result<(Self, [Words; 2])> {
        let (count, cols, width) = (Self::count(map), map.cols, map.cols.div_ceil(8));
        let (mut entered, mut marks) = (zeroed(count), [(); 3].map(|()| Words::zeroed(count)));
        let fill = |mut part: Part| {
            let mut stage = budget.stage("preparing", 8.0 * part.entered.len() as f64);
            let mut stretch = Stretch::new(heights, cols, bands);
            for row in 0..part.entered.len() / width {
                for left in (0..cols).step_by(STRETCH) {
                    vectorised!(widest level, simd => {
                        if stretch.compare((part.top + 8 * row, left)) {
                            part.fill(simd, row * width + left / 8, &stretch, sides);
                        }
                    });
                    stage.advance(STRETCH.min(cols - left))?;
                }
            }
            Ok(())
        };
        let mut upper = Part {
            top: 0,
            entered: &mut entered,
            marks: marks.each_mut().map(|marks| &mut **marks),
        };
        let lower = upper.split_off(map.rows / 16, width);
        let filled: (Result<()>, _) =
            budget.both(heights.len() as f64 * 1e-9, || fill(upper), || fill(lower));
        filled.0.and(filled.1)?;
        let [upper, lower, notable] = marks;
        let (tiles, mut open) = (Self { entered, notable, width, cols }, [upper, lower]);
        // A wall keeps its count of 0, so moves from it add nothing.
        let remove = |wall: usize| {
            let (tile, bit) = tiles.place(wall);
            open.iter_mut().filter(|band| band[tile] != 0).for_each(|band| band[tile] &= !bit);
        };
        match map.fits.bits_or_walls() {
            Err(walls) => walls.iter().copied().for_each(remove),
            Ok(fits) => {
                let words = (0..).step_by(64).zip(fits.words());
                let walls = words.flat_map(|(at, word)| set_bits(!word).map(move |bit| at + bit));
                walls.take_while(|&wall| wall < heights.len()).for_each(remove);
            }
        }
        Ok((tiles, open))
    }

    /// A cell's tile, and its bit there.
    pub fn place(&self, cell: usize) -> (usize, u64) {
        let (row, col) = (cell / self.cols, cell % self.cols);
        (row / 8 * self.width + col / 8, 1 << (col % 8 * 8 + row % 8))
    }

    pub fn cell(&self, tile: usize, bit: usize) -> usize {
        (tile / self.width * 8 + bit % 8) * self.cols + tile % self.width * 8 + bit / 8
    }
}

impl Part<'_> {
    /// Keeps the first `rows` rows of tiles, and returns the rest.
    fn split_off(&mut self, rows: usize, width: usize) -> Self {
        let rest = rows * width..;
        Self {
            top: self.top + 8 * rows,
            entered: self.entered.split_off_mut(rest.clone()).unwrap_or_default(),
            marks: self
                .marks
                .each_mut()
                .map(|marks| marks.split_off_mut(rest.clone()).unwrap_or_default()),
        }
    }

    /// Fills the tiles from the `first` on, to the end of the stretch.
    #[inline(always)]
    fn fill<H>(&mut self, simd: impl Simd, first: usize, stretch: &Stretch<H>, sides: [bool; 4]) {
        let columns = stretch.entered.as_chunks::<8>().0.iter().zip(stretch.marks.as_chunks().0);
        for (tile, (entered, marks)) in (first..).zip(columns) {
            let (entered, marks) = (planes(simd, entered), planes(simd, marks));
            // The lower band is counted against the moves.
            let with_move =
                |side: usize, band: usize| marks[band] & u64::from(sides[side]).wrapping_neg();
            self.entered[tile] = array::from_fn(|side| {
                entered[side] & (with_move(opposite(side), 0) | with_move(side, 1))
            });
            self.marks.iter_mut().zip(marks).for_each(|(all, marks)| all[tile] = marks);
        }
    }
}

/// For each byte of eight columns, a word of those bytes.
#[inline(always)]
fn planes<S: Simd>(simd: S, columns: &[u32; 8]) -> [u64; 4] {
    let order = u8x32::from_fn(simd, |at| (at % 8 * 4 + at / 8) as u8);
    u32x8::from_slice(simd, columns).swizzle_dyn(order).bitcast::<u64x4<S>>().to_array()
}
