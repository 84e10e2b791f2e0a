use std::path::PathBuf;

use crate::Rule;
use crate::cli::args::find_rule;
use crate::cli::console::{Console, Outcome};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  gridways rules
  gridways rules pipe > mine.toml    then edit it, and pass --rule mine.toml")]
pub struct Args {
    /// The rule to print
    name: Option<PathBuf>,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        if let Some(name) = &self.name {
            let rule = find_rule(name)?;
            return console.print(|out| out.write_all(rule.as_toml().as_bytes()));
        }
        let rules =
            Rule::NAMES.iter().map(|name| Rule::named(name)).collect::<Result<Vec<_>, _>>()?;
        console.print(|out| {
            Rule::NAMES.iter().zip(&rules).try_for_each(|(name, rule)| {
                let summary =
                    rule.as_toml().lines().next().unwrap_or_default().trim_start_matches("# ");
                writeln!(out, "{name:20} {summary}")
            })
        })
    }
}
