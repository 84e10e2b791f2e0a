//! The scan itself.

use std::{array, mem};

use fearless_simd::Simd;
use gridways_base::{Budget, Result, zeroed};

use super::sheet::{Sheet, Visit};
use super::tiles::{Tiles, across_from};
use crate::kernel::shape::opposite;
use crate::map::CellSet;
use crate::number::semiring::Semiring;
use crate::search::Slots;

/// The paths from some cells to others, within one band of heights.
pub struct Flow<'a, T: Semiring> {
    pub tiles: &'a Tiles,
    pub sources: &'a CellSet,
    pub sinks: &'a CellSet,
    pub semiring: T,
    /// The paths from a source to a sink.
    pub arrived: T::Value,
    /// If there is another band, the paths to each cell that may lead to it.
    pub border: Option<Vec<(usize, T::Value)>>,
}

impl<T: Semiring> Flow<'_, T> {
    /// Counts the cells that are `waiting`. The scan goes with the flow, to leave little behind it.
    #[inline(always)]
    pub fn run<P: Sheet<T>>(
        &mut self,
        simd: impl Simd,
        waiting: &mut [u64],
        budget: &Budget,
    ) -> Result<()> {
        let is_upward = self.sources.iter().next() > self.sinks.iter().next();
        let (count, width, semiring) = (waiting.len(), self.tiles.width, self.semiring);
        let (mut sources, mut slots) = (zeroed::<u64>(count), zeroed::<u32>(count));
        for (tile, bit) in self.sources.iter().map(|cell| self.tiles.place(cell)) {
            sources[tile] |= bit;
        }
        let (mut sheets, mut behind) = (Slots::<P>::default(), Vec::new());
        let mut stage = budget.stage("counting", 65.0 * count as f64);
        // With one length for all, one check of an index serves them all.
        let (entered, notable) = (&self.tiles.entered[..count], &self.tiles.notable[..count]);
        let (ground, slots) =
            (Ground { entered, notable, sources: &sources, width }, &mut slots[..count]);
        for nth in 0..count {
            let scan = if is_upward { count - 1 - nth } else { nth };
            let passed = if is_upward { scan..count } else { 0..scan + 1 };
            stage.advance(1)?;
            let mut first = Some(scan);
            while let Some(tile) = first.take().or_else(|| behind.pop()) {
                let around = ground.around(tile);
                let Some(mut visit) = ground.visit(waiting, tile, around) else { continue };
                let note = |bit, paths: &_| self.note(tile, bit, paths);
                sheets.of(&mut slots[tile]).count(simd, semiring, &mut visit, note);
                let done = mem::replace(&mut waiting[tile], visit.waiting) ^ visit.waiting;
                each_side(
                    #[inline(always)]
                    |side| {
                        let (to, facing) = (around[side], opposite(side));
                        let takers = across_from(visit.lent[side] & done, facing);
                        if takers != 0 && to != tile {
                            sheets.of(&mut slots[to]);
                            let [theirs, ours] = sheets.pair([slots[to], slots[tile]]);
                            theirs.copy_margin(facing, ours, takers);
                            if passed.contains(&to) {
                                behind.push(to);
                            }
                        }
                    },
                );
                stage.advance_holding(done.count_ones() as usize, || {
                    let (each, bytes) = sheets.of(&mut slots[tile]).weight();
                    (sheets.len() * each + self.border.as_ref().map_or(0, Vec::len), bytes)
                })?;
                if visit.waiting == 0 {
                    sheets.take(mem::take(&mut slots[tile]));
                }
            }
        }
        Ok(())
    }

    /// Keeps the count of a cell that is a sink or on the border.
    #[inline(never)]
    fn note(&mut self, tile: usize, bit: usize, paths: &T::Value) {
        let cell = self.tiles.cell(tile, bit);
        if self.sinks.contains(cell) {
            self.semiring.add(&mut self.arrived, paths);
        }
        if let Some(border) = self.border.as_mut().filter(|_| *paths != T::Value::default()) {
            border.push((cell, paths.clone()));
        }
    }
}

/// A loop over the sides, written out so that each one's shifts and places are constants.
#[inline(always)]
fn each_side(mut work: impl FnMut(usize)) {
    work(0);
    work(1);
    work(2);
    work(3);
}

/// What stays the same for each tile through a scan.
struct Ground<'a> {
    entered: &'a [[u64; 4]],
    notable: &'a [u64],
    sources: &'a [u64],
    width: usize,
}

impl Ground<'_> {
    /// The tile on each side. Where the grid has none, it is some tile that no move comes from.
    #[inline(always)]
    fn around(&self, tile: usize) -> [usize; 4] {
        [tile + 1, tile + self.width, tile.wrapping_sub(1), tile.wrapping_sub(self.width)]
            .map(|other| if other < self.entered.len() { other } else { tile })
    }

    /// What a visit to a tile finds, if any cell is ready.
    #[inline(always)]
    fn visit(&self, waiting: &[u64], tile: usize, around: [usize; 4]) -> Option<Visit> {
        if waiting[tile] == 0 {
            return None;
        }
        let (entered, notable) = (self.entered[tile], self.notable[tile]);
        let theirs = |side: usize| waiting[around[side]];
        let held_up = |side: usize| entered[side] & across_from(theirs(side), side);
        let lent = |side: usize| {
            across_from(self.entered[around[side]][opposite(side)] & theirs(side), side)
        };
        let visit = Visit {
            waiting: waiting[tile],
            entered,
            held_up: held_up(0) | held_up(1) | held_up(2) | held_up(3),
            lent: array::from_fn(lent),
            sources: if notable == 0 { 0 } else { self.sources[tile] },
            notable,
        };
        (visit.ready() != 0).then_some(visit)
    }
}
