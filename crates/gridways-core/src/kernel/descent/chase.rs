//! The scan itself.

use gridways_grid::Result;

use super::counts::{Counts, Ring};
use super::edges::{NOTABLE, READY, WAITING};
use crate::graph::{Board, CellSet};
use crate::kernel::shape::SIDES;
use crate::meter::Meter;
use crate::number::tally::Tally;

const STRETCH: usize = 1024;

/// The paths from some cells to others, within one band of heights.
pub struct Flow<'a, T: Tally> {
    sources: &'a CellSet,
    sinks: &'a CellSet,
    tally: T,
    /// The paths from a source to a sink.
    pub arrived: T::Value,
    /// If there is another band, the paths to each cell that may lead to it.
    pub border: Option<Vec<(usize, T::Value)>>,
}

impl<'a, T: Tally> Flow<'a, T> {
    pub fn new(sources: &'a CellSet, sinks: &'a CellSet, tally: T, has_border: bool) -> Self {
        Self {
            sources,
            sinks,
            tally,
            arrived: T::Value::default(),
            border: has_border.then(Vec::new),
        }
    }

    /// Counts along the edges in `bytes`. The scan goes with the flow, to leave little behind it.
    pub fn run<C: Counts<Tally = T>>(
        mut self,
        bytes: &mut [u8],
        board: &Board,
        meter: &Meter,
    ) -> Result<Self> {
        self.sources.iter().chain(self.sinks.iter()).for_each(|cell| bytes[cell] |= NOTABLE);
        match self.sources.iter().next() > self.sinks.iter().next() {
            true => self.scan::<C, true>(bytes, board, meter)?,
            false => self.scan::<C, false>(bytes, board, meter)?,
        }
        Ok(self)
    }

    fn scan<C: Counts<Tally = T>, const UPWARD: bool>(
        &mut self,
        bytes: &mut [u8],
        board: &Board,
        meter: &Meter,
    ) -> Result<()> {
        let (cells, tally, offsets) =
            (bytes.len(), self.tally, SIDES.map(|side| board.offset(side)));
        let (mut ring, mut counts, mut behind) = (Ring::new(), C::default(), Vec::new());
        let mut stage = meter.stage("counting", 2.0 * cells as f64);
        let stretches = cells.div_ceil(STRETCH);
        let stretch = |nth: usize| {
            let first = STRETCH * if UPWARD { stretches - 1 - nth } else { nth };
            first..cells.min(first + STRETCH)
        };
        let is_done = |bytes: &[u8]| bytes.iter().fold(0, |any, byte| any | byte) & WAITING == 0;

        let mut oldest = 0;
        for nth in 0..stretches {
            while oldest < nth && is_done(&bytes[stretch(oldest)]) {
                oldest += 1;
            }
            stage.advance(STRETCH)?;
            let (first, now) = (stretch(oldest), stretch(nth));
            if is_done(&bytes[now.clone()]) {
                continue;
            }
            ring.hold(match UPWARD {
                true => now.start.saturating_sub(board.cols)..first.end,
                false => first.start..cells.min(now.end + board.cols),
            });
            let (words, mut visited) = (&mut ring.words[..], 0usize);
            let wrap = words.len() - 1;
            for step in 0..now.len() {
                let scan = if UPWARD { now.end - 1 - step } else { now.start + step };
                let mut ready = (bytes[scan] & WAITING == READY).then_some(scan);
                while let Some(cell) = ready {
                    let byte = std::mem::take(&mut bytes[cell]);
                    let mut paths = counts.take(std::mem::take(&mut words[cell & wrap]));
                    if byte & NOTABLE != 0 {
                        paths = self.note(cell, paths);
                    }
                    // Unrolled, each side has branches of its own for the processor to learn.
                    for (side, offset) in offsets.into_iter().enumerate() {
                        if byte >> side & 1 == 1 {
                            let next = cell.wrapping_add_signed(offset);
                            bytes[next] -= READY;
                            let is_behind = if UPWARD { next > scan } else { next < scan };
                            if is_behind & (bytes[next] & WAITING == READY) {
                                behind.push(next);
                            }
                            counts.add(tally, &mut words[next & wrap], &paths);
                        }
                    }
                    visited += 1;
                    if visited.is_multiple_of(STRETCH / 4) {
                        let border = self.border.as_ref().map_or(0, Vec::len);
                        stage.advance_holding(STRETCH / 4, || {
                            (counts.len() + border, T::bytes(&paths))
                        })?;
                    }
                    ready = behind.pop();
                }
            }
        }
        Ok(())
    }

    /// Deals with a cell that is a source, a sink or on the border, and gives the paths to it.
    #[inline(never)]
    fn note(&mut self, cell: usize, mut paths: T::Value) -> T::Value {
        if self.sources.contains(cell) {
            self.tally.add(&mut paths, &self.tally.one());
        }
        if self.sinks.contains(cell) {
            self.tally.add(&mut self.arrived, &paths);
        }
        if let Some(border) = self.border.as_mut().filter(|_| paths != T::Value::default()) {
            border.push((cell, paths.clone()));
        }
        paths
    }
}
