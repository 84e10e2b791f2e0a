use std::path::PathBuf;

use crate::cli::args::{ChoiceArgs, NumberArgs, SetArgs, parse};
use crate::cli::console::{Console, Outcome};
use crate::cli::output::OutputFile;
use crate::{Cell, Dialect, Error, ErrorKind, Of, Path, Paths, Picture};

/// More paths than this would be one blot, and slow to draw.
const MOST_PATHS: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways draw grid.txt -o table.svg
  gridways draw grid.txt --upto 4,4 --cell 4,5 -o stage.png
  gridways draw --size 60x60 --of share --sample 3 --seed 1 -o shares.png
  gridways draw maze.png --rule four-way --best shortest --no-table -o route.png")]
pub struct Args {
    /// The grid [default: standard input]
    file: Option<PathBuf>,

    /// The .svg or .png file to write
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,

    /// The table to show: arriving, leaving, through, share or best [default: arriving]
    #[arg(long, value_name = "WHAT", value_parser = parse::value::<Of>)]
    of: Option<Of>,

    /// Only this state's layer of arriving or through
    #[arg(long, value_name = "NAME")]
    state: Option<String>,

    /// Show no table, only the grid and the paths
    #[arg(long, conflicts_with_all = ["of", "state", "upto"])]
    no_table: bool,

    /// Leave blank the cells that are computed after this one
    #[arg(long, value_name = "R,C", value_parser = parse::cell, allow_hyphen_values = true)]
    upto: Option<Cell>,

    /// Highlight this cell and those that feed it
    #[arg(long, value_name = "R,C", value_parser = parse::cell, allow_hyphen_values = true)]
    cell: Option<Cell>,

    #[command(flatten)]
    choice: ChoiceArgs,

    #[command(flatten)]
    numbers: NumberArgs,

    #[command(flatten)]
    set: SetArgs,
}

#[derive(Clone, Copy)]
enum Form {
    Svg,
    Png,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let forms = [("svg", Form::Svg), ("png", Form::Png)];
        let (file, form) = OutputFile::new(&self.output, &forms, self.file.as_deref(), &self.set)?;
        if self.choice.most() > Some(MOST_PATHS) {
            return Err(Error::input(format!("a picture holds at most {MOST_PATHS} paths"))
                .with_remedy("ask for fewer, or see where all of them go with `--of share`")
                .into());
        }

        let paths = self.set.load(self.file.as_deref(), console)?;
        let of = self.of.unwrap_or_default();
        if self.of.is_none() && !self.no_table && !paths.objectives().is_empty() {
            console.note("the table counts the ties; `--of best` shows the best values instead");
        }
        if self.cell.is_some() && !self.no_table && !paths.rule().states().is_empty() {
            console.note(
                "a move takes only some states' paths, so the highlighted numbers need not add \
                 up; `explain --cell` gives the terms",
            );
        }
        let picture = Picture::new(&paths)
            .dialect(Dialect::Command)
            .numbers(self.numbers.numbers_of(of, &self.set));
        let picture = if self.no_table { picture } else { picture.of(of) };
        let picture = self.state.iter().fold(picture, Picture::state);
        let picture = self.upto.into_iter().fold(picture, Picture::upto);
        let picture = self.cell.into_iter().fold(picture, Picture::cell);
        let picture = self.routes(&paths, console)?.into_iter().fold(picture, Picture::path);
        let bytes = match form {
            Form::Svg => picture.to_svg().map(String::into_bytes),
            Form::Png => picture.to_png(),
        };
        // A table's own remedy names `--at`, which this command doesn't have.
        let bytes = bytes.map_err(|error| match error.kind() {
            ErrorKind::Memory if !self.no_table => error.with_remedy(
                "draw with `--no-table`, use a smaller grid, or raise `--memory-limit`",
            ),
            _ => error,
        })?;
        Ok(file.write(|out| out.write_all(&bytes))?)
    }

    fn routes(&self, paths: &Paths, console: &Console) -> Outcome<Vec<Path>> {
        let routes = if self.choice.most().is_some() {
            self.choice.choose(paths, false, console)?.collect()
        } else if paths.objectives().is_empty() || self.upto.is_some() {
            // A route across a half-filled table would give the answer away.
            return console.note_why_empty(paths).map(|()| Vec::new());
        } else {
            Vec::from_iter(match paths.central() {
                Err(error) if error.kind() == ErrorKind::Infinite => paths.any_path()?,
                central => central?,
            })
        };
        if routes.is_empty() {
            ChoiceArgs::note_none(paths, console)?;
        }
        Ok(routes)
    }
}
