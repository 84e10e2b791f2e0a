//! How many paths there are.

use fearless_simd::Level;
use gridways_base::{Budget, Result};

use super::set::PathSet;
use crate::graph::{Direction, Graph, ProductGraph};
use crate::number::semiring::Semiring;
use crate::number::{Count, Number, Numbers};
use crate::search::count_walks;
use crate::{kernel, sweep, with_semiring};

impl ProductGraph {
    /// The number of paths by a kernel or a sweep, which keep only a few lines, if one suits.
    pub fn count_in_lines(&self, numbers: Numbers, budget: &Budget) -> Result<Option<Number>> {
        if self.starts.is_empty() || self.ends.is_empty() {
            return Ok(Some(numbers.express(Count::default())));
        }
        match kernel::count(self, numbers, Level::new(), budget)? {
            Some(count) => Ok(Some(count)),
            None => sweep::count(self, numbers, budget),
        }
    }
}

impl PathSet {
    pub fn count(&self, numbers: Numbers, budget: &Budget) -> Result<Number> {
        let set = self.simplest(budget)?;
        match (&set.goals[..], set.whole.as_product()) {
            ([], Some(product)) if let Some(count) = product.count_in_lines(numbers, budget)? => {
                Ok(count)
            }
            ([], _) => set.count_generally(&set.whole, numbers, budget),
            ([goal], _) if goal.can_fuse(&set.whole) => {
                if set.narrowed_within(set.whole.patience(), budget)?.is_none()
                    && let Some(optimum) = goal.optimum(&set.whole, numbers, budget)?
                {
                    let ties = optimum.ties.clone();
                    set.optimum.get_or_init(|| optimum);
                    return Ok(ties);
                }
                set.count_generally(&set.narrowed(budget)?.0, numbers, budget)
            }
            _ => set.count_generally(&set.narrowed(budget)?.0, numbers, budget),
        }
    }

    /// Counts the paths of the set's graph, whole or narrowed, in a topological order.
    pub fn count_generally(
        &self,
        graph: &Graph,
        numbers: Numbers,
        budget: &Budget,
    ) -> Result<Number> {
        with_semiring!(numbers, semiring => {
            let mut total = Default::default();
            let stuck = count_walks(graph, Direction::Forward, semiring, budget, &mut |node, walks| {
                if graph.is_sink(Direction::Forward, node) {
                    semiring.add(&mut total, walks);
                }
            })?;
            self.expect_finite(graph, &stuck)?;
            Ok(semiring.number(total))
        })
    }
}
