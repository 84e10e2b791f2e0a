//! The recurrences that strips can run. Each reads the same from either corner.

use fearless_simd::prelude::*;

/// The most sums that a cell carries, and the most that it hands to the row below.
pub const SUMS: usize = 4;
pub const FEEDS: usize = 2;

/// For each sum, whether it is 1 on the first cell.
pub type Seed = [bool; SUMS];

/// Masks of the cells that are open, and of those that a pipe can leave diagonally.
pub const OPEN: usize = 0;
pub const CLEAR: usize = 1;

/// The arithmetic of one vector of cells.
pub trait Lanes<V> {
    fn add(&self, a: V, b: V) -> V;
    /// Zeroes the lanes of vector `k` that are not in the mask.
    fn keep(&self, value: V, mask: usize, k: usize) -> V;
}

/// Where a move from the near half's last anti-diagonal lands in the far half: so many rows down,
/// and in which sum.
pub type Crossing = (usize, usize);

pub trait Stencil {
    const SUMS: usize;
    /// How many of the first sums the row below reads. There are as many masks.
    const FEEDS: usize;
    /// Eight steps multiply the largest sum by less than 2 to this power.
    const GROWTH_BITS: u32;
    /// For each sum, where its paths go on.
    const CROSSINGS: &[&[Crossing]];

    /// A cell's sums, from those of the cell on its left and of the cell above.
    fn step<V: Copy>(
        left: [V; SUMS],
        above: [V; SUMS],
        lanes: &impl Lanes<V>,
        k: usize,
    ) -> [V; SUMS];
}

/// The row of a strip that is in a lane of vector `k`. The bottom row is in lane 0, which is the
/// cheapest to store.
#[inline(always)]
pub fn row_at<const K: usize>(k: usize, lane: usize, lanes: usize) -> usize {
    (lanes - 1 - lane) * K + k
}

/// The vector and the lane that a row is in.
pub fn place_of<const K: usize>(row: usize, lanes: usize) -> (usize, usize) {
    (row % K, lanes - 1 - row / K)
}

/// Moves a strip one anti-diagonal on. `trade` takes a feed of the bottom row and gives that of the
/// row above the strip.
#[inline(always)]
pub fn advance<S: Simd, V: SimdBase<S>, R: Stencil, const K: usize>(
    strip: &mut [[V; SUMS]; K],
    lanes: &impl Lanes<V>,
    mut trade: impl FnMut(usize, V::Element) -> V::Element,
) {
    let mut top = strip[K - 1];
    for (feed, vector) in top.iter_mut().enumerate().take(R::FEEDS) {
        *vector = vector.shift_elements_left::<1>(trade(feed, vector[0]));
    }
    for k in (1..K).rev() {
        strip[k] = R::step(strip[k], strip[k - 1], lanes, k);
    }
    strip[0] = R::step(strip[0], top, lanes, 0);
}

/// The one sum is the paths to the cell.
pub struct RightDown;

impl Stencil for RightDown {
    const SUMS: usize = 1;
    const FEEDS: usize = 1;
    /// It at most doubles: 256 times.
    const GROWTH_BITS: u32 = 9;
    const CROSSINGS: &[&[Crossing]] = &[&[(0, 0), (1, 0)]];

    #[inline(always)]
    fn step<V: Copy>(
        left: [V; SUMS],
        above: [V; SUMS],
        lanes: &impl Lanes<V>,
        k: usize,
    ) -> [V; SUMS] {
        [lanes.keep(lanes.add(left[0], above[0]), OPEN, k); SUMS]
    }
}

/// The sums are the paths to the cell, and those to the cell above, which is the next one's corner.
pub struct WithDiagonal;

impl Stencil for WithDiagonal {
    const SUMS: usize = 2;
    const FEEDS: usize = 1;
    /// 3, 7, 17, 41, 99, 239, 577, 1393 times.
    const GROWTH_BITS: u32 = 11;
    const CROSSINGS: &[&[Crossing]] = &[&[(0, 0), (1, 0), (0, 1)], &[(0, 0)]];

    #[inline(always)]
    fn step<V: Copy>(
        left: [V; SUMS],
        above: [V; SUMS],
        lanes: &impl Lanes<V>,
        k: usize,
    ) -> [V; SUMS] {
        let paths = lanes.keep(lanes.add(lanes.add(left[0], left[1]), above[0]), OPEN, k);
        [paths, above[0], paths, paths]
    }
}

/// The sums are the paths to the cell that may go on down, diagonally and right; and those to the
/// cell above that may go on diagonally, which is the next cell's corner.
pub struct Pipe;

const DOWN: usize = 0;
const DIAGONAL: usize = 1;
const RIGHT: usize = 2;
const CORNER: usize = 3;

impl Pipe {
    /// The seeds of both halves, from how the pipe may lie at its start and at its end, and whether
    /// each has room for a diagonal move.
    pub fn seeds(starts: [bool; 3], ends: [bool; 3], are_clear: [bool; 2]) -> [Seed; 2] {
        let [horizontal, vertical, diagonal] = starts;
        // Seen from the end, what "may go on right" is what may arrive by a move right.
        [
            [vertical || diagonal, are_clear[0], horizontal || diagonal, false],
            [ends[1], ends[2] && are_clear[1], ends[0], false],
        ]
    }
}

impl Stencil for Pipe {
    const SUMS: usize = 4;
    const FEEDS: usize = 2;
    /// 3, 5, 9, 17, 31, 57, 105, 193 times.
    const GROWTH_BITS: u32 = 8;
    const CROSSINGS: &[&[Crossing]] =
        &[&[(1, DOWN)], &[(0, CORNER)], &[(0, RIGHT)], &[(0, DIAGONAL)]];

    #[inline(always)]
    fn step<V: Copy>(
        left: [V; SUMS],
        above: [V; SUMS],
        lanes: &impl Lanes<V>,
        k: usize,
    ) -> [V; SUMS] {
        // A mask on a sum is free on AVX-512, and one on a term is not.
        let down = lanes.keep(lanes.add(above[DOWN], left[CORNER]), OPEN, k);
        let right = lanes.keep(lanes.add(left[RIGHT], left[CORNER]), OPEN, k);
        [down, lanes.keep(lanes.add(right, above[DOWN]), CLEAR, k), right, above[DIAGONAL]]
    }
}
