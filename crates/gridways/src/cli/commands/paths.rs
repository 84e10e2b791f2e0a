use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use crate::cli::args::{SetArgs, parse};
use crate::cli::console::{Console, NO_PATH, Outcome};
use crate::cli::output::{path_json, write_path};
use crate::{Count, Path, Paths};

/// How many paths are listed unless the user says.
const LISTED: usize = 10;

/// List, pick or sample paths
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways paths grid.txt --all
  gridways paths --size 60x60 --nth 1e30
  gridways paths level.map --rule octile --best shortest --sample 3 --seed 1
  gridways paths level.map --rule octile --best shortest --central")]
pub struct Args {
    /// The grid [default: standard input]
    file: Option<PathBuf>,

    /// List the first N paths [default: 10]
    #[arg(long, value_name = "N", value_parser = parse::positive, group = "which")]
    limit: Option<usize>,

    /// List every path, as it is found
    #[arg(long, group = "which")]
    all: bool,

    /// Print path number K, from 1
    #[arg(long, value_name = "K", value_parser = parse::place, group = "which")]
    nth: Option<Count>,

    /// Print N independent paths, each exactly uniform
    #[arg(long, value_name = "N", value_parser = parse::positive, group = "which")]
    sample: Option<usize>,

    /// Make the samples repeatable, on every platform
    #[arg(long, value_name = "S", value_parser = parse::whole::<u64>, requires = "sample")]
    seed: Option<u64>,

    /// Print the path that keeps to where most paths go
    #[arg(long, group = "which")]
    central: bool,

    /// Print {"paths": [[[1,1],[1,2]]]}
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    set: SetArgs,
}

/// The seed that was given, or a new one with a note of it.
pub fn seed_or_new(seed: Option<u64>, console: &Console) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(()) % 1_000_000_000;
        console.note(format!("`--seed {seed}` repeats this run"));
        seed
    })
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let paths = self.set.load(self.file.as_deref(), console)?;
        let mut chosen = self.choose(&paths, console)?.peekable();
        let found = chosen.peek().is_some();
        let default = !self.all && self.limit.or(self.sample).is_none();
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
        match (paths.why_empty()?, paths.first()?) {
            (Some(cause), _) => console.note(cause),
            (None, None) => console.note("there is no path"),
            (None, Some(_)) => console.note(format!("the last path is number {}", paths.count()?)),
        }
        Err(NO_PATH)
    }

    fn choose(&self, paths: &Paths, console: &Console) -> Outcome<Box<dyn Iterator<Item = Path>>> {
        Ok(if let Some(index) = &self.nth {
            Box::new(paths.nth(index.clone())?.into_iter())
        } else if let Some(how_many) = self.sample {
            Box::new(paths.sample(how_many, seed_or_new(self.seed, console))?.into_iter())
        } else if self.central {
            Box::new(paths.central()?.into_iter())
        } else {
            Box::new(paths.iter()?.take(self.limit.unwrap_or(usize::MAX)))
        })
    }
}
