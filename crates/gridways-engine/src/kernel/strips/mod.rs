//! Skewed strips, from both corners.
//!
//! ```text
//! for each row, for each open cell:            . . . a      a, b, c and d are one vector.
//!     paths[row][col] = paths[row][col - 1]    . . b        The next step moves each of them
//!                     + paths[row - 1][col]    . c          one column right.
//!                                              d
//! ```
//!
//! A strip of rows is held in vectors with each row one column behind the row above, so its cells
//! lie on one anti-diagonal and none depends on another. "Left" is then the same register and "up"
//! the register before it; only one vector is rotated per step, trading a lane with the strips
//! above and below.
//!
//! One half runs from the start and one from the end, each to the middle anti-diagonal, where a dot
//! product joins them. That is two threads with nothing to share, and exact numbers half as long.
//! Further threads share the strips of each half.

mod exact;
mod half;
mod modular;
mod stencil;

use fearless_simd::{Level, Simd};
use gridways_base::{Budget, Result};
use gridways_grid::Floor;

use super::frame::Frame;
use super::shape::Lattice;
use crate::map::Map;
use crate::number::semiring::{Exact, Modular, Semiring};
use crate::number::{Number, Numbers};
use crate::vector::vectorised;
use exact::DigitPlanes;
use half::{Cut, Half};
use modular::Remainders;
use stencil::{Pipe, RightDown, Stencil, WithDiagonal};

/// About how long the frame takes to count cell by cell, if it is mostly open.
pub fn seconds(frame: Frame, numbers: Numbers) -> f64 {
    frame.area()
        * match numbers {
            Numbers::Modulo(_) => 1e-10,
            Numbers::Exact => 2e-10 + (frame.rows.min(frame.cols) as f64) * 6e-13,
            Numbers::Approx => 5e-9,
        }
}

/// The paths between the corners of a frame that has more than one cell; `None` for approximations.
pub fn count(
    map: &Map,
    frame: Frame,
    lattice: Lattice,
    numbers: Numbers,
    level: Level,
    budget: &Budget,
) -> Result<Option<Number>> {
    if numbers == Numbers::Approx {
        return Ok(None);
    }
    let seconds = seconds(frame, numbers);
    if matches!(map.fits, Floor::AllBut(_)) {
        budget.expect_seconds(seconds)?;
    }
    let diagonals = frame.rows + frame.cols - 2;
    let (frame, open) = frame.open_bits(map, budget)?;
    let (open, frames) = (&open, [frame, frame.reversed()]);
    let is_clear = |frame: Frame| {
        frame.rows.min(frame.cols) > 1
            && [(0, 1), (1, 0), (1, 1)].iter().all(|&cell| open.get(frame.index(cell)))
    };
    let seeds = match lattice {
        Lattice::Pipe { starts, ends } => Pipe::seeds(starts, ends, frames.map(is_clear)),
        _ => [[true, false, false, false]; 2],
    };
    // A worker needs a millisecond of work, and room in a row to trail the one above.
    let workers =
        (budget.threads() / 2).min((seconds * 500.0) as usize).min(frame.cols / 512).max(1);
    let halves = [0, 1].map(|end| {
        let (frame, seed, steps) = (frames[end], seeds[end], (diagonals - end) / 2);
        Half { open, frame, seed, steps, workers, level, budget }
    });
    let job = Job { halves, seconds };
    // A strip is as many vectors as sixteen registers can hold, in each arithmetic.
    match lattice {
        Lattice::RightDown => job.count::<RightDown, 8, 12>(numbers),
        Lattice::WithDiagonal => job.count::<WithDiagonal, 5, 6>(numbers),
        Lattice::Pipe { .. } => job.count::<Pipe, 3, 3>(numbers),
    }
    .map(Some)
}

struct Job<'a> {
    halves: [Half<'a>; 2],
    seconds: f64,
}

impl Job<'_> {
    fn count<R: Stencil, const MODULAR: usize, const EXACT: usize>(
        &self,
        numbers: Numbers,
    ) -> Result<Number> {
        fn narrow<S: Simd, R: Stencil, const K: usize>(
            simd: S,
            half: &Half,
            modulus: u64,
        ) -> Result<Cut<u64>> {
            half.run::<R, _>(simd, || Remainders::<S, S::u32s, K>::new(simd, modulus))
        }
        fn wide<S: Simd, R: Stencil, const K: usize>(
            simd: S,
            half: &Half,
            modulus: u64,
        ) -> Result<Cut<u64>> {
            half.run::<R, _>(simd, || Remainders::<S, S::u64s, K>::new(simd, modulus))
        }
        match numbers {
            Numbers::Modulo(modulus @ ..=0x8000_0000) => self.meet::<R, _>(Modular(modulus), &|half| {
                vectorised!(widest half.level, simd => narrow::<_, R, MODULAR>(simd, half, modulus))
            }),
            Numbers::Modulo(modulus) => self.meet::<R, _>(Modular(modulus), &|half| {
                vectorised!(widest half.level, simd => wide::<_, R, MODULAR>(simd, half, modulus))
            }),
            _ => self.meet::<R, _>(Exact, &|half| {
                vectorised!(widest half.level, simd => half.run::<R, _>(simd, || DigitPlanes::<_, EXACT>::new(simd)))
            }),
        }
    }

    /// Runs both halves, and adds up the paths over each move that crosses between them.
    fn meet<R: Stencil, T: Semiring>(
        &self,
        semiring: T,
        run: &(dyn Fn(&Half) -> Result<Cut<T::Value>> + Sync),
    ) -> Result<Number> {
        let [near, far] = &self.halves;
        let (from, to) = near.budget.both(self.seconds, || run(near), || run(far));
        let (from, to) = (from?, to?);
        let crossing = |parity: usize| {
            let mut total = T::Value::default();
            let mut stage = near.budget.stage("joining", from.rows().len() as f64 / 2.0);
            for row in from.rows().skip(parity).step_by(2) {
                let far_row = |down| to.row((near.frame.rows - 1).checked_sub(row + down)?);
                let far_rows = [far_row(0), far_row(1)];
                for (crossings, before) in
                    R::CROSSINGS.iter().zip(from.row(row).unwrap_or_default())
                {
                    let mut after = T::Value::default();
                    for &(down, sum) in *crossings {
                        if let Some(sums) = far_rows[down] {
                            semiring.add(&mut after, &sums[sum]);
                        }
                    }
                    semiring.add(&mut total, &semiring.times(before, &after));
                }
                stage.advance_holding(1, || (1, T::bytes(&total)))?;
            }
            Ok(total)
        };
        let seconds = if size_of::<T::Value>() > 8 { self.seconds / 8.0 } else { 0.0 };
        let (even, odd): (Result<_>, Result<_>) =
            near.budget.both(seconds, || crossing(0), || crossing(1));
        let mut total = even?;
        semiring.add(&mut total, &odd?);
        Ok(semiring.number(total))
    }
}
