//! Works out tables. `leaving` is `arriving` with every edge followed backward.

use std::sync::Arc;

use gridways_base::{Budget, Error, Result};

use gridways_engine::{CellSet, Direction, Entries, Numbers};
use gridways_routes::Until;

use super::avoiding;
use super::set::Paths;
use super::table::{Of, Table, TableRequest};
use crate::cells::{Cells, select};
use crate::compile::Extent;
use crate::plan::Compiled;
use crate::rule::RuleParts;

impl Paths {
    /// A number for each cell: see [`Of`] and [`TableRequest`].
    ///
    /// The whole table takes a few passes, each linear in cells times states.
    ///
    /// ```
    /// use gridways::{Grid, Of, Paths, Rule};
    ///
    /// let shares = Paths::new(&Grid::open(3, 3)?, &Rule::right_down()).table(Of::Share)?;
    /// assert_eq!(shares.get((1, 1)).unwrap().to_string(), "0.6666666667");
    /// # Ok::<(), gridways::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the request's details don't suit its kind, and those of [every question](Paths#errors).
    /// Infinitely many ties are no obstacle to [`Of::Best`].
    pub fn table(&self, request: impl Into<TableRequest>) -> Result<Table> {
        let request = request.into();
        let mode = self.check(&request)?;
        let budget = &self.budget(match (request.numbers, request.of) {
            _ if self.is_self_avoiding() => avoiding::ADVICE,
            (Numbers::Exact, Of::Arriving | Of::Leaving | Of::Through) => {
                "ask for fewer cells with `--at`, count with `--mod M` or `--approx`"
            }
            _ => "ask for fewer cells with `--at`, use a smaller grid",
        });
        let plan = self.plan(None, budget)?;
        let (board, everywhere) = (plan.board(), [Cells::any()]);
        if request.at.is_empty() {
            budget.expect_bytes(board.map.cells() as f64 * 8.0)?;
        }
        let cells = select(
            if request.at.is_empty() { &everywhere } else { &request.at },
            &board.grid,
            budget,
        )?;
        let entries = match request.of {
            Of::Through if let Some(set) = self.avoiding(budget)? => {
                set.through(&cells, mode, request.numbers, budget)?
            }
            Of::Share if let Some(set) = self.avoiding(budget)? => set.shares(budget)?,
            Of::Through => {
                let Compiled { set, states } = self.compiled(budget)?;
                set.through(
                    &cells,
                    &|state| mode.is_none_or(|mode| states[state].mode == mode),
                    request.numbers,
                    budget,
                )?
            }
            Of::Share => self.compiled(budget)?.set.shares(&cells, budget)?,
            _ => self.each_as_a_terminal(&request, mode, &cells, budget)?,
        };
        Ok(Table { request, map: Arc::clone(&board.map), cells, entries })
    }

    /// The entries that take each of `cells` as the only end, or as the only start.
    fn each_as_a_terminal(
        &self,
        request: &TableRequest,
        mode: Option<usize>,
        cells: &CellSet,
        budget: &Budget,
    ) -> Result<Box<dyn Entries>> {
        let plan = self.plan(mode, budget)?;
        let (program, [starts, ends]) = (&plan.program, plan.terminals(self.query(), budget)?);
        let (direction, terminals) = match request.of {
            Of::Leaving => (Direction::Backward, [program.board.usable_starts(cells), ends]),
            _ => (Direction::Forward, [starts, cells.open_on(&program.board.map.fits)]),
        };
        if request.of == Of::Best
            && !plan.is_local(&terminals)
            && let Some(router) = plan.router(budget)?.filter(|router| !router.is_swept())
            && let until =
                if request.at.is_empty() { Until::Exhausted } else { Until::All(&terminals[1]) }
            && let Some(field) = router.field(direction, &terminals[0], until, budget)?
            && let Some(surface) = field.surface(&terminals[1], request.floats, budget)?
        {
            return Ok(surface);
        }
        let may_cycle =
            program.steps.is_none() && program.most_moves.is_none() && !program.remembers_cells;
        if may_cycle && request.of != Of::Best {
            let set = &self.compiled(budget)?.set;
            if !set.goals.first().is_some_and(|goal| goal.always_rises()) {
                set.finite_graph(budget)?;
            }
        }
        let set = plan.compile(&terminals, Extent::Reached, budget)?.set;
        if program.remembers_cells
            && let Some(entries) =
                avoiding::each_as_a_terminal((program, &set), direction, request, budget)?
        {
            return Ok(entries);
        }
        if request.of != Of::Best {
            return set.counts(direction, request.numbers, budget);
        }
        if may_cycle && set.goals[0].may_gain() {
            self.value()?;
        }
        set.best_values(budget)
    }

    /// Refuses a request that contradicts itself, and finds the state that it names.
    fn check(&self, request: &TableRequest) -> Result<Option<usize>> {
        match (request.of, request.numbers.check()?, &request.state) {
            (Of::Share, Numbers::Modulo(_), _) => {
                Err(Error::input("a share can't be taken modulo a number")
                    .with_remedy("leave out `--mod`, or ask for `--of through`"))
            }
            (of @ (Of::Arriving | Of::Leaving), ..) if let Some(bottleneck) = self.objectives().iter().find(|each| each.is_bottleneck()) => {
                Err(Error::input(format!("there is no table of '{of}' under '{bottleneck}', whose ties are not made of best parts"))
                    .with_remedy("ask for `--of best` or `--of through`"))
            }
            (Of::Arriving | Of::Through, _, Some(name)) => {
                RuleParts::of(self.rule()).state(name).map(Some)
            }
            (of, _, Some(_)) => {
                Err(Error::input(format!("a table of '{of}' has no layers for `--state` to pick"))
                    .with_remedy("leave it out, or ask for `--of arriving` or `--of through`"))
            }
            (Of::Best, _, None) => self.expect_objective().map(|()| None),
            _ => Ok(None),
        }
    }
}
