//! A graph with its objectives, and what has been found out about it.

use std::sync::{Arc, OnceLock};

use gridways_base::{Budget, Error, ErrorKind, Result, remember};

use crate::graph::{Direction, Graph, Path};
use crate::number::{Numbers, Score};
use crate::objective::{Goal, Optimum};
use crate::search::{Stuck, topological};

/// The best paths of a graph, or all of them if there is no objective.
pub struct PathSet {
    /// The set before its objectives.
    pub whole: Graph,
    pub goals: Vec<Arc<dyn Goal>>,
    /// The values of objectives that come before these, and that every path of `whole` has.
    pub(super) met: Vec<Score>,
    direct: OnceLock<Option<Box<PathSet>>>,
    narrowed: OnceLock<(Graph, Vec<Score>)>,
    one_best: OnceLock<Option<(Score, Option<Path>)>>,
    /// What a fused pass has found. Its ties are of the kind that was first asked for.
    pub(super) optimum: OnceLock<Optimum>,
}

impl PathSet {
    pub fn new(whole: Graph, goals: Vec<Arc<dyn Goal>>) -> Self {
        Self {
            whole,
            goals,
            met: Vec::new(),
            direct: OnceLock::new(),
            narrowed: OnceLock::new(),
            one_best: OnceLock::new(),
            optimum: OnceLock::new(),
        }
    }

    /// The same paths, with the first objective met by leaving out all detours if that can be done.
    pub(super) fn simplest(&self, budget: &Budget) -> Result<&Self> {
        // A remainder is the quickest proof of a path. Where it is 0 by chance, only time is lost.
        const PROOF: Numbers = Numbers::Modulo(1_000_000_007);
        let direct = remember(&self.direct, || {
            let Some((goal, later)) = self.goals.split_first() else { return Ok(None) };
            let Some((graph, value)) = goal.direct(&self.whole, budget)? else { return Ok(None) };
            let has_a_path = match graph.as_product() {
                Some(all) => {
                    all.count_in_lines(PROOF, budget)?.is_some_and(|count| !count.is_zero())
                }
                None => true,
            };
            let met = [&self.met[..], &[value]].concat();
            Ok(has_a_path.then(|| Box::new(Self { met, ..Self::new(graph, later.to_vec()) })))
        })?;
        direct.as_ref().map_or(Ok(self), |direct| direct.simplest(budget))
    }

    /// Exactly the nodes and edges of the set's paths, and each objective's value if there is a path.
    pub fn narrowed(&self, budget: &Budget) -> Result<&(Graph, Vec<Score>)> {
        self.simplest(budget)?
            .narrowed_within(usize::MAX, budget)
            .map(|narrowed| narrowed.expect("it never gives up"))
    }

    /// The same, unless a search would pass more than `patience` nodes.
    pub(super) fn narrowed_within(
        &self,
        patience: usize,
        budget: &Budget,
    ) -> Result<Option<&(Graph, Vec<Score>)>> {
        if let Some(narrowed) = self.narrowed.get() {
            return Ok(Some(narrowed));
        }
        let mut graph =
            if self.goals.is_empty() { self.whole.trimmed(budget)? } else { self.whole.clone() };
        let mut scores = self.met.clone();
        for goal in &self.goals {
            let Some((narrower, score)) = goal.narrow(&graph, patience, budget)? else {
                return Ok(None);
            };
            graph = narrower;
            scores.extend(score);
        }
        Ok(Some(self.narrowed.get_or_init(|| (graph, scores))))
    }

    /// Exactly the nodes and edges of the set's paths, or an error if they hold a cycle.
    pub fn finite_graph(&self, budget: &Budget) -> Result<&Graph> {
        let graph = &self.narrowed(budget)?.0;
        if !graph.is_acyclic {
            self.expect_finite(
                graph,
                &topological(graph, Direction::Forward, budget, |(), _, ()| {}, |_, ()| 0)?,
            )?;
        }
        Ok(graph)
    }

    /// Fails if a forward pass found the set infinite.
    pub(super) fn expect_finite(&self, graph: &Graph, stuck: &Stuck) -> Result<()> {
        let Some(cycle) = stuck.cycle_before_an_end(graph) else { return Ok(()) };
        let names: Vec<&str> = self.goals.iter().map(|goal| goal.objective().name()).collect();
        let steps = "fix the number of moves with `--steps N`, or visit no cell twice with `--self-avoiding`";
        let (what, remedy) = match names[..] {
            [] => ("paths", format!("keep the shortest with `--best shortest`, {steps}")),
            _ if names.contains(&"shortest") => {
                ("best paths", format!("the loop costs nothing, so give its moves a cost, {steps}"))
            }
            _ => (
                "best paths",
                format!(
                    "the loop costs nothing, so break the ties with `--best {},shortest`, {steps}",
                    names.join(",")
                ),
            ),
        };
        let what = format!("there are infinitely many {what}: one can go round {cycle} for ever");
        Err(Error::new(ErrorKind::Infinite, what).with_remedy(remedy))
    }

    fn one_best(
        &self,
        needs_path: bool,
        budget: &Budget,
    ) -> Result<&Option<(Score, Option<Path>)>> {
        remember(&self.one_best, || self.goals[0].one_best(&self.whole, needs_path, budget))
    }

    /// The first objective's best value. There must be an objective.
    pub fn value(&self, budget: &Budget) -> Result<Option<Score>> {
        if let Some(Some(direct)) = self.direct.get() {
            return Ok(direct.met.first().cloned());
        }
        match (self.narrowed.get(), self.optimum.get()) {
            (Some((_, scores)), _) => Ok(scores.first().cloned()),
            (_, Some(optimum)) => Ok(Some(optimum.value.clone())),
            _ => Ok(self.one_best(false, budget)?.as_ref().map(|(score, _)| score.clone())),
        }
    }

    /// Each objective's best value; none if there is no path.
    pub fn values(&self, budget: &Budget) -> Result<Vec<Score>> {
        let set = self.simplest(budget)?;
        match set.optimum.get() {
            Some(optimum) => Ok([&set.met[..], std::slice::from_ref(&optimum.value)].concat()),
            None if set.goals.is_empty() => Ok(set.met.clone()),
            None => Ok(set.narrowed(budget)?.1.clone()),
        }
    }

    /// Whichever path is found soonest.
    pub fn any_path(&self, budget: &Budget) -> Result<Option<Path>> {
        if self.goals.len() == 1 {
            return Ok(match self.one_best(true, budget)? {
                Some((_, None)) => {
                    self.goals[0].one_best(&self.whole, true, budget)?.and_then(|best| best.1)
                }
                best => best.as_ref().and_then(|best| best.1.clone()),
            });
        }
        let graph = &self.narrowed(budget)?.0;
        let Some(end) = graph.sources(Direction::Backward).next() else { return Ok(None) };
        Ok(graph.walk_to(end, |_| true, |_| true, budget)?.map(|walk| graph.path(walk)))
    }
}
