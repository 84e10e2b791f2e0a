//! Best paths with limits and prices on straight runs, on grids and runs too long to enumerate, against
//! a search that makes a whole run at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use gridways::{Cell, Cells, Grid, Objective, Paths, Rule};

use crate::dice::Dice;

const MODULUS: u64 = 1_000_000_007;
const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The least sum of a path that never reverses, and its ties. A value of 0 is a wall, and a run pays
/// only for its first `paid` cells.
fn least_sum(
    values: &[Vec<i128>],
    (start, end): (Cell, Cell),
    (runs, paid): (&RangeInclusive<usize>, usize),
) -> Option<(i128, u64)> {
    // By sum, cell, and the axis of the last run, which is 2 before the first.
    let mut waiting = BTreeMap::from([((values[start.0][start.1], start, 2), 1)]);
    let (mut done, mut best) = (BTreeSet::new(), None);
    while let Some(((sum, cell, axis), ties)) = waiting.pop_first() {
        if best.is_some_and(|(least, _)| sum > least) || !done.insert((cell, axis)) {
            continue;
        } else if cell == end {
            best = Some((sum, (best.map_or(0, |(_, ties)| ties) + ties) % MODULUS));
        }
        for (way, step) in WAYS.into_iter().enumerate().filter(|(way, _)| way % 2 != axis) {
            let (mut at, mut sum) = (cell, sum);
            for length in 1..=*runs.end() {
                at = (at.0.wrapping_add_signed(step.0), at.1.wrapping_add_signed(step.1));
                match values.get(at.0).and_then(|row| row.get(at.1)) {
                    None | Some(0) => break,
                    Some(value) => sum += if length <= paid { *value } else { 0 },
                }
                if runs.contains(&length) {
                    let all = waiting.entry((sum, at, way % 2)).or_insert(0);
                    *all = (*all + ties) % MODULUS;
                }
            }
        }
    }
    best
}

#[test]
fn long_runs_have_the_least_sum_and_ties_at_every_width_of_number() {
    let (mut dice, mut tied) = (Dice::new(13), 0);
    for round in 0..150 {
        let (rows, cols) = (1 + dice.below(40), 2 + dice.below(40));
        let (kinds, least) = ([1, 2, 9][dice.below(3)], [1, 1, 10][dice.below(3)]);
        let scale = [1, 1, 997, 1 << 30, 1 << 70][round % 5];
        let mut value = |_| match dice.one_in(40) {
            true => 0,
            false => (least + dice.below(kinds) as i128) * scale,
        };
        let mut values =
            Vec::from_iter((0..rows).map(|_| Vec::from_iter((0..cols).map(&mut value))));
        let [start, end] = [(); 2].map(|()| (dice.below(rows), dice.below(cols)));
        (values[start.0][start.1], values[end.0][end.1]) = (scale, scale);
        let runs = [1..=3, 4..=10, 2..=2, 1..=18, 17..=35][dice.below(5)].clone();

        let paths =
            Paths::new(&Grid::from_values(rows, cols, values.concat()).unwrap(), &Rule::four_way())
                .avoid(Cells::value(0))
                .no_reverse()
                .straight(runs.clone())
                .best(Objective::MinSum);
        // Each is a new set, so that neither answer comes from the other's search.
        let value = paths.between(start, end).value().unwrap();
        let ties = paths.between(start, end).count_mod(MODULUS).unwrap();
        let found = value.map(|value| (value.to_i128().unwrap(), ties));
        assert_eq!(found, least_sum(&values, (start, end), (&runs, usize::MAX)), "round {round}");
        tied += usize::from(ties > 1);
    }
    assert!(tied > 30, "{tied}");
}

/// A 25x25 grid of digits, of which the last is a 9.
fn terrain(dice: &mut Dice) -> (Vec<Vec<i128>>, Grid) {
    let mut row = |_| Vec::from_iter((0..25).map(|_| 1 + dice.below(9) as i128));
    let mut values = Vec::from_iter((0..25).map(&mut row));
    values[24][24] = 9;
    let grid = Grid::from_values(25, 25, values.concat()).unwrap();
    (values, grid)
}

/// Four-way with no reverse, where a run has at most six moves and only the first two cost anything.
fn free_wheeling() -> Rule {
    let mut file = "vars = { way = '0..4', run = '0..6' }\nstart.cost = 'cell'\n".to_owned();
    for (way, (rows, cols)) in (1..).zip(WAYS) {
        let back = (way + 1) % 4 + 1;
        file += &format!(
            "[[move]]
            step = [{rows}, {cols}]
            when = 'way != {back}'
            cost = '0 if way == {way} and run >= 2 else cell'
            set = {{ way = {way}, run = 'run + 1 if way == {way} else 1' }}\n"
        );
    }
    file.parse().unwrap()
}

#[test]
fn a_run_that_is_behind_is_kept_if_it_goes_on_more_cheaply() {
    let (mut dice, rule) = (Dice::new(31), free_wheeling());
    for round in 0..20 {
        let (values, grid) = terrain(&mut dice);
        let paths = Paths::new(&grid, &rule).best(Objective::Shortest);
        let value = paths.value().unwrap().unwrap().to_i128().unwrap();
        let found = Some((value, paths.count_mod(MODULUS).unwrap()));
        assert_eq!(found, least_sum(&values, ((0, 0), (24, 24)), (&(1..=6), 2)), "round {round}");
    }
}

#[test]
fn a_run_that_is_behind_is_kept_if_it_alone_may_end() {
    // Prices that differ along a run stop any dropping, and play no part in a sum of values.
    let rules = ["1", "run"].map(|cost| {
        let file = format!(
            "vars.run = '0..4'
            end.when = 'run >= 3'
            move = [
                {{ step = [0, 1], set.run = 'run + 1', cost = '{cost}' }},
                {{ step = [[1, 0], [0, -1], [-1, 0]], set.run = 0 }},
            ]"
        );
        file.parse::<Rule>().unwrap()
    });
    let mut dice = Dice::new(5);
    for round in 0..20 {
        let (_, grid) = terrain(&mut dice);
        let [plain, priced] = rules.each_ref().map(|rule| {
            let paths = Paths::new(&grid, rule).best(Objective::MinSum);
            (paths.count().unwrap(), paths.value().unwrap().unwrap())
        });
        assert_eq!(plain, priced, "round {round}");
    }
}

#[test]
fn every_run_ties_under_a_bottleneck_on_the_last_cell() {
    let mut dice = Dice::new(8);
    for round in 0..100 {
        let (_, grid) = terrain(&mut dice);
        let all = Paths::new(&grid, &Rule::right_down()).straight(1..=3);
        let best = all.best(Objective::MinMax);
        assert_eq!(best.count().unwrap(), all.count().unwrap(), "round {round}");
    }
}
