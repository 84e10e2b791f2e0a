//! Which cells may take each link, as bits in planes of bytes that go by the cell being left.

use crate::automaton::{Automaton, Direction};
use crate::map::{Legal, Line, Step};
use crate::vector::prefetch_at;

/// A transition of a move, as a pass in one direction sees it.
#[derive(Clone, Copy)]
pub struct Link {
    /// The state that the pass comes from, and the one that it comes to.
    pub near: usize,
    pub far: usize,
    /// From the near cell to the far one.
    pub step: Step,
    pub action: usize,
    pub class: usize,
    pub label: usize,
    pub plane: usize,
    pub bit: u8,
}

/// The planes: one for each eight actions, and then one for each class of an action that has some.
pub struct Gates {
    classes: Vec<(usize, usize)>,
    actions: usize,
}

impl Gates {
    /// The gates of an automaton's moves, and its links by their far state.
    pub fn new(automaton: &Automaton, direction: Direction) -> (Self, Vec<Link>) {
        let actions = automaton.actions.len().div_ceil(8);
        let moves =
            || automaton.transitions.iter().filter(|each| automaton.actions[each.action].is_move());
        let has_classes = |action: usize| automaton.actions[action].classes.is_some();
        let mut classes: Vec<_> = moves()
            .filter(|each| has_classes(each.action))
            .map(|each| (each.action, each.class))
            .collect();
        classes.sort_unstable();
        classes.dedup();
        let links = moves().map(|each| {
            let (near, far) = direction.order(each.from, each.to);
            let step = automaton.actions[each.action].step;
            let (plane, bit) = match classes.binary_search(&(each.action, each.class)) {
                Ok(nth) => (actions + nth, 1),
                Err(_) => (each.action / 8, 1 << (each.action % 8)),
            };
            let step = direction.order(step, (-step.0, -step.1)).0;
            Link {
                near,
                far,
                step,
                action: each.action,
                class: each.class,
                label: each.label,
                plane,
                bit,
            }
        });
        let mut links: Vec<Link> = links.collect();
        links.sort_by_key(|link| link.far);
        (Self { classes, actions }, links)
    }

    pub fn planes(&self) -> usize {
        self.actions + self.classes.len()
    }

    /// Leaves out the planes of the classes, for a pass that looks classes up itself.
    pub fn drop_classes(&mut self) {
        self.classes.clear();
    }

    /// Works out a line's bytes, which lie `stride` apart from one plane to the next. A diagonal's
    /// are copied from `legal`.
    pub fn fill(
        &self,
        (automaton, legal): (&Automaton, Option<&Legal>),
        line: Line,
        bytes: &mut [u8],
        stride: usize,
    ) {
        for (plane, actions) in automaton.actions.chunks(8).enumerate() {
            let bytes = &mut bytes[plane * stride..][..line.len];
            match legal.map(|legal| legal.plane(8 * plane)) {
                Some(all) => {
                    // Each row in its turn asks for the bytes that later diagonals will read.
                    for place in (line.first.1 % 32..line.len).step_by(32) {
                        prefetch_at(all, line.cell(place).wrapping_sub(64));
                        prefetch_at(all, line.cell(place) + 64);
                    }
                    bytes
                        .iter_mut()
                        .enumerate()
                        .for_each(|(place, byte)| *byte = all[line.cell(place)]);
                }
                None => automaton.map.legal_line(actions, line, bytes),
            }
        }
        for (plane, &(number, class)) in (self.actions..).zip(&self.classes) {
            let (legal, gate) = bytes.split_at_mut(plane * stride);
            let action = &automaton.actions[number];
            let Some(classes) = &action.classes else { continue };
            let offset = automaton.map.offset(action.step);
            for (place, (gate, legal)) in
                gate[..line.len].iter_mut().zip(&legal[number / 8 * stride..]).enumerate()
            {
                let entered = classes.of_cell.get(line.cell(place).wrapping_add_signed(offset));
                *gate = legal >> (number % 8) & u8::from(entered == Some(&(class as u16)));
            }
        }
    }
}
