//! Counts by sweeping.

use gridways_base::{Budget, Result};

use super::algebra::{Algebra, Counting};
use super::gates::Link;
use super::layers::Layers;
use super::plan::Plan;
use super::sweeper::Sweeper;
use crate::graph::{Direction, Node, Position, ProductGraph};
use crate::map::CellSet;
use crate::number::semiring::{Capped, Exact, Float, Modular, Rounded, Semiring};
use crate::number::{Number, Numbers};

/// The number of paths, unless no sweep suits.
pub fn count(product: &ProductGraph, numbers: Numbers, budget: &Budget) -> Result<Option<Number>> {
    // A narrower number is several times faster, and tells if the count has outgrown it.
    let narrow = match numbers {
        Numbers::Modulo(modulus) => match Modular(modulus).narrow() {
            Some(narrow) => return both_ways(product, narrow, budget),
            None => return both_ways(product, Modular(modulus), budget),
        },
        Numbers::Approx if most_additions(product) >= Float::DEEPEST => None,
        Numbers::Approx => both_ways(product, Float, budget)?,
        _ => both_ways(product, Capped, budget)?,
    };
    match (narrow, numbers) {
        (Some(count), _) => Ok(Some(count)),
        (None, Numbers::Approx) => both_ways(product, Rounded, budget),
        (None, _) => both_ways(product, Exact, budget),
    }
}

/// A bound on the additions that lie one behind the other in any entry of a sweep.
pub fn most_additions(product: &ProductGraph) -> f64 {
    let (automaton, map) = (&product.automaton, &product.automaton.map);
    let moves = match (automaton.steps, automaton.most_moves) {
        (Some(steps), _) => steps as f64,
        (None, Some(most)) => most as f64,
        (None, None) => map.cells() as f64 * automaton.states() as f64,
    };
    (moves + (map.rows + map.cols) as f64) * automaton.transitions.len() as f64
}

/// Diagonals pay only where the counts fit in a vector's lanes.
fn fastest<'a, T: Semiring>(plan: Plan<'a>, budget: &Budget) -> Plan<'a> {
    if Counting::<T>::IS_WORD { plan.fastest(budget) } else { plan }
}

/// Sweeps from the starts and from the ends to the middle. `None` too if the semiring is outgrown.
fn both_ways<T: Semiring>(
    product: &ProductGraph,
    semiring: T,
    budget: &Budget,
) -> Result<Option<Number>> {
    let automaton = &product.automaton;
    let seconds = |cells: f64| {
        cells * automaton.transitions.len() as f64 * 1e-10 * (size_of::<T::Value>() as f64 / 4.0)
    };
    if let Some(layers) = Layers::new(product, size_of::<T::Value>(), budget) {
        let (moves, run) =
            (product.layers - 1, |direction, moves| layers.run(direction, moves, semiring, budget));
        let seconds = seconds(automaton.map.cells() as f64 * moves as f64);
        let (near, far) = budget.both(
            seconds,
            || run(Direction::Forward, moves / 2),
            || run(Direction::Backward, moves - moves / 2),
        );
        return Ok(semiring.dot(near?.iter().zip(&far?)));
    }
    let Some((near, far)) =
        Plan::new(product, Direction::Forward).zip(Plan::new(product, Direction::Backward))
    else {
        return Ok(None);
    };
    let near = fastest::<T>(near, budget);
    let far =
        if near.frame.is_slanted() { far.slanted().expect("its mirror image is") } else { far };
    let (lines, width) = (near.lines(), near.width());
    let half = |plan, lines| {
        let (mut sweeper, mut ended) =
            (Sweeper::new(plan, Counting(semiring), budget)?, T::Value::default());
        sweeper.run(0..lines, budget, &mut |sweeper, line| {
            sweeper.each_sink(line, |_, paths| semiring.add(&mut ended, paths))
        })?;
        Result::Ok((sweeper, ended))
    };
    let middle = lines / 2;
    let halves: (Result<_>, Result<_>) = budget.both(
        seconds(lines as f64 * width as f64),
        || half(near, middle),
        || half(far, lines - middle),
    );
    let ((near, near_ended), (far, far_ended)) = (halves.0?, halves.1?);
    let mut links = near.plan.across.clone();
    links.sort_by_key(|link| (link.action, link.class));
    let by_action = Vec::from_iter(links.chunk_by(|a, b| a.action == b.action));
    let (near, far) = (&near, &far);
    let last_lines = middle.saturating_sub(near.plan.depth - 1)..middle;
    let places = last_lines.flat_map(|line| {
        let cells = near.plan.line(line);
        (0..cells.len).map(move |place| (line, place, cells.cell(place)))
    });
    // The counts on both sides of the edges that each action makes from a place to the far half.
    let crossings = places.flat_map(|(line, place, cell)| {
        by_action.iter().filter_map(move |links| {
            let action = &automaton.actions[links[0].action];
            let to = automaton.map.landing(action, cell)?;
            let beyond = far.plan.frame.locate(automaton.map.cell(to))?;
            let up_to = |class: usize| links.partition_point(|link| link.class < class);
            let links = &links[up_to(action.class(to))..up_to(action.class(to) + 1)];
            let pair = move |link: &Link| {
                (near.get(line, link.near, place), far.get(beyond.0, link.far, beyond.1))
            };
            (beyond.0 < lines - middle).then(|| links.iter().map(pair))
        })
    });
    let one = semiring.one();
    Ok(semiring.dot(crossings.flatten().chain([(&near_ended, &one), (&far_ended, &one)])))
}

/// Calls `visit` with each cell where a pass in this direction ends, and some of the paths that do.
/// Returns `false`, having done nothing, if no sweep suits.
pub fn each_count<T: Semiring>(
    product: &ProductGraph,
    direction: Direction,
    semiring: T,
    budget: &Budget,
    mut visit: impl FnMut(usize, &T::Value),
) -> Result<bool> {
    if let Some(layers) = Layers::new(product, size_of::<T::Value>(), budget) {
        let last = layers.run(direction, product.layers - 1, semiring, budget)?;
        layers.each_terminal(direction.reversed(), |cell, index| visit(cell, &last[index]));
        return Ok(true);
    }
    let Some(plan) = Plan::new(product, direction) else { return Ok(false) };
    let plan = fastest::<T>(plan, budget);
    let (lines, mut sweeper) = (plan.lines(), Sweeper::new(plan, Counting(semiring), budget)?);
    sweeper.run(0..lines, budget, &mut |sweeper, line| sweeper.each_sink(line, &mut visit))?;
    Ok(true)
}

/// Calls `visit` with each stop on `cells` that may lie on a path, and the walks that lead there if
/// there are any. Returns `false`, having done nothing, if no sweep suits.
pub fn each_stop<T: Semiring>(
    product: &ProductGraph,
    (direction, cells): (Direction, &CellSet),
    semiring: T,
    budget: &Budget,
    mut visit: impl FnMut(Node, &T::Value),
) -> Result<bool> {
    let Some(plan) = Plan::new(product, direction) else { return Ok(false) };
    let plan = fastest::<T>(plan, budget);
    let roles = product.automaton.roles.iter().enumerate();
    let stops: Vec<usize> =
        roles.filter(|(_, role)| role.is_stop).map(|(state, _)| state).collect();
    let (lines, mut sweeper) = (plan.lines(), Sweeper::new(plan, Counting(semiring), budget)?);
    sweeper.run(0..lines, budget, &mut |sweeper, line| {
        let (line_cells, zero) = (sweeper.plan.line(line), T::Value::default());
        line_cells.each_in(cells, |place| {
            for &state in stops.iter().filter(|&&state| *sweeper.get(line, state, place) != zero) {
                visit(
                    product.node(Position { layer: 0, cell: line_cells.cell(place), state }),
                    sweeper.get(line, state, place),
                );
            }
        });
    })?;
    Ok(true)
}
