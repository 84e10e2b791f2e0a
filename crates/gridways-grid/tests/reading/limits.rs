//! Input that never ends, or would not fit, is refused early.

use std::io::{Read, repeat};

use gridways_base::ErrorKind;

use gridways_grid::{Parts, Reader};

use crate::refusal;

#[test]
fn endless_input_is_refused() {
    for (start, filler, words) in [
        ("", 0, "binary"),
        ("", b'\n', "blank"),
        ("", b' ', "gap"),
        ("..\n", b'\r', "blank"),
        ("1 2 3\n4 5 6", b'7', "1000 characters"),
        ("", b'[', "nested"),
        ("[[1,", b' ', "blanks"),
        ("[[1,", b'1', "1000 characters"),
        ("[[1]]", b';', "more follows"),
        ("array([[1]], ", b'a', "more follows"),
        ("P2 #", b'a', "blanks"),
        ("ncols 2\nnrows 2\n1", b'\n', "blank"),
    ] {
        let error = Reader::new().read(start.as_bytes().chain(repeat(filler))).unwrap_err();
        assert!(error.to_string().contains(words), "{start:?}: {error}");
    }
}

#[test]
fn the_memory_limit_stops_reading() {
    let reader = Reader::new().memory_limit(100_000);
    for (start, filler) in [("", b'.'), ("[\"", b'#'), ("P5 9000 9000 255\n", b'a')] {
        let error = reader.read(start.as_bytes().chain(repeat(filler))).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Memory, "{error}");
    }
    refusal(&reader, "10 20 30\n".repeat(200_000), "--memory-limit");
}

#[test]
fn two_symbols_take_a_bit_a_cell_also_with_marks() {
    let (rows, cols) = (2000, 1000);
    let row = |first: &str| first.to_owned() + &".#.".repeat(cols / 3) + "\n";
    let text = row("S") + &row(".").repeat(rows - 2) + &row("E");
    let reader = Reader::new().memory_limit((rows * cols / 7) as u64);
    for grid in [reader.read_bytes(text.as_bytes()), reader.read(text.as_bytes())] {
        assert_eq!(Parts::from(grid.unwrap()).ends, [(rows - 1) * cols]);
    }
}

#[test]
fn a_small_file_cannot_pad_itself_into_a_huge_maze() {
    refusal(&Reader::new(), "#  #".repeat(10_000) + &"\n#".repeat(40_000), "padding");
}

#[test]
fn a_framed_row_that_is_too_long_to_see_whole_is_refused() {
    for (start, cell) in [("|", ".|"), ("|", "7 |"), ("", "[.]")] {
        for cols in [40_000, 700_000] {
            let text = format!("{start}{}\n", cell.repeat(cols)).repeat(3);
            let error = refusal(&Reader::new().wall("#"), text, "").to_string();
            assert!(error.contains("64 KiB") || error.contains("65536"), "{error}");
        }
    }
}
