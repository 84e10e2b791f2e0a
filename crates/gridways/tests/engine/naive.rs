//! Lists every path by recursion, straight from the definitions, and answers from the list.

use std::cmp::Ordering;

pub type Cell = (usize, usize);
pub type Step = (isize, isize);

/// A move. Values and costs are in tenths.
#[derive(Clone, Debug, Default)]
pub struct Move {
    pub step: Step,
    pub from: Option<Vec<usize>>,
    pub to: Option<usize>,
    pub clear: Vec<Step>,
    pub value: Option<&'static str>,
    /// `None` is sqrt 2.
    pub cost: Option<i64>,
    pub repeat: Option<&'static str>,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub states: usize,
    pub start_state: usize,
    pub start_clear: Vec<Step>,
    pub end_states: Vec<usize>,
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug, Default)]
pub struct Set {
    /// In tenths; `None` is a wall.
    pub grid: Vec<Vec<Option<i64>>>,
    pub rule: Rule,
    pub starts: Vec<Cell>,
    pub ends: Vec<Cell>,
    pub via: Vec<Cell>,
    pub steps: Option<usize>,
    pub max_turns: Option<usize>,
    pub no_reverse: bool,
    pub straight: Option<(usize, usize)>,
    pub facing: Option<Step>,
    pub footprint: Option<Cell>,
    pub objectives: Vec<&'static str>,
    pub turn_cost: Option<i64>,
}

/// Each stop's cell and state, and the number of the move that led to it.
pub type Walk = Vec<(Cell, usize, Option<usize>)>;

/// `.0 + .1 * sqrt 2`, in two-hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value(pub i64, pub i64);

impl Value {
    pub fn to_f64(self) -> f64 {
        (self.0 as f64 + self.1 as f64 * 2f64.sqrt()) / 200.0
    }

    fn compare(self, other: Self) -> Ordering {
        let (plain, roots) = (i128::from(self.0 - other.0), i128::from(self.1 - other.1));
        (plain * plain.abs() + 2 * roots * roots.abs()).cmp(&0)
    }
}

fn heading((rows, cols): Step) -> Step {
    let divisor =
        (1..=rows.abs().max(cols.abs())).rfind(|d| rows % d == 0 && cols % d == 0).unwrap();
    (rows / divisor, cols / divisor)
}

pub fn cells(walk: &Walk) -> Vec<Cell> {
    walk.iter().map(|stop| stop.0).collect()
}

impl Set {
    pub fn all_cells(&self) -> Vec<Cell> {
        (0..self.grid.len())
            .flat_map(|row| (0..self.grid[0].len()).map(move |col| (row, col)))
            .collect()
    }

    pub fn at(&self, (row, col): Cell) -> Option<i64> {
        *self.grid.get(row)?.get(col)?
    }

    /// The cell `times` steps away, if the traveller fits there.
    fn room(&self, (row, col): Cell, step: Step, times: isize) -> Option<Cell> {
        let cell =
            (row.checked_add_signed(step.0 * times)?, col.checked_add_signed(step.1 * times)?);
        let (height, width) = self.footprint.unwrap_or((1, 1));
        (0..height)
            .all(|r| (0..width).all(|c| self.at((cell.0 + r, cell.1 + c)).is_some()))
            .then_some(cell)
    }

    fn targets(&self, cell: Cell, m: &Move) -> Vec<Cell> {
        let old = self.at(cell).unwrap();
        let allowed = |&to: &Cell| {
            let change = self.at(to).unwrap() - old;
            let value_suits = match m.value {
                None => true,
                Some("lower") => change < 0,
                Some("higher") => change > 0,
                Some("not-lower") => change >= 0,
                Some("not-higher") => change <= 0,
                Some("equal") => change == 0,
                Some(amount) => change == amount.parse::<i64>().unwrap() * 10,
            };
            value_suits && m.clear.iter().all(|&step| self.room(cell, step, 1).is_some())
        };
        match m.repeat {
            Some("slide") => (1..).map_while(|times| self.room(cell, m.step, times)).collect(),
            Some(_) => {
                self.room(cell, m.step, old as isize / 10).filter(|_| old > 0).into_iter().collect()
            }
            None => self.room(cell, m.step, 1).filter(allowed).into_iter().collect(),
        }
    }

    fn headings(&self, walk: &Walk) -> Vec<Step> {
        walk.iter().filter_map(|stop| stop.2).map(|m| heading(self.rule.moves[m].step)).collect()
    }

    /// Each pair of directions that follow each other, the facing included.
    fn bends(&self, walk: &Walk) -> Vec<(Step, Step)> {
        let all: Vec<Step> =
            self.facing.map(heading).into_iter().chain(self.headings(walk)).collect();
        all.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    fn turns(&self, walk: &Walk) -> usize {
        self.bends(walk).iter().filter(|(a, b)| a != b).count()
    }

    fn may_go_on(&self, walk: &Walk) -> bool {
        self.max_turns.is_none_or(|most| self.turns(walk) <= most)
            && !(self.no_reverse && self.bends(walk).iter().any(|&(a, b)| a == (-b.0, -b.1)))
    }

    fn is_whole(&self, walk: &Walk) -> bool {
        let mut stops = walk.iter();
        let (least, most) = self.straight.unwrap_or((0, usize::MAX));
        self.steps.is_none_or(|steps| walk.len() == steps + 1)
            && self.via.iter().all(|&via| stops.any(|stop| stop.0 == via))
            && self
                .headings(walk)
                .chunk_by(|a, b| a == b)
                .all(|run| (least..=most).contains(&run.len()))
    }

    /// Every walk of at most `longest` moves from a start that the options allow, wherever it ends,
    /// in order; `None` if there are too many to list.
    pub fn walks(&self, starts: &[Cell], longest: usize) -> Option<Vec<Walk>> {
        let (mut all, mut budget) = (Vec::new(), 6000);
        for start in self.all_cells().into_iter().filter(|cell| starts.contains(cell)) {
            if [(0, 0)]
                .iter()
                .chain(&self.rule.start_clear)
                .all(|&step| self.room(start, step, 1).is_some())
            {
                let longest = self.steps.unwrap_or(longest);
                self.extend(
                    &mut vec![(start, self.rule.start_state, None)],
                    longest,
                    &mut all,
                    &mut budget,
                )?;
            }
        }
        Some(all)
    }

    fn extend(
        &self,
        walk: &mut Walk,
        longest: usize,
        all: &mut Vec<Walk>,
        budget: &mut usize,
    ) -> Option<()> {
        *budget = budget.checked_sub(1)?;
        if self.is_whole(walk) {
            all.push(walk.clone());
        }
        let &(cell, state, _) = walk.last().unwrap();
        for (number, m) in self.rule.moves.iter().enumerate() {
            if walk.len() <= longest && m.from.as_ref().is_none_or(|from| from.contains(&state)) {
                for target in self.targets(cell, m) {
                    walk.push((target, m.to.unwrap_or(state), Some(number)));
                    if self.may_go_on(walk) {
                        self.extend(walk, longest, all, budget)?;
                    }
                    walk.pop();
                }
            }
        }
        Some(())
    }

    pub fn value(&self, walk: &Walk, objective: &str) -> Value {
        let turns = self.turns(walk) as i64;
        let priced = |weight: &dyn Fn(Cell, Cell) -> i64| {
            walk.windows(2).fold(Value(turns * self.turn_cost.unwrap_or(0) * 20, 0), |sum, pair| {
                let weight = weight(pair[0].0, pair[1].0);
                match self.rule.moves[pair[1].2.unwrap()].cost {
                    Some(cost) => Value(sum.0 + cost * weight, sum.1),
                    None => Value(sum.0, sum.1 + 10 * weight),
                }
            })
        };
        match objective {
            "shortest" | "longest" => priced(&|_, _| 20),
            "min-cost" => priced(&|from, to| self.at(from).unwrap() + self.at(to).unwrap()),
            "min-sum" | "max-sum" => {
                Value(walk.iter().map(|stop| self.at(stop.0).unwrap() * 20).sum(), 0)
            }
            _ => Value(turns * 200, 0),
        }
    }

    /// The best of the walks that finish on one of `ends` in one of `states`.
    pub fn best<'a>(&self, walks: &'a [Walk], ends: &[Cell], states: &[usize]) -> Vec<&'a Walk> {
        let finishes = |walk: &&Walk| {
            walk.last().is_some_and(|stop| ends.contains(&stop.0) && states.contains(&stop.1))
        };
        let mut kept: Vec<&Walk> = walks.iter().filter(finishes).collect();
        for &objective in &self.objectives {
            let values = kept.iter().map(|walk| self.value(walk, objective));
            let best = match objective {
                "longest" | "max-sum" => values.max_by(|a, b| a.compare(*b)),
                _ => values.min_by(|a, b| a.compare(*b)),
            };
            kept.retain(|walk| Some(self.value(walk, objective)) == best);
        }
        kept
    }
}
