//! One bit per cell, row after row with no padding, so that a thin grid wastes nothing.

use std::ops::Range;

use crate::platform::huge_pages::Words;

/// A fixed number of bits. Bit `i` is bit `i % 64` of word `i / 64`; bits past the end are 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    words: Words,
    len: usize,
}

impl Bits {
    /// `len` bits, all `value`.
    pub fn filled(len: usize, value: bool) -> Self {
        let mut bits = Self { words: Words::zeroed(len.div_ceil(64)), len };
        if value {
            bits.invert();
        }
        bits
    }

    /// The first `len` bits of `words`.
    pub fn from_words(words: Vec<u64>, len: usize) -> Self {
        Self::first(words.into(), len)
    }

    /// As [`Self::from_words`], for words that may lie on huge pages.
    pub fn first(mut words: Words, len: usize) -> Self {
        words.resize(len.div_ceil(64));
        if let Some(last) = words.last_mut() {
            *last &= u64::MAX >> (len.wrapping_neg() % 64);
        }
        Self { words, len }
    }

    /// `len` bits, each given by its index.
    pub fn from_fn(len: usize, mut bit: impl FnMut(usize) -> bool) -> Self {
        let word = |first: usize| {
            (first..len.min(first + 64)).fold(0, |word, i| word | u64::from(bit(i)) << (i - first))
        };
        Self::from_words((0..len).step_by(64).map(word).collect(), len)
    }

    /// The number of bits.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no bits.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The packed bits.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Bit `index`.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    /// Sets bit `index` to `value`.
    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// Sets every bit of `range` to `value`.
    pub fn fill(&mut self, range: Range<usize>, value: bool) {
        let mut at = range.start;
        while at < range.end {
            let count = (64 - at % 64).min(range.end - at);
            let mask = u64::MAX >> (64 - count) << (at % 64);
            let word = &mut self.words[at / 64];
            *word = if value { *word | mask } else { *word & !mask };
            at += count;
        }
    }

    /// Flips every bit.
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        *self = Self::first(std::mem::take(&mut self.words), self.len);
    }

    /// The 64 bits from `start` on, which may lie partly or wholly outside: those read as 0.
    #[inline]
    pub fn window(&self, start: isize) -> u64 {
        let word = |index: isize| u128::from(self.words.get(index as usize).copied().unwrap_or(0));
        ((word(start >> 6) | word((start >> 6) + 1) << 64) >> (start & 63)) as u64
    }

    /// The indices of the bits that are 1, rising.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let nonzero = |word: u64| (word != 0).then_some(word);
            std::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }
}
