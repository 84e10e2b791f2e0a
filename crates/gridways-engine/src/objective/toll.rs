//! A label's price with its layers looked up beforehand, for inner loops.

use gridways_grid::Layer;

use super::weights::Weights;
use crate::number::Key;
use crate::vector::prefetch_at;

#[derive(Clone, Copy)]
pub enum Units<'a> {
    Bytes(&'a [u8]),
    Words(&'a [i32]),
    Other(&'a Layer),
}

impl Units<'_> {
    #[inline(always)]
    fn get<K: Key>(self, cell: usize) -> K {
        #[inline(never)]
        fn other(layer: &Layer, cell: usize) -> i128 {
            layer.get(cell)
        }
        K::from_i128(match self {
            Self::Bytes(units) => units[cell].into(),
            Self::Words(units) => units[cell].into(),
            Self::Other(layer) => other(layer, cell),
        })
    }

    #[inline(always)]
    pub fn prefetch(self, cell: usize) {
        match self {
            Self::Bytes(units) => prefetch_at(units, cell),
            Self::Words(units) => prefetch_at(units, cell),
            Self::Other(_) => {}
        }
    }
}

pub struct Toll<'a, K> {
    pub fixed: K,
    /// A factor, a layer, and whether it is read at the cell entered.
    pub terms: Vec<(K, Units<'a>, bool)>,
    /// The only term, if that is just a byte or a word at the cell entered; the other is empty.
    pub plane: Option<(&'a [u8], &'a [i32])>,
}

impl<'a, K: Key> Toll<'a, K> {
    /// The price of a label, or of a start.
    pub fn new(weights: &'a Weights<K>, label: Option<usize>) -> Self {
        let price = label.map_or(&weights.start, |label| &weights.prices[label]);
        let units = |layer: &'a Layer| match layer {
            Layer::U8(units) => Units::Bytes(units),
            Layer::I32(units) => Units::Words(units),
            _ => Units::Other(layer),
        };
        let terms = weights
            .terms(price)
            .map(|(factor, layer, is_entered)| (factor, units(layer), is_entered));
        let terms = Vec::from_iter(terms);
        let plane = match terms[..] {
            [(factor, ..)] if factor != K::from_i128(1) => None,
            [(_, Units::Bytes(units), true)] => Some((units, &[][..])),
            [(_, Units::Words(units), true)] => Some((&[][..], units)),
            _ => None,
        };
        Self { fixed: price.fixed, terms, plane }
    }

    /// As [`Self::at`], where there is a `plane`.
    #[inline(always)]
    pub fn of_plane(&self, _from: usize, to: usize) -> K {
        let (bytes, words) = self.plane.unwrap_or_default();
        self.fixed
            + K::from_i128(words.get(to).map_or_else(|| bytes[to].into(), |&word| word.into()))
    }

    #[inline(always)]
    pub fn at(&self, from: usize, to: usize) -> K {
        let mut sum = self.fixed;
        for &(factor, units, is_entered) in &self.terms {
            sum = sum.plus(factor.times(units.get(if is_entered { to } else { from })));
        }
        sum
    }
}
