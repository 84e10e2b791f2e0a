//! The best value, its ties and the first best path, from one backward pass in the tropical semiring.
//!
//! Ties are right only if each node is finished before it is used: in a sweep, in a topological
//! order, or in Dijkstra's search where every edge costs something. The first path then follows, from
//! the first best start, the first edge that keeps to the distances.

use std::ops::ControlFlow;

use dashu_int::IBig;
use ethnum::I256;
use gridways_base::{Budget, Result};

use super::goal::Optimum;
use super::stencil::Stencil;
use super::swept::Swept;
use super::tropical::{Starts, Tropical};
use super::weights::Weights;
use crate::graph::{Direction, Edge, Graph, Node};
use crate::node_map::NodeMap;
use crate::number::semiring::{Capped, Modular, Rounded, Semiring};
use crate::number::{Best, Key, Numbers};
use crate::search::{dijkstra, topological};
use crate::sweep::{Algebra, Plan};

/// A width of distance, with the semirings that it is paired with: each pair is more to compile.
pub trait Fuse: Key {
    const IS_NARROW: bool = false;

    fn optimum(_: &Weights<Self>, _: &Graph, _: Numbers, _: &Budget) -> Result<Option<Optimum>> {
        Ok(None)
    }
}

impl Fuse for i128 {}
impl Fuse for I256 {}

macro_rules! fuse {
    ($($key:ty),*) => {$(
        impl Fuse for $key {
            const IS_NARROW: bool = true;

            fn optimum(weights: &Weights<Self>, graph: &Graph, numbers: Numbers, budget: &Budget) -> Result<Option<Optimum>> {
                match numbers {
                    Numbers::Modulo(modulus) => match Modular(modulus).narrow() {
                        Some(narrow) if const { size_of::<Self>() == 4 } => weights.fused(graph, narrow, budget),
                        _ => weights.fused(graph, Modular(modulus), budget),
                    },
                    Numbers::Approx => weights.fused(graph, Rounded, budget),
                    _ => weights.fused(graph, Capped, budget),
                }
            }
        }
    )*};
}
fuse!(i32, i64);

/// The order of the pass.
pub enum Fusion<'a> {
    Sweep(Plan<'a>),
    Topological,
    Dijkstra,
}

impl<K: Key> Weights<K> {
    pub fn fusion<'a>(&self, graph: &'a Graph) -> Option<Fusion<'a>> {
        let product = graph.as_product().filter(|_| !self.pricing.objective.is_bottleneck())?;
        let costs_something = !self.pricing.may_gain()
            && self.pricing.bounds.iter().all(|bounds| bounds.0 > IBig::ZERO);
        match Plan::new(product, Direction::Backward) {
            Some(plan) => Some(Fusion::Sweep(plan)),
            None if graph.is_acyclic => Some(Fusion::Topological),
            None => costs_something.then_some(Fusion::Dijkstra),
        }
    }

    fn fused<T: Semiring>(
        &self,
        graph: &Graph,
        semiring: T,
        budget: &Budget,
    ) -> Result<Option<Optimum>> {
        let Some((fusion, product)) = self.fusion(graph).zip(graph.as_product()) else {
            return Ok(None);
        };
        let mut starts = Starts::new(self, semiring);
        let rest: Box<dyn Fn(Node) -> K> = match fusion {
            Fusion::Sweep(plan) => {
                let swept = Swept::new(self, plan, semiring, budget)?;
                (starts.best, starts.first) = (swept.starts.best.clone(), swept.starts.first);
                Box::new(move |node| swept.rest(node))
            }
            _ if let Some(stencil) =
                Stencil::new(product, self, matches!(fusion, Fusion::Dijkstra), budget)? =>
            {
                let known = match fusion {
                    Fusion::Dijkstra => stencil.dial(&mut starts, budget)?,
                    _ => stencil.kahn(&mut starts, budget)?,
                };
                Box::new(move |node| known[node].distance)
            }
            Fusion::Topological => self.in_order(graph, &mut starts, budget)?,
            Fusion::Dijkstra => {
                graph.prepare(budget)?;
                let priced = self.on(graph, Direction::Backward);
                let ends = graph.sources(Direction::Backward).map(|end| (end, K::default()));
                let known = dijkstra(&priced, ends, semiring, budget, |node, distance, paths| {
                    if graph.is_source(Direction::Forward, node) {
                        starts.offer(product.cell(node), paths);
                    }
                    if starts.are_past(distance) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                })?;
                Box::new(move |node| known.get(node).distance)
            }
        };
        let found = starts.first_walk(product, rest).zip(semiring.checked(starts.best.ties));
        Ok(found.map(|((best, walk), ties)| Optimum {
            value: self.score(best),
            ties,
            first: graph.path(walk),
        }))
    }

    fn in_order<T: Semiring>(
        &self,
        graph: &Graph,
        starts: &mut Starts<K, T>,
        budget: &Budget,
    ) -> Result<Box<dyn Fn(Node) -> K>> {
        let (mut distances, algebra) =
            (NodeMap::new(graph.nodes(), K::MAX, budget)?, Tropical(self, starts.semiring));
        let carry = |from: &Best<K, T::Value>, edge: Edge, into: &mut _| {
            algebra.carry(into, from, self.edge(edge), true)
        };
        topological(graph, Direction::Backward, budget, carry, |node, paths| {
            algebra.carry(
                paths,
                &algebra.one(),
                K::default(),
                graph.is_source(Direction::Backward, node),
            );
            if graph.is_source(Direction::Forward, node) {
                starts.offer(graph.position(node).cell, paths);
            }
            *distances.get_mut(node) = paths.distance;
            size_of_val(paths)
        })?;
        Ok(Box::new(move |node| *distances.get(node)))
    }
}
