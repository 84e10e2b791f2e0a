//! What a picture shows.

use gridways::{Dialect, ErrorKind, Numbers, Objective, Of, Paths, Picture, Rule};

use crate::{AWKWARD_RULE, HEIGHTS, PIPE, WALLED, open, set};

const WALL: [u8; 3] = [58, 66, 80];
const FEEDER: &str = "fill=\"#d6e9ff\"";

/// The texts whose size passes the test, in order.
fn texts(picture: &Picture, size: impl Fn(f32) -> bool) -> String {
    let svg = picture.to_svg().unwrap();
    let sized = svg.split("font-size=\"").skip(1).map(|rest| rest.split_once('"').unwrap());
    let chosen = sized.filter(|(points, _)| size(points.parse().unwrap()));
    chosen.map(|(_, rest)| rest.split(['>', '<']).nth(1).unwrap()).collect::<Vec<_>>().join(" ")
}

/// The numbers in the cells of a small grid, row by row.
fn entries(picture: &Picture) -> String {
    texts(picture, |size| size > 14.0)
}

fn table(paths: &Paths) -> Picture {
    Picture::new(paths).of(Of::Arriving)
}

/// A PNG's width, and its pixels.
fn pixels(picture: &Picture) -> (usize, Vec<[u8; 3]>) {
    let file = std::io::Cursor::new(picture.to_png().unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn a_lesson_has_three_stages() {
    let walled = table(&set(WALLED, &Rule::right_down()));
    assert_eq!(entries(&walled.clone().upto((0, 0))), "1");
    let asking = walled.clone().upto((3, 3)).cell((3, 4));
    assert_eq!(entries(&asking), "1 1 1 1 1 1 2 1 2 1 0 1 3 1 1 1 2 ?");
    assert_eq!(asking.to_svg().unwrap().matches(FEEDER).count(), 2);
    assert_eq!(entries(&walled.cell((3, 4))), "1 1 1 1 1 1 2 1 2 1 0 1 3 1 1 1 2 5");
}

#[test]
fn upto_follows_the_order_of_each_table() {
    // Heights 40, 45, 38 and 42.
    assert_eq!(entries(&table(&set(HEIGHTS, &Rule::downhill())).upto((1, 0))), "1 0 1 0");
    let walled = set(WALLED, &Rule::right_down());
    assert_eq!(entries(&Picture::new(&walled).of(Of::Leaving).upto((2, 3))), "2 1 1 1 1 1 1");
    let routes = set(".#.\n.#.\n...", &Rule::four_way()).best(Objective::Shortest);
    assert_eq!(entries(&Picture::new(&routes).of(Of::Best).upto((2, 1))), "0 1 2 3");
}

#[test]
fn only_moves_that_count_feed_a_cell() {
    let feeders = |picture: Picture| picture.to_svg().unwrap().matches(FEEDER).count();
    assert_eq!(feeders(table(&set(HEIGHTS, &Rule::downhill())).cell((2, 2))), 1);
    assert_eq!(feeders(table(&open(3, 4, &Rule::forward_rook())).cell((2, 3))), 5);
    let pipe = table(&set(PIPE, &Rule::pipe())).cell((3, 3));
    assert_eq!((feeders(pipe.clone()), feeders(pipe.state("vertical"))), (3, 1));
    let cheapest = set("1 3\n2 5", &Rule::right_down()).best(Objective::MinSum);
    assert_eq!(feeders(Picture::new(&cheapest).of(Of::Best).cell((1, 1))), 1);
}

#[test]
fn numbers_that_do_not_fit_become_a_logarithmic_scale() {
    let large = table(&open(60, 60, &Rule::right_down())).dialect(Dialect::Command);
    assert!(
        texts(&large, |_| true).ends_with(" 60 1 1e10 1e20 2.4e34"),
        "{}",
        texts(&large, |_| true)
    );
    assert!(texts(&large.numbers(Numbers::Modulo(101)), |_| true).ends_with("80 100"));
}

#[test]
fn a_picture_without_a_table_suits_any_set() {
    let vast = open(1_000_000, 1_000_000, &Rule::four_way());
    assert!(Picture::new(&vast).to_svg().unwrap().len() < 200_000);
    assert_eq!(
        table(&open(3, 3, &Rule::four_way())).to_svg().unwrap_err().kind(),
        ErrorKind::Infinite
    );
    assert_eq!(entries(&Picture::new(&set("3 2\n# 1", &Rule::downhill()))), "3 2 1");
    let (width, sliver) = pixels(&Picture::new(&open(1, 100_000, &Rule::right_down())));
    assert!(width < 2500 && sliver.len() / width > 24);
}

#[test]
fn a_png_has_its_walls_and_its_digits_in_place() {
    let (width, pixels) = pixels(&table(&set(WALLED, &Rule::right_down())).upto((1, 1)));
    // The grid's corner is at 60,68, and a cell is 128 pixels a side.
    let inside = |row: usize, col: usize| {
        let rows = pixels.chunks(width).skip(68 + 128 * row + 32).take(64);
        rows.flat_map(move |line| &line[60 + 128 * col + 32..][..64])
    };
    assert!(inside(1, 2).all(|&pixel| pixel == WALL));
    assert!(inside(1, 3).all(|&pixel| pixel == [255; 3]));
    assert!(inside(0, 1).eq(inside(0, 2)) && !inside(0, 1).eq(inside(1, 1)));
    assert!(inside(1, 1).filter(|pixel| pixel[0] < 100).count() > 300);
}

#[test]
fn a_figure_holds_no_names() {
    let awkward = table(&set(WALLED, &AWKWARD_RULE.parse().unwrap())).cell((3, 4));
    assert!(texts(&awkward, |_| true).chars().all(|c| c.is_ascii_digit() || c == ' '));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    let picture = Picture::new(&set(WALLED, &Rule::right_down()));
    let wrong = [
        picture.clone().path([(0, 0), (4, 0)]),
        picture.clone().cell((0, 5)),
        picture.clone().of(Of::Arriving).upto((9, 9)),
        picture.clone().upto((0, 0)),
        picture.of(Of::Best),
    ];
    for picture in wrong {
        assert_eq!(picture.to_png().unwrap_err().kind(), ErrorKind::Input);
    }
}
