//! The shapes, and which problems have them.

use super::{Easel, relief, values, walls};
use crate::Problem;
use crate::input::Case;
use crate::problem::{Body, Meaning, Promise};

/// A family of inputs.
#[derive(Debug)]
pub struct Shape {
    /// The name that `--shape` takes.
    pub name: &'static str,
    /// What the inputs look like.
    pub summary: &'static str,
    pub(crate) extent: Extent,
    /// An answer of 0 or 1 is the point of it.
    pub(crate) is_for_trivial_answers: bool,
    suits: fn(&Problem) -> bool,
    pub(super) draw: fn(&mut Easel) -> Case,
}

/// The sizes that a shape comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Any,
    Smallest,
    Largest,
    Wide,
    Tall,
    /// Whatever its drawing takes.
    Own,
}

impl Problem {
    /// The shapes that its inputs come in.
    pub fn shapes(&self) -> impl Iterator<Item = &'static Shape> {
        SHAPES.iter().filter(|shape| (shape.suits)(self))
    }
}

const RANDOM: Shape = Shape {
    name: "random",
    summary: "random, but so that many paths get through",
    extent: Extent::Any,
    is_for_trivial_answers: false,
    suits: |_| true,
    draw: |easel| match easel.problem.meaning() {
        None if goes_every_way(easel.problem) => walls::maze(easel, 4),
        None => walls::scattered(easel),
        Some(Meaning::Height) => relief::rough_slope(easel),
        Some(Meaning::Jump) => values::short_jumps(easel),
        Some(Meaning::Score) => values::noise(easel),
    },
};

static SHAPES: [Shape; 15] = [
    Shape { name: "smallest", summary: "the least size", extent: Extent::Smallest, ..RANDOM },
    RANDOM,
    Shape {
        name: "open",
        summary: "as little in the way as the limits allow, for the largest answers",
        suits: has_cells,
        draw: |easel| values::over(walls::none(easel), easel),
        ..RANDOM
    },
    Shape {
        name: "blocked",
        summary: "a barrier that no path crosses",
        is_for_trivial_answers: true,
        suits: |problem| has_cells(problem) && problem.objective().is_none(),
        draw: |easel| values::over(walls::barrier(easel), easel),
        ..RANDOM
    },
    Shape {
        name: "edges",
        summary: "walls in the outer rows and columns",
        suits: has_walls,
        draw: walls::on_edges,
        ..RANDOM
    },
    Shape {
        name: "corner",
        summary: "a wall on the first or the last cell",
        is_for_trivial_answers: true,
        suits: |problem| {
            let is_ruled_out =
                [Promise::CornersOpen, Promise::PathExists].map(|p| problem.promises(p));
            has_walls(problem) && is_ruled_out == [false; 2]
        },
        draw: walls::on_corner,
        ..RANDOM
    },
    Shape {
        name: "noise",
        summary: "values from the whole range, with no pattern",
        suits: |problem| matches!(problem.meaning(), Some(Meaning::Height | Meaning::Jump)),
        draw: values::noise,
        ..RANDOM
    },
    Shape {
        name: "level",
        summary: "many neighbours with equal values",
        suits: |problem| matches!(problem.meaning(), Some(Meaning::Height | Meaning::Score)),
        draw: |easel| match easel.problem.meaning() {
            Some(Meaning::Height) => relief::terraces(easel),
            _ => values::mostly_least(easel),
        },
        ..RANDOM
    },
    Shape {
        name: "winding",
        summary: "ways that bend in every direction",
        suits: goes_every_way,
        draw: |easel| {
            if has_walls(easel.problem) { walls::maze(easel, 30) } else { relief::valleys(easel) }
        },
        ..RANDOM
    },
    Shape {
        name: "snaking",
        summary: "one very long way, back and forth",
        suits: goes_every_way,
        draw: |easel| {
            easel.either_way(if has_walls(easel.problem) { walls::hairpins } else { relief::snake })
        },
        ..RANDOM
    },
    Shape {
        name: "dead-end",
        summary: "a large region with many ways in it and none to the end",
        suits: |problem| has_cells(problem) && problem.meaning() != Some(Meaning::Score),
        draw: |easel| values::over(easel.either_way(walls::dead_end), easel),
        ..RANDOM
    },
    Shape {
        name: "modulus",
        summary: "exactly as many paths as the modulus, so that the answer is 0",
        extent: Extent::Own,
        is_for_trivial_answers: true,
        suits: |problem| has_walls(problem) && problem.modulus().is_some(),
        draw: walls::modulus,
    },
    Shape {
        name: "wide",
        summary: "the most columns and few rows",
        extent: Extent::Wide,
        suits: |problem| !problem.is_square(),
        ..RANDOM
    },
    Shape {
        name: "tall",
        summary: "the most rows and few columns",
        extent: Extent::Tall,
        suits: |problem| !problem.is_square(),
        ..RANDOM
    },
    Shape { name: "largest", summary: "the greatest size", extent: Extent::Largest, ..RANDOM },
];

fn has_cells(problem: &Problem) -> bool {
    !matches!(problem.body, Body::Nothing)
}

fn has_walls(problem: &Problem) -> bool {
    matches!(problem.body, Body::Map { .. } | Body::WallList)
}

fn goes_every_way(problem: &Problem) -> bool {
    (problem.rule)().parts().moves.iter().any(|one| one.step.0 < 0)
}
