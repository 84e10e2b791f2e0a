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

// Building only the chosen command's options takes a tenth off a small run.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Count the paths
    Count(count::Args),
    /// Find the best value, how many paths tie for it, and the first of them
    Best(best::Args),
    /// Print a number for each cell
    Table(table::Args),
    /// List, pick or sample paths
    Paths(paths::Args),
    /// Show the working, step by step
    Explain(explain::Args),
    /// Draw the grid with its table and chosen paths
    ///
    /// With --best and no choice of paths, it draws the central one of the best.
    Draw(draw::Args),
    /// List the built-in rules, or print one as a file to edit
    Rules(rules::Args),
    /// List the judges' problems, search them, or describe one
    Problems(problems::Args),
    /// Print what a judge expects for an input
    Solve(solve::Args),
    /// Print a valid input for a problem, or a grid with a chosen number of paths
    Gen(generate::Args),
    /// Find a small input on which a program fails
    Stress(stress::Args),
    /// Print a script that completes commands and options in a shell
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
