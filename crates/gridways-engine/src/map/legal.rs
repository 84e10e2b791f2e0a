//! Where each action can be made: a byte for each cell and eight actions, worked out by lines.

use std::ops::{Range, RangeInclusive};

use fearless_simd::{Level, mask8x64, prelude::*, u8x64};
use gridways_base::{Budget, Cell, Result, zeroed};
use gridways_grid::Layer;

use super::action::{Action, ActionKind};
use super::line::{Line, bits_between, set_bits};
use super::terrain::{Map, Step};
use crate::vector::vectorised;

/// How many words of places are worked out at once.
const WORDS: usize = 32;

/// Keeps those of the 1 bits whose place passes the test.
#[inline(always)]
fn keep_bits(words: &mut [u64], mut keep: impl FnMut(usize) -> bool) {
    for (first, word) in (0..).step_by(64).zip(words) {
        *word = set_bits(*word).fold(0, |kept, bit| kept | u64::from(keep(first + bit)) << bit);
    }
}

/// Keeps the bits that `mask` gives for the 64 places from each word's first on.
#[inline(always)]
fn keep_words(words: &mut [u64], mask: impl Fn(isize) -> u64) {
    for (nth, word) in words.iter_mut().enumerate() {
        *word &= mask(64 * nth as isize);
    }
}

impl Map {
    /// Where an action from `cell` lands, if it can be made there. The rest of this file does the
    /// same for whole lines.
    pub fn landing(&self, action: &Action, cell: usize) -> Option<usize> {
        let to = match action.kind {
            _ if !self.fits.is_open(cell) => None,
            ActionKind::Jump => match &action.links {
                Some(links) => {
                    (links[cell] != 0).then(|| cell.wrapping_add_signed(links[cell] as isize))
                }
                None => self.jump(cell, action.step),
            },
            _ => self.room(cell, action.step),
        }?;
        let changes =
            |range: &RangeInclusive<i128>| range.contains(&(self.value(to) - self.value(cell)));
        let is_clear = action.clear.iter().all(|&step| self.room(cell, step).is_some());
        (is_clear && action.allows(to) && action.change.as_ref().is_none_or(changes)).then_some(to)
    }

    /// Sets the byte of each cell of a row, from `first` on, to whether the action can be made from it.
    pub fn legal_row(&self, action: &Action, first: Cell, bytes: &mut [u8]) {
        let line = Line::row(self, first, bytes.len());
        self.legal_line(std::slice::from_ref(action), line, bytes);
    }

    /// Sets bit `i` of each place's byte just if action `i`, of eight at most, can be made from it.
    /// The line is a row or a column.
    #[inline(never)]
    pub fn legal_line(&self, actions: &[Action], line: Line, bytes: &mut [u8]) {
        vectorised!(widest Level::new(), simd => {
            for (first, bytes) in (0..).step_by(64 * WORDS).zip(bytes.chunks_mut(64 * WORDS)) {
                self.legal_bytes(simd, actions, line.part(first, bytes.len()), bytes);
            }
        });
    }

    #[inline(always)]
    fn legal_bytes<S: Simd>(&self, simd: S, actions: &[Action], line: Line, bytes: &mut [u8]) {
        let (mut legal, none) = ([[u64::MAX; WORDS]; 8], u8x64::splat(simd, 0));
        for (action, words) in actions.iter().zip(&mut legal) {
            self.keep_legal(action, &line, &mut words[..line.len.div_ceil(64)]);
        }
        for (nth, bytes) in bytes.chunks_mut(64).enumerate() {
            let mut all = none;
            for (bit, words) in legal.iter().enumerate().take(actions.len()) {
                all |= mask8x64::from_bitmask(simd, words[nth]).select(none | 1 << bit, none);
            }
            match bytes.len() {
                64 => all.store_slice(bytes),
                len => bytes.copy_from_slice(&all.as_slice()[..len]),
            }
        }
        for (bit, action) in actions.iter().enumerate() {
            if let Some(range) = &action.change {
                self.keep_changes(line, self.offset(action.step), range, 1 << bit, bytes);
            }
        }
    }

    /// Keeps the bits of the places that allow the action, the values aside.
    #[inline(always)]
    fn keep_legal(&self, action: &Action, line: &Line, words: &mut [u64]) {
        let is_jump = action.kind == ActionKind::Jump;
        let steps = [&action.step].into_iter().chain(&action.clear).filter(|_| !is_jump);
        for &step in [&(0, 0)].into_iter().chain(steps) {
            self.keep_fitting(line, step, words);
        }
        let offset = self.offset(action.step);
        match &action.allowed {
            _ if is_jump => keep_bits(words, |place| {
                action.links.as_ref().is_none_or(|links| links[line.cell(place)] != 0)
                    && self.landing(action, line.cell(place)).is_some()
            }),
            Some(allowed) if line.is_dense() => {
                keep_words(words, |first| allowed.window(line.cell(0) as isize + offset + first))
            }
            Some(allowed) => {
                keep_bits(words, |place| allowed.get(line.cell(place).wrapping_add_signed(offset)))
            }
            None => {}
        }
    }

    /// Keeps the bits of the places that have room for the traveller one `step` further.
    #[inline(always)]
    fn keep_fitting(&self, line: &Line, step: Step, words: &mut [u64]) {
        let (row, col) = (line.first.0 as isize + step.0, line.first.1 as isize + step.1);
        let ((across, lines), (along, places)) = match line.along == (1, 0) {
            true => ((col, self.cols), (row, self.rows)),
            false => ((row, self.rows), (col, self.cols)),
        };
        let end = if (across as usize) < lines { places as isize - along } else { 0 };
        let (end, offset) = (end.min(line.len as isize), self.offset(step));
        keep_words(words, |first| bits_between(-along - first, end - first));
        let start = line.cell(0) as isize + offset;
        match self.fits.bits_or_walls() {
            Err([]) => {}
            Ok(fits) if line.is_dense() => keep_words(words, |first| fits.window(start + first)),
            Err(walls) if line.is_dense() => {
                let near = &walls[walls.partition_point(|&wall| (wall as isize) < start)..];
                let places = near.iter().map(|&wall| (wall as isize - start) as usize);
                for place in places.take_while(|&place| place < line.len) {
                    words[place / 64] &= !(1 << (place % 64));
                }
            }
            _ => keep_bits(words, |place| {
                self.fits.is_open(line.cell(place).wrapping_add_signed(offset))
            }),
        }
    }

    /// Clears `bit` where the value `offset` further doesn't differ by an amount in `range`.
    #[inline(always)]
    fn keep_changes(
        &self,
        line: Line,
        offset: isize,
        range: &RangeInclusive<i128>,
        bit: u8,
        bytes: &mut [u8],
    ) {
        #[inline(always)]
        fn compare<T: Copy + Into<i64>>(
            values: &[T],
            (cells, offset): (Range<usize>, isize),
            range: &RangeInclusive<i128>,
            bit: u8,
            bytes: &mut [u8],
        ) {
            let narrow = |bound: &i128| (*bound).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            let (least, most) = (narrow(range.start()), narrow(range.end()));
            // A move that would leave the grid has lost its bit already.
            let skipped = (-offset - cells.start as isize).clamp(0, cells.len() as isize) as usize;
            let first = cells.start + skipped;
            let new = values.get(first.wrapping_add_signed(offset)..).unwrap_or_default();
            for ((byte, &old), &new) in bytes[skipped..].iter_mut().zip(&values[first..]).zip(new) {
                let change = new.into() - old.into();
                *byte &= !bit | u8::from((least <= change) & (change <= most)).wrapping_neg();
            }
        }
        let cells = (line.cell(0)..line.cell(0) + line.len, offset);
        match self.values.units() {
            Layer::U8(values) if line.is_dense() => compare(values, cells, range, bit, bytes),
            Layer::I32(values) if line.is_dense() => compare(values, cells, range, bit, bytes),
            _ => {
                for (place, byte) in
                    bytes.iter_mut().enumerate().filter(|(_, byte)| **byte & bit != 0)
                {
                    let from = line.cell(place);
                    let change = self.value(from.wrapping_add_signed(offset)) - self.value(from);
                    *byte &= !bit | u8::from(range.contains(&change)).wrapping_neg();
                }
            }
        }
    }
}

/// Every cell's legal actions, for passes that visit cells in any order.
pub struct Legal {
    /// A plane of a byte a cell for each eight actions.
    planes: Vec<u8>,
    cells: usize,
}

impl Legal {
    pub fn new(map: &Map, actions: &[Action], budget: &Budget) -> Result<Self> {
        let (cells, count) = (map.cells(), actions.len().div_ceil(8).max(1));
        budget.expect_bytes(cells as f64 * count as f64)?;
        let mut planes = zeroed::<u8>(cells * count);
        for (plane, actions) in planes.chunks_mut(cells).zip(actions.chunks(8)) {
            let fill = |top: usize, rows: &mut [u8]| {
                let mut stage = budget.stage("preparing", rows.len() as f64);
                for (row, bytes) in (top..).zip(rows.chunks_mut(map.cols)) {
                    let line = Line::row(map, (row, 0), map.cols);
                    map.legal_line(actions, line, bytes);
                    stage.advance(map.cols)?;
                }
                Ok(())
            };
            let (upper, lower) = plane.split_at_mut(map.rows / 2 * map.cols);
            let seconds = cells as f64 * 1e-9;
            let done: (Result<()>, _) =
                budget.both(seconds, || fill(0, upper), || fill(map.rows / 2, lower));
            done.0.and(done.1)?;
        }
        Ok(Self { planes, cells })
    }

    /// The bytes that hold this action's bit, which is bit `action % 8`.
    #[inline(always)]
    pub fn plane(&self, action: usize) -> &[u8] {
        &self.planes[action / 8 * self.cells..][..self.cells]
    }

    #[inline(always)]
    pub fn allows(&self, action: usize, cell: usize) -> bool {
        self.planes[action / 8 * self.cells + cell] >> (action % 8) & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use gridways_base::Bits;

    use super::*;
    use crate::fixtures::{Dice, listed, terrain};

    #[test]
    fn long_lines_agree_with_single_cells() {
        let (mut dice, long) = (Dice::new(), 2 * 64 * WORDS + 70);
        for (size, along) in [((3, long), (0, 1)), ((long, 3), (1, 0))] {
            let walls = Vec::from_iter((0..3 * long).filter(|_| dice.below(9) == 0));
            let marked = Bits::from_fn(3 * long, |cell| walls.binary_search(&cell).is_err());
            let allowed = Some(Arc::new(Bits::from_fn(3 * long, |_| dice.below(4) > 0)));
            let actions = [
                Action { step: (0, -70), ..Action::default() },
                Action { step: (-70, 0), ..Action::default() },
                Action { step: (1, 1), clear: vec![(0, 1), (1, 0)], ..Action::default() },
                Action { step: (-1, 1), allowed, ..Action::default() },
                Action { step: (1, -1), change: Some(0..=1), ..Action::default() },
                Action { step: along, kind: ActionKind::Jump, ..Action::default() },
            ];
            for floor in [listed(&walls), marked.into()] {
                let map = terrain(size, (0..3 * long).map(|_| dice.below(4) as i128), floor);
                let (line, mut bytes) =
                    (Line::new(&map, (1, 1), along, long - 1), vec![7; long - 1]);
                map.legal_line(&actions, line, &mut bytes);
                for (place, byte) in bytes.into_iter().enumerate() {
                    let is_legal = |action| map.landing(action, line.cell(place)).is_some();
                    let bits = actions.iter().rev().map(|action| u8::from(is_legal(action)));
                    assert_eq!(byte, bits.fold(0, |all, bit| all << 1 | bit), "{along:?} {place}");
                }
            }
        }
    }
}
