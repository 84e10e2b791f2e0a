//! The columns of each row that paths may have come to, move by move.

use std::ops::Range;

use crate::map::Step;

/// Any other stretch widens this one to itself, even after a step.
#[expect(clippy::reversed_empty_ranges)]
const NONE: Range<isize> = isize::MAX / 2..isize::MIN / 2;

pub struct Reach {
    cols: isize,
    /// For each number of rows that a step goes down, the least and the most that one goes right.
    steps: Vec<(isize, isize, isize)>,
    now: Vec<Range<isize>>,
    before: Vec<Range<isize>>,
}

impl Reach {
    /// No cell yet, of a window of this size.
    pub fn new((rows, cols): (usize, usize), mut steps: Vec<Step>) -> Self {
        steps.sort_unstable();
        let rows_apart = steps.chunk_by(|a, b| a.0 == b.0);
        let steps = rows_apart.map(|like| (like[0].0, like[0].1, like[like.len() - 1].1)).collect();
        Self { cols: cols as isize, steps, now: vec![NONE; rows], before: vec![NONE; rows] }
    }

    pub fn insert(&mut self, row: usize, col: usize) {
        widen(&mut self.now[row], col as isize..col as isize + 1);
    }

    /// Makes a move. Returns what to work out of each row: what is reached, and what the same
    /// layer held two moves ago, which must be overwritten.
    pub fn advance(&mut self) -> Vec<Range<usize>> {
        let mut stretches = Vec::with_capacity(self.now.len());
        for (row, slot) in self.before.iter_mut().enumerate() {
            let mut next = NONE;
            for &(down, least, most) in &self.steps {
                if let Some(from) = self.now.get(row.wrapping_add_signed(-down)) {
                    widen(&mut next, from.start + least..from.end + most);
                }
            }
            let inside = next.start.max(0)..next.end.min(self.cols);
            let mut stale = std::mem::replace(slot, if inside.is_empty() { NONE } else { inside });
            widen(&mut stale, slot.clone());
            stretches.push(stale.start as usize..stale.end.max(0) as usize);
        }
        std::mem::swap(&mut self.now, &mut self.before);
        stretches
    }
}

fn widen(stretch: &mut Range<isize>, more: Range<isize>) {
    *stretch = stretch.start.min(more.start)..stretch.end.max(more.end);
}
