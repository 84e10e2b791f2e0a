use std::path::PathBuf;

use serde_json::{Map, json};

use crate::cli::args::{Answers, NumberArgs, SetArgs, parse};
use crate::cli::console::{Console, NO_PATH, Outcome};
use crate::cli::output::{path_json, write_path};
use crate::{Error, ErrorKind, Objective, Paths};

#[derive(clap::Args)]
#[command(mut_arg("best", |best| best.hide(true)), after_help = "\
Examples:
  gridways best min-sum scores.txt
  gridways best shortest,fewest-turns maze.txt --rule four-way
  gridways best min-cost terrain.asc --rule raster --start 3,4 --end 40,60
  gridways best shortest level.map --rule octile --queries pairs.txt")]
pub struct Args {
    /// A comma-separated list of shortest, longest, min-sum, max-sum, min-cost, fewest-turns,
    /// min-max, max-min and min-max-move; later ones break the ties of earlier ones
    #[arg(value_parser = parse::value::<Objective>, value_delimiter = ',', num_args = 1, action = clap::ArgAction::Set, required = true)]
    objectives: Vec<Objective>,

    /// The grid [default: standard input]
    file: Option<PathBuf>,

    /// Print the first objective's value, or none, for each line `R,C R,C` of FILE, or of a Moving AI scenario
    #[arg(long, value_name = "FILE")]
    queries: Option<PathBuf>,

    /// Print {"best": {"min-sum": "7"}, "ties": "1", "path": [[1,1],[1,2]]}
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    numbers: NumberArgs,

    #[command(flatten)]
    set: SetArgs,
}

impl Args {
    pub fn run(mut self, console: &Console) -> Outcome {
        if !self.set.best.is_empty() {
            return Err(Error::input("this command takes its objectives as its first argument")
                .with_remedy("list them all there, as in `gridways best shortest,fewest-turns`")
                .into());
        }
        self.set.best.clone_from(&self.objectives);
        match &self.queries {
            Some(queries) => Answers {
                batch: 1 << 15,
                find: Paths::values_between,
                write_line: |out, value| writeln!(out, "{value}"),
                json_key: self.json.then_some("values"),
                to_json: |value| value.to_string().into(),
            }
            .print(queries, (&self.set, self.file.as_deref()), console),
            None => self.answer(&self.set.load(self.file.as_deref(), console)?, console),
        }
    }

    fn answer(&self, paths: &Paths, console: &Console) -> Outcome {
        // The count comes first, since it often finds the value and the first path on its way.
        let ties = match paths.count_as(self.numbers.numbers(&self.set)) {
            Err(error) if error.kind() == ErrorKind::Infinite => None,
            ties => Some(ties?),
        };
        let Some(values) = paths.values()? else {
            console.note(paths.why_empty()?.unwrap_or_else(|| "there is no path".into()));
            if self.json {
                console.print(|out| {
                    writeln!(out, "{}", json!({ "best": null, "ties": "0", "path": null }))
                })?;
            }
            return Err(NO_PATH);
        };
        let (ties, path) = match ties {
            Some(ties) => (ties.to_string(), paths.first()?),
            None => ("infinite".to_owned(), paths.any_path()?),
        };
        let (values, path) = (paths.objectives().iter().zip(values), path.unwrap_or_default());
        console.print(|out| {
            if self.json {
                let best: Map<_, _> = values
                    .map(|(name, value)| (name.to_string(), value.to_string().into()))
                    .collect();
                return writeln!(
                    out,
                    "{}",
                    json!({ "best": best, "ties": ties, "path": path_json(&path) })
                );
            }
            values.into_iter().try_for_each(|(name, value)| writeln!(out, "{name}: {value}"))?;
            write!(out, "ties: {ties}\npath: ")?;
            write_path(out, &path)
        })
    }
}
