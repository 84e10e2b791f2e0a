//! The automaton as tables, which inner loops read in place of expressions.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use gridways_base::{Budget, Result, remember};

use super::label::{Labels, Role};
use crate::map::{Action, ActionKind, Legal, Map};

/// Which way a pass follows the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From the starts, which are its sources, to the ends, which are its sinks.
    Forward,
    /// From the ends to the starts.
    Backward,
}

impl Direction {
    pub fn reversed(self) -> Self {
        if self == Self::Forward { Self::Backward } else { Self::Forward }
    }

    /// An edge's two ends, in the order in which a pass meets them.
    #[inline(always)]
    pub fn order<T>(self, from: T, to: T) -> (T, T) {
        if self == Self::Forward { (from, to) } else { (to, from) }
    }
}

/// A change of state, by an action onto a cell of one class.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub from: usize,
    pub to: usize,
    pub action: usize,
    pub class: usize,
    pub label: usize,
}

/// An action that a pass may follow from a state. It has a [`Hop`] for each class.
pub struct Arm {
    pub action: usize,
    pub kind: ActionKind,
    /// What the action adds to a cell's index.
    pub offset: isize,
    pub first_hop: usize,
}

/// A transition, as a pass in one direction sees it.
#[derive(Clone, Copy)]
pub struct Hop {
    /// What it adds to the number of a (layer, state).
    pub plane_step: i32,
    pub label: u32,
    /// Which of its state's forward arms it is on.
    pub slot: u32,
}

/// Each state's arms in one direction.
#[derive(Default)]
struct Fan {
    arms_of: Vec<Range<usize>>,
    arms: Vec<Arm>,
    hops: Vec<Option<Hop>>,
}

/// A rule compiled for one map.
pub struct Automaton {
    pub map: Arc<Map>,
    pub actions: Vec<Action>,
    pub roles: Vec<Role>,
    pub start: usize,
    /// By state and action; those of one class are in the order of paths.
    pub transitions: Vec<Transition>,
    pub labels: Arc<Labels>,
    /// The exact number of moves, if one is asked for.
    pub steps: Option<u64>,
    /// The most moves that a path can make, if it can never come back to a cell.
    pub most_moves: Option<usize>,
    /// The most arms that leave a state.
    pub most_arms: usize,
    fans: [Fan; 2],
    legal: OnceLock<Legal>,
}

impl Automaton {
    pub fn new(
        map: Arc<Map>,
        actions: Vec<Action>,
        (roles, start): (Vec<Role>, usize),
        mut transitions: Vec<Transition>,
        labels: impl Into<Arc<Labels>>,
        (steps, most_moves): (Option<u64>, Option<usize>),
    ) -> Self {
        transitions.sort_by_key(|transition| (transition.from, transition.action));
        let (labels, fans, legal) = (labels.into(), Default::default(), OnceLock::new());
        let mut automaton = Self {
            map,
            actions,
            roles,
            start,
            transitions,
            labels,
            steps,
            most_moves,
            most_arms: 0,
            fans,
            legal,
        };
        let mut slots = vec![0; automaton.transitions.len()];
        let forward = automaton.fan(Direction::Forward, &mut slots);
        automaton.most_arms = forward.arms_of.iter().map(Range::len).max().unwrap_or(0);
        automaton.fans = [forward, automaton.fan(Direction::Backward, &mut slots)];
        automaton
    }

    /// The same states and labels with only these of its transitions, which allow `most_moves`.
    pub fn with_only(&self, mut kept: Vec<Transition>, most_moves: usize) -> Self {
        let mut used = Vec::from_iter(kept.iter().map(|each| each.action));
        used.sort_unstable();
        used.dedup();
        for each in &mut kept {
            each.action = used.partition_point(|&action| action < each.action);
        }
        let actions = used.iter().map(|&action| self.actions[action].clone()).collect();
        let (states, labels) = ((self.roles.clone(), self.start), Arc::clone(&self.labels));
        Self::new(Arc::clone(&self.map), actions, states, kept, labels, (None, Some(most_moves)))
    }

    /// The forward fan fills `slots`, and the backward one reads them.
    fn fan(&self, direction: Direction, slots: &mut [u32]) -> Fan {
        let classes: Vec<usize> = self.actions.iter().map(Action::class_count).collect();
        let near =
            |id: &usize| direction.order(self.transitions[*id].from, self.transitions[*id].to).0;
        let key = |id: &usize| (near(id), self.transitions[*id].action);
        let mut order: Vec<usize> = (0..self.transitions.len()).collect();
        order.sort_by_key(key);

        let mut fan = Fan { arms_of: vec![0..0; self.states()], ..Fan::default() };
        for of_state in order.chunk_by(|a, b| near(a) == near(b)) {
            let first_arm = fan.arms.len();
            for group in of_state.chunk_by(|a, b| key(a) == key(b)) {
                let (action, first_of_group) = (key(&group[0]).1, fan.arms.len());
                // The nth transition of a class goes on the action's nth arm.
                let mut used = vec![0; classes[action]];
                for &id in group {
                    let Transition { from, to, class, label, .. } = self.transitions[id];
                    let Some(nth) = used.get_mut(class) else { continue };
                    let arm = first_of_group + std::mem::replace(nth, *nth + 1);
                    if arm == fan.arms.len() {
                        let Action { kind, step, .. } = self.actions[action];
                        let (offset, first_hop) = (self.map.offset(step), fan.hops.len());
                        fan.arms.push(Arm { action, kind, offset, first_hop });
                        fan.hops.resize(first_hop + classes[action], None);
                    }
                    if direction == Direction::Forward {
                        slots[id] = (arm - first_arm) as u32;
                    }
                    let is_layered = self.steps.is_some() && self.labels.all[label].departs;
                    let plane_step =
                        (to + usize::from(is_layered) * self.states()) as i32 - from as i32;
                    let hop = Hop { plane_step, label: label as u32, slot: slots[id] };
                    fan.hops[fan.arms[arm].first_hop + class] = Some(hop);
                }
            }
            fan.arms_of[near(&of_state[0])] = first_arm..fan.arms.len();
        }
        fan
    }

    #[inline(always)]
    pub fn states(&self) -> usize {
        self.roles.len()
    }

    #[inline(always)]
    pub fn arms(&self, direction: Direction, state: usize) -> &[Arm] {
        let fan = &self.fans[direction as usize];
        &fan.arms[fan.arms_of[state].clone()]
    }

    #[inline(always)]
    pub fn hop(&self, direction: Direction, arm: &Arm, entered: usize) -> Option<Hop> {
        self.fans[direction as usize].hops[arm.first_hop + self.actions[arm.action].class(entered)]
    }

    /// An arm's hop for each class.
    pub fn hops(&self, direction: Direction, arm: &Arm) -> &[Option<Hop>] {
        &self.fans[direction as usize].hops[arm.first_hop..]
            [..self.actions[arm.action].class_count()]
    }

    /// Works out every cell's legal actions, once.
    pub fn legal(&self, budget: &Budget) -> Result<&Legal> {
        remember(&self.legal, || Legal::new(&self.map, &self.actions, budget))
    }

    /// Whether an action can be made from a cell: at once after [`Self::legal`], and slowly before.
    #[inline(always)]
    pub fn is_legal(&self, action: usize, cell: usize) -> bool {
        match self.legal.get() {
            Some(legal) => legal.allows(action, cell),
            None => self.is_legal_slowly(action, cell),
        }
    }

    #[inline(never)]
    fn is_legal_slowly(&self, action: usize, cell: usize) -> bool {
        self.map.landing(&self.actions[action], cell).is_some()
    }

    /// The states in which a pass in this direction begins.
    pub fn sources(&self, direction: Direction) -> Vec<usize> {
        match direction {
            Direction::Forward => vec![self.start],
            Direction::Backward => {
                (0..self.states()).filter(|&at| self.roles[at].accepts).collect()
            }
        }
    }
}
