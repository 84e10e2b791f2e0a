use std::path::PathBuf;

use crate::cli::args::{NumberArgs, SetArgs, parse};
use crate::cli::console::{Console, Outcome};
use crate::cli::output::{OutputFile, TableForm, write_summary};
use crate::{Cells, Of, TableRequest};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways table grid.txt
  gridways table --size 4x4 --rule pipe --state vertical
  gridways table --size 8x8 --avoid above-diagonal --at diagonal
  gridways table level.map --rule octile --best shortest --of share -o shares.npy")]
pub struct Args {
    /// The grid [default: standard input]
    file: Option<PathBuf>,

    /// What a cell's entry is: arriving, leaving, through, share or best
    ///
    /// arriving: the count with that cell as the only end. leaving: with it as the only start.
    /// through: how often the paths stop on it. share: through divided by the count. best: the
    /// first objective's value with it as the only end.
    #[arg(long, value_name = "WHAT", value_parser = parse::value::<Of>, default_value_t)]
    of: Of,

    /// Only this state's layer of arriving or through
    #[arg(long, value_name = "NAME")]
    state: Option<String>,

    /// Only these cells, one entry a line; may be repeated
    #[arg(long, value_name = "CELLS", value_parser = parse::cells, allow_hyphen_values = true)]
    at: Vec<Cells>,

    /// Print how many of those cells are reached, and their least, greatest and total entry
    #[arg(long, conflicts_with_all = ["csv", "output"])]
    summary: bool,
    /// Print comma-separated values; a wall is an empty field
    #[arg(long, group = "form")]
    csv: bool,

    /// Print {"table": [["1", null]]}; a wall is null
    #[arg(long, group = "form")]
    json: bool,

    /// Write a .csv, .json or .npy file instead of printing
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    numbers: NumberArgs,

    #[command(flatten)]
    set: SetArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let printed = match (self.csv, self.json) {
            (true, _) => TableForm::Csv,
            (_, true) => TableForm::Json,
            _ => TableForm::Text,
        };
        let output = self.output.as_deref().map(|path| {
            let forms =
                [("csv", TableForm::Csv), ("json", TableForm::Json), ("npy", TableForm::Npy)];
            let asked = forms
                .into_iter()
                .filter(|&(_, form)| printed == TableForm::Text || form == printed);
            OutputFile::new(path, &asked.collect::<Vec<_>>(), self.file.as_deref(), &self.set)
        });
        let output = output.transpose()?;

        let paths = self.set.load(self.file.as_deref(), console)?;
        let request =
            TableRequest::new(self.of).numbers(self.numbers.numbers_of(self.of, &self.set));
        let request = self.state.iter().fold(request, TableRequest::state);
        let is_binary = matches!(output, Some((_, TableForm::Npy)));
        let request = if is_binary { request.floats() } else { request };
        let table = paths.table(self.at.iter().cloned().fold(request, TableRequest::at))?;
        if matches!(self.of, Of::Through | Of::Share) {
            console.note_why_empty(&paths)?;
        }
        if self.summary {
            let summary = table.summary()?;
            return console.print(|out| write_summary(&summary, self.json, out));
        }
        let listed = !self.at.is_empty();
        match output {
            Some((file, form)) => {
                form.check(&table, listed)?;
                Ok(file.write(|out| form.write(&table, listed, out))?)
            }
            None => console.print(|out| printed.write(&table, listed, out)),
        }
    }
}
