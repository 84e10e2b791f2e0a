//! Random rules, grids and options, drawn together from a seed.

use gridways::{Entry, ErrorKind, Of};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::compare::{check, describe};
use crate::naive::{Move, Rule, Set, Step};

const NEAR: [Step; 12] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, 1),
    (-1, -1),
    (0, 2),
    (2, 0),
    (1, 2),
    (-2, 1),
];
const OBJECTIVES: [&str; 6] =
    ["shortest", "longest", "min-sum", "max-sum", "min-cost", "fewest-turns"];

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn maybe<T: Clone>(&mut self, odds: usize, choices: &[T]) -> Option<T> {
        self.one_in(odds).then(|| self.pick(choices))
    }

    fn several<T: Clone>(&mut self, counts: &[usize], choices: &[T]) -> Vec<T> {
        (0..self.pick(counts)).map(|_| self.pick(choices)).collect()
    }

    /// A rule whose steps are among `steps`. No two of its moves have one direction and state.
    fn rule(&mut self, steps: &[Step], may_jump: bool) -> Rule {
        let states = self.pick(&[1, 1, 1, 2, 3]);
        let all: Vec<usize> = (0..states).collect();
        let mut moves: Vec<Move> = Vec::new();
        for _ in 0..3 + self.below(5) {
            let step = if self.one_in(2) { self.pick(&steps[..2]) } else { self.pick(steps) };
            let from = self.one_in(3).then(|| self.several(&[1, 2], &all));
            let repeat =
                self.maybe(5, if may_jump { &["slide", "cell-value"] } else { &["slide"] });
            let clashes = |m: &Move| {
                let parallel = m.step.0 * step.1 == m.step.1 * step.0
                    && m.step.0 * step.0 + m.step.1 * step.1 > 0;
                let apart = m
                    .from
                    .as_ref()
                    .zip(from.as_ref())
                    .is_some_and(|(a, b)| !a.iter().any(|state| b.contains(state)));
                parallel && !apart && (m.step == step || m.repeat.or(repeat).is_some())
            };
            if !moves.iter().any(clashes) {
                moves.push(Move {
                    step,
                    from,
                    to: self.maybe(2, &all),
                    clear: self
                        .maybe(6, &NEAR[..4])
                        .into_iter()
                        .filter(|_| repeat.is_none())
                        .collect(),
                    value: self
                        .maybe(8, &["lower", "higher", "not-lower", "not-higher", "equal", "1"])
                        .filter(|_| repeat.is_none()),
                    cost: self.pick(&[Some(10), Some(10), Some(10), None, Some(3), Some(25)]),
                    repeat,
                });
            }
        }
        let end_states = if self.one_in(3) { self.several(&[1, 2], &all) } else { all.clone() };
        Rule {
            states,
            start_state: self.pick(&all),
            start_clear: self.maybe(10, &NEAR[..4]).into_iter().collect(),
            end_states,
            moves,
        }
    }

    fn set(&mut self, steps: &[Step], (rows, cols): (usize, usize)) -> Set {
        let values: &[i64] =
            self.pick(&[&[0, 10, 10, 20][..], &[1, 2, 3], &[-10, 0, 5, 20], &[10]]);
        let grid = (0..rows)
            .map(|_| (0..cols).map(|_| (!self.one_in(9)).then(|| self.pick(values))).collect())
            .collect();
        let mut set = Set {
            grid,
            rule: self.rule(steps, values.iter().all(|value| *value >= 0 && value % 10 == 0)),
            ..Set::default()
        };
        let cells = set.all_cells();
        (set.starts, set.ends) =
            (self.several(&[1, 1, 3, 20], &cells), self.several(&[1, 2, 5, 20], &cells));
        set.via = self.several(&[0, 0, 0, 0, 0, 1, 2], &cells);
        set.steps = self.maybe(6, &[0, 1, 2, 3, 4]);
        set.max_turns = self.maybe(5, &[0, 1, 2, 3, 50]);
        set.no_reverse = self.one_in(5);
        set.straight = self.maybe(5, &[(1, 1), (1, 2), (2, 3), (2, 99), (0, 0), (9, 9)]);
        set.facing = self.maybe(4, &NEAR);
        set.footprint = self.maybe(8, &[(1, 2), (2, 1), (2, 2), (1, 3)]);
        set.objectives = self.several(&[0, 0, 1, 1, 2, 3], &OBJECTIVES);
        let pays =
            set.objectives.iter().any(|name| ["shortest", "longest", "min-cost"].contains(name));
        set.turn_cost = self.maybe(3, &[0, 5, 10, 10_000]).filter(|_| pays);
        set
    }
}

/// Runs `case` on each seed, says which fails, and expects many cases to have several paths.
fn seeds(rounds: u64, case: impl Fn(&mut Dice) -> (Set, usize)) {
    let mut rich = 0;
    for seed in 0..rounds {
        let (set, longest) = case(&mut Dice(ChaCha8Rng::seed_from_u64(seed)));
        let count = std::panic::catch_unwind(|| check(&set, &describe(&set), longest));
        rich += u64::from(count.unwrap_or_else(|_| panic!("seed {seed}: {set:?}")) > Some(1));
    }
    assert!(rich > rounds / 8, "only {rich} sets had several paths");
}

#[test]
fn rules_that_lead_one_way() {
    seeds(2500, |dice| {
        let (sign, turned) = ((dice.pick(&[1, 1, -1]), dice.pick(&[1, 1, -1])), dice.one_in(3));
        let forward = NEAR
            .into_iter()
            .filter(|&step| step > (0, 0))
            .map(|step| (step.0 * sign.0, step.1 * sign.1));
        let steps: Vec<Step> =
            forward.map(|step| if turned { (step.1, step.0) } else { step }).collect();
        let size = (1 + dice.below(4), 2 + dice.below(4));
        (dice.set(&steps, size), 20)
    });
}

#[test]
fn rules_with_cycles_and_a_bound_on_moves_or_turns() {
    seeds(2000, |dice| {
        let size = (2 + dice.below(3), 2 + dice.below(3));
        let mut set = dice.set(&NEAR, size);
        match dice.one_in(2) {
            true => set.steps = Some(1 + dice.below(4)),
            false => set.max_turns = Some(dice.below(3)),
        }
        (set, 20)
    });
}

/// With every move costing 1 and no option, a shortest path visits no cell twice in one state.
#[test]
fn shortest_paths_among_cycles() {
    seeds(600, |dice| {
        let drawn = dice.set(&NEAR[..6], (2, 3));
        let moves = drawn.rule.moves.iter().filter(|m| m.from.is_none()).map(|m| Move {
            to: None,
            cost: Some(10),
            ..m.clone()
        });
        let mut moves: Vec<Move> = moves.collect();
        moves.push(Move { step: (-1, -1), cost: Some(10), ..Move::default() });
        let rule = Rule { states: 1, end_states: vec![0], moves, ..Rule::default() };
        let objectives = [vec!["shortest"], drawn.objectives].concat();
        (
            Set {
                grid: drawn.grid,
                starts: drawn.starts,
                ends: drawn.ends,
                rule,
                objectives,
                ..Set::default()
            },
            5,
        )
    });
}

/// On n nodes, a set is infinite just when it has a path of n to 2n moves.
#[test]
fn a_set_or_an_entry_is_infinite_just_when_a_cycle_lies_on_a_path() {
    let mut seen = [0; 3];
    for seed in 0..600 {
        let dice = &mut Dice(ChaCha8Rng::seed_from_u64(seed));
        let drawn = dice.set(&NEAR[..6], (2, 2));
        let set = Set {
            grid: drawn.grid,
            rule: drawn.rule,
            starts: drawn.starts,
            ends: vec![drawn.ends[0]],
            ..Set::default()
        };
        let nodes = 4 * set.rule.states;
        let Some(walks) = set.walks(&set.starts, 2 * nodes) else { continue };
        let count = |end| {
            let paths = set.best(&walks, &[end], &set.rule.end_states);
            paths.iter().all(|walk| walk.len() <= nodes).then_some(paths.len())
        };
        let paths = describe(&set);
        let expected = count(set.ends[0]).map(Into::into).ok_or(ErrorKind::Infinite);
        assert_eq!(paths.count().map_err(|error| error.kind()), expected, "{set:?}");
        assert_eq!(paths.table(Of::Arriving).is_ok(), expected.is_ok());
        seen[usize::from(expected.is_ok())] += 1;
        for (cell, entry) in paths.table(Of::Arriving).iter().flat_map(|table| table.iter()) {
            assert_eq!(entry == Entry::Infinite, count(cell).is_none(), "{set:?}");
            seen[2] += usize::from(entry == Entry::Infinite);
        }
    }
    assert!(seen.iter().all(|&times| times > 5), "{seen:?}");
}
