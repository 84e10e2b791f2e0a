//! Four-way searches, each written for its one job.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::add;
use super::bordered::Bordered;

/// Dial's algorithm over values under 128: the least sum, its ties, and the first such path.
pub fn least_sum<T: Copy + Into<u32>>(grid: &Bordered<T>) -> (u32, u32, String) {
    let (value, len) = (|cell: usize| grid.cells[cell].into(), grid.cells.len());
    let (mut known, mut buckets) = (vec![(u32::MAX, 0); len], vec![Vec::new(); 128]);
    let mut sum = value(grid.last());
    known[grid.last()] = (sum, 1);
    buckets[sum as usize].push(grid.last() as u32);
    while sum < known[grid.first()].0 {
        let mut cells = std::mem::take(&mut buckets[sum as usize % 128]);
        for cell in cells.drain(..).map(|cell| cell as usize) {
            // All steps into a cell cost the same, so its first offer is its best.
            for before in grid.around(cell).into_iter().filter(|&before| value(before) > 0) {
                let (offer, ties) = (sum + value(before), known[cell].1);
                if known[before].0 == u32::MAX {
                    known[before].0 = offer;
                    buckets[offer as usize % 128].push(before as u32);
                }
                if known[before].0 == offer {
                    known[before].1 = add(known[before].1, ties);
                }
            }
        }
        buckets[sum as usize % 128] = cells;
        sum += 1;
    }
    let path = grid.path(|cell| {
        let is_tight = |&next: &usize| known[next].0 == known[cell].0 - value(cell);
        grid.around(cell).into_iter().find(is_tight).expect("a best path goes on")
    });
    (known[grid.first()].0, known[grid.first()].1, path)
}

/// The same with a state for each way and length of the last run, of up to 3 moves: only the ties.
pub fn short_runs(grid: &Bordered<u32>) -> u32 {
    const STATES: usize = 4 * 3;
    let known = vec![Cell::new((u32::MAX, 0)); grid.cells.len() * STATES];
    let mut buckets = vec![Vec::new(); 128];
    let offer = |buckets: &mut [Vec<u32>], cell: usize, state: usize, (sum, ties): (u32, u32)| {
        let (sum, node) = (sum + grid.cells[cell], cell * STATES + state);
        if grid.cells[cell] > 0 && sum < known[node].get().0 {
            known[node].set((sum, ties));
            buckets[sum as usize % 128].push(node as u32);
        } else if sum == known[node].get().0 {
            known[node].set((sum, add(known[node].get().1, ties)));
        }
    };
    for (way, cell) in grid.around(grid.first()).into_iter().enumerate() {
        offer(&mut buckets, cell, 3 * way, (0, 1));
    }
    let (mut sum, mut total) = (0, None);
    while total.is_none() {
        let mut nodes = std::mem::take(&mut buckets[sum as usize % 128]);
        for node in nodes.drain(..).map(|node| node as usize) {
            let (cell, state, here) = (node / STATES, node % STATES, known[node].get());
            if here.0 != sum {
                continue;
            } else if cell == grid.last() {
                total = Some(add(total.unwrap_or(0), here.1));
            }
            for (way, to) in grid.around(cell).into_iter().enumerate() {
                if way != state / 3 {
                    offer(&mut buckets, to, 3 * way, here);
                } else if state % 3 < 2 {
                    offer(&mut buckets, to, state + 1, here);
                }
            }
        }
        (buckets[sum as usize % 128], sum) = (nodes, sum + 1);
    }
    total.unwrap_or(0)
}

/// Breadth-first search for the fewest moves, by a traveller that may break so many walls.
pub fn breaking(grid: &Bordered<u8>, most: usize) -> Option<usize> {
    let mut is_seen = vec![false; grid.cells.len() * (most + 1)];
    let (mut now, mut next, mut moves) = (vec![(grid.first(), 0)], Vec::new(), 0);
    while !now.is_empty() {
        for (cell, broken) in now.drain(..) {
            if cell == grid.last() {
                return Some(moves);
            }
            for to in grid.around(cell).into_iter().filter(|&to| grid.cells[to] > 0) {
                let broken = broken + usize::from(grid.cells[to] - 1);
                if broken <= most
                    && !std::mem::replace(&mut is_seen[to * (most + 1) + broken], true)
                {
                    next.push((to, broken));
                }
            }
        }
        (now, next, moves) = (next, now, moves + 1);
    }
    None
}

/// Dijkstra's algorithm with a binary heap, where a step costs its change of height.
pub fn climbing(grid: &Bordered<u32>) -> u32 {
    let mut least = vec![u32::MAX; grid.cells.len()];
    let mut heap = BinaryHeap::from([Reverse((0, grid.first() as u32))]);
    least[grid.first()] = 0;
    while let Some(Reverse((cost, cell))) = heap.pop().filter(|top| top.0.1 as usize != grid.last())
    {
        let cell = cell as usize;
        for to in grid.around(cell).into_iter().filter(|&to| grid.cells[to] > 0) {
            let further = cost + grid.cells[to].abs_diff(grid.cells[cell]);
            if further < least[to] {
                least[to] = further;
                heap.push(Reverse((further, to as u32)));
            }
        }
    }
    least[grid.last()]
}
