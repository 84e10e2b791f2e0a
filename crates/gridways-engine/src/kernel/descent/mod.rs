//! Downhill and uphill in linear time with no sort: scan and chase.
//!
//! ```text
//! for each cell, once no cell with a move to it still waits:
//!     paths[cell] = the sum of paths[those cells]
//! ```
//!
//! In a tile of 8x8 cells a few shifts find the ready ones, so rough terrain leaves the processor no
//! branch to guess. A scan goes tile by tile; one behind the scan that gets new counts on its margin
//! is visited again at once. Each such visit is paid for by a cell that was counted.
//!
//! Between one start and one end, the heights are cut in two bands. One thread counts down from the
//! higher and another up from the lower, and the edges across the cut join them.

mod cells;
mod chase;
mod checkerboard;
mod sheet;
mod stretch;
mod tiles;

use std::array;
use std::ops::RangeInclusive;

use fearless_simd::Level;
use gridways_base::{Budget, Result, Words};
use gridways_grid::Layer;

use super::shape::{SIDES, Slope, opposite};
use crate::graph::ProductGraph;
use crate::map::Map;
use crate::number::semiring::{Modular, Semiring};
use crate::number::{Number, Numbers};
use crate::vector::vectorised;
use crate::with_semiring;
use cells::Cells;
use chase::Flow;
use checkerboard::Checkerboard;
use stretch::Bands;
use tiles::{Tiles, spread};

pub fn count(
    product: &ProductGraph,
    slope: Slope,
    numbers: Numbers,
    level: Level,
    budget: &Budget,
) -> Result<Number> {
    let map = &product.automaton.map;
    let _lease = budget.lease(Tiles::BYTES * Tiles::count(map) as f64)?;
    let (all, none) = (i128::MIN..=i128::MAX, RangeInclusive::new(1, 0));
    let halves = halves(product, slope);
    let has_border = halves.is_some();
    let bands = halves.unwrap_or(if slope.falling { [all, none] } else { [none, all] });
    let (mut tiles, [upper, lower]) = tiles(map, slope, &bands, level, budget)?;
    for cell in product.starts.iter().chain(product.ends.iter()) {
        let (tile, bit) = tiles.place(cell);
        tiles.notable[tile] |= bit;
    }
    let (near, far) = if slope.falling { (upper, lower) } else { (lower, upper) };
    let job = Job { product, slope, tiles, near, far: has_border.then_some(far), budget };
    if let Numbers::Modulo(modulus) = numbers
        && vectorised!(level, simd => Checkerboard::suits(simd, modulus, &job.tiles))
    {
        return job.count(Modular(modulus as u32), &|flow, waiting| {
            vectorised!(widest level, simd => flow.run::<Checkerboard>(simd, waiting, budget))
        });
    }
    with_semiring!(numbers, semiring => job.count(semiring, &|flow, waiting| {
        vectorised!(level, simd => flow.run::<Cells<_>>(simd, waiting, budget))
    }))
}

/// The heights between the start's and the end's, cut at a median, if a path must cross it.
fn halves(product: &ProductGraph, slope: Slope) -> Option<Bands> {
    let map = &product.automaton.map;
    let (start, end) = (map.value(product.starts.only()?), map.value(product.ends.only()?));
    let (low, high) = if slope.falling { (end, start) } else { (start, end) };
    if low >= high {
        return None;
    }
    let heights = spread(1024, map.cells()).map(|cell| map.value(cell));
    let mut heights = Vec::from_iter(heights.filter(|height| (low..high).contains(height)));
    heights.sort_unstable();
    let median = heights.get(heights.len() / 2).copied().unwrap_or(low);
    Some([median + 1..=high, low..=median])
}

fn tiles(
    map: &Map,
    slope: Slope,
    bands: &Bands,
    level: Level,
    budget: &Budget,
) -> Result<(Tiles, [Words; 2])> {
    let downward = |side| slope.sides[if slope.falling { side } else { opposite(side) }];
    let flow = (bands, array::from_fn(downward));
    match map.values.units() {
        Layer::U8(heights) => Tiles::new(map, heights, flow, level, budget),
        Layer::I32(heights) => Tiles::new(map, heights, flow, level, budget),
        Layer::I64(heights) => Tiles::new(map, heights, flow, level, budget),
        Layer::I128(heights) => Tiles::new(map, heights, flow, level, budget),
        Layer::Two { .. } => {
            let heights = Vec::from_iter((0..map.cells()).map(|cell| map.value(cell) as i32));
            Tiles::new(map, &heights, flow, level, budget)
        }
    }
}

/// [`Flow::run`], compiled for one kind of sheet.
type Run<'a, T> = dyn Fn(&mut Flow<T>, &mut [u64]) -> Result<()> + Sync + 'a;

struct Job<'a> {
    product: &'a ProductGraph,
    slope: Slope,
    tiles: Tiles,
    /// The open cells in the band of the starts, and in that of the end if it has its own.
    near: Words,
    far: Option<Words>,
    budget: &'a Budget,
}

impl Job<'_> {
    fn count<T: Semiring>(self, semiring: T, run: &Run<T>) -> Result<Number> {
        let ProductGraph { automaton, starts, ends, .. } = self.product;
        let (map, tiles, has_border) = (&automaton.map, &self.tiles, self.far.is_some());
        let pass = |mut waiting: Words, sources, sinks| {
            let (arrived, border) = (T::Value::default(), has_border.then(Vec::new));
            let mut flow = Flow { tiles, sources, sinks, semiring, arrived, border };
            run(&mut flow, &mut waiting).map(|()| flow)
        };
        let Some(far) = self.far else {
            return Ok(semiring.number(pass(self.near, starts, ends)?.arrived));
        };
        let (near, far) = self.budget.both(
            map.cells() as f64 * 5e-9,
            || pass(self.near, starts, ends),
            || pass(far, ends, starts),
        );
        let (near, mut far) = (near?.border.unwrap_or_default(), far?.border.unwrap_or_default());
        far.sort_unstable_by_key(|&(cell, _)| cell);

        // Any neighbour in the far band is strictly beyond the cell, so each move to one is legal.
        let mut total = Default::default();
        for (cell, before) in &near {
            for side in (0..4).filter(|&side| self.slope.sides[side]) {
                let next = map.beside(*cell, SIDES[side]);
                if let Some(place) =
                    next.and_then(|next| far.binary_search_by_key(&next, |&(cell, _)| cell).ok())
                {
                    semiring.add(&mut total, &semiring.times(before, &far[place].1));
                }
            }
        }
        Ok(semiring.number(total))
    }
}
