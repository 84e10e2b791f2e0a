//! The best paths, for a search that has turned out to go far: Dial's algorithm on flat arrays.
//!
//! ```text
//! for bucket in rising order:
//!     while it holds nodes: for each: relax its edges, and file what gets nearer
//! ```
//!
//! A heap gives one node at a time, and then waits for its neighbours' memory. A bucket gives many,
//! so that memory is fetched ahead. Where costs are large a bucket spans many distances, and a node
//! that gets nearer within it is simply done again, as in delta-stepping.

mod front;
mod wiring;

use gridways_base::{Budget, Result};

use super::distances::{BestEnds, Until};
use super::guide::Guide;
use super::toll::{Toll, Units};
use super::weights::Weights;
use crate::graph::{Direction, Node, Position, ProductGraph};
use crate::map::ActionKind;
use crate::number::Key;
use crate::search::Pile;
use wiring::{Slots, Wire};

pub struct FarSearch<'a, K> {
    product: &'a ProductGraph,
    weights: &'a Weights<K>,
    guide: Option<Guide<K>>,
    slots: Slots,
    /// By slot.
    wires: Vec<Vec<Wire<'a, K>>>,
    legal: &'a [u8],
    /// The offsets of the rows that steps lead to, and the layers that prices read, with theirs.
    rows: Vec<isize>,
    layers: Vec<(Units<'a>, isize)>,
    /// A node in the queue is its cell shifted by this, and its slot.
    bits: u32,
    /// A bucket spans 2 to this power.
    shift: u32,
}

impl<'a, K: Key> FarSearch<'a, K> {
    /// Whether the product's edges are plain steps, and its nodes few enough. No edge may gain.
    pub fn suits(product: &ProductGraph, until: Until, budget: &Budget) -> bool {
        // The graph of all the best paths needs room beside it.
        let each = size_of::<K>() * if until == Until::AllBest { 2 } else { 1 };
        let (automaton, cells) = (&product.automaton, product.automaton.map.cells());
        let planes = automaton.actions.len().div_ceil(8);
        let fits = |slots: usize| {
            cells.saturating_mul(slots.next_power_of_two()) < 1 << 31
                && budget.expect_bytes(cells as f64 * (planes + slots * each) as f64).is_ok()
        };
        automaton.actions.iter().all(|action| action.kind != ActionKind::Jump)
            && !product.is_layered()
            && fits(Slots::new(automaton).stored)
    }

    pub fn new(
        product: &'a ProductGraph,
        weights: &'a Weights<K>,
        guide: Option<Guide<K>>,
        budget: &Budget,
    ) -> Result<Self> {
        let (automaton, mut layers) = (&*product.automaton, Vec::new());
        let (mut slots, legal) = (Slots::new(automaton), automaton.legal(budget)?);
        let wires = Vec::from_iter(
            slots.states.iter().map(|&at| slots.wires(automaton, (weights, legal), at)),
        );
        for wire in &wires[0] {
            let terms = wire.hops.iter().flatten().take(1).flat_map(|hop| &hop.1.terms);
            let offset = |is_entered: bool| if is_entered { wire.offset } else { 0 };
            layers.extend(terms.map(|&(_, units, is_entered)| (units, offset(is_entered))));
        }
        let mut rows = Vec::from_iter(
            automaton.actions.iter().map(|action| automaton.map.offset((action.step.0, 0))),
        );
        rows.sort_unstable();
        rows.dedup();
        let is_bottleneck = weights.pricing.objective.is_bottleneck();
        if is_bottleneck {
            // A path that is further at some node may still tie.
            slots.simulators.fill(None);
        }
        // A bottleneck's search floods all that is under a new bound, which is dear to do twice.
        let bucket_bits = if is_bottleneck { 12 } else { 5 };
        Ok(Self {
            // Several starts could lie further apart than the buckets reach.
            guide: guide.filter(|_| product.starts.only().is_some()),
            legal: legal.plane(0),
            bits: slots.stored.next_power_of_two().ilog2(),
            shift: K::default().highest_difference(weights.dearest()).saturating_sub(bucket_bits),
            product,
            weights,
            slots,
            wires,
            rows,
            layers,
        })
    }

    /// `None` if the buckets turn out too wide for these costs.
    pub fn run(self, until: Until, budget: &Budget) -> Result<Option<BestEnds<'a, K>>> {
        let Self { product, guide, shift, .. } = self;
        let nodes = self.legal.len() * self.slots.stored;
        let lease = budget.lease(nodes as f64 * size_of::<K>() as f64)?;
        let (mut front, exits) = (self.begin(), product.automaton.sources(Direction::Backward));
        let mut stage = budget.stage("searching", nodes as f64);
        let mut patience = nodes.saturating_mul(4 * self.slots.span);
        let (mut nodes, mut best, mut ends) = (Pile::default(), K::MAX, Vec::new());
        let tolls = || {
            let hops = self.wires.iter().flatten().flat_map(|wire| &wire.hops);
            hops.flatten().map(|hop| &hop.1)
        };
        let (is_fixed, is_plane) =
            (tolls().all(|toll| toll.terms.is_empty()), tolls().all(|toll| toll.plane.is_some()));
        let stops_early = until == Until::OneBest && shift == 0;
        // Taking the latest few first sends a guided search straight at its goal, not across all the ties.
        let most = if guide.is_some() && stops_early { 32 } else { usize::MAX };
        while let Some(bucket) = front.queue.take_least(&mut nodes, most) {
            if best < K::MAX && bucket + usize::from(stops_early) > best.bits_from(shift) {
                break;
            }
            let work = (nodes.as_slice(), bucket, &mut front);
            match (guide, is_fixed) {
                (Some(_), true) => self.relax::<true>(work, |toll, _, _| toll.fixed),
                (Some(_), false) => self.relax::<true>(work, Toll::at),
                (None, true) => self.relax::<false>(work, |toll, _, _| toll.fixed),
                _ if is_plane => self.relax::<false>(work, Toll::of_plane),
                _ => self.relax::<false>(work, Toll::at),
            }
            for (cell, state, distance) in front.arrived.drain(..) {
                for &exit in &exits {
                    product.each_terminal(Direction::Backward, (cell, &[exit]), |last, label| {
                        let total = self.pay(distance, label, cell);
                        if last == state && total <= best {
                            ends.truncate(if total < best { 0 } else { ends.len() });
                            ends.push(product.node(Position { layer: 0, cell, state: exit }));
                            best = total;
                        }
                    });
                }
            }
            stage.advance_holding(nodes.len(), || (front.queue.bytes() + 8 * ends.len(), 1))?;
            let Some(left) = patience.checked_sub(nodes.len()) else { return Ok(None) };
            patience = left;
        }
        let nearness = front.nearness;
        let distance = move |node| {
            // The memory stays booked for as long as it can be read.
            let _booked = &lease;
            self.distance(&nearness, best, node)
        };
        Ok(Some((Box::new(distance), ends)))
    }

    /// A distance after an entry or an exit, if there is one.
    fn pay(&self, distance: K, label: Option<usize>, cell: usize) -> K {
        label.map_or(distance, |label| {
            self.weights.join(distance, self.weights.label(label, cell, cell))
        })
    }

    /// The length of some walk to a node, which is the least if a best path passes it.
    fn distance(&self, nearness: &[K], best: K, mut node: Node) -> K {
        let (Self { product, weights, slots, .. }, mut since) = (self, K::default());
        loop {
            let Position { cell, state, .. } = product.position(node);
            let role = product.automaton.roles[state];
            let known = match slots.of_state[state] {
                slot if slot < slots.stored => K::MAX - nearness[cell * slots.stored + slot],
                _ if state == product.automaton.start => weights.start(cell),
                _ if role.accepts && !role.is_stop => best,
                _ => {
                    let mut only = None;
                    product.each_edge(Direction::Backward, node, &mut |edge| only = Some(edge));
                    let Some(edge) = only else { return K::MAX };
                    (node, since) = (edge.from, weights.join(since, weights.edge(edge)));
                    continue;
                }
            };
            return if known == K::MAX { known } else { weights.join(known, since) };
        }
    }
}
