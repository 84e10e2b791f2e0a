//! The automaton as a search reads it, and which of its states need a place in memory.
//!
//! A node with only one edge into it is as near as that edge makes it. So it is passed through at
//! once, and never stored or queued. Under `--straight 4..10`, that leaves four states of forty:
//!
//! ```text
//! [right 1] ─▶ right 2 ─▶ right 3 ─▶ right 4 ─▶ ... ─▶ right 10        [stored]
//!                                       ├─▶ [up 1]        ├─▶ [up 1]
//!                                       └─▶ [down 1]      └─▶ [down 1]
//! ```

use crate::automaton::{Arm, Automaton, Direction};
use crate::map::{ActionKind, Legal, Step};
use crate::number::Key;
use crate::objective::toll::Toll;
use crate::objective::weights::Weights;

/// The most states in a row that are passed through, since their distances are worked out again.
const LONGEST: usize = 15;

/// An arm of the automaton.
pub struct Wire<'a, K> {
    /// The plane and the bit that say where it is legal.
    pub legal: &'a [u8],
    pub bit: u8,
    pub step: Step,
    pub offset: isize,
    /// Empty if there is one class.
    pub classes: &'a [u16],
    /// For each class, the slot after it and the price.
    pub hops: Vec<Option<(usize, Toll<'a, K>)>>,
}

/// The states in a new order: first those that are stored, which each cell has room for.
pub struct Slots {
    pub states: Vec<usize>,
    pub of_state: Vec<usize>,
    pub stored: usize,
    /// The most edges from one stored node to the next.
    pub span: usize,
}

impl Slots {
    pub fn new(automaton: &Automaton) -> Self {
        let states = 0..automaton.states();
        let before = Vec::from_iter(states.clone().map(|state| only_before(automaton, state)));
        // States are numbered as they were found, so each comes after the only one before it.
        let mut depths = vec![0; before.len()];
        for (state, before) in before.into_iter().enumerate() {
            let before = before.filter(|&before| before < state);
            depths[state] = before.map_or(0, |before| (depths[before] + 1) % (LONGEST + 1));
        }
        let is_terminal = |state: usize| {
            let role = automaton.roles[state];
            !role.is_stop && (role.accepts || state == automaton.start)
        };
        let (mut states, others): (Vec<_>, Vec<_>) =
            states.partition(|&state| depths[state] == 0 && !is_terminal(state));
        let (stored, mut of_state) = (states.len(), vec![0; depths.len()]);
        states.extend(others);
        states.iter().enumerate().for_each(|(slot, &state)| of_state[state] = slot);
        Self { states, of_state, stored, span: 1 + depths.into_iter().fold(0, usize::max) }
    }

    /// A state's steps.
    pub fn wires<'a, K: Key>(
        &self,
        automaton: &'a Automaton,
        (weights, legal): (&'a Weights<K>, &'a Legal),
        state: usize,
    ) -> Vec<Wire<'a, K>> {
        let wire = |arm: &Arm| {
            let action = &automaton.actions[arm.action];
            let hops = automaton.hops(Direction::Forward, arm).iter().map(|hop| {
                let (step, label) = hop.map(|hop| (hop.plane_step as isize, hop.label as usize))?;
                Some((
                    self.of_state[state.wrapping_add_signed(step)],
                    Toll::new(weights, Some(label)),
                ))
            });
            Wire {
                legal: legal.plane(arm.action),
                bit: 1 << (arm.action % 8),
                step: action.step,
                offset: arm.offset,
                classes: action.classes.as_ref().map_or(&[], |classes| &classes.of_cell),
                hops: hops.collect(),
            }
        };
        let arms = automaton.arms(Direction::Forward, state).iter();
        arms.filter(|arm| arm.kind == ActionKind::Step).map(wire).collect()
    }
}

/// The state before this one, if just one step from just one state leads here.
fn only_before(automaton: &Automaton, state: usize) -> Option<usize> {
    let [arm @ Arm { kind: ActionKind::Step, .. }] = automaton.arms(Direction::Backward, state)
    else {
        return None;
    };
    let mut hops = automaton.hops(Direction::Backward, arm).iter().flatten();
    let step = hops.next()?.plane_step;
    (state != automaton.start && hops.all(|hop| hop.plane_step == step))
        .then(|| state.wrapping_add_signed(-step as isize))
}
