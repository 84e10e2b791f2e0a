//! Asks the library every question about a set, and checks each against the list of its paths.

use std::fmt::Write;

use gridways::{Decimal, Entry, Grid, Numbers, Of, Paths, TableRequest};

use crate::naive::{Cell, Rule, Set, Step, Walk, cells};

fn tenths(amount: i64) -> Decimal {
    format!("{amount}e-1").parse().unwrap()
}

fn rule_file(rule: &Rule) -> String {
    let names = |states: &[usize]| {
        format!("{:?}", states.iter().map(|state| format!("s{state}")).collect::<Vec<_>>())
    };
    let pairs = |steps: &[Step]| {
        format!("{:?}", steps.iter().map(|step| [step.0, step.1]).collect::<Vec<_>>())
    };
    let mut text = format!(
        "states = {}\nend-states = {}\nstart = {{ state = \"s{}\", clear = {} }}\n",
        names(&(0..rule.states).collect::<Vec<_>>()),
        names(&rule.end_states),
        rule.start_state,
        pairs(&rule.start_clear),
    );
    for m in &rule.moves {
        let cost = m.cost.map_or("\"sqrt2\"".to_owned(), |cost| tenths(cost).to_string());
        writeln!(
            text,
            "[[move]]\nstep = [{}, {}]\ncost = {cost}\nclear = {}",
            m.step.0,
            m.step.1,
            pairs(&m.clear)
        )
        .unwrap();
        text.extend(m.from.as_ref().map(|from| format!("from = {}\n", names(from))));
        text.extend(m.to.map(|to| format!("to = \"s{to}\"\n")));
        text.extend(m.value.map(|value| format!("value = {value:?}\n")));
        text.extend(m.repeat.map(|repeat| format!("repeat = {repeat:?}\n")));
    }
    text
}

pub fn grid(set: &Set) -> Grid {
    let values = set.all_cells().into_iter().map(|cell| tenths(set.at(cell).unwrap_or(0)));
    let walls = set.all_cells().into_iter().filter(|&cell| set.at(cell).is_none());
    Grid::from_values(set.grid.len(), set.grid[0].len(), values).unwrap().with_walls(walls).unwrap()
}

pub fn describe(set: &Set) -> Paths {
    let mut paths = Paths::new(&grid(set), &rule_file(&set.rule).parse().unwrap());
    paths = set.starts.iter().fold(paths, |paths, &cell| paths.start(cell));
    paths = set.ends.iter().fold(paths, |paths, &cell| paths.end(cell));
    paths = set.via.iter().fold(paths, |paths, &cell| paths.via(cell));
    paths = set.steps.iter().fold(paths, |paths, &steps| paths.steps(steps as u64));
    paths = set.max_turns.iter().fold(paths, |paths, &turns| paths.max_turns(turns));
    paths = set.straight.iter().fold(paths, |paths, &(least, most)| paths.straight(least..=most));
    paths = set.facing.iter().fold(paths, |paths, &step| paths.facing(step));
    paths = set.footprint.iter().fold(paths, |paths, &(rows, cols)| paths.footprint(rows, cols));
    paths = set.objectives.iter().fold(paths, |paths, name| paths.best(name.parse().unwrap()));
    paths = set.turn_cost.iter().fold(paths, |paths, &cost| paths.turn_cost(tenths(cost)));
    if set.no_reverse { paths.no_reverse() } else { paths }
}

/// Checks a set none of whose paths, to any cell, has more than `longest` moves. Gives the number
/// of paths, or `None` if there were too many walks to list.
pub fn check(set: &Set, paths: &Paths, longest: usize) -> Option<usize> {
    let walks = set.walks(&set.starts, longest)?;
    let best = set.best(&walks, &set.ends, &set.rule.end_states);
    check_paths(paths, &best);
    check_values(set, paths, &best);
    check_tables(set, paths, &walks, &best, longest);
    Some(best.len())
}

fn check_paths(paths: &Paths, best: &[&Walk]) {
    let listed: Vec<Vec<Cell>> = best.iter().map(|walk| cells(walk)).collect();
    let count = listed.len();
    assert_eq!(
        paths.any_path().unwrap().map(|path| listed.contains(&path)),
        (count > 0).then_some(true)
    );
    assert_eq!(paths.count().unwrap(), count.into());
    assert_eq!(paths.count_mod(7).unwrap(), count as u64 % 7);
    assert_eq!(paths.count_approx().unwrap().to_f64(), count as f64);
    assert_eq!(paths.count_by_backtracking().unwrap(), count.into());
    assert_eq!(paths.iter().unwrap().collect::<Vec<_>>(), listed);
    for index in [0, count / 2, count.saturating_sub(1), count] {
        assert_eq!(paths.nth(index).unwrap().as_ref(), listed.get(index));
    }
    let samples = paths.sample(3, 1).unwrap();
    assert_eq!(
        samples.iter().filter(|path| listed.contains(path)).count(),
        if count > 0 { 3 } else { 0 }
    );
    assert_eq!(paths.central().unwrap(), central(&listed));
    assert!(count == 0 || paths.why_empty().unwrap().is_none());
}

fn central(listed: &[Vec<Cell>]) -> Option<Vec<Cell>> {
    let mut taken = Vec::new();
    loop {
        let weight = |choice: &Option<Cell>| match choice {
            Some(cell) => listed.iter().flatten().filter(|&stop| stop == cell).count(),
            None => listed.iter().filter(|path| path.last() == taken.last()).count(),
        };
        let mut choices: Vec<_> = listed
            .iter()
            .filter(|path| path.starts_with(&taken))
            .map(|path| path.get(taken.len()).copied())
            .collect();
        choices.dedup();
        match choices.into_iter().rev().max_by_key(weight)? {
            Some(cell) => taken.push(cell),
            None => return Some(taken),
        }
    }
}

fn rounded(value: f64) -> String {
    format!("{:.7}", value + 0.0)
}

fn check_values(set: &Set, paths: &Paths, best: &[&Walk]) {
    if set.objectives.is_empty() {
        return;
    }
    let values = |walk: &&Walk| {
        set.objectives.iter().map(|name| rounded(set.value(walk, name).to_f64())).collect()
    };
    let expected: Option<Vec<String>> = best.first().map(values);
    let found = paths
        .values()
        .unwrap()
        .map(|scores| scores.iter().map(|score| rounded(score.to_f64())).collect());
    assert_eq!(found, expected);
    // A set that has not been narrowed yet stops its search early.
    let first = describe(set).value().unwrap().map(|score| rounded(score.to_f64()));
    assert_eq!(first, expected.map(|values| values[0].clone()));
}

fn check_tables(set: &Set, paths: &Paths, walks: &[Walk], best: &[&Walk], longest: usize) {
    let expect = |request: TableRequest, entry: &dyn Fn(Cell) -> Option<f64>| {
        for (cell, found) in paths.table(request.clone()).unwrap().iter() {
            assert_eq!(found == Entry::Wall, set.at(cell).is_none());
            let expected = set.at(cell).and_then(|_| entry(cell));
            assert_eq!(
                found.to_f64().map(rounded),
                expected.map(rounded),
                "{request:?} at {cell:?}"
            );
        }
    };
    let end_states = &set.rule.end_states;
    let arriving = |cell, states: &[usize]| Some(set.best(walks, &[cell], states).len() as f64);
    let stops = |wanted: &dyn Fn(Cell, usize) -> bool| {
        best.iter().copied().flatten().filter(|stop| wanted(stop.0, stop.1)).count() as f64
    };
    expect(Of::Arriving.into(), &|cell| arriving(cell, end_states));
    expect(TableRequest::new(Of::Through).numbers(Numbers::Modulo(5)), &|cell| {
        Some(stops(&|at, _| at == cell) % 5.0)
    });
    expect(Of::Share.into(), &|cell| Some(stops(&|at, _| at == cell) / best.len().max(1) as f64));
    if let Some(name) = paths.rule().states().last() {
        let last = set.rule.states - 1;
        expect(TableRequest::new(Of::Arriving).state(name), &|cell| arriving(cell, &[last]));
        expect(TableRequest::new(Of::Through).state(name), &|cell| {
            Some(stops(&|at, state| (at, state) == (cell, last)))
        });
    }
    if let Some(objective) = set.objectives.first() {
        expect(Of::Best.into(), &|cell| {
            set.best(walks, &[cell], end_states)
                .first()
                .map(|walk| set.value(walk, objective).to_f64())
        });
    }
    if let Some(from_anywhere) = set.walks(&set.all_cells(), longest) {
        expect(Of::Leaving.into(), &|cell| {
            let from_here: Vec<Walk> =
                from_anywhere.iter().filter(|walk| walk[0].0 == cell).cloned().collect();
            Some(set.best(&from_here, &set.ends, end_states).len() as f64)
        });
    }
}
