//! Fills a line that holds state after state, a link or two at a time.

use std::convert::identity;
use std::ops::Range;

use super::algebra::Algebra;
use super::frame::Overlap;
use super::gates::Link;
use super::plan::{Group, Plan};
use crate::graph::Direction;

/// A state, a place, and the paths that begin there.
pub type Seed<V> = (usize, usize, V);

/// What a line is filled from. Lines are counted back from it.
pub trait Behind<V> {
    fn values(&self, back: usize) -> &[V];
    fn gates(&self, back: usize) -> &[u8];
}

/// Fills the pass's line number `line`.
#[inline(always)]
pub fn fill<A: Algebra>(
    (plan, algebra): (&Plan, A),
    (line, here): (usize, &mut [A::Value]),
    behind: &impl Behind<A::Value>,
    seeds: &[Seed<A::Value>],
    tolls: &mut Vec<A::Toll>,
) {
    let width = plan.width();
    tolls.resize(tolls.len().max(2 * width), Default::default());
    let (len, mut written) = (plan.line(line).len, 0);
    let clear = |here: &mut [A::Value], states: Range<usize>| {
        states.for_each(|state| here[state * width..][..len].fill(A::Value::default()));
    };
    for links in plan.across.chunk_by(|a, b| a.far == b.far) {
        let (state, (first_tolls, tolls)) = (links[0].far, tolls.split_at_mut(width));
        let mut links = links.iter().filter(|link| plan.shift(link).0 <= line);
        let Some(first) = links.next() else { continue };
        let first = Edges::new((plan, algebra), first, line, behind, first_tolls);
        let second = links.next().map(
            #[inline(always)]
            |link| Edges::new((plan, algebra), link, line, behind, tolls),
        );
        clear(here, written..state);
        first.overwrite(algebra, second, here, state * width..state * width + len);
        for link in links {
            let Edges { span, from, tolls } =
                Edges::new((plan, algebra), link, line, behind, tolls);
            span.carry(algebra, &mut here[span.far.clone()], from, tolls);
        }
        written = state + 1;
    }
    clear(here, written..plan.product.automaton.states());
    for (state, place, seed) in seeds {
        algebra.carry(&mut here[state * width + place], seed, Default::default(), true);
    }
    for group in &plan.within {
        match group {
            Group::Whole(link) => {
                let span = Span::new((plan, algebra), link, line, behind, tolls);
                if let Ok([from, into]) =
                    here.get_disjoint_mut([span.near.clone(), span.far.clone()])
                {
                    span.carry(algebra, into, from, tolls);
                }
            }
            Group::Serial(links) => {
                tolls.resize(tolls.len().max(links.len() * width), Default::default());
                let mut spans = Vec::with_capacity(links.len());
                for (link, tolls) in links.iter().zip(tolls.chunks_mut(width)) {
                    spans.push(Span::new((plan, algebra), link, line, behind, tolls));
                }
                match (&spans[..], plan.shift(&links[0]).1) {
                    ([span], shift @ (1 | -1)) if width > 1 => {
                        span.scan(algebra, here, shift, tolls)
                    }
                    (_, shift) => cell_by_cell(algebra, &spans, here, (width, shift), tolls),
                }
            }
        }
    }
}

/// A span from an earlier line, with the values that it leaves and its tolls.
struct Edges<'a, A: Algebra> {
    span: Span<'a>,
    from: &'a [A::Value],
    tolls: &'a [A::Toll],
}

impl<'a, A: Algebra> Edges<'a, A> {
    #[inline(always)]
    fn new(
        (plan, algebra): (&Plan, A),
        link: &Link,
        line: usize,
        behind: &'a impl Behind<A::Value>,
        tolls: &'a mut [A::Toll],
    ) -> Self {
        let span = Span::new((plan, algebra), link, line, behind, tolls);
        Self { from: &behind.values(plan.shift(link).0)[span.near.clone()], span, tolls }
    }

    /// The value, the toll and the gate of each edge, from the one that leads to `far` on.
    #[inline(always)]
    fn starting_at(&self, far: usize) -> impl Iterator<Item = (&A::Value, A::Toll, bool)> {
        let (first, bit) = ((far - self.span.far.start).min(self.from.len()), self.span.bit);
        let edges =
            self.from[first..].iter().zip(&self.tolls[first..]).zip(&self.span.gates[first..]);
        edges.map(move |((from, &toll), gate)| (from, toll, gate & bit != 0))
    }

    /// Puts the paths over these edges and the `other` in place of what a `state` holds. One pass for
    /// both saves clearing it, and storing it twice.
    #[inline(always)]
    fn overwrite(
        self,
        algebra: A,
        other: Option<Self>,
        here: &mut [A::Value],
        state: Range<usize>,
    ) {
        let (ours, theirs) = (&self.span.far, &other.as_ref().unwrap_or(&self).span.far);
        let start = ours.start.max(theirs.start);
        let shared = start..ours.end.min(theirs.end).max(start);
        here[state.start..shared.start].fill(A::Value::default());
        here[shared.end..state.end].fill(A::Value::default());
        let firsts = here[shared.clone()].iter_mut().zip(self.starting_at(start));
        let Some(other) = &other else {
            for (into, (from, toll, is_open)) in firsts {
                *into = algebra.carried(from, toll, is_open);
            }
            return;
        };
        for ((into, first), second) in firsts.zip(other.starting_at(start)) {
            let mut sum = algebra.carried(first.0, first.1, first.2);
            algebra.carry(&mut sum, second.0, second.1, second.2);
            *into = sum;
        }
        for edges in [&self, other] {
            let far = &edges.span.far;
            for at in (far.start..far.end.min(start)).chain(shared.end..far.end) {
                let (from, toll, is_open) =
                    edges.starting_at(at).next().expect("it is in the span");
                algebra.carry(&mut here[at], from, toll, is_open);
            }
        }
    }
}

/// The part of a line that one link joins, with a gate for each of its edges.
struct Span<'a> {
    near: Range<usize>,
    far: Range<usize>,
    gates: &'a [u8],
    bit: u8,
}

impl<'a> Span<'a> {
    /// It also works out the edges' tolls.
    #[inline(always)]
    fn new<A: Algebra>(
        (plan, algebra): (&Plan, A),
        link: &Link,
        line: usize,
        behind: &'a impl Behind<A::Value>,
        tolls: &mut [A::Toll],
    ) -> Self {
        let (width, back) = (plan.width(), plan.shift(link).0);
        let Overlap { near, far, len } = plan.frame.overlap(line, link.step);
        let (back, origin) =
            if plan.direction == Direction::Forward { (back, near) } else { (0, far) };
        if size_of::<A::Toll>() > 0 && len > 0 {
            let (cells, automaton) = (plan.line(line - back), &plan.product.automaton);
            let offset = automaton.map.offset(automaton.actions[link.action].step);
            let stride = cells.cell(1) - cells.cell(0);
            algebra.tolls(
                link.label,
                (cells.cell(origin)..cells.cell(origin + len), stride),
                offset,
                &mut tolls[..len],
            );
        }
        let of = |state: usize, first: usize| state * width + first..state * width + first + len;
        let gates = &behind.gates(back)[of(link.plane, origin)];
        Self { near: of(link.near, near), far: of(link.far, far), gates, bit: link.bit }
    }

    #[inline(always)]
    fn carry<A: Algebra>(
        &self,
        algebra: A,
        into: &mut [A::Value],
        from: &[A::Value],
        tolls: &[A::Toll],
    ) {
        for (((into, from), &toll), gate) in into.iter_mut().zip(from).zip(tolls).zip(self.gates) {
            algebra.carry(into, from, toll, gate & self.bit != 0);
        }
    }

    /// A state that only runs on to the next cell keeps its sum in a register.
    #[inline(always)]
    fn scan<A: Algebra>(&self, algebra: A, here: &mut [A::Value], shift: isize, tolls: &[A::Toll]) {
        let values =
            &mut here[self.near.start.min(self.far.start)..self.near.end.max(self.far.end)];
        let edges = tolls[..self.gates.len()].iter().zip(self.gates);
        let (first, rest) =
            if shift > 0 { values.split_first_mut() } else { values.split_last_mut() }
                .expect("a cell");
        let (edges, mut before) = (rest.iter_mut().zip(edges), first);
        if std::mem::needs_drop::<A::Value>() {
            let mut edges = edges;
            while let Some((next, (&toll, gate))) =
                if shift > 0 { edges.next() } else { edges.next_back() }
            {
                algebra.carry(next, before, toll, gate & self.bit != 0);
                before = next;
            }
            return;
        }
        let step = identity(
            #[inline(always)]
            |before: A::Value, (next, (&toll, gate)): (&mut A::Value, (&A::Toll, &u8))| {
                let mut sum = next.clone();
                algebra.carry_along(&mut sum, &before, toll, gate & self.bit != 0);
                *next = sum.clone();
                sum
            },
        );
        if shift > 0 {
            edges.fold(before.clone(), step)
        } else {
            edges.rfold(before.clone(), step)
        };
    }
}

#[inline(always)]
fn cell_by_cell<A: Algebra>(
    algebra: A,
    spans: &[Span],
    here: &mut [A::Value],
    (width, shift): (usize, isize),
    tolls: &[A::Toll],
) {
    for nth in 0..width {
        let place = if shift > 0 { nth } else { width - 1 - nth };
        for (number, span) in spans.iter().enumerate() {
            let edge = if shift > 0 { place.wrapping_sub(width - span.gates.len()) } else { place };
            if let Some(gate) = span.gates.get(edge)
                && let Ok([from, into]) =
                    here.get_disjoint_mut([span.near.start + edge, span.far.start + edge])
            {
                algebra.carry(into, from, tolls[number * width + edge], gate & span.bit != 0);
            }
        }
    }
}
