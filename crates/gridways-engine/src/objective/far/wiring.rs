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
//!
//! Under `--straight 1..3`, `right 1` can do all that `right 2` can: it simulates it. Where it is also
//! nearer, no best path passes the other, which is then dropped with all that would follow it.

use crate::automaton::{Arm, Automaton, Direction, Hop};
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
    /// For each slot, a stored one that simulates it, if that is known.
    pub simulators: Vec<Option<usize>>,
    /// The most edges from one stored node to the next.
    pub span: usize,
}

impl Slots {
    pub fn new(automaton: &Automaton) -> Self {
        let states = 0..automaton.states();
        // States are numbered as they were found, so each comes after the only one before it.
        let before = |state| only_before(automaton, state).filter(|&before| before < state);
        let before = Vec::from_iter(states.clone().map(before));
        let is_simulated = simulated_by_the_one_before(automaton, &before);
        let (mut depths, mut simulators) = (vec![0; before.len()], vec![None; before.len()]);
        for (state, before) in before.iter().enumerate() {
            let Some(before) = *before else { continue };
            depths[state] = (depths[before] + 1) % (LONGEST + 1);
            let first = simulators[before].or((depths[before] == 0).then_some(before));
            simulators[state] = first.filter(|_| is_simulated[state]);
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
        let simulator = |&state: &usize| simulators[state].map(|other| of_state[other]);
        let simulators = states.iter().map(simulator).collect();
        Self {
            states,
            of_state,
            stored,
            simulators,
            span: 1 + depths.into_iter().fold(0, usize::max),
        }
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

/// For each state, whether the one `before` it can go on in every way that it can, at the same prices.
fn simulated_by_the_one_before(automaton: &Automaton, before: &[Option<usize>]) -> Vec<bool> {
    let mut is_simulated = vec![false; before.len()];
    for state in (0..before.len()).rev() {
        let Some(other) = before[state] else { continue };
        let after = |from: usize, hop: Hop| from.wrapping_add_signed(hop.plane_step as isize);
        let is_matched = |(ours, theirs): (&Option<Hop>, &Option<Hop>)| {
            let (Some(ours), Some(theirs)) = (*ours, *theirs) else { return ours.is_none() };
            let (to, their_to) = (after(state, ours), after(other, theirs));
            ours.label == theirs.label
                && (to == their_to || before[to] == Some(their_to) && is_simulated[to])
        };
        let (arms, hops) = (
            |state| automaton.arms(Direction::Forward, state).iter(),
            |arm| automaton.hops(Direction::Forward, arm).iter(),
        );
        is_simulated[state] = automaton.roles[state] == automaton.roles[other]
            && arms(state).all(|ours| {
                let mut alike = arms(other).filter(|theirs| theirs.action == ours.action);
                alike.any(|theirs| hops(ours).zip(hops(theirs)).all(is_matched))
            });
    }
    is_simulated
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
