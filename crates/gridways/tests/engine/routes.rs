//! Each fast search against the engine's own, which `values` and `iter` always take.

use gridways::Objective::{FewestTurns, MaxSum, MinCost, MinMax, MinSum, Shortest};
use gridways::{
    Cell, Cells, Entry, ErrorKind, Grid, Of, Path, Paths, Reader, Rule, Score, TableRequest,
};

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn cell(&mut self, grid: &Grid) -> Cell {
        (self.below(grid.rows()), self.below(grid.cols()))
    }

    fn near(&mut self, (row, col): Cell, grid: &Grid) -> Cell {
        let mut moved =
            |at: usize, side: usize| (at + self.below(9)).saturating_sub(4).min(side - 1);
        (moved(row, grid.rows()), moved(col, grid.cols()))
    }

    /// Scattered walls, and lines of them with a gap now and then.
    fn walls(&mut self, rows: usize, cols: usize) -> Grid {
        let (percent, period) = (self.pick(&[0, 3, 15, 30, 42]), self.pick(&[5, 23, 1000]));
        Grid::from_fn(rows, cols, |(row, col)| {
            self.below(100) >= if row % period == 4 || col % period == 4 { 90 } else { percent }
        })
        .unwrap()
    }

    /// Floats of many digits, some that tie or all but tie, zeros, and all magnitudes.
    fn raster(&mut self, rows: usize, cols: usize) -> Grid {
        let (kind, percent) = (self.below(7), self.pick(&[0, 10, 30]));
        let float = |_| match kind {
            _ if self.below(100) < percent => f64::NAN,
            0 => 0.1 + self.below(1 << 30) as f64 / 1e9 / 3.0,
            1 => self.pick(&[0.1, 0.2, 0.3, 0.1 + 0.2]),
            2 => self.pick(&[0.0, 0.0, 0.5, 2.0]),
            3 => self.pick(&[2.0, 3.0, 7.0]),
            4 => self.pick(&[1.0, 1.0 + f64::EPSILON, 1.0 - f64::EPSILON]),
            5 => self.pick(&[0.0, 1e12, 3e12 + 1.0]),
            _ => 1.7 / 3.0 * 10f64.powi(self.below(44) as i32 - 35),
        };
        Reader::new()
            .read_array(rows, cols, &(0..rows * cols).map(float).collect::<Vec<_>>(), None)
            .unwrap()
    }

    fn lattice(&mut self) -> Rule {
        let name = self.pick(&["octile", "raster", "king", "four-way"]);
        let text = Rule::named(name).unwrap().as_toml().to_owned();
        text.replace("\"sqrt2\"", self.pick(&["'sqrt2'", "'sqrt2'", "1", "1.5", "2", "0.9", "2.5"]))
            .parse()
            .unwrap()
    }
}

fn general(paths: &Paths, (start, end): (Cell, Cell)) -> Option<Score> {
    paths.between(start, end).values().unwrap().map(|values| values[0].clone())
}

/// Made to stop on just these cells, in order, the general pass still finds the best value.
fn expect_best(paths: &Paths, pair: (Cell, Cell), path: Option<Path>, value: &Option<Score>) {
    assert_eq!(path.is_some(), value.is_some(), "{paths:?} {pair:?}");
    let Some(path) = path else { return };
    assert_eq!((path[0], path[path.len() - 1]), pair);
    let forced =
        path.iter().fold(paths.steps(path.len() as u64 - 1), |paths, &cell| paths.via(cell));
    assert_eq!(general(&forced, pair), *value, "{paths:?} {path:?}");
}

#[test]
fn jump_points_find_the_shortest_paths() {
    let mut dice = Dice(1);
    for _ in 0..400 {
        let (rows, cols) = (2 + dice.below(16), 2 + dice.below(16));
        let side = dice.pick(&[1, 1, 1, 2]);
        let paths = Paths::new(&dice.walls(rows, cols), &dice.lattice())
            .footprint(side, side)
            .best(Shortest);
        for nth in 0..12 {
            let pair = (dice.cell(paths.grid()), dice.cell(paths.grid()));
            let (fast, value) = (paths.between(pair.0, pair.1), general(&paths, pair));
            assert_eq!(fast.value().unwrap(), value, "{paths:?} {pair:?}");
            if nth == 0 {
                expect_best(&paths, pair, fast.any_path().unwrap(), &value);
            }
        }
    }
}

#[test]
fn a_search_from_both_ends_finds_the_same_ties_and_first_path() {
    let (mut dice, mut tied) = (Dice(11), 0);
    for _ in 0..400 {
        let (rows, cols, most) =
            (1 + dice.below(60), 2 + dice.below(60), dice.pick(&[1, 2, 9, 300]));
        let values = Vec::from_iter((0..rows * cols).map(|_| 1 + dice.below(most) as i128));
        let (grid, objective) = match dice.below(2) {
            0 => (dice.walls(rows, cols), Shortest),
            _ => (Grid::from_values(rows, cols, values).unwrap(), MinSum),
        };
        let steps = dice.pick(&["'four-way'", "'king'", "[[0, 2], [1, 0], [-1, -1]]"]);
        let rule: Rule = format!("[[move]]\nstep = {steps}").parse().unwrap();
        let paths = Paths::new(&grid, &rule).best(objective).start(dice.cell(&grid));
        let paths = (0..dice.pick(&[1, 1, 4])).fold(paths, |paths, _| paths.end(dice.cell(&grid)));
        // The count comes first, since it is what takes this search.
        let answer = |paths: Paths| (paths.count().unwrap(), paths.values(), paths.first());
        let (both, one) = (answer(paths.threads(2)), answer(paths.threads(1)));
        assert_eq!(format!("{both:?}"), format!("{one:?}"), "{paths:?}");
        tied += usize::from(one.0.to_u64().is_none_or(|ties| ties > 1));
    }
    assert!(tied > 100, "{tied}");
}

#[test]
fn turns_are_priced_as_the_general_pass_prices_them() {
    let mut dice = Dice(7);
    for round in 0..200 {
        let (rows, cols) =
            if round % 20 == 0 { (70, 66) } else { (2 + dice.below(12), 2 + dice.below(12)) };
        let cost: gridways::Decimal =
            dice.pick(&["0.01", "0.5", "1", "3", "1000"]).parse().unwrap();
        let paths =
            Paths::new(&dice.walls(rows, cols), &dice.lattice()).best(Shortest).turn_cost(cost);
        let paths = match dice.below(6) {
            0 | 1 => paths.facing(dice.pick(&[(0, 1), (-1, -1), (2, 1)])),
            2 => paths.reverse_cost(0),
            _ => paths,
        };
        for nth in 0..6 {
            let start = dice.cell(paths.grid());
            let pair = (
                start,
                if nth < 3 { dice.near(start, paths.grid()) } else { dice.cell(paths.grid()) },
            );
            let (fast, value) =
                (paths.with_grid(paths.grid()).between(pair.0, pair.1), general(&paths, pair));
            assert_eq!(fast.value().unwrap(), value, "{paths:?} {pair:?}");
            if nth == 3 && rows < 20 {
                expect_best(&paths, pair, fast.any_path().unwrap(), &value);
            }
        }
    }
}

#[test]
fn windows_and_whole_maps_give_the_same_across_words() {
    let mut dice = Dice(2);
    for round in 0..40 {
        let (rows, cols) = (dice.pick(&[62, 63, 64, 127, 190]), dice.pick(&[62, 63, 64, 126, 200]));
        let (grid, objective) = if round % 4 == 0 {
            (dice.raster(rows, cols), MinCost)
        } else {
            (dice.walls(rows, cols), Shortest)
        };
        let paths = Paths::new(&grid, &dice.lattice()).best(objective);
        for nth in 0..20 {
            let start = dice.cell(&grid);
            let end = if nth < 17 { dice.near(start, &grid) } else { dice.cell(&grid) };
            let (value, fresh) = (general(&paths, (start, end)), paths.with_grid(&grid));
            assert_eq!(
                fresh.between(start, end).value().unwrap(),
                value,
                "{round} {start:?} {end:?}"
            );
            assert_eq!(
                paths.between(start, end).value().unwrap(),
                value,
                "{round} {start:?} {end:?}"
            );
        }
    }
}

fn weighted(dice: &mut Dice) -> Paths {
    let (rows, cols) = (2 + dice.below(9), 2 + dice.below(9));
    let seam = Rule::from_steps([(1, -1), (1, 0), (1, 1)]).unwrap();
    let lopsided = Rule::from_steps([(0, 1), (-1, -1), (1, 0)]).unwrap();
    let rules = [
        dice.lattice(),
        dice.lattice(),
        Rule::raster(),
        Rule::right_down_diagonal(),
        seam,
        lopsided,
    ];
    Paths::new(&dice.raster(rows, cols), &dice.pick(&rules))
        .best(dice.pick(&[MinCost, MinCost, MinSum]))
}

#[test]
fn routes_found_in_floats_are_exactly_the_best() {
    let mut dice = Dice(3);
    for _ in 0..600 {
        let paths = weighted(&mut dice);
        let pair = (dice.cell(paths.grid()), dice.cell(paths.grid()));
        let (fast, value) = (paths.between(pair.0, pair.1), general(&paths, pair));
        assert_eq!(fast.value().unwrap(), value, "{paths:?} {pair:?}");
        expect_best(&paths, pair, fast.any_path().unwrap(), &value);
        let across = || paths.between(Cells::row(0), Cells::row(-1));
        assert_eq!(across().value().unwrap().map(|value| vec![value]), across().values().unwrap());
    }
}

#[test]
fn a_surface_holds_each_cell_s_best_value() {
    let mut dice = Dice(4);
    for round in 0..150 {
        let paths = weighted(&mut dice);
        // A state for the heading sends the table to the general search.
        let paths = if round % 5 == 0 { paths.no_reverse() } else { paths };
        let (start, few) = (dice.cell(paths.grid()), [(); 3].map(|()| dice.cell(paths.grid())));
        let (from, best) = (paths.start(start), || TableRequest::new(Of::Best));
        let [exact, floats, some] = [best(), best().floats(), best().at(Cells::listed(few))]
            .map(|request| from.table(request).unwrap());
        let mut row = vec![0.0; paths.grid().cols()];
        for (cell, entry) in exact.iter() {
            let value = general(&paths, (start, cell));
            assert_eq!(
                if let Entry::Score(score) = &entry { Some(score) } else { None },
                value.as_ref()
            );
            assert!(some.get(cell).is_none_or(|some| some == entry));
            floats.row_as_floats(cell.0, &mut row);
            for float in [row[cell.1], floats.get(cell).unwrap().to_f64().unwrap_or(f64::NAN)] {
                let is_close = |value: &Score| (float - value.to_f64()).abs() <= float * 1e-13;
                assert!(value.as_ref().map_or(float.is_nan(), is_close), "{float} {value:?}");
            }
        }
    }
}

#[test]
fn trees_and_batches_agree_with_single_questions_under_any_rule() {
    let mut dice = Dice(5);
    for round in 0..48 {
        let digits = Grid::from_values(6, 7, (0..42).map(|_| 2 + dice.below(4) as u32)).unwrap();
        let grid = digits.with_walls([(); 6].map(|()| (dice.below(6), dice.below(7)))).unwrap();
        let on = |rule: Rule| Paths::new(&grid, &rule);
        let sets = [
            weighted(&mut dice),
            on(dice.lattice()).best(Shortest),
            on(Rule::octile()).turn_cost(1).best(Shortest),
            on(Rule::four_way()).best(Shortest).best(FewestTurns),
            on(Rule::four_way()).best(MinMax),
            on(Rule::pipe()).best(MaxSum),
            on(Rule::named("forward-queen").unwrap()).best(MinCost),
            on(Rule::named("knight").unwrap()).steps(3).best(MinSum),
        ];
        let paths = &sets[round % sets.len()];
        let (hub, mut pairs) = (dice.cell(paths.grid()), Vec::new());
        let (from, to) =
            (paths.start(hub).tree_from_starts().unwrap(), paths.end(hub).tree_to_ends().unwrap());
        for _ in 0..4 {
            let cell = dice.cell(paths.grid());
            for (tree, pair) in [(&from, (hub, cell)), (&to, (cell, hub))] {
                let (value, path) = (general(paths, pair), tree.path(cell).unwrap());
                assert_eq!(tree.value(cell).unwrap(), value, "{paths:?} {pair:?}");
                expect_best(paths, pair, path, &value);
                pairs.push(pair);
            }
        }
        let values: Vec<_> = pairs.iter().map(|&pair| general(paths, pair)).collect();
        let many = pairs.repeat(9);
        assert!(
            paths.values_between(&many).unwrap().chunks(pairs.len()).all(|each| each == values)
        );
        let routes = paths.paths_between(&many).unwrap();
        assert_eq!(routes, paths.with_grid(paths.grid()).threads(1).paths_between(&many).unwrap());
        pairs
            .iter()
            .zip(routes)
            .zip(&values)
            .for_each(|((&pair, path), value)| expect_best(paths, pair, path, value));
    }
}

#[test]
fn a_tree_says_what_it_cannot_give() {
    let paths = Paths::new(&"2 3\n-4 5".parse().unwrap(), &Rule::four_way());
    let unbounded = paths.best(MinSum).tree_from_starts().unwrap();
    assert_eq!(unbounded.value((1, 1)).unwrap_err().kind(), ErrorKind::Infinite);
    assert_eq!(unbounded.path((2, 0)).unwrap_err().kind(), ErrorKind::Input);
    assert!(
        paths.tree_to_ends().is_err() && paths.best(MinMax).best(Shortest).tree_to_ends().is_err()
    );
}

#[test]
fn a_changed_grid_is_the_grid_that_was_written_so() {
    let mut dice = Dice(6);
    let letters: Rule = "[[move]]\nstep = 'right-down'\nwhen = \"cell != '@'\"".parse().unwrap();
    for (floors, wall, gap) in [
        (&["."][..], "#", ""),
        (&["0"], "1", ""),
        (&["0"], "1", " "),
        (&["2", "7"], "#", ""),
        (&["2", "30", "0.25"], "nan", " "),
    ] {
        let read = |cells: &[&str]| {
            let rows: Vec<String> = cells.chunks(21).map(|row| row.join(gap)).collect();
            let reader = if wall == "1" { Reader::new().wall(wall) } else { Reader::new() };
            reader.read_bytes(rows.join("\n").as_bytes()).unwrap()
        };
        let answers = |grid: &Grid| {
            let paths = Paths::new(grid, &Rule::octile()).between(Cells::row(0), Cells::row(-1));
            let objective = if floors == ["."] { Shortest } else { MinCost };
            let near = paths.between((2, 2), (5, 6));
            let counts = [Rule::right_down(), letters.clone()].map(|rule| {
                Paths::new(grid, &rule).start(Cells::row(0)).end(Cells::row(-1)).count().unwrap()
            });
            (
                near.best(Shortest).value().unwrap(),
                paths.best(objective).value().unwrap(),
                paths.best(objective).values().unwrap(),
                counts,
            )
        };
        let mut cells: Vec<&str> =
            (0..21 * 20).map(|at| if at % 5 == 0 { wall } else { floors[0] }).collect();
        let mut history = vec![(read(&cells), answers(&read(&cells)))];
        for _ in 0..60 {
            let (grid, at) = (history[history.len() - 1].0.clone(), dice.below(cells.len()));
            let cell = (at / 21, at % 21);
            cells[at] = if dice.below(3) == 0 { wall } else { dice.pick(floors) };
            let changed = match cells[at] {
                written if written == wall => grid.with_walls([cell]),
                _ if floors.len() == 1 => grid.with_open([cell]),
                number => grid.with_values([(cell, number.parse::<gridways::Decimal>().unwrap())]),
            };
            history.push((changed.unwrap(), answers(&read(&cells))));
        }
        history
            .iter()
            .for_each(|(grid, expected)| assert_eq!(answers(grid), *expected, "{floors:?}"));
    }
    let error = "2 nan 3".parse::<Grid>().unwrap().with_open([(0, 1)]).unwrap_err();
    assert!(error.to_string().contains("needs a value"));
}
