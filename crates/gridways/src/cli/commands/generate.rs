use gridways_judge::{Ladder, Problem};

use crate::cli::args::parse;
use crate::cli::args::seed_or_new;
use crate::cli::console::{Console, Outcome};
use crate::{Count, Error, ErrorKind};

/// The most cells that `--paths` prints: as many as can be read back.
const MOST_CELLS: u64 = 4_000_000_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways gen boj-1520 --seed 1
  gridways gen boj-1520 --shape dead-end --size 500x500
  gridways gen --paths 2025")]
pub struct Args {
    /// A name from `gridways problems`, or a problem file that ends in .toml
    #[arg(required_unless_present = "paths")]
    problem: Option<String>,

    /// Make the input repeatable, on every platform
    #[arg(long, value_name = "S", value_parser = parse::whole::<u64>)]
    seed: Option<u64>,

    /// The kind of input; `gridways problems PROBLEM` lists them [default: random]
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,

    /// The grid's size [default: small enough to read, or the shape's own]
    #[arg(long, value_name = "RxC", value_parser = parse::size)]
    size: Option<(usize, usize)>,

    /// Instead, print a grid of . and # with exactly N paths that go right and down
    #[arg(long, value_name = "N", value_parser = parse::count, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["problem", "shape", "size"])]
    paths: Option<Count>,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let Some(problem) = self.problem else {
            return print_ladder(&Ladder::new(&self.paths.unwrap_or_default()), console);
        };
        let problem = Problem::named(problem.trim())?;
        let seed = seed_or_new(self.seed, console);
        let input = problem.generate(seed, self.shape.as_deref(), self.size)?;
        console.print(|out| out.write_all(input.as_bytes()))
    }
}

fn print_ladder(ladder: &Ladder, console: &Console) -> Outcome {
    let (rows, cols) = ladder.size();
    if rows as u64 * cols as u64 > MOST_CELLS {
        let message = format!("a {rows}x{cols} grid is past the limit of {MOST_CELLS} cells");
        return Err(Error::new(ErrorKind::Memory, message)
            .with_remedy("give `--paths` a number of up to 13,000 digits")
            .into());
    }
    console.print(|out| {
        (0..rows).try_for_each(|row| {
            let line = (0..cols).map(|col| if ladder.is_open((row, col)) { b'.' } else { b'#' });
            out.write_all(&line.chain(*b"\n").collect::<Vec<u8>>())
        })
    })
}
