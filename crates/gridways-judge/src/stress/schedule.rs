//! Which shape and size each run has.
//!
//! Most runs are tiny, since that is where most mistakes show and can be understood. Sizes then
//! grow, and the last runs give each shape once at the greatest size.

use crate::generate::{Extent, Sides};
use crate::{Problem, Shape};

pub fn plan(problem: &Problem, runs: usize) -> impl Iterator<Item = (&'static Shape, Sides)> {
    let with = |wanted: fn(Extent) -> bool| problem.shapes().filter(move |it| wanted(it.extent));
    let growing: Vec<_> = with(|extent| extent == Extent::Any).collect();
    let opening: Vec<_> = with(|extent| extent == Extent::Smallest).collect();

    // With few runs, the shapes that come in one size have the first claim on the finale.
    let fixed = with(|extent| !matches!(extent, Extent::Any | Extent::Smallest));
    let mut finale: Vec<_> = fixed.chain(growing.iter().copied()).collect();
    let spare = runs.saturating_sub(opening.len() + growing.len());
    finale.truncate(spare.min(4.max(spare / 2)));

    let (least, most) = problem.side_limits();
    let body = runs.saturating_sub(opening.len() + finale.len());
    let body = (0..body).map(move |index| {
        let side = longest_side((index as u128 * 100 / body as u128) as usize, least, most);
        let shortest = if side <= least + 8 { least.max(side / 3) } else { side / 2 };
        (growing[index % growing.len()], Sides::within(problem, shortest, side))
    });
    let at = move |side| move |shape| (shape, Sides::within(problem, side, side));
    opening
        .into_iter()
        .map(at(least))
        .chain(body)
        .chain(finale.into_iter().map(at(most)))
        .take(runs)
}

/// The longest that a side may be, `percent` of the way through the growing runs.
fn longest_side(percent: usize, least: usize, most: usize) -> usize {
    const MIDDLING: usize = 64;
    let side = match percent {
        ..60 => least + 1 + percent / 8,
        60..94 => least + 8 + (percent - 60) * MIDDLING / 34,
        _ => {
            let doublings = (most / MIDDLING).max(1).ilog2() as usize;
            (2 * MIDDLING) << (doublings * (percent - 94) / 6)
        }
    };
    side.min(most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_as_many_runs_as_asked_and_a_few_cover_every_shape() {
        for problem in Problem::ALL {
            for runs in [1, 2, 7, 15, 20, 300, 1000] {
                let names: Vec<_> = plan(problem, runs).map(|(shape, _)| shape.name).collect();
                assert_eq!((names.len(), names[0]), (runs, "smallest"));
                assert!(runs < 15 || problem.shapes().all(|shape| names.contains(&shape.name)));
            }
        }
    }
}
