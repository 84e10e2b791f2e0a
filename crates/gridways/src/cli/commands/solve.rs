use std::path::PathBuf;

use gridways_judge::Problem;

use crate::Error;
use crate::cli::args::{ResourceArgs, in_input, note_breach, read_input};
use crate::cli::console::{Console, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways solve boj-1520 input.txt
  gridways solve atcoder-dp-h input.txt --strict    as a validator")]
pub struct Args {
    /// A name from `gridways problems`, or a problem file that ends in .toml
    problem: String,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Refuse an input that is outside the problem's limits
    #[arg(long)]
    strict: bool,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let problem = Problem::named(self.problem.trim())?;
        let input = read_input(&problem, self.file.as_deref(), console)?;
        // What is plain from the text comes before the work, which it may make long.
        self.object_to(input.breach.as_ref(), console)?;
        let solution =
            problem.solve_within(&input, |paths| console.watching(self.resources.limit(paths)))?;
        self.object_to(solution.breach.as_ref().filter(|_| input.breach.is_none()), console)?;
        console.print(|out| writeln!(out, "{solution}"))
    }

    fn object_to(&self, breach: Option<&Error>, console: &Console) -> Outcome {
        match breach {
            Some(breach) if self.strict => {
                let error = breach.clone().with_remedy("without `--strict`, it is answered anyway");
                return Err(in_input(error, self.file.as_deref()).into());
            }
            Some(breach) => note_breach(breach, console),
            None => {}
        }
        Ok(())
    }
}
