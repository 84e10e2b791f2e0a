use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use gridways_judge::{Command, Language, Outcome as Verdict, Problem, Program, Stress};

use crate::cli::args::parse;
use crate::cli::args::seed_or_new;
use crate::cli::console::{Console, Failure, Outcome};
use crate::cli::output::{StressReport, save_anew};
use crate::{Error, Result};

const SHRINK_TIME: Duration = Duration::from_secs(8);

#[derive(clap::Args)]
#[command(after_help = "\
The program reads one input from standard input, or is a class Solution where the judge takes one.
Its output is compared token by token. A failing input is shrunk and saved in this folder as
PROBLEM-failure.txt, or under a number if that is taken.

Examples:
  gridways stress lc-1293 solution.py
  gridways stress boj-1520 -- ./a.out
  gridways stress mine.toml --against slow.py fast.cpp")]
pub struct Args {
    /// A name from `gridways problems`, or a problem file that ends in .toml
    problem: String,

    /// The solution's source: a .py, .cpp, .java or .rs file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// Take the right answers from this source file or command, such as your brute force
    #[arg(long, value_name = "FILE|COMMAND")]
    against: Option<String>,

    /// Make the inputs repeatable, on every platform
    #[arg(long, value_name = "S", value_parser = parse::whole::<u64>)]
    seed: Option<u64>,

    /// How many inputs to try
    #[arg(long, value_name = "N", value_parser = parse::positive, default_value = "300")]
    runs: usize,

    /// How long the program may take on one input [default: the problem's, mostly 2; twice that for
    /// a .java file, five times for a .py]
    #[arg(long, value_name = "SECONDS", value_parser = parse::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Print {"verdict": "wrong-answer", "input": "...", "expected": "3", "got": "2"}
    #[arg(long)]
    json: bool,

    /// Instead of a file, a program and its arguments; no shell reads them
    #[arg(last = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self, console: &Console) -> Outcome {
        let problem = &Problem::named(self.problem.trim())?;
        let slowness = self.file.as_deref().and_then(Language::of).map_or(1, Language::slowness);
        let time_limit = self.time_limit.unwrap_or(problem.time_limit() * slowness);
        let (seed, runs) = (seed_or_new(self.seed, console), self.runs);
        let stress = Stress { problem, seed, runs, time_limit, shrink_time: SHRINK_TIME };

        let signal = catch_signals()?;
        let signal = || signal.load(Ordering::Relaxed) as u8;
        let verdict = match self.test(&stress, || signal() != 0, console) {
            Ok(failed @ Verdict::Failed(_)) => failed,
            _ if signal() != 0 => return Err(Failure::Status(128 + signal())),
            other => other?,
        };

        let finding = if let Verdict::Failed(finding) = &verdict { Some(finding) } else { None };
        let saved = finding.and_then(|finding| {
            let stem = Path::new(problem.name()).file_stem().unwrap_or_default().display();
            let saved = save_anew(&format!("{stem}-failure"), &finding.input);
            saved.inspect_err(|why| console.note(format!("the input can't be saved: {why}"))).ok()
        });
        let (is_against, is_source) = (self.against.is_some(), self.file.is_some());
        let report =
            StressReport { stress: &stress, outcome: &verdict, saved, is_against, is_source };
        let printed = console.print(|out| match self.json {
            true => writeln!(out, "{}", report.json()),
            false => report.write(out),
        });
        if let Some(coverage) = report.coverage().filter(|_| !self.json) {
            console.note(coverage);
        }
        match printed {
            Ok(()) | Err(Failure::Status(_)) if finding.is_some() => Err(Failure::Status(1)),
            printed => printed,
        }
    }

    fn test(
        &self,
        stress: &Stress,
        is_interrupted: impl Fn() -> bool + Copy,
        console: &Console,
    ) -> Result<Verdict> {
        let build = |file: &Path| Command::build(stress.problem, file, is_interrupted);
        let start =
            |line: &[OsString]| Command::new(line[0].clone(), line[1..].to_vec(), is_interrupted);
        let mut program = self.file.as_deref().map_or_else(|| Ok(start(&self.command)), build)?;
        let mut oracle = match self.against.as_deref().map(|text| (Path::new(text), text)) {
            Some((file, _)) if Language::of(file).is_some() && file.is_file() => Some(build(file)?),
            Some((file, text)) if file.is_file() => Some(start(&[text.into()])),
            Some((file, text)) => match shlex::split(text).unwrap_or_default() {
                words if words.len() == 1 && Language::of(file).is_some() => Some(build(file)?),
                words if words.is_empty() => {
                    return Err(Error::input("`--against` has no command, or an open quote")
                        .with_remedy("give a source file, or a command such as \"./slow -x\""));
                }
                words => Some(start(&Vec::from_iter(words.into_iter().map(OsString::from)))),
            },
            None => None,
        };
        let oracle = oracle.as_mut().map(|oracle| oracle as &mut dyn Program);
        stress.run(&mut program, oracle, console.progress())
    }
}

/// The number of the last signal that asked this process to end, or 0. The program is in a group of
/// its own, which Ctrl-C doesn't reach, so it must be ended from here.
fn catch_signals() -> Outcome<Arc<AtomicUsize>> {
    let watch = |signal: i32, flag| {
        signal_hook::flag::register_usize(signal, flag, signal as usize)
            .map_err(|why| Error::input(format!("can't watch for Ctrl-C: {why}")))
    };
    // While SIGCHLD is ignored, the system discards how a child ended. Any handler undoes that.
    #[cfg(unix)]
    watch(signal_hook::consts::SIGCHLD, Arc::default())?;
    #[cfg(unix)]
    let hang_up = [signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let hang_up = [];
    let (last, ignored) = (Arc::default(), ignored_signals().unwrap_or_default());
    for &signal in signal_hook::consts::TERM_SIGNALS.iter().chain(&hang_up) {
        if ignored >> (signal - 1) & 1 == 0 {
            watch(signal, Arc::clone(&last))?;
        }
    }
    Ok(last)
}

/// A bit for each signal that is ignored, as SIGHUP is under `nohup`, where the system tells.
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
