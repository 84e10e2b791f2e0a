//! The two textbook ways down a hill.

use std::cmp::Reverse;

use super::add;
use crate::Result;

/// Heights from 1 up, with a 0 after each row and a row of them above and below.
pub struct Heights {
    cells: Vec<u32>,
    width: usize,
}

impl Heights {
    pub fn read(text: &[u8], cols: usize) -> Self {
        let width = cols + 1;
        let (mut cells, mut number) = (Vec::with_capacity(text.len() / 2 + 3 * width), 0);
        cells.resize(width, 0);
        for &byte in text {
            if byte.is_ascii_digit() {
                number = number * 10 + u32::from(byte - b'0');
                continue;
            }
            cells.push(std::mem::take(&mut number));
            if byte == b'\n' {
                cells.push(0);
            }
        }
        cells.resize(cells.len() + width, 0);
        Self { cells, width }
    }

    fn end(&self) -> usize {
        self.cells.len() - self.width - 2
    }

    fn around(&self, cell: usize) -> [usize; 4] {
        [cell + 1, cell + self.width, cell - 1, cell - self.width]
    }

    pub fn by_sorting(&self) -> u32 {
        let inside = self.cells.iter().zip(0u32..).filter(|(height, _)| **height > 0);
        let mut order: Vec<_> = inside.map(|(&height, cell)| (Reverse(height), cell)).collect();
        order.sort_unstable();
        let mut paths = vec![0; self.cells.len()];
        paths[self.width] = 1;
        for (Reverse(height), cell) in order {
            let higher =
                self.around(cell as usize).into_iter().filter(|&other| self.cells[other] > height);
            paths[cell as usize] =
                higher.fold(paths[cell as usize], |sum, other| add(sum, paths[other]));
        }
        paths[self.end()]
    }

    /// On a stack that is deep enough for a path through every cell.
    pub fn by_search(self) -> Result<u32> {
        let search = move || self.search(self.width, &mut vec![u32::MAX; self.cells.len()]);
        let thread = std::thread::Builder::new().stack_size(4 << 30).spawn(search)?;
        thread.join().map_err(|_| "the search failed".into())
    }

    fn search(&self, cell: usize, known: &mut [u32]) -> u32 {
        let mut paths = u32::from(cell == self.end());
        for next in self.around(cell) {
            if (1..self.cells[cell]).contains(&self.cells[next]) {
                paths = add(
                    paths,
                    if known[next] == u32::MAX { self.search(next, known) } else { known[next] },
                );
            }
        }
        known[cell] = paths;
        paths
    }
}
