//! Sweeps of random automata against the general pass, at every vector level.

use std::sync::Arc;

use super::algebra::Counting;
use super::by_cell::Lanes;
use super::layers::Layers;
use super::{Plan, Sweeper, count};
use crate::fixtures::{Dice, FOUR_WAY, Sketch, budget, general, plain};
use crate::number::semiring::{Modular, Semiring};
use crate::vector::Vectors;
use crate::{Classes, Direction, Number, Numbers, ProductGraph, Step, Transition};

const MODULUS: u32 = 1_000_000_007;
const KINDS: [Numbers; 4] = [
    Numbers::Exact,
    Numbers::Approx,
    Numbers::Modulo(MODULUS as u64),
    Numbers::Modulo((1 << 61) - 1),
];

/// A counter that each step raises by the class of the cell entered, with a few links left out.
fn counter(dice: &mut Dice, steps: &[Step]) -> Sketch {
    let size = (1 + dice.below(24), 1 + dice.below(80));
    let (mut sketch, states, count) =
        (plain(dice.walled(size, 8), steps), [1, 2, 3, 20, 37][dice.below(5)], 1 + dice.below(3));
    let of_cell = Arc::new(Vec::from_iter((0..size.0 * size.1).map(|_| dice.below(count) as u16)));
    sketch
        .actions
        .iter_mut()
        .skip(dice.below(2))
        .for_each(|action| action.classes = Some(Classes { of_cell: Arc::clone(&of_cell), count }));
    sketch.transitions.clear();
    for (from, action) in
        (0..states).flat_map(|from| (0..steps.len()).map(move |action| (from, action)))
    {
        for class in (0..sketch.actions[action].class_count()).filter(|_| dice.below(30) > 0) {
            sketch.transitions.push(Transition {
                from,
                to: (from + class + action) % states,
                action,
                class,
                label: 0,
            });
        }
    }
    sketch.accepts = (0..states).map(|_| dice.below(4) > 0).collect();
    sketch
}

fn anywhere(dice: &mut Dice, sketch: &Sketch) -> ProductGraph {
    let mut some =
        || Vec::from_iter((0..[1, 3, 40][dice.below(3)]).map(|_| dice.below(sketch.map.cells())));
    sketch.between(some(), some())
}

fn agrees(product: &ProductGraph) -> Number {
    for numbers in KINDS {
        let (swept, expected) = (
            count(product, numbers, &budget()).unwrap().expect("a sweep suits"),
            general(product, numbers),
        );
        let ratio = swept.to_approx().ratio(expected.to_approx());
        assert!(
            swept == expected || (numbers == Numbers::Approx && (ratio - 1.0).abs() < 1e-12),
            "{swept} {expected}"
        );
    }
    general(product, KINDS[2])
}

#[test]
fn lines_in_every_direction_and_layout() {
    let (mut dice, mut with_paths, mut with_lanes, mut with_diagonals) = (Dice::new(), 0, 0, 0);
    for round in 0..400 {
        let (down, right) = ([1, -1][dice.below(2)], [1, -1][dice.below(2)]);
        let steps = [(0, right), (down, 0), (down, -right), (2 * down, right), (0, 2 * right)];
        let steps = steps.map(|step| if round % 2 == 0 { step } else { (step.1, step.0) });
        let how_many = 2 + dice.below(4);
        let sketch = counter(&mut dice, &steps[..how_many]);
        let (product, semiring) = (anywhere(&mut dice, &sketch), Modular(MODULUS));
        let expected = agrees(&product);
        let plans = |level| {
            let straight = [Direction::Forward, Direction::Backward]
                .map(|direction| Plan::new(&product, direction).unwrap());
            let slanted = straight.each_ref().map(Plan::slanted);
            straight.into_iter().chain(slanted.into_iter().flatten()).map(move |plan| (level, plan))
        };
        for (level, plan) in Vectors::all().into_iter().flat_map(plans) {
            let (direction, mut total) = (plan.direction, 0);
            with_diagonals += usize::from(plan.frame.is_slanted() && !expected.is_zero());
            with_lanes += usize::from(Lanes::new(&plan).is_some());
            let mut sweeper = Sweeper::new(plan, Counting(semiring), &budget()).unwrap();
            sweeper.vectors = level;
            let mut add = |sweeper: &Sweeper<_>, line| {
                sweeper.each_sink(line, |_, paths| semiring.add(&mut total, paths))
            };
            sweeper.run(0..sweeper.plan.lines(), &budget(), &mut add).unwrap();
            assert_eq!(
                semiring.number(total),
                expected,
                "round {round}, {direction:?} at {level:?}"
            );
        }
        with_paths += usize::from(!expected.is_zero());
    }
    assert!(with_paths > 150 && with_lanes > 100, "{with_paths} {with_lanes}");
    assert!(with_diagonals > 100, "{with_diagonals}");
}

#[test]
fn counts_by_diagonals_meet_in_the_middle() {
    let (mut dice, mut with_diagonals) = (Dice::new(), 0);
    for round in 0..24 {
        let (down, right) = ([1, -1][round % 2], [1, -1][round / 2 % 2]);
        let steps = [(0, right), (down, 0), (0, 2 * right), (2 * down, -right), (down, right)];
        let size = (64 + dice.below(30), 64 + dice.below(30));
        let sketch = plain(dice.walled(size, 12), &steps[..3 + round % 3]);
        let mut some = || Vec::from_iter((0..60).map(|_| dice.below(size.0 * size.1)));
        let product = sketch.between(some(), some());
        let plan = Plan::new(&product, Direction::Forward).unwrap().fastest(&budget());
        with_diagonals += usize::from(plan.frame.is_slanted() && !agrees(&product).is_zero());
    }
    assert_eq!(with_diagonals, 24);
}

fn count_forward(layers: &Layers, moves: usize) -> Number {
    let (semiring, mut total) = (Modular(MODULUS), 0);
    let last = layers.run(Direction::Forward, moves, semiring, &budget()).unwrap();
    layers.each_terminal(Direction::Backward, |_, index| semiring.add(&mut total, &last[index]));
    semiring.number(total)
}

#[test]
fn layers_of_any_steps() {
    let (mut dice, mut with_paths) = (Dice::new(), 0);
    for round in 0..120 {
        let steps = [&FOUR_WAY[..], &[(0, 0), (-2, 1), (1, 3), (1, 1), (0, 2)]].concat();
        let first = dice.below(5);
        let mut sketch = counter(&mut dice, &steps[first..][..2 + round % 4]);
        let moves = dice.below(14);
        sketch.steps = Some(moves as u64);
        let product = anywhere(&mut dice, &sketch);
        let expected = agrees(&product);
        for level in Vectors::all() {
            let mut layers = Layers::new(&product, 4, &budget()).unwrap();
            layers.vectors = level;
            assert_eq!(count_forward(&layers, moves), expected, "round {round} at {level:?}");
        }
        with_paths += usize::from(!expected.is_zero());
    }
    assert!(with_paths > 30, "{with_paths}");
}

#[test]
fn moves_that_go_down_a_wide_window_together() {
    let mut dice = Dice::new();
    for round in 0..12 {
        let steps = [&FOUR_WAY[..], &[(-3, 1), (2, -2)]].concat();
        let size = (20 + dice.below(20), [40, 70, 270, 700][round % 4] + dice.below(20));
        let mut sketch = plain(dice.walled(size, 10), &steps[..4 + round % 3]);
        sketch.steps = Some(35 + dice.below(10) as u64);
        let mut some = || Vec::from_iter((0..200).map(|_| dice.below(size.0 * size.1)));
        let product = sketch.between(some(), some());
        let mut layers = Layers::new(&product, 4, &budget()).unwrap();
        layers.band = [1, 2, 7][round / 4];
        let total = count_forward(&layers, product.layers - 1);
        assert!(total == general(&product, KINDS[2]) && !total.is_zero(), "round {round}");
    }
}
