//! The nodes that the search has reached, and its inner loop.

use gridways_base::zeroed;

use super::FarSearch;
use crate::graph::Direction;
use crate::number::Key;
use crate::objective::toll::Toll;
use crate::search::Buckets;
use crate::vector::{AHEAD, prefetch_at};

/// What a search changes.
pub struct Front<K> {
    /// `K::MAX` less each distance, so that untouched memory means none. By cell, then slot.
    pub nearness: Vec<K>,
    pub queue: Buckets,
    /// The cell, the state and the distance of each node that was found on an end.
    pub arrived: Vec<(usize, usize, K)>,
}

impl<'a, K: Key> FarSearch<'a, K> {
    /// A search that has reached only the starts.
    pub(super) fn begin(&self) -> Front<K> {
        let Self { product, weights, guide, shift, .. } = *self;
        let (slots, entries) = (self.slots.stored, [product.automaton.start]);
        let key = |distance: K, cell| {
            (distance + guide.map_or(K::default(), |guide| guide.at(cell))).bits_from(shift)
        };
        let span = if weights.pricing.objective.is_bottleneck() { 1 } else { self.slots.span };
        let first = product.starts.only().map_or(0, |start| key(weights.start(start), start));
        let mut queue =
            Buckets::new(first, 2 * span * (weights.dearest().bits_from(shift) + 1) + 1);
        let mut nearness: Vec<K> = zeroed(self.legal.len() * slots);
        for cell in product.starts.iter() {
            product.each_terminal(Direction::Forward, (cell, &entries), |state, label| {
                let slot = self.slots.of_state[state];
                let distance = self.pay(weights.start(cell), label, cell);
                let place = &mut nearness[cell * slots + slot];
                *place = (K::MAX - distance).max(*place);
                queue.push_if(key(distance, cell), cell << self.bits | slot, true);
            });
        }
        Front { nearness, queue, arrived: Vec::new() }
    }

    /// Follows the edges of those of `nodes` that still belong to the bucket.
    #[inline(never)]
    pub(super) fn relax<const IS_GUIDED: bool>(
        &self,
        (nodes, bucket, front): (&[u32], usize, &mut Front<K>),
        price: impl Fn(&Toll<'a, K>, usize, usize) -> K,
    ) {
        let Self { weights, legal, bits, shift, .. } = *self;
        let (guide, slots) = (self.guide.as_ref().filter(|_| IS_GUIDED), self.slots.stored);
        let (nearness, mut passed) = (&mut front.nearness[..], Vec::new());
        let split = |node: u32| (node as usize >> bits, node as usize & ((1 << bits) - 1));
        for (nth, &node) in nodes.iter().enumerate() {
            if let Some((cell, slot)) = nodes.get(nth + AHEAD).map(|&soon| split(soon)) {
                prefetch_at(legal, cell);
                for &row in &self.rows {
                    let first = cell.wrapping_add_signed(row).wrapping_mul(slots);
                    prefetch_at(nearness, first.wrapping_add(slot));
                }
                for &(units, offset) in &self.layers {
                    units.prefetch(cell.wrapping_add_signed(offset));
                }
            }
            let (cell, slot) = split(node);
            let mut next = Some((cell, slot, K::MAX - nearness[cell * slots + slot]));
            while let Some((cell, slot, distance)) = next {
                let at = guide.map(|guide| (guide, guide.locate(cell)));
                let key = |distance: K, step| {
                    at.map_or(distance, |(guide, at)| distance + guide.beside(at, step))
                        .bits_from(shift)
                };
                if slot < slots && key(distance, (0, 0)) != bucket {
                    break;
                }
                if self.product.ends.contains(cell) {
                    front.arrived.push((cell, self.slots.states[slot], distance));
                }
                for wire in self.wires[slot].iter().filter(|wire| wire.legal[cell] & wire.bit != 0)
                {
                    let to = cell.wrapping_add_signed(wire.offset);
                    let class = wire.classes.get(to).map_or(0, |&class| class.into());
                    let Some((slot, ref toll)) = wire.hops[class] else { continue };
                    let further = weights.join(distance, price(toll, cell, to));
                    if slot >= slots {
                        let is_nearer = |other| nearness[to * slots + other] > K::MAX - further;
                        if !self.slots.simulators[slot].is_some_and(is_nearer) {
                            passed.push((to, slot, further));
                        }
                        continue;
                    }
                    let place = &mut nearness[to * slots + slot];
                    if K::MAX - further > *place {
                        *place = K::MAX - further;
                        front.queue.push_if(key(further, wire.step), to << bits | slot, true);
                    }
                }
                next = passed.pop();
            }
        }
    }
}
