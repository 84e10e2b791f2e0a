//! Measures runs side by side. The machine's noise only ever adds time, so the best run counts.

use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

use crate::Result;

/// What a contestant printed or returned, and what that cost.
#[derive(Clone, Default)]
pub struct Run {
    pub answer: String,
    pub seconds: f64,
    pub peak_bytes: u64,
}

impl Run {
    pub fn time(&self) -> String {
        format!("{:.1} ms", self.seconds * 1e3)
    }

    /// Its time, and how many times faster than `rival` that is.
    pub fn against(&self, rival: &Self) -> String {
        format!("{}, **{:.1}x**", self.time(), rival.seconds / self.seconds)
    }
}

pub type Contestant<'a> = &'a dyn Fn() -> Result<Run>;

/// Runs the contestants in turn, `rounds` times, and gives the best run of each.
pub fn race<const N: usize>(rounds: usize, contestants: [Contestant; N]) -> Result<[Run; N]> {
    let mut best = [(); N].map(|()| Run { seconds: f64::INFINITY, ..Run::default() });
    for _ in 0..rounds {
        for (best, contestant) in best.iter_mut().zip(contestants) {
            let run = contestant()?;
            if run.seconds < best.seconds {
                *best = run;
            }
        }
    }
    Ok(best)
}

/// Fails unless all gave one answer, and not the 0 that doing nothing would give.
pub fn expect_agreement(job: &str, runs: &[&Run]) -> Result {
    let first = &runs[0].answer;
    if first != "0" && runs.iter().all(|run| run.answer == *first) {
        return Ok(());
    }
    let answers: Vec<String> =
        runs.iter().map(|run| run.answer.chars().take(40).collect()).collect();
    Err(format!("{job}: the answers differ or are 0: {answers:?}").into())
}

/// Times a whole process.
pub fn process(command: &mut Command) -> Result<Run> {
    let began = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let answer = std::io::read_to_string(child.stdout.take().ok_or("no output")?)?;
    let used = child.wait4()?;
    let seconds = began.elapsed().as_secs_f64();
    if !used.status.success() {
        return Err(format!("{command:?} failed").into());
    }
    Ok(Run { answer: answer.trim().to_owned(), seconds, peak_bytes: used.rusage.maxrss })
}

/// Times a call in this process.
pub fn call<T: std::fmt::Debug>(work: impl FnOnce() -> Result<T>) -> Result<Run> {
    let began = Instant::now();
    let answer = work()?;
    Ok(Run { seconds: began.elapsed().as_secs_f64(), answer: format!("{answer:?}"), peak_bytes: 0 })
}
