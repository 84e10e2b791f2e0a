//! A byte for each cell, from comparing whole stretches of heights with their neighbours.
//!
//! Its low four bits say which of [`SIDES`] have an edge out, within the band.

use std::ops::RangeInclusive;

use fearless_simd::Level;
use gridways_grid::{Floor, Result, zeroed};

use crate::graph::{Board, set_bits};
use crate::kernel::shape::{SIDES, Slope};
use crate::meter::Meter;
use crate::vector::vectorised;

/// In units of [`READY`]: 0 if the cell is done or not in the band, else 1 more than the edges in
/// that it waits for. That is 5 at most, so it can't spill.
pub const WAITING: u8 = 0x70;
pub const READY: u8 = 0x10;
/// Set if an edge may lead out of the band, or paths begin or finish here.
pub const NOTABLE: u8 = 0x80;

/// Short enough to stay in cache over the four sides.
const STRETCH: usize = 1024;

pub trait Height: Copy + Ord {
    fn nearest(value: i128) -> Self;
}

macro_rules! heights {
    ($($int:ty),*) => {$(
        impl Height for $int {
            fn nearest(value: i128) -> Self {
                value.clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        }
    )*};
}
heights!(u8, i32, i64, i128);

pub fn edges<H: Height>(
    board: &Board,
    heights: &[H],
    slope: Slope,
    band: RangeInclusive<H>,
    level: Level,
    meter: &Meter,
) -> Result<Vec<u8>> {
    let mut bytes = zeroed::<u8>(heights.len());
    let mut stage = meter.stage("preparing", heights.len() as f64);
    let (offsets, band) = (SIDES.map(|side| board.offset(side)), band.into_inner());
    for (first, bytes) in (0..).step_by(STRETCH).zip(bytes.chunks_mut(STRETCH)) {
        vectorised!(level, _simd => match slope.falling {
            true => compare(bytes, first, heights, offsets, slope.sides, band, |from, to| to < from),
            false => compare(bytes, first, heights, offsets, slope.sides, band, |from, to| to > from),
        });
        stage.advance(STRETCH)?;
    }

    // Stretches run on past the ends of rows and over walls; those edges are taken back.
    let cut = |bytes: &mut [u8], cell: usize, side: usize| {
        if bytes.get(cell).is_some_and(|byte| byte >> side & 1 == 1) {
            bytes[cell] ^= 1 << side;
            bytes[cell.wrapping_add_signed(offsets[side])] -= READY;
        }
    };
    for first in (0..heights.len()).step_by(board.cols) {
        cut(&mut bytes, first + board.cols - 1, 0);
        cut(&mut bytes, first, 2);
    }
    let mut remove = |wall: usize| {
        for (side, offset) in offsets.into_iter().enumerate() {
            cut(&mut bytes, wall, side);
            cut(&mut bytes, wall.wrapping_add_signed(-offset), side);
        }
        bytes[wall] = 0;
    };
    match &board.fits {
        Floor::AllBut(walls) => walls.iter().copied().for_each(remove),
        Floor::Marked(open) => {
            let words = (0..).step_by(64).zip(open.words());
            let walls = words.flat_map(|(first, word)| set_bits(!word).map(move |bit| first + bit));
            walls.take_while(|&wall| wall < heights.len()).for_each(&mut remove);
        }
    }
    Ok(bytes)
}

/// Fills the bytes of the cells from `first` on. The loops have no branch, so they vectorise.
#[inline(always)]
fn compare<H: Height>(
    bytes: &mut [u8],
    first: usize,
    heights: &[H],
    offsets: [isize; 4],
    sides: [bool; 4],
    (least, most): (H, H),
    flows: impl Fn(H, H) -> bool,
) {
    let in_band = |height: H| (least <= height) & (height <= most);
    let (own, cells) = (&heights[first..][..bytes.len()], heights.len() as isize);
    if !own.iter().fold(false, |any, &height| any | in_band(height)) {
        return;
    }
    // As wide as the usual height, so that narrowing to bytes is done once and not for each side.
    let mut sums = [u32::from(READY); STRETCH];
    for (side, offset) in offsets.into_iter().enumerate() {
        let beside = first as isize + offset;
        let skip = (-beside).clamp(0, own.len() as isize) as usize;
        let others = &heights[beside.clamp(0, cells) as usize..];
        let (out, border) = if sides[side] { (1 << side, u32::from(NOTABLE)) } else { (0, 0) };
        let into = if sides[(side + 2) % 4] { u32::from(READY) } else { 0 };
        for ((sum, &height), &other) in sums[skip..].iter_mut().zip(&own[skip..]).zip(others) {
            let when = |condition: bool, bits: u32| u32::from(condition).wrapping_neg() & bits;
            let (leaves, inside) = (flows(height, other), in_band(other));
            *sum = (*sum + when(inside, when(leaves, out) | when(flows(other, height), into)))
                | when(leaves & !inside, border);
        }
    }
    for ((byte, sum), &height) in bytes.iter_mut().zip(sums).zip(own) {
        *byte = if in_band(height) { sum as u8 } else { 0 };
    }
}
