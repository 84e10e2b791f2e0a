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

use gridways_base::{Budget, Result};

use super::distances::Until;
use super::weights::Weights;
use crate::automaton::{Automaton, Transition};
use crate::graph::{Direction, Graph, ProductGraph};
use crate::map::{CellSet, Step};
use crate::number::Key;
use crate::sweep::Plan;

impl<K: Key> Weights<K> {
    /// The direct paths between the nearest starts and ends, and what each costs: see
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
        let rates = self.rates.filter(|_| self.always_rises() && !product.is_layered())?;
        let (starts, ends) = (at_most(1 << 14, &product.starts)?, at_most(16, &product.ends)?);
        let way = |(start, end)| self.map.step_between(start, end);
        let price =
            |pair: (usize, usize), toward| self.start(pair.0) + worth(rates, way(pair), toward);
        let bound = |&pair: &(usize, usize)| price(pair, way(pair));
        let nearest = pairs(&starts, &ends).min_by_key(bound)?;
        let (least, toward) = (bound(&nearest), way(nearest));
        let (mut starts, mut ends): (Vec<_>, Vec<_>) =
            pairs(&starts, &ends).filter(|pair| bound(pair) == least).unzip();
        for cells in [&mut starts, &mut ends] {
            cells.sort_unstable();
            cells.dedup();
        }
        // One automaton must serve them all.
        if toward == (0, 0) || pairs(&starts, &ends).any(|pair| price(pair, toward) != least) {
            return None;
        }
        let direct =
            Arc::new(self.wasting_nothing(&product.automaton, |step| worth(rates, step, toward))?);
        let product = ProductGraph::new(direct, CellSet::Few(starts), CellSet::Few(ends));
        Some((product.ok()?, least))
    }

    /// Only the transitions that cost what they are worth, unless that goes by the cell.
    fn wasting_nothing(
        &self,
        automaton: &Automaton,
        worth: impl Fn(Step) -> K,
    ) -> Option<Automaton> {
        let bounds = |each: &Transition| &self.pricing.bounds[each.label];
        let mut kept = automaton.transitions.clone();
        kept.retain(|each| {
            K::from_big(&bounds(each).0) == worth(automaton.actions[each.action].step)
        });
        let is_fixed = kept.iter().map(bounds).all(|(least, most)| least == most);
        is_fixed.then(|| automaton.with_only(kept, self.map.rows + self.map.cols))
    }
}

/// The progress that a step makes in this direction, in what that costs at least.
fn worth<K: Key>((long, short): (K, K), step: Step, toward: Step) -> K {
    let rates = if toward.0.abs() >= toward.1.abs() { (long, short) } else { (short, long) };
    let times = |rate: K, side: isize| rate.times(K::from_i128(side as i128));
    times(rates.0, step.0 * toward.0.signum()) + times(rates.1, step.1 * toward.1.signum())
}

/// For a graph of direct paths: whether an end lies, from a cell, between its two outermost steps.
pub fn end_lies_ahead(graph: &Graph) -> Option<impl Fn(usize) -> bool + use<>> {
    let (product, map) = (graph.within_product()?, Arc::clone(&graph.map));
    let cross = |a: Step, b: Step| a.0 as i128 * b.1 as i128 - a.1 as i128 * b.0 as i128;
    let steps = || {
        product.automaton.actions.iter().map(|action| action.step).filter(|&step| step != (0, 0))
    };
    let by_angle = |a: &Step, b: &Step| cross(*b, *a).cmp(&0);
    let (first, last) = (steps().min_by(by_angle)?, steps().max_by(by_angle)?);
    let ends = Vec::from_iter(product.ends.iter());
    Some(move |cell| {
        let mut ways = ends.iter().map(|&end| map.step_between(cell, end));
        ways.any(|way| cross(first, way) >= 0 && cross(way, last) >= 0)
    })
}

fn at_most(most: usize, cells: &CellSet) -> Option<Vec<usize>> {
    Some(Vec::from_iter(cells.iter().take(most + 1))).filter(|cells| cells.len() <= most)
}

fn pairs<'a>(starts: &'a [usize], ends: &'a [usize]) -> impl Iterator<Item = (usize, usize)> + 'a {
    starts.iter().flat_map(|&start| ends.iter().map(move |&end| (start, end)))
}
