//! Finds an objective's distances, by the search that its prices allow.

use std::ops::ControlFlow;

use gridways_base::{Budget, Error, ErrorKind, Result};

use super::guide::Guide;
use super::weights::Weights;
use crate::graph::{Direction, Edge, Graph, Node};
use crate::node_map::NodeMap;
use crate::number::semiring::Trivial;
use crate::number::{Best, Key};
use crate::search::{Stuck, Weighted, bellman_ford, dijkstra, mark_onward, topological};

/// Each node's distance, which is `K::MAX` if it has none.
pub type Known<K> = NodeMap<Best<K>>;

/// Distances that are right along the best paths, and the ends of those paths.
pub type BestEnds<'a, K> = (Box<dyn Fn(Node) -> K + 'a>, Vec<Node>);

/// A graph with weights, followed in one direction.
pub struct Priced<'a, K> {
    pub graph: &'a Graph,
    pub weights: &'a Weights<K>,
    pub direction: Direction,
    pub guide: Option<Guide<K>>,
}

impl<K: Key> Weighted<K> for Priced<'_, K> {
    fn nodes(&self) -> usize {
        self.graph.nodes()
    }

    #[inline(always)]
    fn extend(&self, node: usize, distance: K, mut visit: impl FnMut(usize, K)) {
        self.graph.each_edge(
            self.direction,
            node,
            #[inline(always)]
            |edge| {
                visit(
                    edge.far(self.direction),
                    self.weights.join(distance, self.weights.edge(edge)),
                );
            },
        );
    }

    #[inline(always)]
    fn estimate(&self, node: usize) -> K {
        match (&self.guide, self.graph.within_product()) {
            (Some(guide), Some(product)) => guide.at(product.cell(node)),
            _ => K::default(),
        }
    }
}

/// Distances to every node, with what may leave some without a bound.
pub struct Distances<K> {
    pub known: Known<K>,
    /// The nodes on or after a cycle, where that may matter.
    stuck: Stuck,
    /// Under a first objective that only negative costs can spoil: the nodes after one.
    after_negative: Option<NodeMap<bool>>,
    /// Under a later objective: the nodes after a cycle that gains.
    after_gain: Option<NodeMap<bool>>,
}

impl<K> Distances<K> {
    /// Whether the objective has no bound on the paths to these nodes, taken together.
    pub fn is_unbounded(&self, nodes: &[Node]) -> bool {
        let any = |marks: &NodeMap<bool>| nodes.iter().any(|&node| *marks.get(node));
        match &self.after_gain {
            Some(after_gain) => any(after_gain),
            None => {
                nodes.iter().any(|&node| self.stuck.contains(node))
                    && self.after_negative.as_ref().is_none_or(any)
            }
        }
    }
}

/// Where a search for the best paths may stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    OneBest,
    AllBest,
}

impl<K: Key> Priced<'_, K> {
    pub fn source(&self, node: Node) -> K {
        self.weights.source(self.direction, self.graph.position(node).cell)
    }

    /// Dijkstra's search from all the sources.
    #[inline(never)]
    fn search(
        &self,
        budget: &Budget,
        settle: &mut dyn FnMut(Node, K) -> ControlFlow<()>,
    ) -> Result<Known<K>> {
        self.graph.prepare(budget)?;
        let sources = self.graph.sources(self.direction).map(|node| (node, self.source(node)));
        dijkstra(self, sources, Trivial, budget, |node, key, _| settle(node, key))
    }

    pub fn everywhere(&self, budget: &Budget) -> Result<Distances<K>> {
        let Self { graph, weights, direction, .. } = *self;
        let all = |known, stuck| Distances { known, stuck, after_negative: None, after_gain: None };
        if !weights.pricing.may_gain() && !graph.rises() {
            return Ok(all(
                self.search(budget, &mut |_, _| ControlFlow::Continue(()))?,
                Stuck::NONE,
            ));
        }
        let mut known = Known::new(graph.nodes(), Best::default(), budget)?;
        let carry = |from: &Best<K>, edge: Edge, into: &mut Best<K>| {
            into.distance = into.distance.min(weights.join(from.distance, weights.edge(edge)));
        };
        let stuck = topological(graph, direction, budget, carry, |node, best| {
            if graph.is_source(direction, node) {
                best.distance = best.distance.min(self.source(node));
            }
            *known.get_mut(node) = *best;
            size_of::<K>()
        })?;
        let mut distances = all(known, stuck);
        if distances.stuck.nodes().next().is_some()
            && !(weights.pricing.is_first && weights.pricing.fears_cycles)
        {
            self.among_cycles(&mut distances, budget)?;
        }
        Ok(distances)
    }

    /// Distances that are right for the best path to each end cell. Where the ends are few, the
    /// search stops at the last. The direction must be forward.
    pub fn to_each_end(&self, budget: &Budget) -> Result<Distances<K>> {
        const FEW: usize = 1 << 12;
        let (graph, mut waiting) = (self.graph, foldhash::HashSet::default());
        waiting.extend(
            graph.as_product().into_iter().flat_map(|product| product.ends.iter().take(FEW)),
        );
        if !(1..FEW).contains(&waiting.len()) || self.weights.pricing.may_gain() || graph.rises() {
            return self.everywhere(budget);
        }
        let known = self.search(budget, &mut |node, _| {
            if graph.is_sink(Direction::Forward, node) {
                waiting.remove(&graph.position(node).cell);
            }
            if waiting.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Distances { known, stuck: Stuck::NONE, after_negative: None, after_gain: None })
    }

    /// Works out the distances of the nodes that are stuck, where they have a bound.
    fn among_cycles(&self, distances: &mut Distances<K>, budget: &Budget) -> Result<()> {
        let Self { graph, weights, direction, .. } = *self;
        let (stuck, known): (Vec<Node>, _) =
            (distances.stuck.nodes().collect(), &mut distances.known);
        let mut spoiled = NodeMap::new(graph.nodes(), false, budget)?;
        if weights.pricing.is_first {
            let reached =
                known.written().filter(|(_, best)| best.distance < K::MAX).map(|(node, _)| node);
            let edges =
                reached.chain(stuck.iter().copied()).flat_map(|node| graph.edges(direction, node));
            let negative =
                edges.filter(|&edge| weights.is_negative(edge)).map(|edge| edge.far(direction));
            mark_onward(self, negative.collect(), &mut spoiled);
        }
        for &node in &stuck {
            let offers = graph
                .edges(direction.reversed(), node)
                .into_iter()
                .map(|edge| self.by_way_of(|node| known.get(node).distance, edge));
            let own = graph.is_source(direction, node).then(|| self.source(node));
            known.get_mut(node).distance = offers.chain(own).min().unwrap_or(K::MAX);
        }
        bellman_ford(self, &stuck, known, &mut spoiled, budget)?;
        *if weights.pricing.is_first {
            &mut distances.after_negative
        } else {
            &mut distances.after_gain
        } = Some(spoiled);
        Ok(())
    }

    /// The distance of an edge's far node by way of that edge.
    #[inline(always)]
    pub fn by_way_of(&self, distance: impl Fn(Node) -> K, edge: Edge) -> K {
        let near = distance(edge.near(self.direction));
        if near == K::MAX { near } else { self.weights.join(near, self.weights.edge(edge)) }
    }

    /// `None` if the search gave up after `patience` nodes. The direction must be forward.
    pub fn find_best_ends(
        mut self,
        until: Until,
        patience: usize,
        budget: &Budget,
    ) -> Result<Option<BestEnds<'static, K>>> {
        let Self { graph, weights, .. } = self;
        let read = |known: Known<K>| Box::new(move |node| known.get(node).distance) as Box<_>;
        if weights.pricing.may_gain() {
            if patience < usize::MAX {
                return Ok(None);
            }
            let distances = self.everywhere(budget)?;
            let mut ends: Vec<Node> = graph.sources(Direction::Backward).collect();
            self.expect_bounded(&distances, &ends)?;
            let best = ends.iter().map(|&end| distances.known.get(end).distance).min();
            ends.retain(|&end| {
                Some(distances.known.get(end).distance) == best && best < Some(K::MAX)
            });
            return Ok(Some((read(distances.known), ends)));
        }
        self.guide = weights.guide(graph);
        let (mut ends, mut best, mut settled) = (Vec::new(), K::MAX, 0);
        let known = self.search(budget, &mut |node, key| {
            settled += 1;
            if key > best || settled > patience {
                return ControlFlow::Break(());
            }
            if graph.is_sink(Direction::Forward, node) {
                best = key;
                ends.push(node);
                if until == Until::OneBest {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok((settled <= patience).then_some((read(known), ends)))
    }

    fn expect_bounded(&self, distances: &Distances<K>, ends: &[Node]) -> Result<()> {
        if !distances.is_unbounded(ends) {
            return Ok(());
        }
        let (pricing, objective) = (&self.weights.pricing, self.weights.pricing.objective);
        let among = format!("'{objective}' can't be found among infinitely many paths");
        let (what, or) = match (pricing.is_first, objective.maximises()) {
            (false, _) => (format!("'{objective}' has no bound among the ties"), true),
            (true, true) => (among, true),
            (true, false) if pricing.fears_cycles => (among + " with a negative value", true),
            (true, false) => (among + " with a negative cost", false),
        };
        let or = if or {
            format!("put `--best shortest` before '{objective}'")
        } else {
            "keep every cost at 0 or more".to_owned()
        };
        let cycle = distances.stuck.cycle_before_an_end(self.graph).unwrap_or_default();
        Err(Error::new(
            ErrorKind::Infinite,
            format!("{what}: a path can go round {cycle} for ever"),
        )
        .with_remedy(format!("fix the number of moves with `--steps N`, visit no cell twice with `--self-avoiding`, or {or}")))
    }
}
