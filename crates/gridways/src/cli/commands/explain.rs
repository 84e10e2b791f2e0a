use std::path::PathBuf;

use anstream::ColorChoice;

use super::count::Method;
use crate::cli::args::{NumberArgs, SetArgs, parse};
use crate::cli::console::{Console, Outcome};
use crate::cli::output::OutputFile;
use crate::{Cell, Dialect, Explanation};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways explain grid.txt
  gridways explain heights.txt --rule downhill --cell 3,4
  gridways explain --size 4x4 --rule pipe --method backtrack
  gridways explain scores.txt --best min-sum -o lesson.html")]
pub struct Args {
    /// The grid [default: standard input]
    file: Option<PathBuf>,

    /// Show this cell's sum term by term, and the moves that don't count
    #[arg(long, value_name = "R,C", value_parser = parse::cell, allow_hyphen_values = true)]
    cell: Option<Cell>,

    /// With backtrack, show the search tree too, and its steps beside the table's
    #[arg(long, value_enum, default_value_t = Method::Table)]
    method: Method,

    /// Write a page to step through, which works offline
    #[arg(long, short, value_name = "FILE.html")]
    output: Option<PathBuf>,

    #[command(flatten)]
    numbers: NumberArgs,

    #[command(flatten)]
    set: SetArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let (file, forms) = (self.file.as_deref(), [("html", ()), ("htm", ())]);
        let output =
            self.output.as_deref().map(|path| OutputFile::new(path, &forms, file, &self.set));
        let output = output.transpose()?;

        let paths = self.set.load(file, console)?;
        let mut asked = Explanation::new(&paths)
            .dialect(Dialect::Command)
            .numbers(self.numbers.numbers(&self.set));
        asked = self.cell.into_iter().fold(asked, Explanation::cell);
        if let Some(name) = file.and_then(|file| file.file_name()).filter(|&name| name != "-") {
            asked = asked.title(name.to_string_lossy());
        }
        if self.method == Method::Backtrack {
            asked = asked.backtracking();
        }
        let told = asked.told()?;
        match output {
            Some((file, ())) => file.write(|out| out.write_all(told.html().as_bytes()))?,
            None => {
                let coloured = anstream::stdout().current_choice() == ColorChoice::AlwaysAnsi;
                console.print(|out| out.write_all(told.text(coloured).as_bytes()))?;
            }
        }
        Ok(told.expect_answer()?)
    }
}
