//! Rules and options that have no kernel, beside a loop that was written for the one job.

use super::{Bench, heading, row};
use crate::Result;
use crate::inputs::Kind;
use crate::timing::{expect_agreement, race};

const RULES: [(&str, &str); 3] = [
    ("walls.toml", include_str!("../../../../examples/rules/walls.toml")),
    ("remainder.toml", include_str!("../../../../examples/rules/remainder.toml")),
    ("climb.toml", "[[move]]\nstep = 'four-way'\ncost = 'abs(cell - prev)'\n"),
];

/// The job, its grid, its arguments and its rival.
const JOBS: [(&str, Kind, usize, &str, &str); 10] = [
    (
        "count, at most 20 turns",
        Kind::FewWalls,
        1500,
        "count --wall 0 --max-turns 20 --mod 1e9+7",
        "turns",
    ),
    (
        "count, 2000 four-way moves",
        Kind::Walls,
        600,
        "count --wall 0 --rule four-way --steps 2000 --mod 1e9+7",
        "steps",
    ),
    (
        "count, sum a multiple of 50",
        Kind::Scores,
        1500,
        "count --rule remainder.toml --set k=50 --mod 1e9+7",
        "remainders",
    ),
    (
        "least sum with ties, right and down",
        Kind::Scores,
        3000,
        "best min-sum --mod 1e9+7",
        "least-sum",
    ),
    (
        "least sum with ties, four-way",
        Kind::Scores,
        2000,
        "best min-sum --rule four-way --mod 1e9+7",
        "dial",
    ),
    (
        "ties of the least sum, four-way, runs of up to 3",
        Kind::Scores,
        1000,
        "count --best min-sum --rule four-way --straight 1..3 --mod 1e9+7",
        "short-runs",
    ),
    (
        "shortest with ties, four-way",
        Kind::Walls,
        3000,
        "best shortest --wall 0 --rule four-way --mod 1e9+7",
        "breadth-first",
    ),
    (
        "the same with a detour",
        Kind::Detour,
        3000,
        "best shortest --wall 0 --rule four-way --mod 1e9+7",
        "breadth-first",
    ),
    (
        "shortest, breaking 10 walls",
        Kind::Rubble,
        1000,
        "best shortest --rule walls.toml --set k=10 --queries corners",
        "breaking",
    ),
    (
        "least climbing",
        Kind::Scores,
        1500,
        "best shortest --rule climb.toml --queries corners",
        "climbing",
    ),
];

pub fn against_loops(bench: &Bench) -> Result {
    heading("Beside a loop for each job", &["Job", "Loop", "One thread", "Two threads"]);
    RULES.iter().try_for_each(|(name, text)| std::fs::write(bench.path(name), text))?;
    for (job, kind, side, args, rival) in JOBS {
        let file = &bench.input(kind, (side, side))?;
        std::fs::write(bench.path("corners"), format!("1,1 {side},{side}\n"))?;
        let on = |threads: usize| bench.gridways(&format!("{args} --threads {threads}"), file);
        let [theirs, one, two] = race(5, [&|| bench.rival(rival, file), &|| on(1), &|| on(2)])?;
        expect_agreement(job, &[&theirs, &one, &two])?;
        row(&[
            &format!("{job}, {side}²"),
            &theirs.time(),
            &one.against(&theirs),
            &two.against(&theirs),
        ]);
    }
    Ok(())
}
