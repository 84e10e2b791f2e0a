//! Distances with their ties, as a pass carries them, and what a backward one finds at the starts.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::toll::Toll;
use super::weights::Weights;
use crate::graph::{Direction, Node, Position, ProductGraph};
use crate::number::semiring::Semiring;
use crate::number::{Best, Key};
use crate::sweep::Algebra;

#[derive(Clone, Copy)]
pub struct Tropical<'a, K, T>(pub &'a Weights<K>, pub T);

impl<K: Key, T: Semiring> Algebra for Tropical<'_, K, T> {
    type Value = Best<K, T::Value>;
    type Toll = K;

    fn one(self) -> Self::Value {
        Best { distance: K::default(), ties: self.1.one() }
    }

    fn begin(self, direction: Direction, cell: usize) -> Self::Value {
        Best { distance: self.0.source(direction, cell), ..self.one() }
    }

    #[inline(always)]
    fn tolls(self, label: usize, cells: (Range<usize>, usize), offset: isize, out: &mut [K]) {
        self.0.fill(label, cells, offset, out);
    }

    #[inline(always)]
    fn carry(self, into: &mut Self::Value, from: &Self::Value, toll: K, wanted: bool) {
        into.offer(self.1, from.further(toll, wanted), &from.ties);
    }

    #[inline(always)]
    fn carry_along(self, into: &mut Self::Value, from: &Self::Value, toll: K, wanted: bool) {
        // What `from` has to match is known beforehand, so a comparison is all that waits for it.
        let has_path = into.distance != K::MAX;
        let bar = select_unpredictable(has_path, into.distance.minus(toll), K::MAX);
        let bar = select_unpredictable(wanted, bar, K::MIN);
        let is_nearer = from.distance < bar;
        into.ties = T::or_zero(&into.ties, !is_nearer);
        self.1.add_if(&mut into.ties, &from.ties, from.distance <= bar);
        into.distance = select_unpredictable(is_nearer, from.distance.plus(toll), into.distance);
    }

    #[inline(always)]
    fn carried(self, from: &Self::Value, toll: K, wanted: bool) -> Self::Value {
        Best { distance: from.further(toll, wanted), ties: from.ties.clone() }
    }
}

/// The best paths from the starts that a pass has come to.
pub struct Starts<'a, K, T: Semiring> {
    pub weights: &'a Weights<K>,
    pub semiring: T,
    pub best: Best<K, T::Value>,
    /// The first start that has them.
    pub first: usize,
    price: Toll<'a, K>,
}

impl<'a, K: Key, T: Semiring> Starts<'a, K, T> {
    pub fn new(weights: &'a Weights<K>, semiring: T) -> Self {
        Self { weights, semiring, best: Best::default(), first: 0, price: Toll::new(weights, None) }
    }

    #[inline(always)]
    pub fn offer(&mut self, cell: usize, paths: &Best<K, T::Value>) {
        self.take(cell, paths.further(self.price.at(cell, cell), true), &paths.ties);
    }

    /// Takes in what another pass has found.
    pub fn merge(&mut self, other: &Self) {
        self.take(other.first, other.best.distance, &other.best.ties);
    }

    #[inline(always)]
    fn take(&mut self, cell: usize, total: K, ties: &T::Value) {
        if total <= self.best.distance {
            self.first = if total < self.best.distance { cell } else { self.first.min(cell) };
            self.best.offer(self.semiring, total, ties);
        }
    }

    /// Whether no start at this distance or more can be as good, where none costs less than 0.
    pub fn are_past(&self, distance: K) -> bool {
        distance > self.best.distance
    }

    /// The best distance and the first walk that has it, given each later node's distance to an end.
    pub fn first_walk(
        &self,
        product: &ProductGraph,
        rest: impl Fn(Node) -> K,
    ) -> Option<(K, Vec<Node>)> {
        let total = Some(self.best.distance).filter(|&best| best < K::MAX)?;
        let mut node =
            product.node(Position { layer: 0, cell: self.first, state: product.automaton.start });
        let (mut walk, mut paid) = (vec![node], self.weights.start(self.first));
        while paid != total || !product.is_source(Direction::Backward, node) {
            let mut next = None;
            product.each_edge(Direction::Forward, node, &mut |edge| {
                let (paid, rest) = (paid + self.weights.edge(edge), rest(edge.to));
                next = next.or((rest < K::MAX && paid + rest == total).then_some((edge.to, paid)));
            });
            (node, paid) = next.expect("a best path goes on by some edge");
            walk.push(node);
        }
        Some((total, walk))
    }
}
