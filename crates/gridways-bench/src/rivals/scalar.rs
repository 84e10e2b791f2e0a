//! One rolling row modulo a prime, with no branch and no division.

use super::add;

/// All ones if the byte is `open`, else 0.
fn mask(byte: u8, open: u8) -> u32 {
    u32::from(byte == open).wrapping_neg()
}

pub fn walls(text: &[u8], cols: usize) -> u32 {
    let mut row = vec![0; cols];
    row[0] = 1;
    for line in text.chunks_exact(cols + 1) {
        row.iter_mut().zip(line).fold(0, |left, (paths, &byte)| {
            *paths = add(left, *paths) & mask(byte, b'1');
            *paths
        });
    }
    row[cols - 1]
}

#[derive(Clone, Copy, Default)]
struct Column {
    may_go_down: u32,
    all: u32,
    open: u32,
}

pub fn pipe(text: &[u8], cols: usize) -> u32 {
    let mut row = vec![Column::default(); cols];
    // No path stops in the first column, so each row begins with the second.
    for (number, line) in text.chunks_exact(2 * cols).enumerate() {
        let (mut may_go_right, mut corner, mut open_left) = (u32::from(number == 0), 0, 0);
        for (column, cell) in row.iter_mut().zip(line.chunks_exact(2)).skip(1) {
            let open = mask(cell[0], b'0');
            let (flat, upright) = (may_go_right & open, column.may_go_down & open);
            let slanted = corner & open & open_left & column.open;
            (may_go_right, corner, open_left) = (add(flat, slanted), column.all, open);
            *column = Column {
                may_go_down: add(upright, slanted),
                all: add(may_go_right, upright),
                open,
            };
        }
    }
    row[cols - 1].all
}
