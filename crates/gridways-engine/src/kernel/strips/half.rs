//! Runs strip after strip from one corner up to an anti-diagonal, and feeds them their walls.
//!
//! Step `t` works out anti-diagonal `t + 1`, on which row `r` is at column `t + 1 - r`. Steps go in
//! words of 64, a bit of each row's mask for each.
//!
//! Several workers take the strips in turn, each a little behind the one above it:
//!
//! ```text
//! worker 0   ==========>          strip 0, then 3
//! worker 1   =======>             the bottom row's sums are handed down in batches
//! worker 2   ====>
//! ```

use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};

use fearless_simd::{Level, prelude::*, u64x8};
use gridways_base::{Bits, Budget, Result, all_at_once};

use super::stencil::{CLEAR, FEEDS, OPEN, Seed, Stencil};
use crate::kernel::frame::Frame;

/// How many words of masks are read at once. Whole rows stream from memory far faster than pieces.
/// It is whole vectors, and no power of 2, so that the rows fall in different sets of the cache.
const WORDS: usize = 88;

/// How many words of a strip's edge are handed on at once.
const BATCH: usize = 4;

type Batch<T> = Box<[<T as Strip>::Edge; BATCH]>;

/// One row's masks for a stretch of steps.
pub type Masks = [[u64; WORDS]; FEEDS];

/// A strip of rows in one arithmetic.
pub trait Strip {
    type Value: Clone + Default + Send;
    /// What the bottom row hands to the next strip during one word of steps.
    type Edge: Default + Send;

    const HEIGHT: usize;

    /// Makes everything 0, except the seeded sums of the top row.
    fn reset<R: Stencil>(&mut self, seed: Seed);
    /// Takes some steps of one word, from a multiple of 8 on, replacing `edge` with its own.
    fn advance<R: Stencil>(
        &mut self,
        rows: &[Masks],
        word: usize,
        steps: Range<usize>,
        edge: &mut Self::Edge,
    );
    fn value<R: Stencil>(&self, row: usize, sum: usize) -> Self::Value;
    /// The present size of one number.
    fn bytes<R: Stencil>(&self) -> usize;
}

/// The sums of the rows on the last anti-diagonal.
pub struct Cut<V> {
    first_row: usize,
    sums: usize,
    values: Vec<V>,
}

impl<V> Cut<V> {
    pub fn rows(&self) -> Range<usize> {
        self.first_row..self.first_row + self.values.len() / self.sums
    }

    pub fn row(&self, row: usize) -> Option<&[V]> {
        self.values.get(row.checked_sub(self.first_row)? * self.sums..)?.get(..self.sums)
    }
}

pub struct Half<'a> {
    pub open: &'a Bits,
    pub frame: Frame,
    pub seed: Seed,
    pub steps: usize,
    pub workers: usize,
    pub level: Level,
    pub budget: &'a Budget,
}

impl Half<'_> {
    pub fn run<R: Stencil, T: Strip>(
        &self,
        simd: impl Simd,
        new_strip: impl Fn() -> T + Sync,
    ) -> Result<Cut<T::Value>> {
        let (mut senders, receivers): (Vec<_>, Vec<_>) =
            (0..self.workers).map(|_| channel()).unzip();
        senders.rotate_left(1);
        let first_row = self.first_row() / T::HEIGHT * T::HEIGHT;
        let mut values = vec![T::Value::default(); (self.rows() - first_row) * R::SUMS];
        let mut shares = Vec::from_iter((0..self.workers).map(|_| Vec::new()));
        for (strip, sums) in (first_row / T::HEIGHT..).zip(values.chunks_mut(T::HEIGHT * R::SUMS)) {
            shares[strip % self.workers].push(sums);
        }
        let (ends, new_strip) = (receivers.into_iter().zip(senders).zip(shares), &new_strip);
        all_at_once(ends.enumerate().map(|(worker, (ends, share))| {
            move || self.work::<R, T>(simd, new_strip(), worker, ends, share)
        }))?;
        Ok(Cut { first_row, sums: R::SUMS, values })
    }

    /// How many rows reach the last anti-diagonal or end before it.
    fn rows(&self) -> usize {
        self.frame.rows.min(self.steps + 1)
    }

    /// The first row that the last anti-diagonal crosses.
    fn first_row(&self) -> usize {
        (self.steps + 1).saturating_sub(self.frame.cols)
    }

    /// Runs one worker's strips, and fills its `share` with their sums on the last anti-diagonal.
    fn work<R: Stencil, T: Strip>(
        &self,
        simd: impl Simd,
        mut strip: T,
        worker: usize,
        (from_above, to_below): (Receiver<Batch<T>>, Sender<Batch<T>>),
        share: Vec<&mut [T::Value]>,
    ) -> Result<()> {
        let (height, rows) = (T::HEIGHT, self.rows());
        let steps_of = |top: usize| {
            top.saturating_sub(1) / 8 * 8..self.steps.min(top + height - 1 + self.frame.cols)
        };
        let words_of = |steps: Range<usize>| steps.start / 64..steps.end.div_ceil(64);
        let batches_of = |words: Range<usize>| words.start / BATCH..words.end.div_ceil(BATCH);
        let mut stage =
            self.budget.stage("counting", self.frame.area() / (2 * height * self.workers) as f64);
        let (mut masks, mut share, mut kept) =
            (vec![[[0; WORDS]; FEEDS]; height], share.into_iter(), 0);
        for top in (worker * height..rows).step_by(height * self.workers) {
            let (steps, words, next) =
                (steps_of(top), words_of(steps_of(top)), top + height * self.workers);
            let handed = top
                .checked_sub(height)
                .map_or(0, |above| batches_of(words_of(steps_of(above))).end);
            let wanted = if top + height < rows {
                batches_of(words_of(steps_of(top + height))).start
            } else {
                usize::MAX
            };
            strip.reset::<R>(self.seed.map(|seeded| seeded && top == 0));
            for number in batches_of(words.clone()) {
                // A worker that is gone has failed, and its error is the one that counts.
                let Ok(mut batch) =
                    (if number < handed { from_above.recv() } else { Ok(Box::default()) })
                else {
                    return Ok(());
                };
                for word in words.start.max(number * BATCH)..words.end.min((number + 1) * BATCH) {
                    let place = (word - words.start) % WORDS;
                    if place == 0 {
                        let len = WORDS.min(words.end - word);
                        simd.vectorize(
                            #[inline(always)]
                            || self.read_masks(simd, &mut masks, R::FEEDS, top, word, len),
                        );
                    }
                    // The next strip's rows are asked for evenly, over the words of this one.
                    let due = |word: usize| next + (word - words.start) * height / words.len();
                    self.prefetch(due(word)..due(word + 1));
                    let within =
                        steps.start.saturating_sub(word * 64)..(steps.end - word * 64).min(64);
                    simd.vectorize(
                        #[inline(always)]
                        || {
                            strip.advance::<R>(
                                &masks,
                                place,
                                within.clone(),
                                &mut batch[word % BATCH],
                            )
                        },
                    );
                    let edges =
                        if wanted == usize::MAX { 0 } else { (word - words.start) / self.workers };
                    stage.advance_holding(within.len(), || {
                        (64 * FEEDS * edges + kept, strip.bytes::<R>())
                    })?;
                }
                if number >= wanted && to_below.send(batch).is_err() {
                    return Ok(());
                }
            }
            if top + height > self.first_row() {
                let sums = share.next().expect("each strip that is crossed has a share");
                kept += sums.len();
                let crossed = (top..).zip(sums.chunks_exact_mut(R::SUMS));
                for (row, sums) in crossed.filter(|&(row, _)| row >= self.first_row()) {
                    for (sum, value) in sums.iter_mut().enumerate() {
                        *value = strip.value::<R>(row - top, sum);
                    }
                }
            }
        }
        Ok(())
    }

    /// Asks for the bits that some rows will read, which are a few lines more than their cells.
    fn prefetch(&self, rows: Range<usize>) {
        const LINE: isize = 512;
        let lines = self.steps.saturating_sub(rows.start).min(self.frame.cols) as isize / LINE;
        for row in rows {
            (-1..lines + 4)
                .for_each(|line| self.frame.prefetch(self.open, row as isize, line * LINE));
        }
    }

    /// Fills `len` words of the first `kinds` masks, for the rows from `top` on.
    #[inline(always)]
    fn read_masks<S: Simd>(
        &self,
        simd: S,
        masks: &mut [Masks],
        kinds: usize,
        top: usize,
        word: usize,
        len: usize,
    ) {
        let (frame, open) = (self.frame, self.open);
        let mut below = [u64x8::splat(simd, 0); WORDS / 8];
        let mut spare = [[0; WORDS]; FEEDS];
        for nth in (0..masks.len() + kinds - 1).rev() {
            let (row, masks) = ((top + nth) as isize, masks.get_mut(nth).unwrap_or(&mut spare));
            let first = word as isize * 64 + 1 - row;
            let mut here = frame.read(simd, open, row, first);
            for (at, below) in below.iter_mut().enumerate().take(len.div_ceil(8)) {
                let next = frame.read(simd, open, row, first + 512 * (at as isize + 1));
                here.store_slice(&mut masks[OPEN][8 * at..][..8]);
                if kinds > CLEAR {
                    // A cell is clear if it and the next are open, and the two below, a step later.
                    let after = here.slide::<1>(next);
                    let (second, third) = (here >> 1 | after << 63, here >> 2 | after << 62);
                    let clear = here & second & std::mem::replace(below, second & third);
                    clear.store_slice(&mut masks[CLEAR][8 * at..][..8]);
                }
                here = next;
            }
        }
    }
}
