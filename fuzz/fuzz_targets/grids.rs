//! Any bytes are a whole grid or an error with a sound place, the same from memory as from a pipe
//! that gives a few bytes at a time.

#![no_main]

use std::io::{self, Read};

use gridways::{Format, Reader};

struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(61).read(out)
    }
}

/// The settings that a byte picks.
fn reader(choice: u8) -> Reader {
    let reader = Reader::new().memory_limit(1 << 20);
    match choice {
        0 => reader.wall("1"),
        1 => reader.wall("#H"),
        2 => reader.wall("-9999,NA").round(2),
        3 => reader.no_header(),
        4 => reader.threshold(9),
        _ => match Format::names().nth(usize::from(choice) - 5) {
            Some(name) => reader.format(name.parse().unwrap()),
            None => reader,
        },
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // No sample file starts with this byte, so each is a seed as it stands.
    let (reader, bytes) = match data {
        [0xfc, choice, bytes @ ..] => (reader(choice % 16), bytes),
        _ => (reader(u8::MAX), data),
    };
    match (reader.read_bytes(bytes), reader.read(Trickle(bytes))) {
        (Ok(grid), Ok(piped)) => {
            assert_eq!((grid.rows(), grid.cols()), (piped.rows(), piped.cols()));
            let cells =
                (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
            for cell in cells.clone().take(200).chain(cells.rev().take(200)) {
                assert_eq!(
                    (grid.is_open(cell), grid.value(cell)),
                    (piped.is_open(cell), piped.value(cell))
                );
            }
            let _ = grid.wall("0.");
        }
        (Err(error), Err(_)) => {
            assert!(!error.to_string().contains(char::is_control));
            assert!(error.place().is_none_or(|at| at.excerpt.get(at.span.clone()).is_some()));
        }
        (whole, piped) => panic!("from memory {whole:?}, from a pipe {piped:?}"),
    }
});
