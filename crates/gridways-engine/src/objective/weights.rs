//! An objective in machine numbers: what each edge costs.

use std::ops::Range;
use std::sync::Arc;

use dashu_int::IBig;
use fearless_simd::Level;
use gridways_grid::Layer;

use super::guide::{Guide, rates};
use super::pricing::{Price, Pricing};
use crate::automaton::Labels;
use crate::graph::{Direction, Edge, Graph};
use crate::map::Map;
use crate::number::{Key, Score};
use crate::vector::vectorised;

/// A [`Pricing`] in numbers that are wide enough for every distance.
pub struct Weights<K> {
    pub pricing: Pricing,
    pub map: Arc<Map>,
    labels: Arc<Labels>,
    pub start: Price<K>,
    pub prices: Vec<Price<K>>,
    is_bottleneck: bool,
    /// Whether no price depends on a cell.
    is_fixed: bool,
    /// No move costs less than the first times its longer side plus the second times its shorter.
    pub rates: Option<(K, K)>,
}

impl<K: Key> Weights<K> {
    pub fn new(pricing: Pricing, graph: &Graph) -> Self {
        let narrow = |price: &Price<IBig>| Price {
            fixed: K::from_big(&price.fixed),
            leaving: K::from_big(&price.leaving),
            entering: K::from_big(&price.entering),
            planes: price
                .planes
                .iter()
                .map(|(plane, factor)| (*plane, K::from_big(factor)))
                .collect(),
        };
        let prices: Vec<_> = pricing.prices.iter().map(narrow).collect();
        Self {
            map: Arc::clone(&graph.map),
            labels: Arc::clone(&graph.labels),
            start: narrow(&pricing.start),
            is_bottleneck: pricing.objective.is_bottleneck(),
            is_fixed: prices.iter().all(|price| self::terms(price).next().is_none()),
            rates: rates(&pricing, graph)
                .map(|(long, short)| (K::from_big(&long), K::from_big(&short))),
            prices,
            pricing,
        }
    }

    /// What it costs to start on a cell.
    #[inline]
    pub fn start(&self, cell: usize) -> K {
        self.pay(&self.start, cell, cell)
    }

    /// The distance from itself of a source on this cell.
    pub fn source(&self, direction: Direction, cell: usize) -> K {
        if direction == Direction::Forward { self.start(cell) } else { K::default() }
    }

    #[inline(always)]
    pub fn edge(&self, edge: Edge) -> K {
        self.label(edge.label, edge.from_cell, edge.to_cell)
    }

    #[inline(always)]
    pub fn label(&self, label: usize, from: usize, to: usize) -> K {
        let price = &self.prices[label];
        if self.is_fixed { price.fixed } else { self.pay(price, from, to) }
    }

    #[inline(never)]
    fn pay(&self, price: &Price<K>, from: usize, to: usize) -> K {
        #[inline(always)]
        fn times<K: Key>(factor: K, units: &Layer, cell: usize) -> K {
            factor.times(K::from_i128(units.get(cell)))
        }
        let mut sum = price.fixed;
        if price.entering != K::default() {
            sum = sum.plus(times(price.entering, self.map.values.units(), to));
        }
        if price.leaving != K::default() {
            sum = sum.plus(times(price.leaving, self.map.values.units(), from));
        }
        for &(plane, factor) in &price.planes {
            sum = sum.plus(times(factor, self.labels.planes[plane].0.units(), to));
        }
        sum
    }

    /// What a price adds to `fixed`: multiples of layers, each at the cell entered or not.
    pub fn terms<'a>(&'a self, price: &'a Price<K>) -> impl Iterator<Item = (K, &'a Layer, bool)> {
        terms(price).map(|(factor, plane, is_entered)| {
            (
                factor,
                plane.map_or(self.map.values.units(), |plane| self.labels.planes[plane].0.units()),
                is_entered,
            )
        })
    }

    /// Fills `out` with a label's price from each of some cells, `stride` apart, to `offset` further.
    #[inline(never)]
    pub fn fill(&self, label: usize, cells: (Range<usize>, usize), offset: isize, out: &mut [K]) {
        vectorised!(Level::new(), _simd => self.add_terms(label, cells, offset, out));
    }

    #[inline(always)]
    fn add_terms(
        &self,
        label: usize,
        (cells, stride): (Range<usize>, usize),
        offset: isize,
        out: &mut [K],
    ) {
        #[inline(always)]
        fn add<K: Key, T: Copy + Into<i128>>(out: &mut [K], factor: K, units: &[T]) {
            for (sum, &unit) in out.iter_mut().zip(units) {
                *sum = sum.plus(factor.times(K::from_i128(unit.into())));
            }
        }
        out.fill(self.prices[label].fixed);
        for (factor, layer, is_entered) in self.terms(&self.prices[label]) {
            let first = cells.start.wrapping_add_signed(if is_entered { offset } else { 0 });
            match layer {
                Layer::U8(units) if stride == 1 => add(out, factor, &units[first..]),
                Layer::I32(units) if stride == 1 => add(out, factor, &units[first..]),
                _ => {
                    for (sum, cell) in out.iter_mut().zip((first..).step_by(stride)) {
                        *sum = sum.plus(factor.times(K::from_i128(layer.get(cell))));
                    }
                }
            }
        }
    }

    /// The estimate of what is left to pay, if one would help.
    pub fn guide(&self, graph: &Graph) -> Option<Guide<K>> {
        Guide::new(self.rates?, graph.within_product()?)
    }

    /// The most that an edge or a start can cost.
    pub fn dearest(&self) -> K {
        let edges = self.pricing.bounds.iter().map(|bounds| K::from_big(&bounds.1));
        edges.fold(K::from_big(&self.pricing.dearest_start), K::max)
    }

    /// Whether Dial's algorithm can have a bucket for every price.
    pub fn is_cheap(&self) -> bool {
        self.dearest() < K::from_i128(1 << 12)
    }

    /// A distance one edge further on.
    #[inline(always)]
    pub fn join(&self, distance: K, weight: K) -> K {
        if self.is_bottleneck { distance.max(weight) } else { distance + weight }
    }

    /// Whether one of the edge's blocks costs less than 0.
    pub fn is_negative(&self, edge: Edge) -> bool {
        let label = &self.labels.all[edge.label];
        let mut planes = label.own_plane.iter().chain(&label.extra_planes);
        label.has_negative
            || planes.any(|&plane| self.labels.planes[plane].0.units().get(edge.to_cell) < 0)
    }

    /// Whether every move makes a sum greater, so that no best path holds a cycle.
    pub fn always_rises(&self) -> bool {
        let mut floors = self.pricing.bounds.iter().zip(&self.labels.all);
        !self.is_bottleneck
            && !self.pricing.may_gain()
            && floors.all(|(bounds, label)| !label.lands || bounds.0 > IBig::ZERO)
    }

    pub fn score(&self, distance: K) -> Score {
        self.pricing.unit.score(distance.to_big())
    }
}

/// Each factor that is not 0, with its plane unless it is of the values, and whether it goes by the
/// cell entered.
fn terms<K: Key>(price: &Price<K>) -> impl Iterator<Item = (K, Option<usize>, bool)> {
    let planes = price.planes.iter().map(|&(plane, factor)| (factor, Some(plane), true));
    let all =
        [(price.leaving, None, false), (price.entering, None, true)].into_iter().chain(planes);
    all.filter(|term| term.0 != K::default())
}
