//! Direct paths: those that cost just what the distance in the plane says that they must.
//!
//! The guide's rates give each step a worth, the progress that it makes toward the end, and no step
//! costs less than that. Every path has the same worth in all. So if some path never pays more than a
//! step is worth, the best paths are exactly those that don't.
//!
//! ```text
//! S ─▶ · ─▶ ·      Four-way, toward the lower right: right and down are worth 1, and cost 1.
//! ▼    ▼    ▼      Left and up are worth -1, and are dropped. What is left leads one way, so
//! · ─▶ · ─▶ E      kernels and sweeps can answer for it.
//! ```

use std::sync::Arc;

use gridways_base::{Budget, Cell, Result};

use super::distances::Until;
use super::weights::Weights;
use crate::automaton::Transition;
use crate::graph::{Direction, Graph, ProductGraph};
use crate::map::Step;
use crate::number::Key;
use crate::sweep::Plan;

impl<K: Key> Weights<K> {
    /// The direct paths from the only start to the only end, and what each costs: see
    /// [`Goal::direct`](super::Goal::direct).
    pub fn direct_paths(&self, graph: &Graph, budget: &Budget) -> Result<Option<(Graph, K)>> {
        let Some((product, price)) = graph.as_product().and_then(|all| self.without_detours(all))
        else {
            return Ok(None);
        };
        let Some(plan) = Plan::new(&product, Direction::Forward) else { return Ok(None) };
        let area = plan.lines().saturating_mul(plan.width());
        // A new automaton works out its legal moves afresh, for the whole map.
        if area < graph.map.cells().div_ceil(64) {
            return Ok(None);
        }
        let graph = &product.into();
        let priced = || self.on(graph, Direction::Forward);
        // Only where they are many is it quicker to pass over all the cells.
        Ok(match priced().find_best_ends(Until::AllBest, area / 64, budget)? {
            None => Some((graph.clone(), price)),
            Some((_, ends)) if ends.is_empty() => None,
            Some((distance, ends)) => Some((priced().tight(&distance, ends, None, budget)?, price)),
        })
    }

    fn without_detours(&self, product: &ProductGraph) -> Option<(ProductGraph, K)> {
        let (long, short) = self.rates.filter(|_| self.always_rises() && !product.is_layered())?;
        let (automaton, start) = (&product.automaton, product.starts.only()?);
        let way = between(self.map.cell(start), self.map.cell(product.ends.only()?));
        let rates = if way.0.abs() >= way.1.abs() { (long, short) } else { (short, long) };
        let worth = |(rows, cols): Step| {
            let times = |rate: K, side: isize| rate.times(K::from_i128(side as i128));
            times(rates.0, rows * way.0.signum()) + times(rates.1, cols * way.1.signum())
        };
        let bounds = |each: &Transition| &self.pricing.bounds[each.label];
        let mut kept = automaton.transitions.clone();
        kept.retain(|each| {
            K::from_big(&bounds(each).0) == worth(automaton.actions[each.action].step)
        });
        // A price that goes by the cell would be direct on some cells only.
        let is_fixed = kept.iter().map(bounds).all(|(least, most)| least == most);
        if !is_fixed || way == (0, 0) {
            return None;
        }
        let direct = Arc::new(automaton.with_only(kept, self.map.rows + self.map.cols));
        let product = ProductGraph::new(direct, product.starts.clone(), product.ends.clone());
        Some((product.ok()?, self.start(start) + worth(way)))
    }
}

/// For a graph of direct paths: whether the end lies, from a cell, between its two outermost steps.
pub fn end_lies_ahead(graph: &Graph) -> Option<impl Fn(usize) -> bool + use<>> {
    let (product, map) = (graph.within_product()?, Arc::clone(&graph.map));
    let cross = |a: Step, b: Step| a.0 as i128 * b.1 as i128 - a.1 as i128 * b.0 as i128;
    let steps = || {
        product.automaton.actions.iter().map(|action| action.step).filter(|&step| step != (0, 0))
    };
    let by_angle = |a: &Step, b: &Step| cross(*b, *a).cmp(&0);
    let (first, last) = (steps().min_by(by_angle)?, steps().max_by(by_angle)?);
    let end = map.cell(product.ends.only()?);
    Some(move |cell| {
        let way = between(map.cell(cell), end);
        cross(first, way) >= 0 && cross(way, last) >= 0
    })
}

fn between(from: Cell, to: Cell) -> Step {
    (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize)
}
