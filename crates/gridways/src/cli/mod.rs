//! The command line. It is no part of the library's API.

mod args;
mod commands;
mod console;
mod output;

use std::ffi::OsString;

use clap::{Parser, Subcommand};

use commands::{
    best, completions, count, draw, explain, generate, paths, problems, rules, solve, stress, table,
};
use console::{Console, Outcome};

/// The paths across a grid: how many there are, which are best, where they go, and why.
#[derive(Parser)]
#[command(name = "gridways", bin_name = "gridways", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print no notes and no progress
    #[arg(long, short, global = true, display_order = 900)]
    quiet: bool,
}

const EXAMPLES: &str = "\
Examples:
  gridways count grid.txt                          paths that go right and down
  gridways count --size 22x22 --rule pipe          the same for a pipe, on an open grid
  gridways best shortest maze.png --rule four-way  a shortest route, and how many tie
  gridways table heights.csv --rule downhill       the table that a textbook would fill in
  gridways stress boj-1520 -- ./a.out              a small input that breaks a solution

Cells are ROW,COL, counted from 1. A missing FILE or - is standard input.
Exit status: 0 answered, 1 no such path or a failed stress test, 2 bad input, 3 infinite,
4 past a limit.";

#[derive(Subcommand)]
enum Command {
    Count(count::Args),
    Best(best::Args),
    Table(table::Args),
    Paths(paths::Args),
    Explain(explain::Args),
    Draw(draw::Args),
    Rules(rules::Args),
    Problems(problems::Args),
    Solve(solve::Args),
    Gen(generate::Args),
    Stress(stress::Args),
    Completions(completions::Args),
}

/// Runs the command with these arguments, the program's name first, and gives its exit status.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return usage.exit_code() as u8;
        }
    };
    let console = &Console::new(cli.quiet);
    let outcome: Outcome = match cli.command {
        Command::Count(args) => args.run(console),
        Command::Best(args) => args.run(console),
        Command::Table(args) => args.run(console),
        Command::Paths(args) => args.run(console),
        Command::Explain(args) => args.run(console),
        Command::Draw(args) => args.run(console),
        Command::Rules(args) => args.run(console),
        Command::Problems(args) => args.run(console),
        Command::Solve(args) => args.run(console),
        Command::Gen(args) => args.run(console),
        Command::Stress(args) => args.run(console),
        Command::Completions(args) => args.run(console),
    };
    console.conclude(outcome)
}
