//! Recognises the rules that have a kernel, whatever their names and their order of moves.

use crate::{Change, Move, RuleParts, Step};

/// Right, down, left and up.
pub const SIDES: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[inline(always)]
pub fn opposite(side: usize) -> usize {
    (side + 2) % 4
}

pub enum Shape {
    /// Unit steps toward one corner, which the step names.
    Lattice(Lattice, Step),
    Slope(Slope),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lattice {
    RightDown,
    WithDiagonal,
    /// For lying horizontal, vertical and diagonal: whether a path starts so, and may end so.
    Pipe {
        starts: [bool; 3],
        ends: [bool; 3],
    },
}

/// Steps to neighbours, all strictly down or all strictly up.
#[derive(Clone, Copy)]
pub struct Slope {
    pub falling: bool,
    /// For each of [`SIDES`], whether it is a move.
    pub sides: [bool; 4],
}

impl Shape {
    pub fn of(rule: &RuleParts) -> Option<Self> {
        if rule.moves.iter().any(|m| m.repeat.is_some()) {
            return None;
        }
        if rule.needs_values() { slope(rule).map(Self::Slope) } else { lattice(rule) }
    }
}

fn is_stateless(rule: &RuleParts) -> bool {
    rule.may_end.len() == 1 && rule.moves.iter().all(|m| m.clear.is_empty())
}

fn slope(rule: &RuleParts) -> Option<Slope> {
    let change =
        rule.moves[0].change.filter(|change| matches!(change, Change::Lower | Change::Higher))?;
    let alike = rule.moves.iter().all(|m| m.change == Some(change) && SIDES.contains(&m.step));
    let sides = SIDES.map(|side| rule.moves.iter().any(|m| m.step == side));
    (alike && is_stateless(rule)).then_some(Slope { falling: change == Change::Lower, sides })
}

fn lattice(rule: &RuleParts) -> Option<Shape> {
    let find = |wanted: &dyn Fn(Step) -> bool| rule.moves.iter().find(|m| wanted(m.step));
    let right = find(&|step| step.0 == 0 && step.1.abs() == 1)?;
    let down = find(&|step| step.1 == 0 && step.0.abs() == 1)?;
    let toward = (down.step.0, right.step.1);
    let lattice = match (rule.moves.len(), find(&|step| step == toward)) {
        (2, _) if is_stateless(rule) => Lattice::RightDown,
        (3, Some(_)) if is_stateless(rule) => Lattice::WithDiagonal,
        (3, Some(diagonal)) => pipe(rule, [right, down, diagonal])?,
        _ => return None,
    };
    Some(Shape::Lattice(lattice, toward))
}

fn pipe(rule: &RuleParts, [right, down, diagonal]: [&Move; 3]) -> Option<Lattice> {
    let poses = [right.to?, down.to?, diagonal.to?];
    let follows = |m: &Move| poses.map(|pose| m.from[pose]);
    let sides = [right.step, down.step];
    let is_pipe = rule.states.len() == 3
        && [right, down, diagonal].map(follows)
            == [[true, false, true], [false, true, true], [true; 3]]
        && right.clear.is_empty()
        && down.clear.is_empty()
        && diagonal.clear.len() == 2
        && sides.iter().all(|side| diagonal.clear.contains(side));
    let (starts, ends) =
        (poses.map(|pose| pose == rule.start_state), poses.map(|pose| rule.may_end[pose]));
    is_pipe.then_some(Lattice::Pipe { starts, ends })
}
