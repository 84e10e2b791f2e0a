//! A lower bound on what is left to pay, from the distance in the plane. It turns Dijkstra's
//! search into A*.

use dashu_int::IBig;
use gridways_base::Cell;

use super::pricing::Pricing;
use crate::graph::{Graph, ProductGraph};
use crate::map::{ActionKind, CellSet, Step, divide};
use crate::number::Key;

/// The greatest rates that no edge undercuts. With the first at least the second they make a norm,
/// so the estimate falls by no more than an edge costs.
pub fn rates(pricing: &Pricing, graph: &Graph) -> Option<(IBig, IBig)> {
    let automaton = &graph.within_product()?.automaton;
    let jumps = automaton.actions.iter().any(|action| action.kind == ActionKind::Jump);
    if pricing.may_gain() || pricing.objective.is_bottleneck() || jumps {
        return None;
    }
    let mut moves: Vec<_> = automaton
        .transitions
        .iter()
        .map(|each| (automaton.actions[each.action].step, each.label))
        .collect();
    moves.sort_unstable();
    moves.dedup();
    let moves = || {
        moves.iter().filter(|(step, _)| *step != (0, 0)).map(|&(step, label)| {
            let (rows, cols) = (step.0.unsigned_abs(), step.1.unsigned_abs());
            (rows.max(cols), rows.min(cols), &pricing.bounds[label])
        })
    };
    // A bound from the least price, where most are far greater, costs more than it saves.
    if moves().any(|(.., (least, most))| least * 4u8 < *most) {
        return None;
    }
    let long = moves()
        .map(|(longer, _, bounds)| &bounds.0 / longer)
        .min()
        .filter(|rate| !rate.is_zero())?;
    let slanted = moves().filter(|&(_, shorter, _)| shorter > 0);
    let short = slanted
        .map(|(longer, shorter, bounds)| (&bounds.0 - &long * longer) / shorter)
        .fold(long.clone(), IBig::min);
    Some((long, short))
}

/// The estimate of the way to the rectangle around the ends.
#[derive(Clone, Copy)]
pub struct Guide<K> {
    rates: (K, K),
    rows: (isize, isize),
    cols: (isize, isize),
    width: usize,
}

impl<K: Key> Guide<K> {
    pub fn new(rates: (K, K), product: &ProductGraph) -> Option<Self> {
        let (CellSet::Few(ends), map) = (&product.ends, &product.automaton.map) else {
            return None;
        };
        let cells = || ends.iter().map(|&end| map.cell(end));
        let span = |part: fn(Cell) -> usize| {
            Some((cells().map(part).min()? as isize, cells().map(part).max()? as isize))
        };
        Some(Self {
            rates,
            rows: span(|cell| cell.0)?,
            cols: span(|cell| cell.1)?,
            width: map.cols,
        })
    }

    #[inline(always)]
    pub fn at(&self, cell: usize) -> K {
        self.beside(self.locate(cell), (0, 0))
    }

    /// A cell's row and column.
    #[inline(always)]
    pub fn locate(&self, cell: usize) -> Step {
        let (row, col) = divide(cell, self.width);
        (row as isize, col as isize)
    }

    /// The estimate a step away from there.
    #[inline(always)]
    pub fn beside(&self, at: Step, step: Step) -> K {
        let gap = |at: isize, (first, last): (isize, isize)| (first - at).max(at - last).max(0);
        let (rows, cols) = (gap(at.0 + step.0, self.rows), gap(at.1 + step.1, self.cols));
        let times = |rate: K, side: isize| rate.times(K::from_i128(side as i128));
        times(self.rates.0, rows.max(cols)) + times(self.rates.1, rows.min(cols))
    }
}
