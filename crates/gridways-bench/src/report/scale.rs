//! How time and memory grow. Each answer is checked by asking in a second way.

use gridways::Cell;

use super::{Bench, heading, row};
use crate::Result;
use crate::inputs::{Dice, Kind};
use crate::timing::{expect_agreement, process, race};

/// The job, its grid, its arguments, and more arguments that must not change the answer.
const JOBS: [(&str, Kind, &str, &str); 7] = [
    ("right-down count", Kind::Walls, "count --wall 0 --mod 1e9+7", "--no-reverse"),
    ("right-down count, `--approx`", Kind::Walls, "count --wall 0 --approx", "--no-reverse"),
    (
        "slides (`forward-queen`)",
        Kind::Walls,
        "count --wall 0 --rule forward-queen --mod 1e9+7",
        "--via 1,1",
    ),
    ("downhill", Kind::Tilt, "count --rule downhill --mod 1e9+7", "--via 1,1"),
    ("downhill, `--approx`", Kind::Tilt, "count --rule downhill --approx", "--via 1,1"),
    ("`min-sum`, four-way", Kind::Scores, "best min-sum --rule four-way --mod 1e9+7", "--via 1,1"),
    (
        "`octile` shortest",
        Kind::Walls,
        "best shortest --wall 0 --rule octile --mod 1e9+7",
        "--via 1,1",
    ),
];

const SMALL: Cell = (1265, 1265);
const LARGE: Cell = (4000, 4000);

pub fn growth(bench: &Bench) -> Result {
    heading("Ten times the cells", &["Job", "1265²", "4000²", "Ratio"]);
    for (job, kind, args, other_way) in JOBS {
        let (small, large) = (&bench.input(kind, SMALL)?, &bench.input(kind, LARGE)?);
        let [few, many] =
            race(3, [&|| bench.gridways(args, small), &|| bench.gridways(args, large)])?;
        expect_agreement(job, &[&few, &bench.gridways(&format!("{args} {other_way}"), small)?])?;
        row(&[job, &few.time(), &many.time(), &format!("{:.1}", many.seconds / few.seconds)]);
    }
    Ok(())
}

pub fn memory(bench: &Bench) -> Result {
    heading("Peak memory", &["Job", "Cells", "Peak", "Bytes a cell, beyond 32 MiB"]);
    for (job, kind, args, other_way) in JOBS {
        let (rows, cols) = if job.starts_with("right-down") { (20_000, 20_000) } else { LARGE };
        let file = &bench.input(kind, (rows, cols))?;
        let run = bench.gridways(args, file)?;
        expect_agreement(job, &[&run, &bench.gridways(&format!("{args} {other_way}"), file)?])?;
        let each = run.peak_bytes.saturating_sub(32 << 20) as f64 / (rows * cols) as f64;
        row(&[
            job,
            &format!("{rows}²"),
            &format!("{} MiB", run.peak_bytes >> 20),
            &format!("{each:.2}"),
        ]);
    }
    Ok(())
}

pub fn extremes(bench: &Bench) -> Result {
    heading("Very small and very large", &["Job", "Time", "Peak"]);
    let show = |job: &str, run: &crate::timing::Run| {
        row(&[job, &run.time(), &format!("{} MiB", run.peak_bytes >> 20)])
    };

    let tiny = &bench.input(Kind::Walls, (4, 5))?;
    let [run, slow] = race(
        50,
        [&|| bench.gridways("count", tiny), &|| bench.gridways("count --method backtrack", tiny)],
    )?;
    expect_agreement("a tiny grid", &[&run, &slow])?;
    show("a 4x5 grid, whole process", &run);

    let mut dice = Dice::new();
    let walls: Vec<Cell> =
        (0..3000).map(|_| (2 + dice.below(999_998), 2 + dice.below(999_998))).collect();
    std::fs::write(
        bench.path("walls"),
        walls.iter().map(|(row, col)| format!("{row} {col}\n")).collect::<String>(),
    )?;
    std::fs::write(
        bench.path("mirrored"),
        walls.iter().map(|(row, col)| format!("{col} {row}\n")).collect::<String>(),
    )?;
    let huge = |walls: &str| {
        process(
            &mut bench
                .command(&format!("count --size 1000000x1000000 --mod 1e9+7 --walls {walls}")),
        )
    };
    let [run, mirrored] = race(3, [&|| huge("walls"), &|| huge("mirrored")])?;
    expect_agreement("a huge grid", &[&run, &mirrored])?;
    show("1000000² with 3,000 walls, mod p", &run);

    let run = process(
        &mut bench.command("paths --size 4000x4000 --sample 100 --seed 1 --memory-limit 1G"),
    )?;
    let is_whole = |line: &&str| line.split(' ').count() == 7999 && line.ends_with(" 4000,4000");
    if run.answer.lines().filter(is_whole).count() != 100 {
        return Err("the samples are not 100 whole paths".into());
    }
    show("100 exact samples of an open 4000² grid, `--memory-limit 1G`", &run);

    let walled = &bench.input(Kind::Walls, (2000, 2000))?;
    let run = bench.gridways("draw --wall 0 --of share -o shares.png", walled)?;
    if !std::fs::read(bench.path("shares.png"))?.starts_with(b"\x89PNG") {
        return Err("the share map is not a PNG".into());
    }
    show("a share map of a 2000² grid, as a PNG", &run);
    Ok(())
}
