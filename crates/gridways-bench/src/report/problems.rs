//! `solve` on each judge's problem at its greatest size.

use super::{Bench, heading, row};
use crate::Result;
use crate::timing::{expect_agreement, process, race};

pub fn largest_inputs(bench: &Bench) -> Result {
    heading("The judges' largest inputs", &["Problem", "`solve`"]);
    let (list, file) = (process(&mut bench.command("problems"))?.answer, &bench.path("largest"));
    for problem in list.lines().filter_map(|line| line.split(' ').next()) {
        let input =
            process(&mut bench.command(&format!("gen {problem} --shape largest --seed 1")))?;
        std::fs::write(file, input.answer + "\n")?;
        let solve = |more: &str| bench.gridways(&format!("solve {problem}{more}"), file);
        let [run, strict] = race(5, [&|| solve(""), &|| solve(" --strict --threads 1")])?;
        expect_agreement(problem, &[&run, &strict])?;
        row(&[problem, &run.time()]);
    }
    Ok(())
}
