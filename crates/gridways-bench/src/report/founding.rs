//! The three founding problems, whole process against whole process, from a text file.

use std::fs::File;
use std::io::BufReader;
use std::process::Stdio;

use super::{Bench, heading, row};
use crate::Result;
use crate::inputs::Kind;
use crate::timing::{call, expect_agreement, process, race};

const WALLS: &str = "count --wall 0 --mod 1e9+7";
const DOWNHILL: &str = "count --rule downhill --mod 1e9+7";

pub fn against_rivals(bench: &Bench) -> Result {
    heading(
        "The founding problems",
        &["Job", "Rival", "One thread", "Two threads", "Only reading"],
    );
    let jobs = [
        ("right-down mod p, 10000²", Kind::Walls, 10_000, WALLS, "scalar-walls"),
        (
            "pipe mod p, 5000²",
            Kind::Pipe,
            5000,
            "count --rule pipe --wall 1 --mod 1e9+7",
            "scalar-pipe",
        ),
        ("right-down exact, 4000²", Kind::Walls, 4000, "count --wall 0", "gmp-walls"),
        ("pipe exact, 2000²", Kind::Pipe, 2000, "count --rule pipe --wall 1", "gmp-pipe"),
        ("downhill mod p, 4000², tilt", Kind::Tilt, 4000, DOWNHILL, "sort"),
        ("the same", Kind::Tilt, 4000, DOWNHILL, "memoised"),
        ("the same, hills", Kind::Hills, 4000, DOWNHILL, "memoised"),
        ("the same, snake", Kind::Snake, 4001, DOWNHILL, "memoised"),
    ];
    for (job, kind, side, args, rival) in jobs {
        let file = &bench.input(kind, (side, side))?;
        let on = |threads: usize| bench.gridways(&format!("{args} --threads {threads}"), file);
        let [theirs, one, two, floor] = race(
            7,
            [&|| bench.rival(rival, file), &|| on(1), &|| on(2), &|| bench.rival("read", file)],
        )?;
        expect_agreement(job, &[&theirs, &one, &two])?;
        let rival = format!("{}, {}", rival.split('-').next().unwrap_or(rival), theirs.time());
        row(&[job, &rival, &one.against(&theirs), &two.against(&theirs), &floor.time()]);
    }
    Ok(())
}

/// The first job again, as other people would have it.
pub fn variants(bench: &Bench) -> Result {
    heading(
        "Right-down mod p on 100 million cells, in other ways",
        &["Way", "Scalar rival", "gridways"],
    );
    let (square, wide, tall) = ((10_000, 10_000), (5000, 20_000), (20_000, 5000));
    std::fs::write(bench.path("mine.toml"), "[[move]]\nstep = [1, 0]\n[[move]]\nstep = [0, 1]\n")?;
    let ways = [
        ("`.` and `#`", Kind::Symbols, square, "count --mod 1e9+7"),
        ("CRLF", Kind::Crlf, square, WALLS),
        ("5000x20000", Kind::Walls, wide, WALLS),
        ("20000x5000", Kind::Walls, tall, WALLS),
        ("a user's rule file", Kind::Walls, square, &format!("{WALLS} --rule mine.toml")),
        (
            "up and left, from the far corner",
            Kind::Walls,
            square,
            &format!("{WALLS} --rule back.toml --start -1,-1 --end 1,1"),
        ),
    ];
    std::fs::write(
        bench.path("back.toml"),
        "[[move]]\nstep = [-1, 0]\n[[move]]\nstep = [0, -1]\n",
    )?;
    let compare = |way: &str, size, ours: &dyn Fn() -> Result<_>| {
        let plain = &bench.input(Kind::Walls, size)?;
        let [theirs, ours] = race(7, [&|| bench.rival("scalar-walls", plain), ours])?;
        expect_agreement(way, &[&theirs, &ours])?;
        row(&[way, &theirs.time(), &ours.against(&theirs)]);
        Ok(())
    };
    for (way, kind, size, args) in ways {
        let file = bench.input(kind, size)?;
        compare(way, size, &|| bench.gridways(args, &file))?;
    }
    let file = &bench.input(Kind::Walls, square)?;
    compare("through a pipe", square, &|| {
        let (from, mut to) = std::io::pipe()?;
        // In blocks as large as `cat` writes, or the writer is all that is measured.
        let mut source = BufReader::with_capacity(128 << 10, File::open(file)?);
        std::thread::spawn(move || std::io::copy(&mut source, &mut to));
        process(bench.command(WALLS).stdin(Stdio::from(from)))
    })?;
    compare("the Rust library", square, &|| {
        let count = |grid| {
            gridways::Paths::new(&grid, &gridways::Rule::right_down()).count_mod(1_000_000_007)
        };
        call(|| Ok(gridways::Reader::new().wall("0").read_path(file).and_then(count)?))
    })
}
