use std::path::{Path, PathBuf};

use gridways_base::printable;

use serde_json::json;

use crate::cli::args::{NumberArgs, SetArgs};
use crate::cli::console::{Console, Failure, Outcome};
use crate::{Number, Paths};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways count grid.txt --wall 0
  gridways count heights.txt --rule downhill --mod 1e9+7
  gridways count --size 35x35 --max-turns 4
  gridways count maze.txt --rule four-way --best shortest")]
pub struct Args {
    /// Grids; with several, each line is a count, a tab and the file [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How to count
    #[arg(long, value_enum, default_value_t = Method::Table)]
    method: Method,

    /// Print {"count": "5"}
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    numbers: NumberArgs,

    #[command(flatten)]
    set: SetArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// Fill in a table, a number for each cell and state
    Table,
    /// Walk every path
    Backtrack,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        if self.files.len() > 1 {
            return self.count_each(console);
        }
        let counts = self.counts(self.files.first().map(PathBuf::as_path), console)?;
        let entry = |count: &Number| json!({ "count": count.to_string() });
        console.print(|out| match (self.json, &counts[..]) {
            (true, [count]) => writeln!(out, "{}", entry(count)),
            (true, _) => {
                writeln!(out, "{}", json!({ "counts": Vec::from_iter(counts.iter().map(entry)) }))
            }
            (false, _) => counts.iter().try_for_each(|count| writeln!(out, "{count}")),
        })
    }

    /// A bad file doesn't keep the others from being counted; the first one sets the status.
    fn count_each(&self, console: &Console) -> Outcome {
        let (mut counts, mut failed) = (Vec::new(), None);
        for file in &self.files {
            let name = file.to_string_lossy();
            match self.counts(Some(file), &console.about(&name)) {
                Ok(found) if self.json => counts.extend(
                    found.iter().map(|count| json!({ "count": count.to_string(), "file": name })),
                ),
                Ok(found) => console.print(|out| {
                    found
                        .iter()
                        .try_for_each(|count| writeln!(out, "{count}\t{}", printable(&name)))
                })?,
                Err(Failure::Error(error)) => {
                    let status = console.conclude(Err(error.in_file(&name).into()));
                    failed = failed.or(Some(Failure::Status(status)));
                }
                Err(other) => return Err(other),
            }
        }
        if self.json {
            console.print(|out| writeln!(out, "{}", json!({ "counts": counts })))?;
        }
        failed.map_or(Ok(()), Err)
    }

    /// One count, or one for each case of a problem's input.
    fn counts(&self, file: Option<&Path>, console: &Console) -> Outcome<Vec<Number>> {
        self.set.load_each(file, console)?.iter().map(|paths| self.count(paths, console)).collect()
    }

    fn count(&self, paths: &Paths, console: &Console) -> Outcome<Number> {
        let numbers = self.numbers.numbers(&self.set);
        let count = match self.method {
            Method::Table => paths.count_as(numbers)?,
            Method::Backtrack => numbers.express(paths.count_by_backtracking()?),
        };
        if count.is_zero() {
            console.note_why_empty(paths)?;
        }
        Ok(count)
    }
}
