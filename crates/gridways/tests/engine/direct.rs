//! Shortest paths across open ground too wide to enumerate, with and without a detour, against a plain
//! search back from the end.

use std::collections::{BTreeMap, BTreeSet};

use gridways::{Cell, Cells, ErrorKind, Grid, Objective, Paths, Rule};

use crate::dice::Dice;
use crate::model::Step;

const MODULUS: u64 = 998_244_353;

/// Each cell's distance to the end, with its ties. A value of 0 is a wall.
fn to_the_end(
    values: &[Vec<i128>],
    end: Cell,
    moves: &[(Step, i128)],
) -> BTreeMap<Cell, (i128, u64)> {
    let (mut known, mut waiting) = (BTreeMap::from([(end, (0, 1))]), BTreeSet::from([(0, end)]));
    while let Some((distance, cell)) = waiting.pop_first() {
        let (least, ties) = known[&cell];
        for &(step, cost) in moves.iter().filter(|_| distance == least) {
            let from = after(cell, (-step.0, -step.1));
            if values.get(from.0).and_then(|row| row.get(from.1)).is_none_or(|&value| value == 0) {
                continue;
            }
            let best = known.entry(from).or_insert((i128::MAX, 0));
            if distance + cost < best.0 {
                *best = (distance + cost, ties);
                waiting.insert((best.0, from));
            } else if distance + cost == best.0 {
                best.1 = (best.1 + ties) % MODULUS;
            }
        }
    }
    known
}

fn after(cell: Cell, step: Step) -> Cell {
    (cell.0.wrapping_add_signed(step.0), cell.1.wrapping_add_signed(step.1))
}

/// The four sides at a cost of 10, and the diagonals and a leap or not, in any order.
fn some_moves(dice: &mut Dice) -> Vec<(Step, i128)> {
    let mut moves = Vec::from([(0, 1), (1, 0), (0, -1), (-1, 0)].map(|step| (step, 10)));
    if let Some(cost) = dice.pick(&[None, Some(10), Some(14), Some(14), Some(20), Some(25)]) {
        moves.extend([(1, 1), (1, -1), (-1, 1), (-1, -1)].map(|step| (step, cost)));
    }
    moves.extend(dice.one_in(4).then(|| ((1, 2), dice.pick(&[15, 24, 30]))));
    Vec::from_iter((1..=moves.len()).rev().map(|left| moves.swap_remove(dice.below(left))))
}

#[test]
fn open_ground_has_the_length_ties_and_first_path_of_a_plain_search() {
    let mut dice = Dice::new(21);
    for round in 0..150 {
        let (rows, walls) = (20 + dice.below(130), dice.pick(&[1000, 20, 5, 3]));
        let cols = if dice.one_in(2) { rows + dice.below(2) } else { 20 + dice.below(130) };
        let mut row = |_| Vec::from_iter((0..cols).map(|_| i128::from(!dice.one_in(walls))));
        let mut values = Vec::from_iter((0..rows).map(&mut row));
        let (start, end) = match dice.below(3) {
            0 => ((0, 0), (rows - 1, cols - 1)),
            1 => ((rows - 1, 0), (0, cols - 1)),
            _ => [(); 2].map(|()| (dice.below(rows), dice.below(cols))).into(),
        };
        (values[start.0][start.1], values[end.0][end.1]) = (1, 1);
        let moves = some_moves(&mut dice);

        let known = to_the_end(&values, end, &moves);
        let onward = |&cell: &Cell| {
            let mut next = moves.iter().map(|&(step, cost)| (after(cell, step), cost));
            next.find(|(to, cost)| {
                known.get(to).is_some_and(|rest| rest.0 + cost == known[&cell].0)
            })
            .map(|(to, _)| to)
        };
        let expected = known
            .get(&start)
            .map(|&best| (best, Vec::from_iter(std::iter::successors(Some(start), onward))));

        let table = |&((rows, cols), cost): &(Step, i128)| {
            format!("[[move]]\nstep = [{rows}, {cols}]\ncost = {cost}\n")
        };
        let rule: Rule = String::from_iter(moves.iter().map(table)).parse().unwrap();
        let grid = Grid::from_values(rows, cols, values.concat()).unwrap();
        let open = Paths::new(&grid, &rule).avoid(Cells::value(0)).between(start, end);
        let paths = open.best(Objective::Shortest);
        let ties = paths.count_mod(MODULUS).unwrap();
        let length = paths.values().unwrap().map(|values| values[0].to_i128().unwrap());
        let found = length.map(|length| (length, ties)).zip(paths.first().unwrap());
        assert_eq!(found, expected, "round {round}");
        assert_eq!(paths.iter().unwrap().next(), expected.map(|(_, path)| path), "round {round}");
    }
}

#[test]
fn level_ground_adds_the_start_and_a_free_stay_is_no_direct_move() {
    let grid = Grid::from_values(9, 12, vec![7; 108]).unwrap();
    let level = Paths::new(&grid, &Rule::four_way()).best(Objective::MinSum);
    // 19 choose 8.
    assert_eq!(level.count_mod(MODULUS).unwrap(), 75582);
    assert_eq!(level.values().unwrap().unwrap()[0].to_i128(), Some(7 * 20));

    let idle: Rule = "move = [{ step = 'four-way' }, { step = [0, 0], cost = 0 }]".parse().unwrap();
    let error = Paths::new(&grid, &idle).best(Objective::Shortest).count().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Infinite);
}

#[test]
fn several_starts_and_ends_have_the_ties_of_their_nearest_pairs() {
    let (mut dice, mut shared) = (Dice::new(4), 0);
    for round in 0..600 {
        let grid = Grid::from_fn(7, 7, |_| !dice.one_in(12)).unwrap();
        let rule = [Rule::four_way(), Rule::king(), Rule::octile()][round % 3].clone();
        let shortest = Paths::new(&grid, &rule).best(Objective::Shortest);
        let [starts, ends] = [(); 2].map(|()| {
            BTreeSet::from_iter((0..1 + dice.below(3)).map(|_| (dice.below(7), dice.below(7))))
        });
        let all = starts.iter().fold(shortest.clone(), |paths, &start| paths.start(start));
        let all = ends.iter().fold(all, |paths, &end| paths.end(end));

        let pairs = starts.iter().flat_map(|&start| ends.iter().map(move |&end| (start, end)));
        let mut each = Vec::from_iter(pairs.map(|(start, end)| shortest.between(start, end)));
        let values = each.iter().filter_map(|pair| pair.value().unwrap());
        let least = values.min_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
        each.retain(|pair| least.is_some() && pair.value().unwrap() == least);
        let paths = BTreeSet::from_iter(each.iter().flat_map(|pair| pair.iter().unwrap()));
        shared += usize::from(each.len() > 1);

        assert_eq!(all.count_mod(MODULUS).unwrap(), paths.len() as u64, "round {round}");
        assert_eq!(all.value().unwrap(), least, "round {round}");
        assert_eq!(BTreeSet::from_iter(all.iter().unwrap()), paths, "round {round}");
        assert_eq!(all.first().unwrap(), all.iter().unwrap().next(), "round {round}");
    }
    assert!(shared > 50, "{shared}");
}
