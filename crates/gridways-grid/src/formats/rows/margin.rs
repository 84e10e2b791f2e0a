//! Row numbers that no separator of the cells sets apart, as in `1 ..#` or `Row 1: 0,1,0`.

use gridways_base::Error;

use super::dialect::{MARKS, clip};
use super::numbering::{Order, order};
use crate::builder::Legend;
use crate::source::Piece;

/// The error for `lines` that end in rows with such labels. The first line is number `first`.
pub fn refusal(lines: &[&str], first: usize, legend: &Legend) -> Option<Error> {
    let filled = lines.iter().enumerate().filter(|(_, line)| !line.trim_ascii().is_empty());
    let last_rows = |split: &dyn Fn(&str) -> Option<(&str, &str)>| {
        let rows =
            filled.clone().rev().map_while(|(at, line)| Some((at, split(line.trim_ascii())?)));
        let (places, parts): (Vec<usize>, (Vec<&str>, Vec<&str>)) = rows.unzip();
        (places.len() > 1 && places.len() * 2 > filled.clone().count())
            .then(|| (places[places.len() - 1], parts))
    };
    let spelled = last_rows(&spelled).filter(|(_, (labels, _))| order(labels) >= Order::Sorted);
    let (at, (labels, _)) = spelled.or_else(|| {
        let counts = |labels: &[&str]| labels.len() > 2 && order(labels) == Order::Counted;
        last_rows(&bare).filter(|(_, (labels, rows))| counts(labels) && are_packed(rows, legend))
    })?;
    let error = Error::input("each row starts with a label, which is no cell")
        .with_remedy("delete the labels, or use `--format rows` to read them as cells");
    Some(error.at(Piece::whole(first + at, lines[at]).place_of(labels.last()?)))
}

/// A label such as `Row 7:` and the rest, unless the label is a field like any other.
fn spelled(line: &str) -> Option<(&str, &str)> {
    let number = line.get(4..).filter(|_| line[..4].eq_ignore_ascii_case("row "))?;
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let cells = rest.strip_prefix(':').unwrap_or(rest).strip_prefix(' ')?.trim_start_matches(' ');
    let is_field = MARKS.iter().any(|mark| cells.starts_with(mark));
    (!is_field).then_some((&line[..line.len() - rest.len()], cells))
}

/// The first word, and the rest.
fn bare(line: &str) -> Option<(&str, &str)> {
    const GAPS: [char; 4] = [' ', '\t', ':', '|'];
    line.split_once(GAPS).map(|(label, rest)| (label, rest.trim_matches(GAPS)))
}

/// Whether `rows` are equally long runs of symbols, rather than a column of numbers.
fn are_packed(rows: &[&str], legend: &Legend) -> bool {
    let width = rows[0].chars().count();
    let is_run = |row: &&str| {
        row.chars().count() == width && clip(row).chars().all(|c| c != ' ' && legend.knows(c))
    };
    let is_bits = |row: &&str| row.bytes().all(|byte| b"01".contains(&byte));
    let has_leading_zero = rows.iter().all(is_bits) && rows.iter().any(|row| row.starts_with('0'));
    let has_number = rows.iter().any(|row| legend.token(row, b'.').is_some());
    width > 1 && rows.iter().all(is_run) && (has_leading_zero || !has_number)
}
