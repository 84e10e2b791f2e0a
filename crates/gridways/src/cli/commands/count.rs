use std::path::{Path, PathBuf};

use gridways_grid::printable;
use serde_json::json;

use crate::cli::args::{NumberArgs, SetArgs};
use crate::cli::console::{Console, Failure, Outcome};
use crate::{Number, Paths};

/// Count the paths
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways count grid.txt --wall 0
  gridways count heights.txt --rule downhill --mod 1e9+7
  gridways count --size 35x35 --max-turns 4
  gridways count maze.txt --rule four-way --best shortest")]
pub struct Args {
    /// Grids; with several, each line is COUNT<TAB>FILE [default: standard input]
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
        let count = self.count(self.files.first().map(PathBuf::as_path), console)?;
        console.print(|out| match self.json {
            true => writeln!(out, "{}", json!({ "count": count.to_string() })),
            false => writeln!(out, "{count}"),
        })
    }

    /// A bad file doesn't keep the others from being counted; the first one sets the status.
    fn count_each(&self, console: &Console) -> Outcome {
        let (mut counts, mut failed) = (Vec::new(), None);
        for file in &self.files {
            let name = file.to_string_lossy();
            match self.count(Some(file), &console.about(&name)) {
                Ok(count) if self.json => {
                    counts.push(json!({ "count": count.to_string(), "file": name }))
                }
                Ok(count) => console.print(|out| writeln!(out, "{count}\t{}", printable(&name)))?,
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

    fn count(&self, file: Option<&Path>, console: &Console) -> Outcome<Number> {
        let (paths, numbers): (Paths, _) = (self.set.load(file, console)?, self.numbers.numbers());
        let count = match self.method {
            Method::Table => paths.count_as(numbers)?,
            Method::Backtrack => numbers.express(paths.count_by_backtracking()?),
        };
        if count.is_zero() {
            console.note_why_empty(&paths)?;
        }
        Ok(count)
    }
}
