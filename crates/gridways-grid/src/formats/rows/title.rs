//! Telling a title or a row of column names from a row with a slip in it.

use std::collections::BTreeSet;

use super::layout::{Cells, Layout, clip, looks_numeric};
use crate::cells::Legend;

/// Judges the lines above a grid against what its rows are made of.
pub struct Titles<'l> {
    legend: &'l Legend,
    /// Where the user names the walls, any letter can be a cell: these are in the last rows.
    letters: BTreeSet<char>,
}

/// Why a line is no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Title {
    Words,
    ColumnNames,
    /// Column names with none over the first column, which holds the rows' names.
    CornerNames,
}

impl<'l> Titles<'l> {
    pub fn new(legend: &'l Legend, last_rows: &[&str]) -> Self {
        let rows = last_rows.iter().filter(|_| legend.named.is_some());
        let letters = rows.flat_map(|row| clip(row).chars()).filter(|c| c.is_alphabetic());
        Self { legend, letters: letters.collect() }
    }

    fn is_foreign(&self, c: char) -> bool {
        let is_letter = c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        is_letter && !self.legend.knows(c) && !self.letters.contains(&c)
    }

    /// The runs of letters in `line` that no row would hold.
    fn words<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        let fields = clip(line).split([' ', '\t', ',', ';', '"']);
        let unread =
            fields.filter(|field| field.len() == 1 || self.legend.token(field, b'.').is_none());
        let runs =
            unread.flat_map(|field| field.split(|c: char| c.is_ascii() && !c.is_alphabetic()));
        runs.filter(|run| run.chars().any(|c| self.is_foreign(c)))
    }

    /// Whether the line may be a title. Its look alone is judged.
    pub fn suspects(&self, line: &str) -> bool {
        let has_letter = clip(line).contains(|c: char| !c.is_ascii() || c.is_ascii_alphabetic());
        has_letter && self.words(line).next().is_some()
    }

    /// What a suspect line is, above rows of this layout and width, unless it could be one of them.
    pub fn judge(&self, line: &str, layout: &Layout, width: usize) -> Option<Title> {
        let cells = layout.split(line);
        let has_word =
            self.words(line).any(|word| word.chars().filter(|&c| self.is_foreign(c)).count() > 1);
        let Cells::Separated(_) = layout.cells else {
            let symbols = || line.chars().filter(|&c| c != ' ');
            let plausible =
                symbols().filter(|&c| !c.is_alphanumeric() && self.legend.knows(c)).count();
            let fits = match layout.cells {
                Cells::Spaced => {
                    line.split_whitespace().count() == width && line.len() < 2 * width + 2
                }
                _ => cells.len() == width,
            };
            let digits = symbols().filter(|c| layout.has_numbers && c.is_ascii_digit()).count();
            let is_near =
                cells.len().abs_diff(width) <= 2 && (plausible + digits) * 2 > symbols().count();
            return (has_word && !fits && !is_near).then_some(Title::Words);
        };
        let named: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        let is_number = |cell: &&&str| looks_numeric(cell) && !self.is_name(cell);
        let numbers = named.iter().filter(is_number).count();
        if cells.len() != width {
            let is_near = cells.len().abs_diff(width) <= 1 && numbers * 2 > named.len();
            // R leaves out the name over the rows' names altogether, so such a line is no title.
            let is_short_header = cells.len() + 1 == width && width > 3 && line.starts_with('"');
            let title = if is_short_header { Title::CornerNames } else { Title::Words };
            return ((has_word || is_short_header) && !is_near).then_some(title);
        }
        let foreign = named.iter().filter(|cell| self.words(cell).next().is_some()).count();
        let is_distinct = named.iter().collect::<BTreeSet<_>>().len() == named.len();
        let rows_hold_letters = self.letters.iter().any(|&c| !self.legend.knows(c));
        let could_be_symbols =
            !has_word && (foreign < 2 || rows_hold_letters && !layout.has_numbers);
        if numbers > 0 || could_be_symbols && width > 2 || foreign * 2 < named.len() || !is_distinct
        {
            return None;
        }
        let has_corner = cells[0].is_empty() && named.len() + 1 == width && width > 1;
        Some(match named.len() {
            _ if could_be_symbols && !layout.has_numbers => return None,
            _ if has_corner => Title::CornerNames,
            count if count == width => Title::ColumnNames,
            _ => Title::Words,
        })
    }

    /// Whether a field with digits is a name such as `V12`, rather than a slip such as `l2`.
    fn is_name(&self, field: &str) -> bool {
        field.starts_with(|c: char| c.is_alphabetic() && !matches!(c, 'l' | 'I' | 'O' | 'o'))
            && self.legend.token(field, b'.').is_none()
    }
}
