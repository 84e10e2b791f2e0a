//! Where the counts of waiting cells are kept: four bytes each, for the rows that are in play.

use std::ops::Range;

use gridways_grid::zeroed;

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

/// A word for each cell of a moving range. On most terrain that is a few rows, which stay in cache.
pub struct Ring {
    /// A cell's word is at its index modulo their number, which is a power of 2.
    pub words: Vec<u32>,
    held: Range<usize>,
}

impl Ring {
    pub fn new() -> Self {
        Self { words: vec![0], held: 0..0 }
    }

    /// Makes room for `cells`. The words of those that it no longer holds must be 0.
    pub fn hold(&mut self, cells: Range<usize>) {
        if cells.len() > self.words.len() {
            let mut words = zeroed((2 * cells.len()).next_power_of_two());
            let (old, new) = (self.words.len() - 1, words.len() - 1);
            self.held.clone().for_each(|cell| words[cell & new] = self.words[cell & old]);
            self.words = words;
        }
        self.held = cells;
    }
}
