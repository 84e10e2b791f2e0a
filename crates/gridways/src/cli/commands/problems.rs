use std::io::{self, Write};

use gridways_judge::Problem;

use crate::cli::args::parse;
use crate::cli::console::{Console, Outcome};

/// List the judges' problems, or describe one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways problems
  gridways problems boj-1520")]
pub struct Args {
    /// The problem to describe
    #[arg(value_parser = parse::problem)]
    name: Option<&'static Problem>,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        console.print(|out| match self.name {
            Some(problem) => describe(problem, out),
            None => Problem::ALL
                .iter()
                .try_for_each(|problem| writeln!(out, "{:20} {}", problem.name, problem.summary)),
        })
    }
}

fn describe(problem: &Problem, out: &mut dyn Write) -> io::Result<()> {
    const WIDTH: usize = 92;
    const INDENT: &str = "        ";
    writeln!(out, "{}: {}\n", problem.name, problem.summary)?;
    for (heading, paragraph) in problem.statement() {
        let heading = format!("{heading:0$}", INDENT.len());
        let layout =
            textwrap::Options::new(WIDTH).initial_indent(&heading).subsequent_indent(INDENT);
        writeln!(out, "{}", textwrap::fill(&paragraph, layout))?;
    }
    writeln!(out, "\nShapes, for `gridways gen {} --shape NAME`:", problem.name)?;
    problem.shapes().try_for_each(|shape| writeln!(out, "  {:10} {}", shape.name, shape.summary))
}
