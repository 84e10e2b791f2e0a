//! Dial's algorithm from both ends, a thread each, where a step costs what the cell entered does.
//!
//! ```text
//! start ─────────▶ cell ◀───────── ends       a path's total = before + the cell's price + after
//!        `before`         `after`
//! ```
//!
//! Followed back from its end, each path leaves the settled cells of the backward search at just one
//! cell of that search's queue. Once the two radii add up to the least total, the forward search has
//! settled that cell of every best path, and the products of the ties there count each path once.

use gridways_base::{Budget, Result};

use super::dial::Search;
use super::{Known, Stencil};
use crate::graph::Direction;
use crate::number::semiring::Semiring;
use crate::number::{Best, Key};
use crate::objective::tropical::Starts;

impl<K: Key> Stencil<'_, K> {
    /// The start, if a search from it too is right, has a thread and fits.
    pub(super) fn second_end<T: Semiring>(&self, budget: &Budget) -> Option<usize> {
        let start = self.product.starts.only().filter(|_| self.is_uniform)?;
        let fits = budget.expect_bytes(2.0 * self.bytes::<T>()).is_ok();
        // No step may lead into the start, and then its price can be anything.
        (budget.threads() > 1 && fits && (1..=self.dearest).contains(&self.price(start)))
            .then_some(start)
    }

    /// Of the cells that the backward search leaves unsettled, only those of the first best path are
    /// sure of their right distance, and none of its ties.
    pub(super) fn meet<T: Semiring>(
        &self,
        start: usize,
        starts: &mut Starts<K, T>,
        budget: &Budget,
    ) -> Result<Known<K, T>> {
        /// Cells between looks at whether the two have met, at most.
        const ROUND: usize = 1 << 18;
        let (semiring, cells) = (starts.semiring, self.leaving.len() as f64);
        let begin = |direction| Search::new(self, direction, semiring, budget);
        let (mut back, mut forth) = (begin(Direction::Backward)?, begin(Direction::Forward)?);
        let (mut stage, mut done) = (budget.stage("searching", cells), 0);
        let (least, totals) = loop {
            let round = (done / 16).clamp(1, ROUND);
            let taken = budget.both(
                round as f64 * 5e-8,
                || back.advance(round, Some(starts)),
                || forth.advance(round, None),
            );
            done += taken.0 + taken.1;
            stage.advance_holding(taken.0 + taken.1, || (back.bytes() + forth.bytes(), 1))?;
            if back.is_over() || starts.best.distance < K::MAX {
                return Ok(back.known);
            }
            let totals = Vec::from_iter(back.queued().filter_map(|(cell, after)| {
                let before = Some(forth.known[cell].distance).filter(|&before| before < K::MAX)?;
                Some((cell, before.bits_from(0) + self.price(cell) + after))
            }));
            match totals.iter().map(|&(_, total)| total).min() {
                Some(least) if least <= back.radius.saturating_add(forth.radius) => {
                    break (least, totals);
                }
                None if forth.is_over() => return Ok(back.known),
                _ => {}
            }
        };
        let (mut ties, mut middle) = (T::Value::default(), Vec::new());
        for (cell, _) in totals.into_iter().filter(|&(_, total)| total == least) {
            let (before, after) = (&forth.known[cell].ties, &back.known[cell].ties);
            semiring.add(&mut ties, &semiring.times(before, after));
            middle.push(cell);
        }
        let total = K::from_i128(least as i128);
        // One way passes all the cells of best paths, and the other may pass all the rest.
        if 3 * middle.len() < back.queued().count() {
            self.trace_back((start, &middle), total, &forth.known, &mut back.known);
        } else {
            self.trace_first(start, total, &mut forth.known, &mut back);
        }
        starts.offer(start, &Best { distance: back.known[start].distance, ties });
        Ok(back.known)
    }

    #[inline(always)]
    fn price(&self, cell: usize) -> usize {
        self.tolls[0].at(cell, cell).bits_from(0)
    }

    /// Gives each cell of the first best path its distance to an end, by a depth-first search along
    /// the forward search's tight steps. It marks a cell as seen by clearing it in `before`.
    fn trace_first<T: Semiring>(
        &self,
        start: usize,
        total: K,
        before: &mut Known<K, T>,
        back: &mut Search<K, T>,
    ) {
        let enter = |cell, paid| (cell, paid + self.tolls[0].at(cell, cell), self.leaving[cell]);
        let mut walk = vec![enter(start, K::default())];
        while let Some((cell, paid, untried)) = walk.last_mut() {
            let Some(&offset) = self.offsets.get(untried.trailing_zeros() as usize) else {
                walk.pop();
                continue;
            };
            *untried &= *untried - 1;
            let (to, paid) = (cell.wrapping_add_signed(offset), *paid);
            let (next, after) = (enter(to, paid), back.known[to].distance);
            if after.bits_from(0) < back.radius {
                if next.1 + after == total {
                    break;
                }
            } else if before[to].distance == paid {
                before[to].distance = K::MAX;
                walk.push(next);
            }
        }
        walk.into_iter().for_each(|(cell, paid, _)| back.known[cell].distance = total - paid);
    }

    /// Gives each cell of a best way from `start` to one of `cells` its distance to an end.
    ///
    /// That may be many cells, so it takes them in the order of memory, toward the start.
    /// Only those that this order has passed go on a stack.
    fn trace_back<V>(
        &self,
        (start, cells): (usize, &[usize]),
        total: K,
        before: &[Best<K, V>],
        after: &mut [Best<K, V>],
    ) {
        let (last, falls) = (before.len() - 1, cells.first().is_some_and(|&cell| start < cell));
        let flip = |index: usize| if falls { last - index } else { index };
        let (mut ahead, mut passed) = (vec![0u64; last / 64 + 1], cells.to_vec());
        let mut word = 0;
        while word < ahead.len() {
            let cell = match (passed.pop(), ahead[word]) {
                (Some(cell), _) => cell,
                (None, 0) => {
                    word += 1;
                    continue;
                }
                (None, bits) => {
                    ahead[word] &= bits - 1;
                    flip(word * 64 + bits.trailing_zeros() as usize)
                }
            };
            let (paid, legal) = (before[cell].distance, self.entering[cell]);
            for (bit, &offset) in self.offsets.iter().enumerate() {
                let from = cell.wrapping_add_signed(-offset * isize::from(legal >> bit & 1));
                let is_tight = before[from].further(self.tolls[0].at(from, from), true) == paid;
                if is_tight && after[from].distance > total - paid {
                    after[from].distance = total - paid;
                    match flip(from) {
                        place if place / 64 < word => passed.push(from),
                        place => ahead[place / 64] |= 1 << (place % 64),
                    }
                }
            }
        }
    }
}
