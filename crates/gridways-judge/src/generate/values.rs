//! Jump lengths and scores, and what stands for a wall among values.

use super::{Easel, relief};
use crate::input::Case;
use crate::problem::Meaning;

/// The problem's nearest thing to this pattern of walls.
pub fn over(walls: Case, easel: &mut Easel) -> Case {
    let (_, most) = easel.problem.cell_limits();
    match easel.problem.meaning() {
        None => walls,
        Some(Meaning::Height) => {
            let drop = |(row, col)| (1 - walls[(row, col)]) * (row + col) as i64;
            relief::heights(easel.fill(|cell, _| drop(cell)), easel)
        }
        Some(Meaning::Jump) => easel.fill(|cell, _| 1 - walls[cell]),
        Some(Meaning::Score) => easel.fill(|cell, _| (1 - walls[cell]) * most),
    }
}

pub fn noise(easel: &mut Easel) -> Case {
    let (least, most) = easel.problem.cell_limits();
    let most = easel.dice.pick(&[9, most]);
    easel.fill(|_, dice| dice.value(least, most))
}

pub fn mostly_least(easel: &mut Easel) -> Case {
    let (least, most) = easel.problem.cell_limits();
    let rarity = easel.dice.pick(&[3, 10, easel.size.0 * easel.size.1]);
    easel.fill(|_, dice| if dice.one_in(rarity) { dice.value(least, most) } else { least })
}

/// Jumps that tend to stay inside the grid, and now and then a 0.
pub fn short_jumps(easel: &mut Easel) -> Case {
    let (rows, cols) = easel.size;
    let longest = easel.dice.pick(&[2, 3, 4]);
    easel.fill(|(row, col), dice| {
        let room = (rows - 1 - row).max(cols - 1 - col).clamp(1, longest);
        if row + col > 0 && dice.one_in(16) { 0 } else { dice.between(1, room) as i64 }
    })
}
