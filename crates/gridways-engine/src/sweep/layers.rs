//! A fixed number of moves: each layer is a stencil over the one before.
//!
//! ```text
//! for each move:
//!     for cell in reach: next[cell] = sum(now[cell - step] for each step that is legal there)
//! ```
//!
//! The window is one flat array with blank margins, so a step is an offset. Each row knows the
//! stretch that paths have reached, and only that is worked out. Several moves go down the window
//! together, each a few rows behind the one before, while those rows are still in the cache:
//!
//! ```text
//! move 1   ===========>       two layers are enough, since a move overwrites
//! move 2   ========>          only rows that the one before has done with
//! move 3   =====>
//! ```

use std::convert::identity;
use std::ops::Range;

use gridways_base::{Budget, Lease, Result, reserve_huge, zeroed};

use super::gates::{Gates, Link};
use super::reach::Reach;
use super::window::{Window, window};
use crate::graph::{Direction, ProductGraph};
use crate::map::{Action, ActionKind, Line, Step};
use crate::number::semiring::Semiring;
use crate::vector::Vectors;

/// Stretches are rounded up to this, so that vector loops have no tail.
const ROUND: usize = 64;

/// The most moves that go together, and about how many entries each works out in its turn.
const DEPTH: usize = 16;
const BAND: usize = 1 << 15;

/// Wide rows and their stretches start at a multiple of this, which is a line of the cache.
const ALIGN: usize = 16;

pub struct Layers<'a> {
    product: &'a ProductGraph,
    window: Window,
    /// From one row to the next, before the first cell, and from one state to the next.
    stride: usize,
    margin: usize,
    len: usize,
    /// The planes of the gates; or where only walls bar a move, one plane of the open cells.
    gates: Vec<u8>,
    has_only_walls: bool,
    pub vectors: Vectors,
    /// The rows that a move works out in its turn.
    pub band: usize,
    _lease: Lease,
}

impl<'a> Layers<'a> {
    /// `None` unless the moves are single steps, and two passes' layers of this size fit.
    pub fn new(product: &'a ProductGraph, value_bytes: usize, budget: &Budget) -> Option<Self> {
        let automaton = &product.automaton;
        let jumps = automaton.actions.iter().any(|action| action.kind == ActionKind::Jump);
        if !product.is_layered()
            || jumps
            || automaton.labels.all.iter().any(|label| label.departs != label.lands)
        {
            return None;
        }
        let ([rows, cols], (gates, _)) =
            (window(product), Gates::new(automaton, Direction::Forward));
        let longest = |part: fn(Step) -> isize| {
            automaton.actions.iter().map(|action| part(action.step).unsigned_abs()).max()
        };
        let stride = cols.len() + longest(|step| step.1)?;
        let stride = if stride < ROUND { stride.max(1) } else { stride.next_multiple_of(ALIGN) };
        let margin = (longest(|step| step.0)? + 1).checked_mul(stride)? + ROUND;
        let len = rows.len().checked_mul(stride)?.checked_add(2 * margin)?;
        let lease = budget
            .lease(len as f64 * (gates.planes() + 4 * automaton.states() * value_bytes) as f64)
            .ok()?;
        let is_plain = |action: &Action| {
            action.clear.is_empty()
                && action.change.is_none()
                && action.allowed.is_none()
                && action.classes.is_none()
        };
        let has_only_walls =
            automaton.actions.iter().filter(|action| action.is_move()).all(is_plain);
        let mut bytes = zeroed(len * gates.planes());
        for (first, row) in (margin..).step_by(stride).zip(rows.clone()) {
            let line = Line::row(&automaton.map, (row, cols.start), cols.len());
            match has_only_walls {
                true => automaton.map.legal_line(
                    &[Action::default()],
                    line,
                    &mut bytes[first..][..line.len],
                ),
                false => gates.fill((automaton, None), line, &mut bytes[first..], len),
            }
        }
        Some(Self {
            product,
            window: [rows, cols],
            stride,
            margin,
            len,
            gates: bytes,
            has_only_walls,
            vectors: Vectors::new(),
            band: BAND.div_ceil(stride * automaton.states().max(1)),
            _lease: lease,
        })
    }

    /// Calls `visit` with each cell where a pass in this direction begins, and its index in a layer.
    pub fn each_terminal(&self, direction: Direction, mut visit: impl FnMut(usize, usize)) {
        let (automaton, [rows, cols]) = (&self.product.automaton, &self.window);
        let states = automaton.sources(direction);
        for (nth, row) in rows.clone().enumerate() {
            let line = Line::row(&automaton.map, (row, cols.start), cols.len());
            line.each_in(self.product.source_cells(direction), |place| {
                self.product.each_terminal(direction, (line.cell(place), &states), |state, _| {
                    visit(
                        line.cell(place),
                        state * self.len + self.margin + nth * self.stride + place,
                    );
                });
            });
        }
    }

    /// The layer after so many moves.
    pub fn run<T: Semiring>(
        &self,
        direction: Direction,
        moves: usize,
        semiring: T,
        budget: &Budget,
    ) -> Result<Vec<T::Value>> {
        let (automaton, [rows, cols]) = (&self.product.automaton, &self.window);
        let (_, links) = Gates::new(automaton, direction);
        let steps = links.iter().map(|link| link.step).collect();
        let (mut reach, size) =
            (Reach::new((rows.len(), cols.len()), steps), automaton.states() * self.len);
        let mut layers = [(); 2].map(|()| Layer::<T::Value>::new(size));
        self.each_terminal(direction, |_, index| {
            let within = index % self.len - self.margin;
            semiring.add(&mut layers[0].entries()[index], &semiring.one());
            reach.insert(within / self.stride, within % self.stride);
        });
        // Narrow rows would take more room for their stretches than for their entries.
        let (depth, lag) = ((self.stride / ALIGN).clamp(1, DEPTH), self.margin / self.stride + 2);
        let mut stage = budget.stage("counting", moves as f64 * (rows.len() * self.stride) as f64);
        for done in (0..moves).step_by(depth) {
            let group = Vec::from_iter((done..moves.min(done + depth)).map(|_| reach.advance()));
            for front in (0..rows.len() + (group.len() - 1) * lag).step_by(self.band) {
                for (nth, stretches) in group.iter().enumerate() {
                    let behind = |row: usize| row.saturating_sub(nth * lag).min(rows.len());
                    let band =
                        (behind(front), &stretches[behind(front)..behind(front + self.band)]);
                    let [even, odd] = layers.each_mut().map(Layer::entries);
                    let (now, next) = if (done + nth) % 2 == 0 { (even, odd) } else { (odd, even) };
                    if const { size_of::<T::Value>() <= 8 } {
                        self.vectors.run(
                            #[inline(always)]
                            || self.step(semiring, (direction, &links), now, next, band),
                        );
                    } else {
                        self.step(semiring, (direction, &links), now, next, band);
                    }
                    stage.advance_holding(band.1.len() * self.stride, || {
                        let some = now.iter().step_by(size / 61 + 1);
                        (2 * size, some.map(T::heap_bytes).sum::<usize>() / size.min(61))
                    })?;
                }
            }
        }
        let Layer { mut all, start } = std::mem::take(&mut layers[moves % 2]);
        all.drain(..start);
        Ok(all)
    }

    /// Works out the `stretches` of the rows from `top` on.
    #[inline(always)]
    fn step<T: Semiring>(
        &self,
        semiring: T,
        (direction, links): (Direction, &[Link]),
        now: &[T::Value],
        next: &mut [T::Value],
        (top, stretches): (usize, &[Range<usize>]),
    ) {
        let is_aligned = self.stride >= ROUND && !std::mem::needs_drop::<T::Value>();
        for (state, next) in next.chunks_mut(self.len).enumerate() {
            let links = &links[links.partition_point(|link| link.far < state)
                ..links.partition_point(|link| link.far <= state)];
            for (row, stretch) in (top..).zip(stretches).filter(|(_, stretch)| !stretch.is_empty())
            {
                let stretch = if is_aligned { stretch.start / ALIGN * ALIGN } else { stretch.start }
                    ..stretch.end;
                let first = self.margin + row * self.stride + stretch.start;
                let round = if std::mem::needs_drop::<T::Value>() {
                    1
                } else {
                    ROUND.min(stretch.len().next_power_of_two())
                };
                let into = &mut next[first..][..stretch.len().next_multiple_of(round)];
                let term = identity(
                    #[inline(always)]
                    |link: &Link| {
                        let near = first
                            .wrapping_add_signed(-link.step.0 * self.stride as isize - link.step.1);
                        let (gate, bit) = match self.has_only_walls {
                            true => (first, 1),
                            false => {
                                (link.plane * self.len + direction.order(near, first).0, link.bit)
                            }
                        };
                        (&now[link.near * self.len + near..], &self.gates[gate..], bit)
                    },
                );
                let terms = identity(
                    #[inline(always)]
                    |[a, b, c, d]: &[Link; 4]| [term(a), term(b), term(c), term(d)],
                );
                let (fours, rest) = links.as_chunks::<4>();
                match fours.first() {
                    Some(four) if self.has_only_walls => gather_open(semiring, into, terms(four)),
                    Some(four) => gather::<T, 4, false>(semiring, into, terms(four)),
                    None => into.fill(T::Value::default()),
                }
                for four in fours.iter().skip(1) {
                    gather::<T, 4, true>(semiring, into, terms(four));
                }
                for link in rest {
                    gather::<T, 1, true>(semiring, into, [term(link)]);
                }
            }
        }
    }
}

/// Entries that start on a line of the cache.
#[derive(Default)]
struct Layer<V> {
    all: Vec<V>,
    start: usize,
}

impl<V: Clone + Default> Layer<V> {
    /// The zeros are written: fresh memory that is read first faults twice, and stops the other thread.
    fn new(len: usize) -> Self {
        let mut all: Vec<V> = Vec::new();
        reserve_huge(&mut all, len + ALIGN);
        let start = all.as_ptr().align_offset(64) % ALIGN;
        all.resize(start + len, V::default());
        Self { all, start }
    }

    fn entries(&mut self) -> &mut [V] {
        &mut self.all[self.start..]
    }
}

/// A link's near values, its gates and their bit.
type Term<'a, V> = (&'a [V], &'a [u8], u8);

/// Sums some links' values where their gates allow, onto what `into` holds or in place of it.
#[inline(always)]
fn gather<T: Semiring, const N: usize, const ONTO: bool>(
    semiring: T,
    into: &mut [T::Value],
    mut terms: [Term<T::Value>; N],
) {
    for term in &mut terms {
        (term.0, term.1) = (&term.0[..into.len()], &term.1[..into.len()]);
    }
    for at in 0..into.len() {
        let (from, gates, bit) = terms[0];
        let mut sum = if ONTO {
            std::mem::take(&mut into[at])
        } else {
            T::or_zero(&from[at], gates[at] & bit != 0)
        };
        for &(from, gates, bit) in &terms[usize::from(!ONTO)..] {
            semiring.add_if(&mut sum, &from[at], gates[at] & bit != 0);
        }
        into[at] = sum;
    }
}

/// The same in place of what `into` holds, for links that share their gate.
#[inline(always)]
fn gather_open<T: Semiring>(semiring: T, into: &mut [T::Value], terms: [Term<T::Value>; 4]) {
    let ([a, b, c, d], open) = (terms.map(|term| &term.0[..into.len()]), &terms[0].1[..into.len()]);
    for at in 0..into.len() {
        let (mut sum, mut more) = (a[at].clone(), c[at].clone());
        semiring.add(&mut sum, &b[at]);
        semiring.add(&mut more, &d[at]);
        semiring.add(&mut sum, &more);
        into[at] = if std::mem::needs_drop::<T::Value>() && open[at] != 0 {
            sum
        } else {
            T::or_zero(&sum, open[at] != 0)
        };
    }
}
