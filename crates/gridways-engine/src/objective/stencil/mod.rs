//! Searches for a rule with no state and up to eight steps, where a node is a cell and a byte says
//! which steps it may take.
//!
//! ```text
//! while a cell is ready:
//!     for each step into it: offer its paths to the cell before, and see if that is now ready
//! ```
//!
//! An illegal step stays on its cell, where it changes nothing, instead of being skipped. So walls
//! leave the processor no branch to guess, and it can wait for the memory of several cells at once.

mod dial;
mod kahn;
mod meet;

use gridways_base::{Budget, Result, reserve_huge, zeroed};

use super::toll::Toll;
use super::weights::Weights;
use crate::graph::{Direction, ProductGraph};
use crate::map::ActionKind;
use crate::number::semiring::Semiring;
use crate::number::{Best, Key};

pub struct Stencil<'a, K> {
    product: &'a ProductGraph,
    /// For each cell, a bit for each step that leaves it, and for each that enters it.
    leaving: &'a [u8],
    entering: Vec<u8>,
    /// Each step's offset and price; the nth has bit n.
    offsets: Vec<isize>,
    tolls: Vec<Toll<'a, K>>,
    /// Whether all steps into a cell cost the same.
    is_uniform: bool,
    dearest: usize,
}

/// The best paths from each cell to an end.
type Known<K, T> = Vec<Best<K, <T as Semiring>::Value>>;

/// Runs `$body` with `$offsets` as an array where there are four steps, which unrolls its loops.
macro_rules! unrolled {
    ($offsets:ident = $all:expr => $body:expr) => {
        match <[isize; 4]>::try_from(&$all[..]) {
            Ok($offsets) => $body,
            Err(_) => {
                let $offsets = &$all[..];
                $body
            }
        }
    };
}
use unrolled;

impl<'a, K: Key> Stencil<'a, K> {
    /// `None` unless the rule has the shape, and `for_dial` its costs are small.
    pub fn new(
        product: &'a ProductGraph,
        weights: &'a Weights<K>,
        for_dial: bool,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        let (automaton, cells) = (&product.automaton, product.automaton.map.cells());
        let is_plain = automaton
            .actions
            .iter()
            .all(|action| action.kind == ActionKind::Step && action.classes.is_none());
        let is_single =
            automaton.transitions.iter().map(|each| each.action).eq(0..automaton.actions.len());
        let fits = automaton.states() == 1
            && automaton.roles[0].accepts
            && !product.is_layered()
            && cells < 1 << 31;
        let is_dear = for_dial && !weights.is_cheap();
        if !(fits && is_plain && is_single && (1..=8).contains(&automaton.actions.len())) || is_dear
        {
            return Ok(None);
        }
        let prices = || automaton.transitions.iter().map(|each| &weights.prices[each.label]);
        let offsets: Vec<isize> =
            automaton.arms(Direction::Forward, 0).iter().map(|arm| arm.offset).collect();
        let (leaving, mut entering) = (automaton.legal(budget)?.plane(0), zeroed::<u8>(cells));
        for (bit, &offset) in offsets.iter().enumerate() {
            let (from, to) = ((-offset).max(0) as usize, offset.max(0) as usize);
            entering[to..]
                .iter_mut()
                .zip(&leaving[from..])
                .for_each(|(entering, leaving)| *entering |= leaving & 1 << bit);
        }
        Ok(Some(Self {
            tolls: automaton
                .transitions
                .iter()
                .map(|each| Toll::new(weights, Some(each.label)))
                .collect(),
            is_uniform: prices()
                .all(|price| Some(price) == prices().next() && price.leaving == K::default()),
            dearest: weights.dearest().bits_from(0),
            product,
            leaving,
            entering,
            offsets,
        }))
    }

    /// What a search takes.
    fn bytes<T: Semiring>(&self) -> f64 {
        self.leaving.len() as f64 * (3 + size_of::<Best<K, T::Value>>()) as f64
    }

    fn no_paths<T: Semiring>(&self, budget: &Budget) -> Result<Known<K, T>> {
        budget.expect_bytes(self.bytes::<T>())?;
        let mut known = Vec::new();
        reserve_huge(&mut known, self.leaving.len());
        budget.filling(&mut known, |known| known.resize(self.leaving.len(), Best::default()));
        Ok(known)
    }
}
