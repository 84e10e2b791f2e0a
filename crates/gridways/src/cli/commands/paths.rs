use std::path::PathBuf;

use crate::Paths;
use crate::cli::args::{Answers, ChoiceArgs, SetArgs};
use crate::cli::console::{Console, NO_PATH, Outcome};
use crate::cli::output::{path_json, write_path};

/// How many paths are listed unless the user says.
const LISTED: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways paths grid.txt --all
  gridways paths --size 60x60 --nth 1e30
  gridways paths level.map --rule octile --best shortest --sample 3 --seed 1
  gridways paths level.map --rule octile --best shortest --central
  gridways paths level.map --rule octile --best shortest --queries level.map.scen")]
pub struct Args {
    /// The grid [default: standard input]
    file: Option<PathBuf>,

    /// List every path, as it is found [default: the first 10]
    #[arg(long, group = "which")]
    all: bool,

    /// Print one path, or none, for each line `R,C R,C` of FILE, or of a Moving AI scenario; with
    /// --best it is any best one
    #[arg(long, value_name = "FILE", group = "which")]
    queries: Option<PathBuf>,

    /// Draw the samples far faster, uniform to nine digits instead of exactly
    #[arg(long, requires = "sample")]
    approx: bool,
    /// Print {"paths": [[[1,1],[1,2]]]}
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    choice: ChoiceArgs,

    #[command(flatten)]
    set: SetArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        if let Some(queries) = &self.queries {
            let answers = Answers {
                batch: 1 << 12,
                find: Paths::paths_between,
                write_line: |out, path| write_path(out, path),
                json_key: self.json.then_some("paths"),
                to_json: |path| path_json(path),
            };
            return answers.print(queries, (&self.set, self.file.as_deref()), console);
        }
        let paths = self.set.load(self.file.as_deref(), console)?;
        let mut chosen = self.choice.choose(&paths, self.approx, console)?.peekable();
        let found = chosen.peek().is_some();
        let default = !self.all && self.choice.most().is_none();
        let shown = chosen.by_ref().take(if default { LISTED } else { usize::MAX });
        console.print(|out| {
            if !self.json {
                return shown.into_iter().try_for_each(|path| write_path(out, &path));
            }
            write!(out, "{{\"paths\":[")?;
            for (index, path) in shown.enumerate() {
                write!(out, "{}{}", if index > 0 { "," } else { "" }, path_json(&path))?;
            }
            writeln!(out, "]}}")
        })?;
        if chosen.next().is_some() {
            console.note(format!(
                "these are the first {LISTED}; see more with `--limit N`, `--all` or `--sample N`"
            ));
        }
        if found {
            return Ok(());
        }
        ChoiceArgs::note_none(&paths, console)?;
        Err(NO_PATH)
    }
}
