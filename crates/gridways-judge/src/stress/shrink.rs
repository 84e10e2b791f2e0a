//! Makes a failing input small: fewer cases, rows, columns and walls, and lower values.
//!
//! Each pass proposes simpler inputs, the boldest first, and whichever still fails is kept. No pass
//! knows a limit: an input outside them just doesn't count as failing.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::{ControlFlow, Range};

use crate::Problem;
use crate::input::Case;
use crate::problem::Field;

/// Proposes inputs to `fails` until none is simpler, or it says `Break`. The last one that failed is
/// the simplest.
pub fn shrink(
    problem: &Problem,
    cases: Vec<Case>,
    fails: impl FnMut(&[Case]) -> ControlFlow<(), bool>,
) {
    let _ = Shrinker { problem, cases, fails, tried: HashSet::new(), effort: 0 }.run();
}

struct Shrinker<'a, F> {
    problem: &'a Problem,
    cases: Vec<Case>,
    fails: F,
    /// Hashes of the inputs that have been proposed.
    tried: HashSet<u64>,
    /// How many places a pass tries for each length of cut.
    effort: usize,
}

impl<F: FnMut(&[Case]) -> ControlFlow<(), bool>> Shrinker<'_, F> {
    /// Time may run out, so the cheap cuts are exhausted before the thorough ones begin.
    fn run(&mut self) -> ControlFlow<()> {
        for effort in [2, 12, 200] {
            self.effort = effort;
            while {
                let before = weight(&self.cases);
                self.round()?;
                weight(&self.cases) < before
            } {}
        }
        ControlFlow::Continue(())
    }

    fn round(&mut self) -> ControlFlow<()> {
        self.cut(<[Case]>::len, |cases, part| drop(cases.drain(part)))?;
        (0..self.cases.len()).try_for_each(|index| {
            self.rank_values(index)?;
            self.cut_lines(index)?;
            self.rank_values(index)?;
            self.clear_cells(index)?;
            self.lower_values(index)
        })
    }

    fn cut_lines(&mut self, index: usize) -> ControlFlow<()> {
        const EVERY_PAIR: usize = 12;
        let (problem, is_square) = (self.problem, self.problem.is_square());
        let remove = |cases: &mut Vec<Case>, rows: Range<usize>, cols: Range<usize>| {
            if rows.len() < cases[index].rows && cols.len() < cases[index].cols {
                cases[index] = without(problem, &cases[index], rows, cols);
            }
        };
        self.cut(
            |cases| cases[index].rows,
            |cases, part| {
                remove(cases, part.clone(), if is_square { part } else { 0..0 });
            },
        )?;
        if !is_square {
            self.cut(|cases| cases[index].cols, |cases, part| remove(cases, 0..0, part))?;
        }
        // Some inputs must lose a row and a column at once: to stay square, or to keep a way open.
        let (rows, cols) = self.cases[index].size();
        if self.effort > 2 && rows.max(cols) <= EVERY_PAIR {
            for (row, col) in crate::input::cells_of((rows, cols)) {
                if self.propose(|cases| remove(cases, row..row + 1, col..col + 1))? {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn clear_cells(&mut self, index: usize) -> ControlFlow<()> {
        let (least, _) = self.problem.cell_limits();
        self.cut(
            |cases| cases[index].walls.len(),
            |cases, part| drop(cases[index].walls.drain(part)),
        )?;
        self.cut(
            |cases| cases[index].cells.len(),
            |cases, part| cases[index].cells[part].fill(least),
        )?;
        let most = self.cases[index].k;
        for k in (0..most).take(self.effort.max(4)) {
            if self.propose(|cases| cases[index].k = k)? {
                break;
            }
        }
        ControlFlow::Continue(())
    }

    fn rank_values(&mut self, index: usize) -> ControlFlow<(), bool> {
        if self.problem.meaning().is_none() {
            return ControlFlow::Continue(false);
        }
        let (least, _) = self.problem.cell_limits();
        self.propose(|cases| rank(&mut cases[index].cells, least))
    }

    /// Lowers each cell on its own, once there are few enough.
    fn lower_values(&mut self, index: usize) -> ControlFlow<()> {
        let (count, (least, _)) = (self.cases[index].cells.len(), self.problem.cell_limits());
        if count > 4 * self.effort {
            return ControlFlow::Continue(());
        }
        for at in 0..count {
            let mut step = self.cases[index].cells[at] - least;
            while step > 0 {
                let is_in_range = self.cases[index].cells[at] - step >= least;
                if !(is_in_range && self.propose(|cases| cases[index].cells[at] -= step)?) {
                    step /= 2;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Applies `change` to parts of something of `length`: to all of it, to halves, and so on.
    fn cut(
        &mut self,
        length: impl Fn(&[Case]) -> usize,
        change: impl Fn(&mut Vec<Case>, Range<usize>),
    ) -> ControlFlow<()> {
        let mut part = length(&self.cases);
        while part > 0 {
            let places = length(&self.cases).div_ceil(part).min(self.effort);
            let mut is_simpler = false;
            for place in (0..places).rev() {
                let Some(room) = length(&self.cases).checked_sub(part) else { break };
                let start = room * place / (places - 1).max(1);
                is_simpler |= self.propose(|cases| change(cases, start..start + part))?;
            }
            if !is_simpler {
                part /= 2;
            }
        }
        ControlFlow::Continue(())
    }

    /// Keeps the change if the input is then simpler and still fails, and says whether it did.
    fn propose(&mut self, change: impl FnOnce(&mut Vec<Case>)) -> ControlFlow<(), bool> {
        let mut cases = self.cases.clone();
        change(&mut cases);
        cases.iter_mut().for_each(|case| case.mend(self.problem));
        let is_kept = !cases.is_empty()
            && weight(&cases) < weight(&self.cases)
            && self.tried.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&cases))
            && (self.fails)(&cases)?;
        if is_kept {
            self.cases = cases;
        }
        ControlFlow::Continue(is_kept)
    }
}

/// Falls with every change that is kept, so that shrinking ends.
fn weight(cases: &[Case]) -> (usize, i64) {
    let lines = cases.iter().map(|case| case.rows + case.cols + case.walls.len());
    let contents = cases.iter().map(|case| case.cells.iter().sum::<i64>() + case.k as i64);
    (lines.sum(), contents.sum())
}

/// The case with these rows and columns taken out.
fn without(problem: &Problem, case: &Case, rows: Range<usize>, cols: Range<usize>) -> Case {
    let size = (case.rows - rows.len(), case.cols - cols.len());
    let is_kept = |(row, col): (usize, usize)| !rows.contains(&row) && !cols.contains(&col);
    let closer = |at: usize, cut: &Range<usize>| at - (at.clamp(cut.start, cut.end) - cut.start);
    let moved =
        |(row, col)| (closer(row, &rows).min(size.0 - 1), closer(col, &cols).min(size.1 - 1));
    let cell_at = |index: usize| (index / case.cols, index % case.cols);

    let cells = case.cells.iter().enumerate().filter(|&(index, _)| is_kept(cell_at(index)));
    let k = match problem.header.last() {
        Some(Field::Via) if case.k > 0 => {
            let (row, col) = moved(cell_at(case.k - 1));
            row * size.1 + col + 1
        }
        _ => case.k,
    };
    Case {
        rows: size.0,
        cols: size.1,
        k,
        cells: cells.map(|(_, &content)| content).collect(),
        walls: case.walls.iter().copied().filter(|&wall| is_kept(wall)).map(moved).collect(),
    }
}

/// Replaces the values by the lowest ones that are in the same order.
fn rank(values: &mut [i64], least: i64) {
    let mut distinct = values.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    for value in values {
        *value = least + distinct.partition_point(|other| other < value) as i64;
    }
}
