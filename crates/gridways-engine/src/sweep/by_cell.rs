//! Fills a line that holds cell after cell, up to 64 states at a time.
//!
//! States are numbered so that a counter's values lie side by side. The links of one action and one
//! class then fall in runs that all add the same number to a state, and a run is one masked load:
//!
//! ```text
//! the cell above   | 0 1 2 3 4 5 6 |      rest = (rest + 2) % 7
//!                    \ \ \ \ \ `-`------.
//! this cell        | 0 1 2 3 4 5 6 |     two terms: the states from -2 on, and from 5 on
//! ```
//!
//! Every class gets as many terms as the one that needs most, so no branch depends on a cell.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::algebra::Algebra;
use super::by_state::{Behind, Seed};
use super::plan::{Plan, go_one_way};
use crate::graph::Direction;

/// The states that are summed in registers at once, and those of a part, which a term may skip.
pub const LANES: usize = 64;
const PART: usize = 16;
const ARMS: usize = 8;

/// A loop over the parts, written out so that each one's sums stay in registers.
macro_rules! each_part {
    ($part:ident => $body:expr) => {
        each_part!($part in 0 1 2 3 => $body)
    };
    ($part:ident in $($nth:literal)* => $body:expr) => {{$(
        let $part: usize = $nth;
        $body;
    )*}};
}

/// Some of a near cell's states, from `first` on, of which `wanted` feed a block of far states.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Term {
    wanted: [[i32; PART]; LANES / PART],
    first: u32,
}

impl Term {
    const BLANK: Self = Self { wanted: [[0; PART]; LANES / PART], first: 0 };

    /// A bit for each part that it feeds.
    fn parts(&self) -> u8 {
        self.wanted.iter().rev().fold(0, |parts, part| parts << 1 | u8::from(part.contains(&-1)))
    }
}

/// A term of each class of an arm, after a blank one for an illegal move.
struct Slot {
    arm: usize,
    /// The parts that any of them feeds.
    parts: u8,
    terms: Vec<Term>,
}

/// An action's links from one line or within it.
struct Arm {
    action: usize,
    back: usize,
    shift: isize,
}

pub struct Lanes {
    /// The states of a cell, with the blanks that fill its last block.
    pub stride: usize,
    arms: Vec<Arm>,
    /// For each block of far states.
    blocks: Vec<Vec<Slot>>,
    is_reversed: bool,
}

impl Lanes {
    /// `None` unless it suits the links, and is faster than going by states.
    pub fn new(plan: &Plan) -> Option<Self> {
        let automaton = &plan.product.automaton;
        let within = || plan.links().filter(|link| plan.shift(link).0 == 0);
        let fits =
            (automaton.states() + LANES) as f64 * plan.width() as f64 * (plan.depth as f64) < 2e9;
        if automaton.states() < 6 || plan.frame.is_slanted() || !fits || !go_one_way(within()) {
            return None;
        }
        // By (block, action), then class: the terms so far.
        let mut all: BTreeMap<(usize, usize), Vec<Vec<Term>>> = BTreeMap::new();
        let mut arms: Vec<Arm> = Vec::new();
        for link in plan.links() {
            let (back, shift) = plan.shift(link);
            let arm = arms.iter().position(|arm| arm.action == link.action).unwrap_or_else(|| {
                arms.push(Arm { action: link.action, back, shift });
                arms.len() - 1
            });
            let classes = || vec![Vec::new(); automaton.actions[link.action].class_count()];
            let terms = &mut all.entry((link.far / LANES, arm)).or_insert_with(classes)[link.class];
            let (lane, first) = (link.far % LANES, (LANES + link.near - link.far % LANES) as u32);
            let is_free =
                |term: &Term| term.first == first && term.wanted.as_flattened()[lane] == 0;
            let nth = terms.iter().position(is_free).unwrap_or_else(|| {
                terms.push(Term { first, ..Term::BLANK });
                terms.len() - 1
            });
            terms[nth].wanted.as_flattened_mut()[lane] = -1;
            // Links that make no runs are better taken one by one.
            (terms.len() <= 8 && arms.len() <= ARMS).then_some(())?;
        }
        let mut blocks: Vec<Vec<Slot>> =
            Vec::from_iter((0..automaton.states().div_ceil(LANES)).map(|_| Vec::new()));
        for ((block, arm), mut classes) in all {
            classes.iter_mut().for_each(|terms| {
                terms.sort_by_key(|term| (Reverse(term.parts().count_ones()), term.parts()))
            });
            for nth in 0..classes.iter().map(Vec::len).max().unwrap_or(0) {
                let terms =
                    classes.iter().map(|terms| terms.get(nth).copied().unwrap_or(Term::BLANK));
                let terms = Vec::from_iter([Term::BLANK].into_iter().chain(terms));
                let parts = terms.iter().fold(0, |parts, term| parts | term.parts());
                blocks[block].push(Slot { arm, parts, terms });
            }
        }
        // The cell just filled is the last to be ready.
        blocks.iter_mut().for_each(|block| block.sort_by_key(|slot| arms[slot.arm].back == 0));
        // In cycles a cell.
        let by_cell = 15
            + blocks
                .iter()
                .flatten()
                .map(|slot| 3 + 3 * slot.parts.count_ones() as usize)
                .sum::<usize>();
        let by_state = 4 * within().count() + plan.across.len() / 2;
        let (stride, is_reversed) = (
            automaton.states().next_multiple_of(PART),
            within().any(|link| plan.shift(link).1 < 0),
        );
        (by_cell < by_state).then_some(Self { stride, arms, blocks, is_reversed })
    }

    /// Fills the line that begins at `starts(0)` in `ring`, which has a margin of [`LANES`] at each
    /// end. The seeds are by rising place.
    #[inline(always)]
    pub fn fill<'s, 'd, A: Algebra>(
        &'s self,
        (plan, algebra): (&Plan, A),
        (line, ring): (usize, &mut [A::Value]),
        starts: impl Fn(usize) -> usize,
        behind: &impl Behind<A::Value>,
        mut seeds: &'d [Seed<A::Value>],
    ) {
        let (width, here) = (plan.width(), starts(0));
        let (automaton, is_forward) =
            (&plan.product.automaton, plan.direction == Direction::Forward);
        let (mut classes, mut origins) = (vec![0u16; self.arms.len() * width], [0; ARMS]);
        for ((arm, classes), origin) in self
            .arms
            .iter()
            .zip(classes.chunks_mut(width))
            .zip(&mut origins)
            .filter(|each| each.0.0.back <= line)
        {
            let len = width.saturating_sub(arm.shift.unsigned_abs());
            let (near, far) = if arm.shift < 0 { (width - len, 0) } else { (0, width - len) };
            let (left, entered) = plan.direction.order(near, far);
            let gates = &behind.gates(if is_forward { arm.back } else { 0 })
                [arm.action / 8 * width + left..];
            let (classes, cells) = (
                &mut classes[far..][..len],
                plan.line(if is_forward { line } else { line - arm.back }),
            );
            classes
                .iter_mut()
                .zip(gates)
                .for_each(|(class, gate)| *class = (gate >> (arm.action % 8) & 1).into());
            match &automaton.actions[arm.action].classes {
                Some(all) if cells.is_dense() => classes
                    .iter_mut()
                    .zip(&all.of_cell[cells.cell(entered)..])
                    .for_each(|(class, own)| *class *= own + 1),
                Some(all) => (entered..)
                    .zip(classes)
                    .for_each(|(place, class)| *class *= all.of_cell[cells.cell(place)] + 1),
                None => {}
            }
            *origin =
                (starts(arm.back) - LANES).wrapping_add_signed(-arm.shift * self.stride as isize);
        }
        let feed = |slot: &'s Slot| {
            let (classes, origin) = (&classes[slot.arm * width..][..width], origins[slot.arm]);
            Feed { terms: &slot.terms, parts: slot.parts, classes, origin }
        };
        let blocks =
            Vec::from_iter(self.blocks.iter().map(|block| Vec::from_iter(block.iter().map(feed))));
        let (stride, is_reversed) = (self.stride, self.is_reversed);
        let next_seed = |seeds: &'d [Seed<A::Value>]| {
            if is_reversed { seeds.split_last() } else { seeds.split_first() }
        };
        let mut seeded = next_seed(seeds).map_or(width, |(seed, _)| seed.1);
        for nth in 0..width {
            let place = if is_reversed { width - 1 - nth } else { nth };
            let cell = here + place * stride;
            for (first, feeds) in (0..).step_by(LANES).zip(&blocks) {
                let sums = sum(algebra, feeds, ring, place, place * stride);
                let into = ring[cell + first..cell + stride].as_chunks_mut::<PART>().0;
                each_part!(part => if let Some(into) = into.get_mut(part) {
                    into.clone_from(&sums[part]);
                });
            }
            while place == seeded
                && let Some(((state, _, seed), rest)) = next_seed(seeds)
            {
                algebra.carry(&mut ring[cell + state], seed, Default::default(), true);
                (seeds, seeded) = (rest, next_seed(rest).map_or(width, |(seed, _)| seed.1));
            }
        }
    }
}

/// A slot while one line is filled.
struct Feed<'a> {
    terms: &'a [Term],
    parts: u8,
    /// For each place, 0 if the move is illegal and else one more than its class.
    classes: &'a [u16],
    /// Where in the ring the first place's near cell is, less the margin.
    origin: usize,
}

/// One block of states of the cell at `place`, which is `offset` into its line.
#[inline(always)]
fn sum<A: Algebra>(
    algebra: A,
    feeds: &[Feed],
    ring: &[A::Value],
    place: usize,
    offset: usize,
) -> [[A::Value; PART]; LANES / PART] {
    let mut sums: [[A::Value; PART]; LANES / PART] = Default::default();
    let last = ring.len().checked_sub(LANES).expect("the ring has its margins");
    for Feed { terms, parts, classes, origin } in feeds {
        let term = &terms[usize::from(classes[place])];
        // A move from outside the ring is illegal, and its blank term may read anywhere.
        let from = origin.wrapping_add(offset + term.first as usize).min(last);
        let from = ring[from..][..LANES].as_chunks::<PART>().0;
        each_part!(part => if parts >> part & 1 == 1 {
            for lane in 0..PART {
                algebra.carry_masked(&mut sums[part][lane], &from[part][lane], term.wanted[part][lane]);
            }
        });
    }
    sums
}
