//! Forward times backward: how often a set's paths stop on each cell.

use gridways_base::{Budget, Result};

use super::set::PathSet;
use crate::graph::{Direction, Graph, Node};
use crate::map::CellSet;
use crate::node_map::NodeMap;
use crate::number::semiring::{Rounded, Semiring};
use crate::number::{Approx, Entries, Entry, Number, Numbers, Packed};
use crate::search::count_walks;
use crate::sweep::{self, Plan, Sheet};
use crate::vector::Vectors;
use crate::with_semiring;

/// Adds to an entry, and books what that makes it grow.
pub fn add_to<T: Semiring>(
    table: &mut NodeMap<T::Value>,
    index: usize,
    semiring: T,
    amount: &T::Value,
) {
    let entry = table.get_mut(index);
    let before = T::heap_bytes(entry);
    semiring.add(entry, amount);
    let grown = T::heap_bytes(entry) - before;
    table.charge(grown);
}

/// Where the paths of a finite set go.
pub struct Traffic<V> {
    /// For each cell, the stops on it, and the paths that end on it.
    pub through: NodeMap<V>,
    pub ending: NodeMap<V>,
}

/// Only the stops on `cells`, in a state that passes the test, count. The graph has no cycle.
pub fn traffic<T: Semiring>(
    graph: &Graph,
    semiring: T,
    (cells, state): (&CellSet, &dyn Fn(usize) -> bool),
    budget: &Budget,
) -> Result<Traffic<T::Value>> {
    let each_stop = |direction, visit: &mut dyn FnMut(Node, usize, &T::Value)| {
        let mut visit = |node, walks: &T::Value| {
            let cell = graph
                .stop(node)
                .filter(|&cell| cells.contains(cell) && state(graph.position(node).state));
            cell.into_iter().for_each(|cell| visit(node, cell, walks));
        };
        match graph.as_product() {
            Some(product)
                if sweep::each_stop(product, (direction, cells), semiring, budget, &mut visit)? =>
            {
                Ok(())
            }
            _ => count_walks(graph, direction, semiring, budget, &mut visit).map(drop),
        }
    };
    let table = |len| NodeMap::new(len, T::Value::default(), budget);
    let (mut arriving, mut through, mut ending) =
        (table(graph.nodes())?, table(graph.map.cells())?, table(graph.map.cells())?);
    each_stop(Direction::Forward, &mut |node, cell, walks| {
        add_to(&mut arriving, node, semiring, walks);
        if graph.is_terminal(Direction::Backward, node) {
            add_to(&mut ending, cell, semiring, walks);
        }
    })?;
    each_stop(Direction::Backward, &mut |node, cell, leaving| {
        add_to(&mut through, cell, semiring, &semiring.times(arriving.get(node), leaving));
    })?;
    Ok(Traffic { through, ending })
}

/// Shares that are divided out of a whole table when they are read.
struct Shares {
    through: Sheet,
    total: Packed,
    stops: Vec<usize>,
    cols: usize,
}

impl Entries for Shares {
    fn entry(&self, cell: usize) -> Entry {
        let cell = (cell / self.cols, cell % self.cols);
        let stops = self.stops.iter().map(|&state| self.through.at(cell, state).to_approx());
        Entry::Share(stops.fold(Approx::default(), Approx::plus).over(self.total.to_approx()))
    }

    fn floats(&self, first: usize, out: &mut [f64]) {
        let ((row, col), total) = ((first / self.cols, first % self.cols), self.total);
        out.fill(0.0);
        for &state in &self.stops {
            match self.through.row((row, col), out.len(), state) {
                Some(entries) => Vectors::new().run(
                    #[inline(always)]
                    || {
                        for (out, entry) in out.iter_mut().zip(entries.clone()) {
                            *out += entry.over(total);
                        }
                    },
                ),
                None => (col..).zip(&mut *out).for_each(|(col, out)| {
                    *out += self.through.at((row, col), state).over(total);
                }),
            }
        }
    }
}

impl PathSet {
    /// A graph of the set's paths with no cycle, which may hold dead ends.
    pub(super) fn acyclic_graph(&self, budget: &Budget) -> Result<&Graph> {
        let set = self.simplest(budget)?;
        let is_swept = |product| Plan::new(product, Direction::Forward).is_some();
        if set.goals.is_empty() && set.whole.as_product().is_some_and(is_swept) {
            Ok(&set.whole)
        } else {
            set.finite_graph(budget)
        }
    }

    /// For each of `cells`, the stops on it in a state that passes the test.
    pub fn through(
        &self,
        cells: &CellSet,
        state: &dyn Fn(usize) -> bool,
        numbers: Numbers,
        budget: &Budget,
    ) -> Result<Box<dyn Entries>> {
        with_semiring!(numbers, semiring => {
            let through = traffic(self.acyclic_graph(budget)?, semiring, (cells, state), budget)?.through;
            Ok(Box::new(move |cell| Entry::Count(semiring.number(Clone::clone(through.get(cell))))))
        })
    }

    /// For each of `cells`, the stops on it for each path.
    pub fn shares(&self, cells: &CellSet, budget: &Budget) -> Result<Box<dyn Entries>> {
        let graph = self.acyclic_graph(budget)?;
        if let (Some(product), CellSet::Many(_)) = (graph.as_product(), cells)
            && let Some((through, total)) = Sheet::through(product, budget)?
        {
            let stops = (0..graph.states()).filter(|&state| graph.role(state).is_stop).collect();
            return Ok(Box::new(Shares { through, total, stops, cols: graph.map.cols }));
        }
        let total = self
            .count(Numbers::Approx, budget)
            .as_ref()
            .map(Number::to_approx)
            .map_err(Clone::clone)?;
        let through = traffic(graph, Rounded, (cells, &|_| true), budget)?.through;
        Ok(Box::new(move |cell| Entry::Share(through.get(cell).over(total))))
    }
}
