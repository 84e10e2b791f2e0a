//! The `pathfinding` crate, given cheap nodes and successors that allocate nothing.

use gridways::{Cell, Step};
use pathfinding::prelude::{astar, count_paths, dijkstra};

type Node = (i32, i32);

/// A grid whose walls are 0.
pub struct Map<'a> {
    pub rows: usize,
    pub cols: usize,
    pub cells: &'a [u32],
}

/// A whole number for 1, and the nearest one for sqrt 2.
const STRAIGHT: u64 = 1_000_000_000;
const SLANTED: u64 = 1_414_213_562;

fn node((row, col): Cell) -> Node {
    (row as i32, col as i32)
}

impl Map<'_> {
    fn at(&self, (row, col): Node) -> u32 {
        let inside = (row as usize) < self.rows && (col as usize) < self.cols;
        if inside { self.cells[row as usize * self.cols + col as usize] } else { 0 }
    }

    fn last(&self) -> Node {
        node((self.rows - 1, self.cols - 1))
    }

    /// The length of a shortest octile route, and the cells on it.
    pub fn route(&self, start: Cell, end: Cell) -> Option<(f64, usize)> {
        let end = node(end);
        let moves = |&(row, col): &Node| {
            let steps =
                [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)].into_iter();
            let is_clear = move |&(down, right): &Node| {
                self.at((row + down, col + right)) > 0
                    && (down * right == 0
                        || (self.at((row + down, col)) > 0 && self.at((row, col + right)) > 0))
            };
            steps.filter(is_clear).map(move |(down, right)| {
                ((row + down, col + right), if down * right == 0 { STRAIGHT } else { SLANTED })
            })
        };
        let estimate = |&(row, col): &Node| {
            let (rows, cols) = (u64::from(row.abs_diff(end.0)), u64::from(col.abs_diff(end.1)));
            rows.abs_diff(cols) * STRAIGHT + rows.min(cols) * SLANTED
        };
        let (path, length) = astar(&node(start), moves, estimate, |&at| at == end)?;
        Some((length as f64 / STRAIGHT as f64, path.len()))
    }

    fn after<'a>(&'a self, (row, col): Node, steps: &'a [Step]) -> impl Iterator<Item = Node> + 'a {
        steps
            .iter()
            .map(move |step| (row + step.0 as i32, col + step.1 as i32))
            .filter(|&next| self.at(next) > 0)
    }

    /// The least sum from corner to corner.
    pub fn least_sum(&self, steps: &[Step]) -> Option<u32> {
        let moves = |&at: &Node| self.after(at, steps).map(|next| (next, self.at(next)));
        dijkstra(&(0, 0), moves, |&at| at == self.last()).map(|(_, sum)| sum + self.cells[0])
    }

    /// The paths from corner to corner. It recurses as deep as the longest.
    pub fn count(&self, steps: &[Step]) -> usize {
        count_paths((0, 0), |&at| self.after(at, steps), |&at| at == self.last())
    }
}
