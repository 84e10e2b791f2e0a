use std::io::{self, IsTerminal, Write};

use gridways_judge::Problem;

use crate::cli::console::{Console, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways problems
  gridways problems maze                         those with this word
  gridways problems boj-1520
  gridways problems boj-1520 --file > mine.toml  to edit, and to give in place of a name")]
pub struct Args {
    /// A problem or a problem file to describe, or words to look for in names, titles and judges
    #[arg(value_name = "NAME|WORD")]
    words: Vec<String>,

    /// Print the problem's file
    #[arg(long, requires = "words")]
    file: bool,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let name = self.words.join(" ");
        let why_not = match Problem::named(name.trim()) {
            Ok(problem) if self.file => {
                return console.print(|out| write!(out, "{}", problem.text()));
            }
            Ok(problem) => return console.print(|out| describe(&problem, out)),
            Err(error) => error,
        };
        let mut problems = Problem::built_in();
        problems.retain(|problem| name.split_whitespace().all(|word| mentions(problem, word)));
        if problems.is_empty() || self.file {
            return Err(why_not.into());
        }
        console.print(|out| list(&problems, out))
    }
}

/// A number must be there in full, since lc-62 has nothing to do with lc-6.
fn mentions(problem: &Problem, word: &str) -> bool {
    let (name, word) = (problem.name(), word.to_lowercase());
    if word.ends_with(|c: char| c.is_ascii_digit()) {
        return format!("-{name}-").contains(&format!("-{word}-"));
    }
    let judge = problem.judge().unwrap_or_default();
    format!("{name} {} {judge}", problem.title()).to_lowercase().contains(&word)
}

/// Only a terminal gets the judges' names, so that in a pipe each line is a problem.
fn list(problems: &[Problem], out: &mut dyn Write) -> io::Result<()> {
    for (index, group) in problems.chunk_by(|a, b| a.judge() == b.judge()).enumerate() {
        if let Some(judge) = group[0].judge().filter(|_| io::stdout().is_terminal()) {
            writeln!(out, "{}{judge}:", if index > 0 { "\n" } else { "" })?;
        }
        group.iter().try_for_each(|it| writeln!(out, "{:20} {}", it.name(), it.title()))?;
    }
    Ok(())
}

fn describe(problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
    const WIDTH: usize = 92;
    const INDENT: &str = "        ";
    let name = gridways_base::printable(problem.name());
    writeln!(out, "{name}: {}\n", gridways_base::printable(problem.title()))?;
    for (heading, paragraph) in problem.statement() {
        let heading = format!("{heading:0$}", INDENT.len());
        let layout =
            textwrap::Options::new(WIDTH).initial_indent(&heading).subsequent_indent(INDENT);
        writeln!(out, "{}", textwrap::fill(&gridways_base::printable(&paragraph), layout))?;
    }
    writeln!(out, "\nShapes, for `gridways gen {name} --shape NAME`:")?;
    problem.shapes().try_for_each(|shape| writeln!(out, "  {:11} {}", shape.name, shape.summary))
}
