//! Where each action can be made: a byte for each cell and eight actions, worked out by lines.

use std::ops::{Range, RangeInclusive};

use fearless_simd::Level;
use gridways_base::{Bits, Budget, Cell, Result, zeroed};
use gridways_grid::Layer;

use super::action::{Action, ActionKind};
use super::line::{Line, bits_between, set_bits};
use super::terrain::{Map, Step};
use crate::vector::vectorised;

/// The cells that have room for the traveller, or else a list of those that don't.
type Fits<'a> = std::result::Result<&'a Bits, &'a [usize]>;

/// The cells one step from those of a line.
struct Shifted {
    /// The places from which the step stays on the grid.
    inside: Range<isize>,
    offset: isize,
}

/// A byte's bits, one to a byte. A table would be read by slow gathers.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    let fours = (u64::from(bits) | u64::from(bits) << 28) & 0x0000_000f_0000_000f;
    let twos = (fours | fours << 14) & 0x0003_0003_0003_0003;
    (twos | twos << 7) & 0x0101_0101_0101_0101
}

/// Those of a word's 1 bits whose place passes the test.
#[inline(always)]
fn keep_bits(word: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    set_bits(word).fold(0, |kept, bit| kept | u64::from(keep(bit)) << bit)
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
        vectorised!(widest Level::new(), _simd => self.legal_bytes(actions, line, bytes));
    }

    #[inline(always)]
    fn legal_bytes(&self, actions: &[Action], line: Line, bytes: &mut [u8]) {
        let fits = self.fits.bits_or_walls().map(|bits| &**bits);
        bytes.fill(0);
        for (bit, action) in actions.iter().enumerate() {
            let ends = [(0, 0), action.step].map(|step| self.shifted(line, step));
            for (first, bytes) in (0..).step_by(64).zip(bytes.chunks_mut(64)) {
                let legal = self.legal_word((action, fits), line, &ends, first).to_le_bytes();
                let mut eights = [[0; 8]; 8];
                for (eight, bits) in eights.iter_mut().zip(legal) {
                    *eight = (spread(bits) << bit).to_le_bytes();
                }
                let set = |(byte, bit): (&mut u8, &u8)| *byte |= bit;
                match <&mut [u8; 64]>::try_from(&mut *bytes) {
                    Ok(whole) => whole.iter_mut().zip(eights.as_flattened()).for_each(set),
                    Err(_) => bytes.iter_mut().zip(eights.as_flattened()).for_each(set),
                }
            }
            if let Some(range) = &action.change {
                self.keep_changes(line, self.offset(action.step), range, 1 << bit, bytes);
            }
        }
    }

    /// Which of 64 places from `first` on allow the action, the values aside.
    #[inline(always)]
    fn legal_word(
        &self,
        (action, fits): (&Action, Fits),
        line: Line,
        [here, there]: &[Shifted; 2],
        first: usize,
    ) -> u64 {
        let (cell, here) =
            (|bit: usize| line.cell(first + bit), self.fitting(fits, line, here, first));
        if action.kind == ActionKind::Jump {
            let is_linked = |bit| action.links.as_ref().is_none_or(|links| links[cell(bit)] != 0);
            return keep_bits(here, |bit| {
                is_linked(bit) && self.landing(action, cell(bit)).is_some()
            });
        }
        let mut clear = here & self.fitting(fits, line, there, first);
        for &step in &action.clear {
            clear &= self.fitting(fits, line, &self.shifted(line, step), first);
        }
        let offset = there.offset;
        match &action.allowed {
            Some(allowed) if line.is_dense() => clear & allowed.window(cell(0) as isize + offset),
            Some(allowed) => {
                keep_bits(clear, |bit| allowed.get(cell(bit).wrapping_add_signed(offset)))
            }
            None => clear,
        }
    }

    #[inline(always)]
    fn shifted(&self, line: Line, step: Step) -> Shifted {
        let (row, col) = (line.first.0 as isize + step.0, line.first.1 as isize + step.1);
        let ((across, lines), (along, places)) = match line.along == (1, 0) {
            true => ((col, self.cols), (row, self.rows)),
            false => ((row, self.rows), (col, self.cols)),
        };
        let end = if (across as usize) < lines { places as isize - along } else { 0 };
        Shifted { inside: -along..end.min(line.len as isize), offset: self.offset(step) }
    }

    /// Which of 64 places from `first` on have room for the traveller, once `shifted`.
    #[inline(always)]
    fn fitting(&self, fits: Fits, line: Line, shifted: &Shifted, first: usize) -> u64 {
        let (from, to) =
            (shifted.inside.start - first as isize, shifted.inside.end - first as isize);
        let inside = if from <= 0 && to >= 64 { u64::MAX } else { bits_between(from, to) };
        let start = line.cell(first) as isize + shifted.offset;
        match fits {
            Ok(fits) if line.is_dense() => inside & fits.window(start),
            Err([]) => inside,
            Err(walls) if line.is_dense() => {
                let near = &walls[walls.partition_point(|&wall| (wall as isize) < start)..];
                let bits =
                    near.iter().map(|&wall| wall as isize - start).take_while(|&bit| bit < 64);
                bits.fold(inside, |word, bit| word & !(1 << bit))
            }
            _ => keep_bits(inside, |bit| {
                self.fits.is_open(line.cell(first + bit).wrapping_add_signed(shifted.offset))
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
