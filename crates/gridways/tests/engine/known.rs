//! Answers that are known from elsewhere, at sizes that no enumerator reaches.

use std::collections::HashMap;

use gridways::{Cells, Decimal, Entry, ErrorKind, Grid, Objective, Of, Paths, Rule};
use num_bigint::BigUint;

fn open(rows: usize, cols: usize, rule: &Rule) -> Paths {
    Paths::new(&Grid::open(rows, cols).unwrap(), rule)
}

fn binomial(n: u32, k: u32) -> BigUint {
    (0..k).fold(BigUint::from(1u8), |product, i| product * (n - i) / (i + 1))
}

#[test]
fn open_grids_give_binomials_by_every_route() {
    let expected = binomial(1298, 599).to_string();
    let dense = Grid::from_fn(600, 700, |_| true).unwrap();
    let paths = Paths::new(&dense, &Rule::right_down());
    for paths in [
        open(600, 700, &Rule::right_down()),
        paths.no_reverse(),
        paths.best(Objective::Shortest),
        paths,
    ] {
        assert_eq!(paths.count().unwrap().to_string(), expected);
        let approx = paths.count_approx().unwrap().to_string();
        assert_eq!(approx[..10].replace('.', ""), expected[..9]);
        assert!(approx.ends_with(&format!("e{}", expected.len() - 1)));
    }
}

#[test]
fn the_pipe_outgrows_32_bits() {
    assert_eq!(open(22, 22, &Rule::pipe()).count().unwrap(), 4_345_413_252u64.into());
    assert_eq!(
        open(32, 32, &Rule::pipe()).count().unwrap().to_u64().unwrap() as i32,
        -1_878_840_923
    );
}

#[test]
fn a_huge_grid_is_never_allocated() {
    // Of the paths over a square, as many leave by the right as by the bottom.
    let paths = open(1_000_000, 1_000_000, &Rule::right_down()).memory_limit(64 << 20);
    let halved = paths.avoid((0, 1)).count_mod(1_000_000_007).unwrap();
    assert_ne!(halved, 0);
    assert_eq!(paths.count_mod(1_000_000_007).unwrap(), halved * 2 % 1_000_000_007);
}

#[test]
fn a_path_through_every_cell_needs_no_stack() {
    let (rows, cols) = (601, 601);
    let place = |cell: usize| {
        cell % cols * rows
            + if (cell % cols).is_multiple_of(2) { cell / cols } else { rows - 1 - cell / cols }
    };
    let grid =
        Grid::from_values(rows, cols, (0..rows * cols).map(|cell| -(place(cell) as i64))).unwrap();
    let longest = Paths::new(&grid, &Rule::downhill()).best(Objective::Longest);
    assert_eq!(longest.first().unwrap().unwrap().len(), rows * cols);
    let paths = Paths::new(&grid, &Rule::downhill());
    assert_eq!(
        paths.count_mod(1_000_003).unwrap(),
        paths.no_reverse().count_mod(1_000_003).unwrap()
    );
}

#[test]
fn a_small_count_survives_beside_a_huge_dead_end() {
    let grid = Grid::from_fn(900, 900, |(row, col)| row == 0 || col != 898).unwrap();
    let paths = Paths::new(&grid, &Rule::right_down());
    assert_eq!(paths.count_approx().unwrap().to_string(), "1.000000000e0");
    assert_eq!(paths.no_reverse().count().unwrap(), 1u8.into());
}

#[test]
fn wide_lines_sweep_as_the_graph_counts() {
    let grid = Grid::from_values(9, 200, (0..1800u32).map(|cell| 1 + cell * cell % 7 % 3)).unwrap();
    let grid = grid.with_walls((1..60).map(|n| (n * 5 % 9, n * 37 % 199))).unwrap();
    let far = Rule::from_steps([(0, 1), (0, 70), (1, -65), (2, 3)]).unwrap();
    let leftward = Rule::from_steps([(0, -1), (-1, 0), (-1, 2)]).unwrap();
    let by_columns = Rule::from_steps([(0, 1), (-1, 1), (1, 1)]).unwrap();
    for rule in [Rule::jump(), Rule::forward_queen(), far, leftward, by_columns] {
        let paths = Paths::new(&grid, &rule).between(Cells::any(), Cells::row(4));
        let leaving = paths.table(Of::Leaving).unwrap();
        let total: BigUint =
            leaving.iter().filter_map(|(_, entry)| entry.to_string().parse::<BigUint>().ok()).sum();
        assert_eq!(paths.count().unwrap().to_string(), total.to_string());
    }
}

#[test]
fn samples_are_uniform() {
    let mut times = HashMap::new();
    for path in open(3, 4, &Rule::right_down()).sample(10_000, 7).unwrap() {
        *times.entry(path).or_insert(0.0) += 1.0;
    }
    let chi_squared: f64 = times.values().map(|seen: &f64| (seen - 1000.0).powi(2) / 1000.0).sum();
    assert!(times.len() == 10 && chi_squared < 27.9, "{chi_squared}");
}

#[test]
fn samples_stay_uniform_past_the_range_of_floats() {
    // A third of these 1e329 paths begin with a move down, and a third end with one.
    let samples = open(401, 801, &Rule::right_down()).sample(900, 1).unwrap();
    let first = samples.iter().filter(|path| path[1] == (1, 0)).count();
    let last = samples.iter().filter(|path| path[1199] == (399, 800)).count();
    assert!((250..350).contains(&first) && (250..350).contains(&last), "{first} {last}");
}

#[test]
fn lengths_with_sqrt_2_are_told_from_their_nearest_decimal() {
    for (cost, ties, first_stop) in
        [("1.41421356237309504880", 1u8, (0, 1)), ("1.41421356237309504881", 1, (1, 0))]
    {
        let rule = format!(
            "[[move]]\nstep = [0, 1]\ncost = \"{cost}\"\n[[move]]\nstep = [1, 0]\ncost = \"sqrt2\""
        );
        let routes =
            open(2, 2, &rule.parse().unwrap()).end((0, 1)).end((1, 0)).best(Objective::Shortest);
        assert_eq!(routes.count().unwrap(), ties.into());
        assert_eq!(routes.first().unwrap().unwrap()[1], first_stop);
    }
}

#[test]
fn values_of_thirty_digits_add_exactly() {
    let values = ["1e14", "1e-15", "2e-15", "-0"].map(|text| text.parse::<Decimal>().unwrap());
    let grid = Grid::from_values(2, 2, values).unwrap();
    let sum = Paths::new(&grid, &Rule::four_way()).best(Objective::MinSum).value().unwrap();
    assert_eq!(sum.unwrap().to_string(), "100000000000000.000000000000001");
    let cost = Paths::new(&grid, &Rule::octile()).best(Objective::MinCost);
    assert_eq!(cost.first().unwrap().unwrap(), [(0, 0), (0, 1), (1, 1)]);
}

#[test]
fn loops_that_cost_nothing() {
    let grid: Grid = "2 0 0 4\n3 9 9 0".parse().unwrap();
    let cheapest = Paths::new(&grid, &Rule::four_way()).best(Objective::MinCost);
    let error = cheapest.count().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Infinite);
    assert!(error.to_string().contains("min-cost,shortest"), "{error}");
    assert_eq!(cheapest.any_path().unwrap().unwrap().len(), 5);
    assert_eq!(cheapest.best(Objective::Shortest).count().unwrap(), 1u8.into());
    assert_eq!(cheapest.best(Objective::Longest).values().unwrap_err().kind(), ErrorKind::Infinite);
    let scores = cheapest.best(Objective::MaxSum).values().unwrap().unwrap();
    assert_eq!(scores.iter().map(ToString::to_string).collect::<Vec<_>>(), ["5", "6"]);
    let near = cheapest.between((0, 0), (1, 0)).table(Of::Arriving).unwrap();
    assert_eq!(near.get((0, 3)), Some(Entry::Infinite));
}

#[test]
fn sums_that_just_outgrow_a_machine_word() {
    for bits in [30, 31, 32, 61, 62, 63, 64] {
        for cols in 2..6 {
            let value = (1i128 << bits) - 1;
            let grid = Grid::from_values(1, cols, vec![value; cols]).unwrap();
            let best = Paths::new(&grid, &Rule::four_way()).best(Objective::MinSum);
            assert_eq!(best.value().unwrap().unwrap().to_i128(), Some(value * cols as i128));
        }
    }
}

#[test]
fn a_fence_of_walls_on_a_huge_grid_only_moves_the_start() {
    let fence = (0..1000).map(|col| (1, col));
    let grid = Grid::open(1_000_000, 1_000_000).unwrap().with_walls(fence).unwrap();
    let count = |paths: Paths| paths.count_mod(1_000_000_007).unwrap();
    let beyond = count(open(1_000_000, 999_000, &Rule::right_down()));
    assert_eq!(count(Paths::new(&grid, &Rule::right_down())), beyond);
    assert_ne!(beyond, 0);
}
