//! Narrows a graph by an objective's distances.

use std::sync::Arc;

use ethnum::I256;
use gridways_base::{Budget, Result};

use super::distances::{BestEnds, Distances, Priced, Until};
use super::far::FarSearch;
use super::fused::Fuse;
use super::goal::{Goal, Optimum, Settled};
use super::kind::Objective;
use super::pricing::{Pricing, too_wide};
use super::swept::Swept;
use super::tropical::Tropical;
use super::weights::Weights;
use crate::graph::{Direction, Edge, Graph, Node, Path};
use crate::node_map::NodeMap;
use crate::number::semiring::Trivial;
use crate::number::{Entries, Entry, Key, Numbers, Score};
use crate::sweep::{Plan, Sweeper};

/// Prices each objective for a graph, in the narrowest numbers that hold its distances. They suit
/// any graph with some of its edges. The map must have values if one needs them.
pub fn goals(graph: &Graph, objectives: &[Objective]) -> Result<Vec<Arc<dyn Goal>>> {
    let goal = |(rank, &objective): (usize, &Objective)| -> Result<Arc<dyn Goal>> {
        let pricing = Pricing::new(graph, objective, rank == 0)?;
        Ok(match pricing.bits {
            ..31 => Arc::new(Weights::<i32>::new(pricing, graph)),
            31..63 => Arc::new(Weights::<i64>::new(pricing, graph)),
            63..127 => Arc::new(Weights::<i128>::new(pricing, graph)),
            127..255 => Arc::new(Weights::<I256>::new(pricing, graph)),
            _ => return Err(too_wide()),
        })
    };
    objectives.iter().enumerate().map(goal).collect()
}

impl<K: Key> Weights<K> {
    pub(super) fn on<'a>(&'a self, graph: &'a Graph, direction: Direction) -> Priced<'a, K> {
        Priced { graph, weights: self, direction, guide: None }
    }
}

impl<K: Fuse> Weights<K> {
    /// A sweep that would find the distances, if one suits.
    fn sweep<'a>(&self, graph: &'a Graph, direction: Direction) -> Option<Plan<'a>> {
        let suits = K::IS_NARROW && !self.pricing.objective.is_bottleneck();
        Plan::new(graph.as_product().filter(|_| suits)?, direction)
    }

    fn swept<'a>(
        &'a self,
        graph: &'a Graph,
        budget: &Budget,
    ) -> Result<Option<Swept<'a, K, Trivial>>> {
        match self.sweep(graph, Direction::Backward) {
            Some(plan) if const { K::IS_NARROW } => {
                Swept::new(self, plan, Trivial, budget).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// Searches forward, and moves to flat arrays if that goes far. `None` if a sweep or a fused
    /// search, which would have `patience`, is the quicker way.
    fn search<'a>(
        &'a self,
        graph: &'a Graph,
        (until, patience): (Until, usize),
        budget: &Budget,
    ) -> Result<Option<BestEnds<'a, K>>> {
        let near =
            |patience| self.on(graph, Direction::Forward).find_best_ends(until, patience, budget);
        if let Some(plan) = self.sweep(graph, Direction::Backward) {
            return near(plan.patience());
        }
        // One state with small prices may have so many ties that they are better counted on the way.
        let is_plain = graph.states() == 1 && (graph.is_acyclic || self.is_cheap());
        if const { size_of::<K>() <= 16 }
            && let Some(product) = graph.as_product()
            && !self.pricing.may_gain()
            && (patience == usize::MAX || !is_plain)
            && FarSearch::<K>::suits(product, until, budget)
        {
            let mut found = near(graph.patience())?;
            if found.is_none() {
                found =
                    FarSearch::new(product, self, self.guide(graph), budget)?.run(until, budget)?;
            }
            if found.is_some() {
                return Ok(found);
            }
        }
        near(patience)
    }
}

impl<K: Key> Priced<'_, K> {
    /// Tests for the edges and the sources of the best paths, which under a bottleneck are all those
    /// within `bound`.
    fn tests(
        &self,
        distance: &dyn Fn(Node) -> K,
        bound: Option<K>,
    ) -> (impl Fn(Edge) -> bool, impl Fn(Node) -> bool) {
        let bound = bound.filter(|_| self.weights.pricing.objective.is_bottleneck());
        let allowed = move |node| bound.unwrap_or_else(|| distance(node));
        (
            move |edge: Edge| self.by_way_of(distance, edge) <= allowed(edge.far(self.direction)),
            move |node| self.source(node) <= allowed(node),
        )
    }

    /// The best paths to `sinks`.
    pub(super) fn tight(
        &self,
        distance: &dyn Fn(Node) -> K,
        sinks: Vec<Node>,
        bound: Option<K>,
        budget: &Budget,
    ) -> Result<Graph> {
        let (is_tight, is_source) = self.tests(distance, bound);
        let mut subgraph =
            self.graph.leading_to(self.direction, sinks, is_tight, is_source, budget)?;
        subgraph.is_acyclic |= self.weights.always_rises();
        Ok(subgraph)
    }

    /// Calls `visit` with each cell that has sinks, those, and their least distance if it has a bound.
    fn each_cell(
        &self,
        distances: &Distances<K>,
        mut visit: impl FnMut(usize, &[Node], Option<K>),
    ) {
        self.graph.each_sink_cell(self.direction, &mut |cell, sinks| {
            let best = sinks
                .iter()
                .fold(K::MAX, |best, &sink| best.min(distances.known.get(sink).distance));
            visit(cell, sinks, (!distances.is_unbounded(sinks)).then_some(best));
        });
    }
}

/// The best value for each cell: `None` where it has no bound.
struct Values<K> {
    weights: Arc<Weights<K>>,
    best: NodeMap<Option<K>>,
    scale: Option<(f64, f64)>,
}

impl<K: Key> Entries for Values<K> {
    fn entry(&self, cell: usize) -> Entry {
        match *self.best.get(cell) {
            None => Entry::Infinite,
            Some(best) if best == K::MAX => Entry::Unreached,
            Some(best) => Entry::Score(self.weights.score(best)),
        }
    }

    fn floats(&self, first: usize, out: &mut [f64]) {
        let is_small = |&best: &K| K::from_i128(-(1 << 30)) < best && best < K::from_i128(1 << 30);
        for (cell, out) in (first..).zip(out) {
            // One division of two exact floats rounds as reading the decimal would.
            *out = match self.best.get(cell).filter(is_small).zip(self.scale) {
                Some((best, (factor, divisor))) => {
                    f64::from(best.bits_from(0) as i32) * factor / divisor + 0.0
                }
                None => self.entry(cell).to_f64().unwrap_or(f64::NAN),
            };
        }
    }
}

impl<K: Fuse + Into<I256>> Goal for Weights<K> {
    fn objective(&self) -> Objective {
        self.pricing.objective
    }

    fn may_gain(&self) -> bool {
        self.pricing.may_gain()
    }

    fn always_rises(&self) -> bool {
        Weights::always_rises(self)
    }

    fn price(&self, edge: Edge) -> I256 {
        self.edge(edge).into()
    }

    fn start_price(&self, cell: usize) -> I256 {
        self.start(cell).into()
    }

    fn value(&self, price: I256) -> Score {
        self.pricing.unit.score(price.to_big())
    }

    fn one_best(
        &self,
        graph: &Graph,
        needs_path: bool,
        budget: &Budget,
    ) -> Result<Option<(Score, Option<Path>)>> {
        let Some((distance, ends)) = self.search(graph, (Until::OneBest, usize::MAX), budget)?
        else {
            let walk = self.swept(graph, budget)?.and_then(|swept| swept.first_walk());
            return Ok(walk.map(|(best, walk)| (self.score(best), Some(graph.path(walk)))));
        };
        let Some(&end) = ends.iter().min() else { return Ok(None) };
        let priced = self.on(graph, Direction::Forward);
        let (is_tight, is_start) = priced.tests(&distance, None);
        // Under a bottleneck, so much is tied that tracing a path can take longer than the search.
        let is_traced = needs_path || !self.objective().is_bottleneck();
        let walk = if is_traced { graph.walk_to(end, is_tight, is_start, budget)? } else { None };
        Ok(Some((self.score(distance(end)), walk.map(|walk| graph.path(walk)))))
    }

    fn narrow(
        &self,
        graph: &Graph,
        patience: usize,
        budget: &Budget,
    ) -> Result<Option<(Graph, Option<Score>)>> {
        let Some((distance, ends)) = self.search(graph, (Until::AllBest, patience), budget)? else {
            let swept = self.swept(graph, budget)?;
            return swept.map_or(Ok(None), |swept| swept.tight(graph, patience, budget));
        };
        let best = ends.first().map(|&end| distance(end));
        let tight = self.on(graph, Direction::Forward).tight(&distance, ends, best, budget)?;
        Ok(Some((tight, best.map(|best| self.score(best)))))
    }

    fn direct(&self, graph: &Graph, budget: &Budget) -> Result<Option<(Graph, Score)>> {
        Ok(self.direct_paths(graph, budget)?.map(|(graph, price)| (graph, self.score(price))))
    }

    fn can_fuse(&self, graph: &Graph) -> bool {
        K::IS_NARROW && self.fusion(graph).is_some()
    }

    fn optimum(&self, graph: &Graph, numbers: Numbers, budget: &Budget) -> Result<Option<Optimum>> {
        K::optimum(self, graph, numbers, budget)
    }

    fn narrow_each(
        &self,
        graph: &Graph,
        direction: Direction,
        unbounded: &mut NodeMap<bool>,
        budget: &Budget,
    ) -> Result<Graph> {
        let priced = self.on(graph, direction);
        let (distances, mut winners) = (priced.everywhere(budget)?, Vec::new());
        priced.each_cell(&distances, |cell, sinks, best| match best {
            None => *unbounded.get_mut(cell) = true,
            Some(best) if best == K::MAX => {}
            Some(best) => winners
                .extend(sinks.iter().filter(|&&sink| distances.known.get(sink).distance == best)),
        });
        priced.tight(&|node| distances.known.get(node).distance, winners, None, budget)
    }

    fn worth(&self, start: usize, edges: &[Edge]) -> Score {
        self.score(
            edges.iter().fold(self.start(start), |sum, &edge| self.join(sum, self.edge(edge))),
        )
    }

    fn values(self: Arc<Self>, graph: &Graph, budget: &Budget) -> Result<Box<dyn Entries>> {
        let mut best = NodeMap::new(graph.map.cells(), Some(K::MAX), budget)?;
        // A grid that is not held in memory may be far larger than what paths reach.
        match self.sweep(graph, Direction::Forward).filter(|_| graph.map.bytes() > 0) {
            Some(plan) if const { K::IS_NARROW } => {
                let lines = 0..plan.lines();
                let mut sweeper = Sweeper::new(plan, Tropical(&self, Trivial), budget)?;
                sweeper.run(lines, budget, &mut |sweeper, line| {
                    sweeper.each_sink(line, |cell, paths| {
                        let least = best.get_mut(cell);
                        *least = (*least).min(Some(paths.distance));
                    });
                })?;
            }
            _ => {
                let priced = self.on(graph, Direction::Forward);
                let distances = priced.to_each_end(budget)?;
                priced.each_cell(&distances, |cell, _, least| *best.get_mut(cell) = least);
            }
        }
        Ok(Box::new(Values { scale: self.pricing.unit.scale(), weights: self, best }))
    }

    fn settle(
        self: Arc<Self>,
        graph: &Graph,
        direction: Direction,
        budget: &Budget,
    ) -> Result<(Graph, Settled)> {
        let priced = self.on(graph, direction);
        let distances = Arc::new(priced.everywhere(budget)?);
        let reached = distances.known.written().filter(|(_, best)| best.distance < K::MAX);
        let tight = priced.tight(
            &|node| distances.known.get(node).distance,
            reached.map(|(node, _)| node).collect(),
            None,
            budget,
        )?;
        let (weights, all) = (Arc::clone(&self), Arc::clone(&distances));
        let known = move |node| Some(all.known.get(node).distance).filter(|&best| best < K::MAX);
        let (at, near) = (known.clone(), known.clone());
        let settled = Settled {
            value: Box::new(move |node| match at(node) {
                _ if distances.is_unbounded(&[node]) => Entry::Infinite,
                best => best.map_or(Entry::Unreached, |best| Entry::Score(weights.score(best))),
            }),
            distance: Box::new(move |node| {
                near(node).map_or(f64::INFINITY, |best| best.to_big().to_f64().value())
            }),
            offer: Box::new(move |edges| {
                let price =
                    edges.iter().fold(K::default(), |sum, &edge| self.join(sum, self.edge(edge)));
                Some((self.score(price), self.score(self.join(known(edges.first()?.from)?, price))))
            }),
        };
        Ok((tight, settled))
    }
}
