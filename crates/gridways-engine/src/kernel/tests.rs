//! Every kernel against the general pass, at every vector level that this machine has.

use std::sync::Arc;

use fearless_simd::Level;
use gridways_base::{Budget, Cell, Limits};

use super::frame::Frame;
use crate::fixtures::{
    Dice, FOUR_WAY, KING_FORWARD, RIGHT_DOWN, budget, general, levels, listed, pipe, plain,
    sloping, terrain,
};
use crate::{Map, Number, Numbers, ProductGraph};

/// On both sides of what each width of lane can hold.
const MODULI: [u64; 10] = [
    1,
    2,
    1_000_000_007,
    (1 << 31) - 1,
    1 << 31,
    (1 << 31) + 1,
    (1 << 32) - 1,
    (1 << 32) + 15,
    1 << 62,
    (1 << 63) - 1,
];

/// Thin, around the heights of the strips and the width of a word, and past a stretch of masks.
const SIZES: [Cell; 14] = [
    (1, 2),
    (2, 1),
    (2, 2),
    (1, 130),
    (130, 1),
    (3, 9),
    (23, 25),
    (48, 49),
    (65, 63),
    (129, 70),
    (70, 200),
    (300, 17),
    (200, 201),
    (2, 26_000),
];

const LOWER: std::ops::RangeInclusive<i128> = i128::MIN..=-1;
const HIGHER: std::ops::RangeInclusive<i128> = 1..=i128::MAX;

/// Checks each kind of number that a kernel takes, and says whether there is a path.
fn agrees(product: &ProductGraph, kinds: impl IntoIterator<Item = Numbers>) -> bool {
    if product.starts.is_empty() || product.ends.is_empty() {
        return false;
    }
    let map = &product.automaton.map;
    for numbers in kinds {
        let expected = general(product, numbers).to_string();
        for level in levels() {
            let count =
                super::count(product, numbers, level, &budget()).unwrap().expect("a kernel suits");
            assert_eq!(
                count.to_string(),
                expected,
                "{numbers:?} at {level:?} on {}x{}",
                map.rows,
                map.cols
            );
        }
    }
    !general(product, Numbers::Approx).is_zero()
}

fn exact_and_modular() -> impl Iterator<Item = Numbers> {
    MODULI.map(Numbers::Modulo).into_iter().chain([Numbers::Exact])
}

#[test]
fn strips_from_corner_to_corner() {
    let (mut dice, mut with_paths) = (Dice::new(), 0);
    for (size, percent) in
        SIZES.into_iter().flat_map(|size| [0, 3, 25].map(|percent| (size, percent)))
    {
        let mut map = || dice.walled(size, percent);
        for sketch in [plain(map(), &RIGHT_DOWN), plain(map(), &KING_FORWARD), pipe(map(), (1, 1))]
        {
            with_paths += usize::from(agrees(&sketch.corners(), exact_and_modular()));
        }
    }
    assert!(with_paths > 60, "{with_paths}");
}

#[test]
fn strips_between_any_cells_toward_any_corner() {
    let (mut dice, mut with_paths) = (Dice::new(), 0);
    for round in 0..400 {
        let (down, right) = ([1, -1][dice.below(2)], [1, -1][dice.below(2)]);
        let (rows, cols) = (2 + dice.below(90), 2 + dice.below(90));
        let map = match round % 2 {
            0 => dice.walled((rows, cols), 4),
            _ => Map::new(
                (rows, cols),
                listed(&Vec::from_iter((0..rows * cols / 25).map(|_| dice.below(rows * cols)))),
                None,
            ),
        };
        let mut sketch = match round % 3 {
            0 => plain(map, &[(down, 0), (0, right)]),
            1 => plain(map, &[(down, right), (down, 0), (0, right)]),
            _ => pipe(map, (down, right)),
        };
        if round % 3 == 2 {
            (sketch.start, sketch.accepts) =
                (dice.below(3), vec![dice.below(2) == 0, true, dice.below(2) == 0]);
        }
        let (start, end) = (dice.below(rows * cols), dice.below(rows * cols));
        let numbers = [Numbers::Exact, Numbers::Modulo(1_000_000_007)];
        with_paths += usize::from(start != end && agrees(&sketch.between([start], [end]), numbers));
    }
    assert!(with_paths > 50, "{with_paths}");
}

#[test]
fn any_number_of_threads_count_as_one_does() {
    let product = pipe(Dice::new().walled((1500, 2100), 2), (1, 1)).corners();
    let expected = general(&product, Numbers::Modulo(MODULI[9]));
    for threads in [1, 2, 5, 6] {
        let budget = Budget::new(&Limits { threads: Some(threads), ..Limits::default() }, "");
        let count = super::count(&product, Numbers::Exact, Level::new(), &budget).unwrap();
        let Some(Number::Exact(count)) = count else { panic!("a kernel suits") };
        assert_eq!(Numbers::Modulo(MODULI[9]).express(count), expected, "on {threads} threads");
    }
}

#[test]
fn few_walls_under_any_modulus() {
    let mut dice = Dice::new();
    for _ in 0..150 {
        let (rows, cols) = (2 + dice.below(40), 2 + dice.below(40));
        let walls: Vec<usize> =
            (0..dice.below(12)).map(|_| 1 + dice.below(rows * cols - 2)).collect();
        let sketch = plain(Map::new((rows, cols), listed(&walls), None), &RIGHT_DOWN);
        let frame = Frame::between(&sketch.map, 0, rows * cols - 1, (1, 1)).unwrap();
        for numbers in
            exact_and_modular().chain([7, 37, 49, 100_000, 30_030 * 41].map(Numbers::Modulo))
        {
            let count =
                super::few_walls::count(&sketch.map, frame, numbers, f64::INFINITY, &budget())
                    .unwrap();
            assert_eq!(
                count,
                Some(general(&sketch.corners(), numbers)),
                "{numbers:?} {rows}x{cols} {walls:?}"
            );
        }
    }
}

#[test]
fn descent_over_each_width_of_height() {
    let (mut dice, mut with_paths) = (Dice::new(), 0);
    for (rows, cols) in
        SIZES.into_iter().filter(|size| size.0 * size.1 < 15_000).chain([(10, 2100)])
    {
        for (unit, width) in
            [1i128, -1, 1 << 33, 1 << 70].into_iter().flat_map(|unit| [(unit, 1), (unit, 2)])
        {
            let cells = rows * cols;
            let walls = listed(&Vec::from_iter((0..cells / 30).map(|_| dice.below(cells))));
            let height = |cell: usize| {
                (3 * (rows + cols - cell / cols - cell % cols) + dice.below(5)) as i128 * unit
            };
            let map = terrain((rows, cols), (0..cells).map(height), walls)
                .with_footprint((1, width), &budget())
                .unwrap();
            let sketch = sloping(
                map,
                &FOUR_WAY[..if unit > 1 { 3 } else { 4 }],
                if unit < 0 { HIGHER } else { LOWER },
            );
            for product in [
                sketch.between(0..cells, cells - cols..cells),
                sketch.between([0], [cells - width]),
            ] {
                let moduli =
                    [1, (1 << 30) - 1, 1 << 30, (1 << 31) - 1, 1 << 62].map(Numbers::Modulo);
                with_paths += usize::from(agrees(
                    &product,
                    moduli.into_iter().chain([Numbers::Exact, Numbers::Approx]),
                ));
            }
        }
    }
    assert!(with_paths > 60, "{with_paths}");
}

#[test]
fn descent_over_rough_and_winding_ground() {
    let mut dice = Dice::new();
    for (rows, cols) in [(7, 9), (16, 16), (33, 41), (9, 2049)] {
        let snake = |row: usize, col: usize| col * rows + [row, rows - 1 - row][col % 2];
        let bowl = |row: usize, col: usize| row.abs_diff(rows / 2) + col.abs_diff(cols / 3);
        for ground in 0..5 {
            let heights = (0..rows * cols).map(|cell| match ground {
                0 => snake(cell / cols, cell % cols),
                1 => bowl(cell / cols, cell % cols),
                2 => 2 * bowl(cell / cols, cell % cols) + dice.below(6),
                3 if cell % cols < cols / 5 => snake(cell / cols, cell % cols),
                _ => dice.below(4),
            });
            let map =
                Arc::new(terrain((rows, cols), heights.map(|height| height as i128), listed(&[])));
            for change in [LOWER, HIGHER] {
                let sketch = sloping(Arc::clone(&map), &FOUR_WAY, change);
                let numbers = [Numbers::Modulo(1_000_000_007), Numbers::Exact];
                assert!(agrees(&sketch.between(0..rows * cols, 0..rows * cols), numbers));
                for _ in 0..4 {
                    agrees(
                        &sketch.between([dice.below(rows * cols)], [dice.below(rows * cols)]),
                        numbers,
                    );
                }
            }
        }
    }
}
