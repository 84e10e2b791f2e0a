//! The grids that are measured on, the same on every run.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use gridways::Cell;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::Result;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(1))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// One cell in twenty is a wall, in the walled grid's layout.
    Walls,
    /// The same, with a pocket around the last cell that can be entered only by a step up.
    Detour,
    /// One cell in two hundred is a wall.
    FewWalls,
    /// One cell in four holds 1, and the others 0.
    Rubble,
    /// The walls of `Walls` as `.` and `#`.
    Symbols,
    /// The same walls with Windows line ends.
    Crlf,
    /// The same walls in the pipe's layout.
    Pipe,
    /// A slope with noise, so that about one edge in nine leads back.
    Tilt,
    /// A slope with round hills, which lead back for dozens of cells.
    Hills,
    /// One valley that winds down and up the columns through every cell.
    Snake,
    /// Values from 1 to 99.
    Scores,
}

/// Writes a grid as its judge would give it.
pub fn write(kind: Kind, (rows, cols): Cell, path: &Path) -> Result {
    let (mut out, mut dice) = (BufWriter::new(File::create(path)?), Dice::new());
    let line_end = if matches!(kind, Kind::Crlf) { "\r\n" } else { "\n" };
    match kind {
        Kind::Pipe => write!(out, "{rows}{line_end}")?,
        _ => write!(out, "{rows} {cols}{line_end}")?,
    }
    for row in 0..rows {
        for col in 0..cols {
            let to_go = rows + cols - row - col;
            let in_a_corner = row + col < 12 || to_go < 14;
            let noise = if in_a_corner { 10 } else { dice.below(20) };
            let wall = usize::from(noise == 0);
            let wave = |at: usize, side: usize| {
                (at as f64 / (side - 1) as f64 * 30.0 * std::f64::consts::PI).sin()
            };
            let gap = if col > 0 { " " } else { "" };
            match kind {
                Kind::Walls | Kind::Crlf => out.write_all(&[b"10"[wall]]),
                Kind::Detour => {
                    let pocket = [(1, 2), (3, 1), (3, 2), (3, 3), (2, 4)];
                    out.write_all(&[
                        b"10"[wall | usize::from(pocket.contains(&(rows - row, cols - col)))]
                    ])
                }
                Kind::FewWalls => out.write_all(&[b"10"[wall * usize::from(dice.below(10) == 0)]]),
                Kind::Rubble => out.write_all(&[b"01"[usize::from(noise < 5)]]),
                Kind::Symbols => out.write_all(&[b".#"[wall]]),
                Kind::Pipe => write!(out, "{gap}{wall}"),
                Kind::Tilt => write!(out, "{gap}{}", 10 * to_go + noise),
                Kind::Hills => write!(
                    out,
                    "{gap}{:.0}",
                    (10 * to_go + 700) as f64 + 600.0 * wave(row, rows) * wave(col, cols)
                ),
                Kind::Snake => write!(
                    out,
                    "{gap}{}",
                    (cols - col) * rows - if col % 2 == 0 { row } else { rows - 1 - row }
                ),
                Kind::Scores => write!(out, "{gap}{}", 1 + dice.below(99)),
            }?;
        }
        out.write_all(line_end.as_bytes())?;
    }
    Ok(out.flush()?)
}

/// A game's map: rooms of 32 cells with a door in each wall, and pillars. `true` is open.
pub fn rooms(side: usize) -> Vec<bool> {
    let mut dice = Dice::new();
    let doors: Vec<usize> = (0..side * side / 256).map(|_| 2 + dice.below(26)).collect();
    let open = |cell: usize| {
        let (row, col) = (cell / side, cell % side);
        let is_door = |wall: usize, along: usize| {
            (along % 32).abs_diff(doors[2 * (row / 32 * side / 32 + col / 32) + wall]) < 2
        };
        match (row % 32 == 31, col % 32 == 31) {
            (true, true) => false,
            (true, false) => is_door(0, col),
            (false, true) => is_door(1, row),
            (false, false) => dice.below(40) > 0,
        }
    };
    (0..side * side).map(open).collect()
}
