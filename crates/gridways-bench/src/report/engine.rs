//! The general engine beside the `pathfinding` crate, in one process and on one thread.

use gridways::{Cell, Grid, Objective, Paths, Rule, Step};

use super::{Bench, heading, row};
use crate::Result;
use crate::inputs::{self, Dice};
use crate::rivals::graph_search::Map;
use crate::timing::{Contestant, call, expect_agreement, race};

pub fn against_pathfinding(_: &Bench) -> Result {
    heading("The general engine", &["Job", "`pathfinding`", "gridways"]);
    routes(512, 300)?;
    routes(64, 3000)?;
    least_sums()?;
    // The rival recurses once per cell of the longest path.
    let deep = std::thread::Builder::new()
        .stack_size(1 << 30)
        .spawn(|| counts().map_err(|error| error.to_string()))?;
    Ok(deep.join().map_err(|_| "counting failed")??)
}

fn compare(job: &str, theirs: Contestant, ours: Contestant) -> Result {
    let [theirs, ours] = race(5, [theirs, ours])?;
    expect_agreement(job, &[&theirs, &ours])?;
    row(&[job, &theirs.time(), &ours.against(&theirs)]);
    Ok(())
}

fn walled(map: &Map) -> Result<Grid> {
    Ok(Grid::from_fn(map.rows, map.cols, |(row, col)| map.cells[row * map.cols + col] > 0)?)
}

fn routes(side: usize, how_many: usize) -> Result {
    let cells: Vec<u32> = inputs::rooms(side).into_iter().map(u32::from).collect();
    let (map, mut dice) = (Map { rows: side, cols: side, cells: &cells }, Dice::new());
    let grid = walled(&map)?;
    let open = std::iter::repeat_with(|| (dice.below(side), dice.below(side)))
        .filter(|&cell| grid.is_open(cell));
    let ends: Vec<Cell> = open.take(2 * how_many).collect();
    let in_hundredths = |route: Option<(f64, usize)>| {
        route.map(|(length, cells)| ((length * 100.0).round(), cells))
    };
    compare(
        &format!("{how_many} octile routes with their lengths, {side}² rooms; A*"),
        &|| {
            call(|| {
                Ok(ends
                    .chunks(2)
                    .map(|pair| in_hundredths(map.route(pair[0], pair[1])))
                    .collect::<Vec<_>>())
            })
        },
        &|| {
            call(|| {
                let shortest = Paths::new(&grid, &Rule::octile()).best(Objective::Shortest);
                let route = |pair: &[Cell]| {
                    let routes = shortest.between(pair[0], pair[1]);
                    let (path, length) = (routes.any_path()?, routes.value()?);
                    Ok(in_hundredths(
                        length.zip(path).map(|(length, path)| (length.to_f64(), path.len())),
                    ))
                };
                ends.chunks(2).map(route).collect::<Result<Vec<_>>>()
            })
        },
    )
}

fn least_sums() -> Result {
    let (side, mut dice) = (1500, Dice::new());
    let cells: Vec<u32> = (0..side * side).map(|_| 1 + dice.below(99) as u32).collect();
    let (map, grid) = (
        Map { rows: side, cols: side, cells: &cells },
        Grid::from_values(side, side, cells.iter().copied())?,
    );
    let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    for (name, steps) in [("four-way", &sides[..]), ("right-down", &sides[..2])] {
        compare(
            &format!("`min-sum`, {name}, {side}², with the ties and the first path; Dijkstra"),
            &|| call(|| Ok(map.least_sum(steps))),
            &|| {
                call(|| {
                    let best = Paths::new(&grid, &Rule::from_steps(steps.iter().copied())?)
                        .best(Objective::MinSum);
                    std::hint::black_box((best.count()?, best.first()?));
                    Ok(best.value()?.and_then(|sum| sum.to_i128()))
                })
            },
        )?;
    }
    Ok(())
}

/// The rival counts in 64 bits, so the grids are thin enough for that.
fn counts() -> Result {
    let rules: [(&[Step], Cell); 4] = [
        (&[(0, 1), (1, 0)], (4, 500_000)),
        (&[(0, 1), (1, 0), (1, 1)], (4, 500_000)),
        (&[(0, 1), (1, 2), (1, 0), (2, 1)], (4, 500_000)),
        (&[(0, 1), (1, -1), (1, 3)], (4, 500_000)),
    ];
    for (steps, (rows, cols)) in rules {
        let cells = vec![1; rows * cols];
        let map = Map { rows, cols, cells: &cells };
        let paths =
            Paths::new(&walled(&map)?, &Rule::from_steps(steps.iter().copied())?).threads(1);
        let named: Vec<String> =
            steps.iter().map(|(rows, cols)| format!("{rows},{cols}")).collect();
        let job = format!("count, moves {}, {rows}x{cols}; `count_paths`", named.join(" "));
        compare(&job, &|| call(|| Ok(map.count(steps))), &|| call(|| Ok(paths.count()?)))?;
    }
    Ok(())
}
