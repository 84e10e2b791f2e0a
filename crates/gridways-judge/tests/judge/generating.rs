//! What the generators promise.

use gridways_core::{Count, Paths, Rule};
use gridways_grid::Grid;
use gridways_judge::{Ladder, Problem};

fn answer(problem: &Problem, input: &str) -> String {
    let solution = problem.solve(&problem.read(input).unwrap()).unwrap();
    assert_eq!(solution.breach, None, "{input}");
    solution.to_string()
}

#[test]
fn every_shape_is_valid_at_every_small_size() {
    let own_size = ["smallest", "modulus", "wide", "tall", "largest"];
    for problem in Problem::ALL {
        for shape in problem.shapes().filter(|shape| !own_size.contains(&shape.name)) {
            let sizes = (1..7).flat_map(|rows| (1..7).map(move |cols| (rows, cols)));
            let made = sizes
                .zip(0..)
                .flat_map(|(size, seed)| problem.generate(seed, Some(shape.name), Some(size)));
            let answers: Vec<String> = made.map(|input| answer(problem, &input)).collect();
            assert!(answers.len() >= 3, "{} allows three of these sizes", problem.name);
        }
    }
}

#[test]
fn most_answers_are_above_one() {
    for problem in Problem::ALL {
        let answers =
            (0..20).map(|seed| answer(problem, &problem.generate(seed, None, None).unwrap()));
        assert!(
            answers.filter(|answer| answer == "0" || answer == "1").count() <= 2,
            "{}",
            problem.name
        );
    }
}

#[test]
fn the_modulus_shape_has_exactly_that_many_paths() {
    for name in ["atcoder-dp-h", "atcoder-dp-y", "atcoder-abc183-e", "cses-1638", "cses-1078"] {
        let problem = Problem::named(name).unwrap();
        let text = problem.generate(0, Some("modulus"), None).unwrap();
        assert_eq!(answer(problem, &text), "0");
        let sets = problem.path_sets(&problem.read(&text).unwrap()).unwrap();
        assert_eq!(sets[0].count().unwrap(), 1_000_000_007u32.into(), "{name}");
    }
}

#[test]
fn a_seed_always_means_the_same() {
    let generate = |name| Problem::named(name).unwrap().generate(7, None, Some((3, 4))).unwrap();
    assert_eq!(
        generate("boj-1520"),
        "3 4\n9995 9991 9987 9988\n9987 9988 9983 9979\n9988 9983 9982 9975\n"
    );
    assert_eq!(generate("atcoder-dp-y"), "3 4 1\n1 4\n");
}

#[test]
fn a_size_or_shape_that_the_problem_lacks_is_refused() {
    let refusal = |name, shape, size| {
        Problem::named(name).unwrap().generate(0, shape, size).unwrap_err().to_string()
    };
    assert!(refusal("boj-1520", None, Some((501, 2))).contains("from 1 to 500"));
    assert!(refusal("boj-17070", None, Some((4, 5))).contains("square"));
    assert!(refusal("boj-10164", None, Some((1, 1))).contains("two cells"));
    assert!(refusal("walled-grid", Some("largest"), Some((4, 5))).contains("10x10"));
    assert!(refusal("walled-grid", Some("modulus"), None).contains("dead-end"));
}

#[test]
fn a_ladder_has_the_paths_that_were_asked_for() {
    let large = ["18446744073709551616".to_owned(), "987654321".repeat(12)];
    for paths in (0..300u32).map(Count::from).chain(large.map(|text| text.parse().unwrap())) {
        let ladder = Ladder::new(&paths);
        let (rows, cols) = ladder.size();
        let grid = Grid::from_fn(rows, cols, |cell| ladder.is_open(cell)).unwrap();
        assert_eq!(Paths::new(&grid, &Rule::right_down()).count().unwrap(), paths);
        assert!(rows.max(cols) <= 7 * paths.to_string().len());
    }
}
