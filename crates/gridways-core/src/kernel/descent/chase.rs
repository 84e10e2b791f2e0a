//! The scan itself, and the two ways in which it keeps its counts in four bytes a cell.

use gridways_grid::{Result, zeroed};

use super::edges::{NOTABLE, READY, WAITING};
use crate::graph::{Board, CellSet};
use crate::kernel::shape::SIDES;
use crate::meter::Meter;
use crate::number::tally::{Modular, Tally};
use crate::order::Slots;

type Value<C> = <<C as Counts>::Tally as Tally>::Value;

/// Gives a meaning to each cell's word, which starts as 0.
pub trait Counts: Default {
    type Tally: Tally;

    fn add(&mut self, tally: Self::Tally, word: &mut u32, amount: &Value<Self>);
    fn take(&mut self, word: u32) -> Value<Self>;
    /// How many values are kept outside the words.
    fn len(&self) -> usize;
}

/// The word is the count, modulo at most 2^31: a sum of two then fits.
#[derive(Default)]
pub struct InPlace;

impl Counts for InPlace {
    type Tally = Modular;

    #[inline(always)]
    fn add(&mut self, Modular(modulus): Modular, word: &mut u32, amount: &u64) {
        let sum = *word + *amount as u32;
        *word = sum.min(sum.wrapping_sub(modulus as u32));
    }

    #[inline(always)]
    fn take(&mut self, word: u32) -> u64 {
        word.into()
    }

    fn len(&self) -> usize {
        0
    }
}

/// The word is the count's slot, while the cell waits.
pub struct Pooled<T: Tally>(Slots<T::Value>);

impl<T: Tally> Default for Pooled<T> {
    fn default() -> Self {
        Self(Slots::default())
    }
}

impl<T: Tally> Counts for Pooled<T> {
    type Tally = T;

    #[inline(always)]
    fn add(&mut self, tally: T, word: &mut u32, amount: &T::Value) {
        if *amount != T::Value::default() {
            tally.add(self.0.of(word), amount);
        }
    }

    #[inline(always)]
    fn take(&mut self, word: u32) -> T::Value {
        self.0.take(word)
    }

    fn len(&self) -> usize {
        self.0.len()
    }
}

pub struct Flow<V> {
    /// The paths from a source to a sink within the band.
    pub arrived: V,
    /// Between one source and one sink, the paths to each cell that may lead out of the band.
    pub border: Vec<(usize, V)>,
}

pub fn chase<C: Counts>(
    bytes: &mut [u8],
    board: &Board,
    sources: &CellSet,
    sinks: &CellSet,
    tally: C::Tally,
    meter: &Meter,
) -> Result<Flow<Value<C>>> {
    const STRETCH: usize = 256;
    sources.iter().chain(sinks.iter()).for_each(|cell| bytes[cell] |= NOTABLE);
    let (words, mut counts) = (&mut zeroed::<u32>(bytes.len())[..bytes.len()], C::default());
    let mut stage = meter.stage("counting", bytes.len() as f64);
    let mut flow = Flow { arrived: Value::<C>::default(), border: Vec::new() };
    let (offsets, mut behind) = (SIDES.map(|side| board.offset(side)), Vec::new());
    let is_split = sources.only().is_some() && sinks.only().is_some();

    // The scan goes with the flow, so that little is left behind it. Flipping bits reverses an order.
    let flip = if sources.iter().next() > sinks.iter().next() { usize::MAX } else { 0 };
    let nth = |index: usize, len: usize| (index ^ flip).wrapping_add(len & flip);

    let stretches = bytes.len().div_ceil(STRETCH);
    for first in (0..stretches).map(|index| nth(index, stretches) * STRETCH) {
        let len = STRETCH.min(bytes.len() - first);
        if bytes[first..first + len].iter().fold(0, |any, byte| any | byte) == 0 {
            continue;
        }
        for scan in (0..len).map(|index| first + nth(index, len)) {
            if bytes[scan] & WAITING != READY {
                continue;
            }
            let mut cell = scan;
            loop {
                let byte = std::mem::take(&mut bytes[cell]);
                let mut paths = counts.take(words[cell]);
                if byte & NOTABLE != 0 {
                    paths = flow.note(cell, paths, [sources, sinks], is_split, tally);
                }
                // Unrolled, each side has branches of its own for the processor to learn.
                for (side, offset) in offsets.into_iter().enumerate() {
                    if byte >> side & 1 == 1 {
                        let next = cell.wrapping_add_signed(offset);
                        counts.add(tally, &mut words[next], &paths);
                        bytes[next] -= READY;
                        if bytes[next] & WAITING == READY && next ^ flip < scan ^ flip {
                            behind.push(next);
                        }
                    }
                }
                stage.advance_holding(1, || {
                    (counts.len() + flow.border.len(), C::Tally::bytes(&paths))
                })?;
                let Some(next) = behind.pop() else { break };
                cell = next;
            }
        }
    }
    Ok(flow)
}

impl<V: Clone + Default + PartialEq> Flow<V> {
    /// Deals with a cell that is a source, a sink or on the border, and gives the paths to it.
    #[inline(never)]
    fn note(
        &mut self,
        cell: usize,
        mut paths: V,
        [sources, sinks]: [&CellSet; 2],
        is_split: bool,
        tally: impl Tally<Value = V>,
    ) -> V {
        if sources.contains(cell) {
            tally.add(&mut paths, &tally.one());
        }
        if sinks.contains(cell) {
            tally.add(&mut self.arrived, &paths);
        }
        if is_split && paths != V::default() {
            self.border.push((cell, paths.clone()));
        }
        paths
    }
}
