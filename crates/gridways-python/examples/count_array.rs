//! The Rust call that the Python benchmark compares with: from an array in memory to its count.
//!
//! `count_array SIDE u8|i64 MODULUS|exact RUNS` takes the bytes of a square array, in which 1 is
//! a wall, on standard input. It prints the least seconds of the runs, and the count.

use std::error::Error;
use std::io::Read;
use std::time::Instant;

use gridways::{Numbers, Paths, Reader, Rule};
use gridways_grid::Element;

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [side, element, modulus, runs] = &args[..] else {
        return Err("usage: count_array SIDE u8|i64 MODULUS|exact RUNS".into());
    };
    let (side, runs) = (side.parse()?, runs.parse()?);
    let numbers = modulus.parse().map_or(Numbers::Exact, Numbers::Modulo);
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    if element == "u8" {
        return time(side, &bytes, numbers, runs);
    }
    let cells: Vec<i64> = bytes.as_chunks().0.iter().copied().map(i64::from_ne_bytes).collect();
    time(side, &cells, numbers, runs)
}

fn time(side: usize, cells: &[impl Element], numbers: Numbers, runs: usize) -> Outcome {
    let mut timings = Vec::new();
    for _ in 0..runs {
        let began = Instant::now();
        let grid = Reader::new().wall("1").threads(1).read_array(side, side, cells, None)?;
        let count = Paths::new(&grid, &Rule::right_down()).threads(1).count_as(numbers)?;
        timings.push((began.elapsed(), count));
    }
    let (least, count) = timings.iter().min_by_key(|(time, _)| time).ok_or("RUNS is 0")?;
    println!("{} {count}", least.as_secs_f64());
    Ok(())
}
