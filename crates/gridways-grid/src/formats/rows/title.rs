//! Telling a title or a row of column names from a row with a slip in it.

use std::collections::BTreeSet;

use super::dialect::{clip, looks_numeric};
use super::layout::{Cells, Layout};
use crate::builder::Legend;
use crate::formats::separator::Separator;

/// Judges the lines above a grid against what its rows are made of.
pub struct Titles<'l> {
    legend: &'l Legend,
    /// Where the user names the walls, any letter can be a cell: these are in the last rows.
    letters: BTreeSet<char>,
    /// Whether numbers may name the columns.
    pub may_be_numbers: bool,
}

/// Why a line is no row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Part of a table's drawing.
    Rule,
    Fence,
    Margin,
    Title,
    Names,
    /// The names of so many columns, beside one that holds the rows' labels.
    Labels(usize),
}

impl Heading {
    pub fn description(self) -> Option<&'static str> {
        Some(match self {
            Self::Rule => return None,
            Self::Fence => "a code fence",
            Self::Margin => "an empty row",
            Self::Title => "a title",
            Self::Names => "column names",
            Self::Labels(_) => "column names, and so is the first column as the rows' names",
        })
    }
}

impl<'l> Titles<'l> {
    pub fn new(legend: &'l Legend, last_rows: &[&str], may_be_numbers: bool) -> Self {
        let rows = last_rows.iter().filter(|_| legend.takes_any_symbol());
        let letters = rows.flat_map(|row| clip(row).chars()).filter(|c| c.is_alphabetic());
        Self { legend, letters: letters.collect(), may_be_numbers }
    }

    fn is_foreign(&self, c: char) -> bool {
        let is_letter = c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER;
        is_letter && !self.legend.knows(c) && !self.letters.contains(&c)
    }

    fn rows_hold_letters(&self) -> bool {
        self.letters.iter().any(|&c| !self.legend.knows(c))
    }

    /// The runs of letters in `line` that no row would hold.
    fn words<'t>(&self, line: &'t str) -> impl Iterator<Item = &'t str> {
        let fields = clip(line).split([' ', '\t', ',', ';', '"', '|']);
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

    /// Whether the line has two foreign letters in one word, which no slip of a finger explains.
    fn has_word(&self, line: &str) -> bool {
        self.words(line).any(|word| word.chars().filter(|&c| self.is_foreign(c)).count() > 1)
    }

    /// Whether a line above numbers is a comment, a prompt or a caption, however many words it has.
    pub fn is_remark(&self, line: &str) -> bool {
        let line = line.trim_ascii();
        let could_be_row =
            || line.split(' ').any(|field| looks_numeric(field) || is_missing(field));
        self.suspects(line)
            && (["//", "% ", "> ", ">> ", ">>> "].iter().any(|mark| line.starts_with(mark))
                || line.starts_with("# ") && !could_be_row()
                || line.ends_with(['=', ':']) && !line.contains([',', ';', '\t']))
    }

    /// Whether a suspect line is a title above rows of this layout and width, and not one of them.
    pub fn is_title(&self, line: &str, layout: &Layout, width: usize) -> bool {
        if !matches!(layout.cells, Cells::Separated(_)) {
            return self.is_title_of_characters(line, layout, width);
        }
        let mut fields = layout.split(line);
        let distance = fields.len().abs_diff(width);
        fields.retain(|field| !field.is_empty());
        let numbers = fields.iter().filter(|field| self.is_number(field)).count();
        match distance {
            // A sheet of words may well have a row with few of them.
            0 if self.rows_hold_words(layout.has_numbers) => false,
            0 if numbers > 0 && layout.separator() == Separator::Blanks => {
                fields.retain(|field| self.has_word(field) && !is_missing(field));
                fields.len() > numbers && fields[0] != fields[1]
            }
            0 => self.are_names(&fields, false, layout.has_numbers),
            1 if numbers * 2 > fields.len() => false,
            _ => self.has_word(line),
        }
    }

    /// Whether the fields can't be cells. Where they `are_plain` to see above numbers, any letters
    /// do.
    pub fn are_names(&self, fields: &[&str], are_plain: bool, has_numbers: bool) -> bool {
        let filled: Vec<&str> = fields.iter().copied().filter(|field| !field.is_empty()).collect();
        let foreign = filled.iter().filter(|field| self.words(field).next().is_some()).count();
        // Single letters are names only if there are several, and the rows hold none.
        let are_several = foreign >= 2 && !self.rows_hold_words(has_numbers);
        !filled.iter().any(|field| self.is_number(field))
            && !filled.iter().all(|field| is_missing(field))
            && foreign * 2 >= filled.len().max(1)
            && filled.iter().collect::<BTreeSet<_>>().len() == filled.len()
            && (are_several || are_plain && has_numbers || filled.iter().any(|f| self.has_word(f)))
    }

    fn rows_hold_words(&self, has_numbers: bool) -> bool {
        !has_numbers && self.rows_hold_letters()
    }

    fn is_number(&self, field: &str) -> bool {
        looks_numeric(field) && !(is_name(field) && self.legend.token(field, b'.').is_none())
    }

    fn is_title_of_characters(&self, line: &str, layout: &Layout, width: usize) -> bool {
        let cells = layout.width(line);
        let fits = cells == width
            && (layout.cells == Cells::Packed || line.split_whitespace().count() == width);
        let could_be_cell = |c: &char| match c.is_ascii_digit() {
            true => layout.has_numbers,
            false => !c.is_alphabetic() && self.legend.knows(*c),
        };
        let symbols = || line.chars().filter(|&c| c != ' ');
        let is_mostly_cells = symbols().filter(could_be_cell).count() * 2 > symbols().count();
        // Prose is no slip, even if it is as wide as a row.
        let is_prose = symbols().filter(|&c| self.is_foreign(c)).count() >= 3
            && !symbols().any(|c| could_be_cell(&c))
            && !self.rows_hold_letters();
        self.has_word(line)
            && (is_prose || !(fits || is_mostly_cells && cells.abs_diff(width) <= 2))
    }
}

/// Whether a field is a name such as `V12`, rather than a slip such as `l2`.
pub fn is_name(field: &str) -> bool {
    let is_slip = looks_numeric(field) && field.starts_with(['l', 'I', 'O', 'o']);
    field.starts_with(char::is_alphabetic) && !is_slip && !is_missing(field)
}

/// Whether a field is what a program writes where a value is missing.
pub fn is_missing(field: &str) -> bool {
    ["na", "n/a", "null", "none", "nil", "missing"]
        .iter()
        .any(|word| field.eq_ignore_ascii_case(word))
}
