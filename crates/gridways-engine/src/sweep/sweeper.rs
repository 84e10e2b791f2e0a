//! A sweep under way: its ring of lines, and what can be read from it.

use std::ops::Range;

use gridways_base::{Budget, Lease, Result};

use super::algebra::Algebra;
use super::by_cell::{LANES, Lanes};
use super::by_state::{self, Behind, Seed};
use super::plan::Plan;
use crate::map::Legal;
use crate::vector::{Vectors, vectorised};

pub struct Sweeper<'a, A: Algebra> {
    pub plan: Plan<'a>,
    pub vectors: Vectors,
    algebra: A,
    lanes: Option<Lanes>,
    /// The lines that are kept, between two margins.
    ring: Vec<A::Value>,
    /// The first margin, which ends with a line of the cache.
    margin: usize,
    /// What a state, a place and a line add to an index in the ring.
    strides: (usize, usize, usize),
    gates: Vec<u8>,
    legal: Option<&'a Legal>,
    /// The states in which the pass begins, and those in which it ends.
    terminals: [Vec<usize>; 2],
    _lease: Lease,
}

/// The ring, apart from the line that is being filled.
struct Earlier<'a, V> {
    plan: &'a Plan<'a>,
    line: usize,
    before: &'a [V],
    after: &'a [V],
    len: usize,
    gates: &'a [u8],
}

impl<V> Behind<V> for Earlier<'_, V> {
    #[inline(always)]
    fn values(&self, back: usize) -> &[V] {
        match (self.plan.slot(self.line - back), self.plan.slot(self.line)) {
            (slot, here) if slot < here => &self.before[slot * self.len..],
            (slot, here) => &self.after[(slot - here - 1) * self.len..],
        }
    }

    #[inline(always)]
    fn gates(&self, back: usize) -> &[u8] {
        &self.gates
            [self.plan.slot(self.line - back) * self.plan.gates.planes() * self.plan.width()..]
    }
}

impl<'a, A: Algebra> Sweeper<'a, A> {
    pub fn new(mut plan: Plan<'a>, algebra: A, budget: &Budget) -> Result<Self> {
        let (automaton, width) = (&plan.product.automaton, plan.width());
        let lanes = if A::IS_WORD { Lanes::new(&plan) } else { None };
        let states = lanes.as_ref().map_or(automaton.states(), |lanes| lanes.stride);
        if lanes.is_some() {
            plan.gates.drop_classes();
        }
        let bytes =
            plan.depth as f64 * (states * size_of::<A::Value>() + plan.gates.planes()) as f64;
        let lease = budget.lease(bytes * width as f64)?;
        if automaton.map.is_sparse() {
            budget.expect_seconds(
                plan.lines() as f64 * width as f64 * plan.links().count() as f64 * 3e-10,
            )?;
        }
        let strides =
            if lanes.is_some() { (1, states, states * width) } else { (width, 1, states * width) };
        let ring = vec![A::Value::default(); plan.depth * states * width + 3 * LANES];
        Ok(Self {
            vectors: Vectors::new(),
            margin: LANES + ring.as_ptr().align_offset(64) % LANES,
            ring,
            strides,
            gates: vec![0; plan.depth * plan.gates.planes() * width],
            legal: plan.frame.is_slanted().then(|| automaton.legal(budget)).transpose()?,
            terminals: [plan.direction, plan.direction.reversed()]
                .map(|direction| automaton.sources(direction)),
            algebra,
            lanes,
            plan,
            _lease: lease,
        })
    }

    /// Fills the next lines, and calls `done` after each.
    pub fn run(
        &mut self,
        lines: Range<usize>,
        budget: &Budget,
        done: &mut dyn FnMut(&Self, usize),
    ) -> Result<()> {
        let width = self.plan.width();
        let mut stage = budget.stage("counting", lines.len() as f64 * width as f64);
        let (mut seeds, mut tolls) = (Vec::new(), Vec::new());
        for line in lines {
            self.find_seeds(line, &mut seeds);
            if const { A::IS_WORD } {
                self.vectors.run(
                    #[inline(always)]
                    || self.fill(line, &seeds, &mut tolls),
                );
            } else {
                vectorised!(self.vectors.level, _simd => self.fill(line, &seeds, &mut tolls));
            }
            done(self, line);
            stage.advance_holding(width, || {
                let values = self.entries(line);
                let some = values.iter().step_by(values.len() / 16 + 1);
                (self.ring.len(), some.map(A::heap_bytes).sum::<usize>() / values.len().min(16))
            })?;
        }
        Ok(())
    }

    /// The paths that take an entry or an exit, if there is one, at a cell.
    fn through(&self, paths: &A::Value, label: Option<usize>, cell: usize) -> A::Value {
        let (mut toll, mut sum) = ([A::Toll::default()], A::Value::default());
        label.inspect(|&label| self.algebra.tolls(label, (cell..cell + 1, 1), 0, &mut toll));
        self.algebra.carry(&mut sum, paths, toll[0], true);
        sum
    }

    fn find_seeds(&self, line: usize, seeds: &mut Vec<Seed<A::Value>>) {
        let (Plan { product, direction, .. }, cells) = (&self.plan, self.plan.line(line));
        seeds.clear();
        cells.each_in(product.source_cells(*direction), |place| {
            let (cell, terminals) = (cells.cell(place), &self.terminals[0]);
            let path = self.algebra.begin(*direction, cell);
            product.each_terminal(*direction, (cell, terminals), |state, label| {
                seeds.push((state, place, self.through(&path, label, cell)));
            });
        });
    }

    #[inline(always)]
    fn fill(&mut self, line: usize, seeds: &[Seed<A::Value>], tolls: &mut Vec<A::Toll>) {
        let (plan, span, len) = (&self.plan, self.span(line), self.strides.2);
        let gates = plan.gates.planes() * plan.width();
        plan.gates.fill(
            (&plan.product.automaton, self.legal),
            plan.line(line),
            &mut self.gates[plan.slot(line) * gates..],
            plan.width(),
        );
        let earlier =
            |before, after| Earlier { plan, line, before, after, len, gates: &self.gates };
        if const { A::IS_WORD }
            && let Some(lanes) = &self.lanes
        {
            let starts = |back: usize| self.margin + plan.slot(line - back) * len;
            return lanes.fill(
                (plan, self.algebra),
                (line, &mut self.ring),
                starts,
                &earlier(&[], &[]),
                seeds,
            );
        }
        let (before, rest) = self.ring[self.margin..].split_at_mut(span.start - self.margin);
        let (here, after) = rest.split_at_mut(len);
        by_state::fill((plan, self.algebra), (line, here), &earlier(before, after), seeds, tolls);
    }

    #[inline(always)]
    fn span(&self, line: usize) -> Range<usize> {
        let start = self.margin + self.plan.slot(line) * self.strides.2;
        start..start + self.strides.2
    }

    /// An entry of a line that is kept. Entries and exits have no states here.
    #[inline(always)]
    pub fn get(&self, line: usize, state: usize, place: usize) -> &A::Value {
        &self.ring[self.span(line).start + state * self.strides.0 + place * self.strides.1]
    }

    /// A line's entries, state after state, if the algebra's values are no words.
    pub fn entries(&self, line: usize) -> &[A::Value] {
        &self.ring[self.span(line)]
    }

    /// Calls `visit` with each cell of a line where the pass ends, and some of the paths that do.
    #[inline(always)]
    pub fn each_sink(&self, line: usize, mut visit: impl FnMut(usize, &A::Value)) {
        let (product, back, cells) =
            (self.plan.product, self.plan.direction.reversed(), self.plan.line(line));
        if let [state] = self.terminals[1][..]
            && product.automaton.roles[state].is_stop
        {
            // A whole table comes through here, cell by cell.
            return cells.each_in(
                product.source_cells(back),
                #[inline(always)]
                |place| visit(cells.cell(place), self.get(line, state, place)),
            );
        }
        cells.each_in(product.source_cells(back), |place| {
            let cell = cells.cell(place);
            product.each_terminal(back, (cell, &self.terminals[1]), |state, label| match label {
                None => visit(cell, self.get(line, state, place)),
                Some(_) => visit(cell, &self.through(self.get(line, state, place), label, cell)),
            });
        });
    }
}
