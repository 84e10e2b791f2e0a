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
        // With one length for all, one check of an index serves them all.
        let (entered, notable, slots) =
            (&self.tiles.entered[..count], &self.tiles.notable[..count], &mut slots[..count]);
        let (mut sheets, mut behind) = (Slots::<P>::default(), Vec::new());
        let mut stage = budget.stage("counting", 65.0 * count as f64);
        for nth in 0..count {
            let scan = if is_upward { count - 1 - nth } else { nth };
            let passed = if is_upward { scan..count } else { 0..scan + 1 };
            stage.advance(1)?;
            let mut first = Some(scan);
            while let Some(tile) = first.take().or_else(|| behind.pop()) {
                let before = waiting[tile];
                if before == 0 {
                    continue;
                }
                // Where the grid has no tile on a side, it is some tile that no move comes from.
                let around =
                    [tile + 1, tile + width, tile.wrapping_sub(1), tile.wrapping_sub(width)]
                        .map(|other| if other < count { other } else { tile });
                let theirs = |side: usize| waiting[around[side]];
                let held_up = (0..4).fold(0, |any, side| {
                    any | entered[tile][side] & across_from(theirs(side), side)
                });
                let lent: [u64; 4] = array::from_fn(|side| {
                    across_from(entered[around[side]][opposite(side)] & theirs(side), side)
                });
                let mut visit = Visit {
                    waiting: before,
                    entered: entered[tile],
                    held_up,
                    lent: lent[0] | lent[1] | lent[2] | lent[3],
                    sources: if notable[tile] == 0 { 0 } else { sources[tile] },
                    notable: notable[tile],
                };
                if visit.ready() == 0 {
                    continue;
                }
                sheets
                    .of(&mut slots[tile])
                    .count(simd, semiring, &mut visit, |bit, paths| self.note(tile, bit, paths));
                waiting[tile] = visit.waiting;
                let done = before ^ visit.waiting;
                macro_rules! hand_on {
                    ($($side:literal),*) => {$(
                        let to = around[$side];
                        if lent[$side] & done != 0 && to != tile {
                            sheets.of(&mut slots[to]);
                            let [theirs, ours] = sheets.pair([slots[to], slots[tile]]);
                            theirs.copy_margin(opposite($side), ours, across_from(lent[$side] & done, opposite($side)));
                            if passed.contains(&to) {
                                behind.push(to);
                            }
                        }
                    )*};
                }
                hand_on!(0, 1, 2, 3);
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
