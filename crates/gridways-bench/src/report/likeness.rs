//! Jobs that differ only in their wording, or a little, take about as long: speed comes from a rule's
//! shape. Each variant is asked so that its answer is known from the like job's.

use gridways::{Cell, Cells, Entry, Grid, Numbers, Objective, Of, Paths, Rule, TableRequest};

use super::{Bench, heading, row};
use crate::Result;
use crate::inputs::Dice;
use crate::timing::{call, expect_agreement, race};

const SIDE: usize = 1500;
const LAST: Cell = (SIDE - 1, SIDE - 1);
const P: u64 = 1_000_000_007;
/// A wide modulus, whose remainders give those of P.
const WIDE: u64 = P * 998_244_353;

type Job<'a> = &'a dyn Fn() -> Result<String>;

fn compare(like: (&str, Job), variants: &[(&str, Job)]) -> Result {
    for (name, variant) in variants {
        let [first, second] = race(3, [&|| call(like.1), &|| call(variant)])?;
        expect_agreement(name, &[&first, &second])?;
        row(&[
            like.0,
            &first.time(),
            name,
            &second.time(),
            &format!("{:.1}", second.seconds / first.seconds),
        ]);
    }
    Ok(())
}

pub fn like_jobs(_: &Bench) -> Result {
    heading("Like jobs", &["Job", "Time", "Variant", "Time", "Ratio"]);
    let mut dice = Dice::new();
    let is_far_from_a_corner = |(row, col): Cell| (16..2 * SIDE - 16).contains(&(row + col));
    let walls =
        Grid::from_fn(SIDE, SIDE, |cell| !is_far_from_a_corner(cell) || dice.below(200) > 0)?;
    let digits = Grid::from_values(SIDE, SIDE, (0..SIDE * SIDE).map(|_| 1 + dice.below(9) as u32))?;
    counts(&walls)?;
    let sides = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    ties(&digits, (&sides[..2], Objective::MinSum), "`min-sum`, right-down")?;
    ties(&digits, (&sides, Objective::MinSum), "`min-sum`, four-way")?;
    ties(&walls, (&sides, Objective::Shortest), "`shortest`, four-way")
}

fn counts(grid: &Grid) -> Result {
    let modulo = |paths: Paths, modulus| Ok((paths.count_mod(modulus)? % P).to_string());
    let paths =
        |steps: [_; 2]| Rule::from_steps(steps).map(|rule| Paths::new(grid, &rule).max_turns(20));
    let (onward, back) = ([(0, 1), (1, 0)], [(-1, 0), (0, -1)]);
    compare(
        ("`--max-turns 20`", &|| modulo(paths(onward)?, P)),
        &[
            ("mirrored, with a user's moves", &|| modulo(paths(back)?.between(LAST, (0, 0)), P)),
            ("a modulus of 60 bits", &|| modulo(paths(onward)?, WIDE)),
        ],
    )?;
    let walks = || Paths::new(grid, &Rule::four_way()).steps(1000).end((400, 400));
    compare(
        ("`--steps 1000`, four-way", &|| modulo(walks(), P)),
        &[
            ("a modulus of 60 bits", &|| modulo(walks(), WIDE)),
            // A walk of an even length from 0,1 can't come to 400,400.
            ("a second start", &|| modulo(walks().start((0, 0)).start((0, 1)), P)),
        ],
    )?;
    let entry = |of, cell| {
        let table = Paths::new(grid, &Rule::pipe())
            .table(TableRequest::new(of).numbers(Numbers::Modulo(P)))?;
        Ok(table.get(cell).as_ref().map(Entry::to_string).unwrap_or_default())
    };
    compare(
        ("`arriving` table, pipe", &|| entry(Of::Arriving, LAST)),
        &[("`leaving`", &|| entry(Of::Leaving, (0, 1)))],
    )
}

fn ties(grid: &Grid, (steps, objective): (&[(isize, isize)], Objective), name: &str) -> Result {
    let onward = Rule::from_steps(steps.iter().copied())?;
    let back = Rule::from_steps(steps.iter().map(|step| (-step.0, -step.1)))?;
    let best = |paths: Paths, numbers| {
        let paths = paths.best(objective);
        std::hint::black_box((paths.count_as(numbers)?, paths.first()?));
        Ok(paths.value()?.map(|value| value.to_string()).unwrap_or_default())
    };
    let corners = || Paths::new(grid, &onward);
    // A start is as good as the best of them, which one more search finds beforehand.
    let several = || Paths::new(grid, &onward).start(Cells::block(..1, ..40));
    let nearest = several().best(objective).any_path()?.ok_or("no path")?[0];
    compare(
        (name, &|| best(corners(), Numbers::Modulo(P))),
        &[
            ("mirrored", &|| {
                best(Paths::new(grid, &back).between(LAST, (0, 0)), Numbers::Modulo(P))
            }),
            ("a modulus of 60 bits", &|| best(corners(), Numbers::Modulo(WIDE))),
            ("`--approx`", &|| best(corners(), Numbers::Approx)),
        ],
    )?;
    compare(
        (name, &|| best(corners().start(nearest), Numbers::Modulo(P))),
        &[("40 starts", &|| best(several(), Numbers::Modulo(P)))],
    )
}
