//! What an objective can do to a graph, whatever the width of its numbers.

use std::sync::Arc;

use ethnum::I256;
use gridways_base::{Budget, Result};

use super::kind::Objective;
use crate::graph::{Direction, Edge, Graph, Node, Path};
use crate::node_map::NodeMap;
use crate::number::{Entries, Entry, Number, Numbers, Score};

/// One objective, priced for one graph's labels.
pub trait Goal: Send + Sync {
    fn objective(&self) -> Objective;

    /// Whether a cycle can leave it without a bound.
    fn may_gain(&self) -> bool;

    /// Whether every move makes it worse, so that the best paths are finitely many.
    fn always_rises(&self) -> bool;

    /// What an edge costs, in whole units of which less is better.
    fn price(&self, edge: Edge) -> I256;

    /// What it costs to start on a cell, in those units.
    fn start_price(&self, cell: usize) -> I256;

    /// The value of a path whose prices come to this.
    fn value(&self, price: I256) -> Score;

    /// The best value, and one path that has it if that is needed or comes cheap. It stops as soon as
    /// it can.
    fn one_best(
        &self,
        graph: &Graph,
        needs_path: bool,
        budget: &Budget,
    ) -> Result<Option<(Score, Option<Path>)>>;

    /// The graph of the best paths, and their value if there are any. It gives up, with `None`,
    /// after `patience` nodes of a search that could have been a fused one.
    fn narrow(
        &self,
        graph: &Graph,
        patience: usize,
        budget: &Budget,
    ) -> Result<Option<(Graph, Option<Score>)>>;

    /// The paths that make no detour, and their value. If there is one at all, they are the best
    /// paths: a subgraph has one, and a whole product may not.
    fn direct(&self, graph: &Graph, budget: &Budget) -> Result<Option<(Graph, Score)>>;

    /// Whether [`Self::optimum`] suits the graph.
    fn can_fuse(&self, graph: &Graph) -> bool;

    /// The value, the ties and the first path in one pass. `None` if there is no path, or if the
    /// ties outgrow a word.
    fn optimum(&self, graph: &Graph, numbers: Numbers, budget: &Budget) -> Result<Option<Optimum>>;

    /// The graph of the best paths for each cell that a pass in this direction ends on. Cells where
    /// the objective has no bound are marked in `unbounded` instead.
    fn narrow_each(
        &self,
        graph: &Graph,
        direction: Direction,
        unbounded: &mut NodeMap<bool>,
        budget: &Budget,
    ) -> Result<Graph>;

    /// The value of the path that starts on this cell and follows these edges.
    fn worth(&self, start: usize, edges: &[Edge]) -> Score;

    /// The best value for each end cell.
    fn values(self: Arc<Self>, graph: &Graph, budget: &Budget) -> Result<Box<dyn Entries>>;

    /// The graph of the best walks to every node, and their values.
    fn settle(
        self: Arc<Self>,
        graph: &Graph,
        direction: Direction,
        budget: &Budget,
    ) -> Result<(Graph, Settled)>;
}

/// The best value of one objective, how many paths have it, and the first of them.
#[derive(Clone)]
pub struct Optimum {
    pub value: Score,
    pub ties: Number,
    pub first: Path,
}

/// One objective at every node, for showing the working.
pub struct Settled {
    /// Each node's best value.
    pub value: Box<dyn Fn(Node) -> Entry>,
    /// A float that is no greater for a better value.
    pub distance: Box<dyn Fn(Node) -> f64>,
    pub offer: Box<Offer>,
}

/// The price of some edges, and that with the value of the node that they leave, if it has one.
type Offer = dyn Fn(&[Edge]) -> Option<(Score, Score)>;
