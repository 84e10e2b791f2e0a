//! Compares eight rows of heights with their neighbours, in loops that vectorise.

use std::ops::{Not, RangeInclusive};

use gridways_base::Cell;

/// How many columns are compared at once: enough to stream from memory, and few enough for the cache.
pub const STRETCH: usize = 1024;

pub trait Height: Copy + Ord + Sync + Not<Output = Self> {
    fn nearest(value: i128) -> Self;
}

macro_rules! heights {
    ($($int:ty),*) => {$(
        impl Height for $int {
            fn nearest(value: i128) -> Self {
                value.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        }
    )*};
}
heights!(u8, i32, i64, i128);

/// The heights where paths are counted going down, and those where they are counted going up.
/// Either one is empty, or the second ends just under the first.
pub type Bands = [RangeInclusive<i128>; 2];

/// What is known of each column, in bytes with a bit for each row. Columns come in whole eights.
pub struct Stretch<'a, H> {
    /// A byte for each side that a cell may be entered from.
    pub entered: Vec<u32>,
    /// A byte for being in each band, and one for lying next to what is past it.
    pub marks: Vec<u32>,
    heights: &'a [H],
    cols: usize,
    bands: [(H, H); 2],
    /// One row's heights, with one more at each end.
    wide: Vec<H>,
}

impl<'a, H: Height> Stretch<'a, H> {
    pub fn new(heights: &'a [H], cols: usize, bands: &Bands) -> Self {
        let (entered, marks, wide) = Default::default();
        let bands =
            bands.each_ref().map(|band| (H::nearest(*band.start()), H::nearest(*band.end())));
        Self { entered, marks, heights, cols, bands, wide }
    }

    /// Compares the cells from `(top, left)` on, and says whether any is in a band.
    #[inline(always)]
    pub fn compare(&mut self, (top, left): Cell) -> bool {
        let (heights, cols, [upper, lower]) = (self.heights, self.cols, self.bands);
        let (rows, len) = (heights.len() / cols, STRETCH.min(cols - left));
        let within = |(least, most): (H, H), height: H| (least <= height) & (height <= most);
        for columns in [&mut self.entered, &mut self.marks] {
            columns.clear();
            columns.resize(len.next_multiple_of(8), 0);
        }
        self.wide.resize(len + 2, upper.0);
        let (entered, marks, wide) =
            (&mut self.entered[..len], &mut self.marks[..len], &mut self.wide[..len + 2]);
        let mut is_any = false;
        for row in top..rows.min(top + 8) {
            // Past the grid's edge a cell is its own neighbour, and nothing flows on level ground.
            let line = |row: usize| &heights[row * cols + left..][..len];
            let (above, own, below) =
                (line(row.saturating_sub(1)), line(row), line((row + 1).min(rows - 1)));
            let (lowest, highest) = own.iter().fold((own[0], own[0]), |(least, most), &height| {
                (least.min(height), most.max(height))
            });
            if [upper, lower].iter().all(|&(least, most)| highest < least || most < lowest) {
                continue;
            }
            is_any = true;
            wide[0] = heights[row * cols + left.saturating_sub(1)];
            wide[1..=len].copy_from_slice(own);
            wide[len + 1] = heights[row * cols + (left + len).min(cols - 1)];
            let when = |condition: bool, byte: usize| {
                u32::from(condition).wrapping_neg() & 1 << (8 * byte + row % 8)
            };
            let neighbours = wide[2..].iter().zip(below).zip(wide.iter().zip(above));
            let cells = own.iter().zip(neighbours).zip(entered.iter_mut().zip(marks.iter_mut()));
            for ((&height, ((&right, &below), (&behind, &above))), (entered, marks)) in cells {
                let (is_upper, is_lower) = (within(upper, height), within(lower, height));
                // Upside down, going up is going down.
                let turned = |height: H| if is_upper { height } else { !height };
                let (height, others) = (turned(height), [right, below, behind, above]);
                let (mut sides, mut lowest) = (0, height);
                for (side, other) in others.into_iter().enumerate() {
                    sides |= when(turned(other) > height, side);
                    lowest = lowest.min(turned(other));
                }
                let borders = lowest < if is_upper { upper.0 } else { !lower.1 };
                *entered |= sides;
                *marks |= when(is_upper, 0) | when(is_lower, 1) | when(borders, 2);
            }
        }
        is_any
    }
}
