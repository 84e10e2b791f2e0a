//! Walks the paths one by one, in their order.

use gridways_base::{Budget, Cell, Result};

use super::set::PathSet;
use crate::graph::{Direction, Graph, Node, Path};
use crate::node_map::NodeMap;
use crate::number::semiring::{Rounded, Semiring};
use crate::number::{Approx, Count};
use crate::objective::end_lies_ahead;
use crate::search::count_walks;

/// The paths of a set, in their order, from `Paths::iter`.
#[derive(Clone)]
#[must_use]
pub struct Iter {
    /// To list its paths it must be trimmed, so that every step leads to one.
    graph: Graph,
    /// The nodes still to try, the next on top, each with the number of stops before it.
    untried: Vec<(Node, usize)>,
    /// The stops so far.
    cells: Vec<usize>,
}

impl Iter {
    fn new(graph: &Graph) -> Self {
        let mut untried: Vec<_> =
            graph.sources(Direction::Forward).map(|start| (start, 0)).collect();
        untried.reverse();
        Self { graph: graph.clone(), untried, cells: Vec::new() }
    }

    /// Goes on to the next untried node, and says whether that completes a path.
    #[inline]
    fn step(&mut self) -> Option<bool> {
        let (node, stops) = self.untried.pop()?;
        self.cells.truncate(stops);
        self.cells.extend(self.graph.stop(node));
        let first = self.untried.len();
        self.graph.each_edge(Direction::Forward, node, |edge| {
            self.untried.push((edge.to, self.cells.len()))
        });
        self.untried[first..].reverse();
        Some(self.graph.is_sink(Direction::Forward, node))
    }

    /// The first path of a graph that has no cycle, but may have dead ends. It passes only hopeful cells.
    fn first(
        mut self,
        is_hopeful: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Option<Path>> {
        self.graph.prepare(budget)?;
        let mut is_tried = NodeMap::new(self.graph.nodes(), false, budget)?;
        let mut stage = budget.stage("tracing", self.graph.size() as f64);
        while let Some(&(node, _)) = self.untried.last() {
            if std::mem::replace(is_tried.get_mut(node), true)
                || !is_hopeful(self.graph.position(node).cell)
            {
                self.untried.pop();
            } else if self.step() == Some(true) {
                return Ok(Some(self.path()));
            }
            stage.advance_holding(1, || {
                (self.cells.len() + self.untried.len(), 3 * size_of::<Node>())
            })?;
        }
        Ok(None)
    }

    fn path(&self) -> Path {
        self.cells.iter().map(|&cell| self.graph.map.cell(cell)).collect()
    }
}

impl Iterator for Iter {
    type Item = Path;

    fn next(&mut self) -> Option<Path> {
        while !self.step()? {}
        Some(self.path())
    }
}

impl std::iter::FusedIterator for Iter {}

impl std::fmt::Debug for Iter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Iter").finish_non_exhaustive()
    }
}

impl PathSet {
    pub fn iter(&self, budget: &Budget) -> Result<Iter> {
        let graph = self.finite_graph(budget)?;
        // Each move keeps its cell, its place in the path, and the choices beside it.
        let per_move = size_of::<usize>() + size_of::<Cell>() + size_of::<(Node, usize)>();
        budget.expect_bytes(
            graph.within_product().map_or(0.0, |product| (product.layers * per_move) as f64),
        )?;
        Ok(Iter::new(graph))
    }

    pub fn first(&self, budget: &Budget) -> Result<Option<Path>> {
        let set = self.simplest(budget)?;
        match set.optimum.get() {
            Some(optimum) => Ok(Some(optimum.first.clone())),
            None if set.goals.is_empty()
                && !set.met.is_empty()
                && let Some(is_hopeful) = end_lies_ahead(&set.whole) =>
            {
                Iter::new(&set.whole).first(is_hopeful, budget)
            }
            None => Ok(set.iter(budget)?.next()),
        }
    }

    pub fn count_by_backtracking(&self, budget: &Budget) -> Result<Count> {
        const SECONDS_PER_STEP: f64 = 1e-8;
        let (mut walker, mut steps) = (self.iter(budget)?, Approx::default());
        count_walks(&walker.graph, Direction::Forward, Rounded, budget, &mut |_, walks| {
            Rounded.add(&mut steps, walks)
        })?;
        budget.expect_seconds(steps.to_f64() * SECONDS_PER_STEP)?;
        let (mut stage, mut count) = (budget.stage("backtracking", steps.to_f64()), 0u128);
        while let Some(complete) = walker.step() {
            count += u128::from(complete);
            stage.advance(1)?;
        }
        Ok(count.into())
    }
}
