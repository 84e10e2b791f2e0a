//! The names of columns and the labels of rows, as pandas, R and spreadsheets write them.
//!
//! Words above or beside numbers are labels. Numbers are labels where the corner is empty, missing
//! or named, and they are in an [`Order`] that cells would hardly have.

use super::dialect::{clip, is_rule, looks_numeric};
use super::layout::{Cells, Layout};
use super::numbering::{Order, counts_from_one, counts_from_zero, order, stem};
use super::title::{Heading, Titles, is_missing, is_name};
use crate::builder::Legend;
use crate::formats::separator::Separator;
use crate::model::{Content, is_word};

/// What a column of labels is often called.
const CORNERS: &str = "rownames,row.names,row,rows,index,idx,id,name,label,no,#,unnamed: 0";

/// The first rows of a text whose cells are apart.
pub struct Sheet<'t> {
    layout: Layout,
    pub lines: Vec<&'t str>,
    /// The fields at the start of each line.
    rows: Vec<Vec<&'t str>>,
    firsts: Vec<&'t str>,
    pub width: usize,
    legend: &'t Legend,
}

impl<'t> Sheet<'t> {
    /// The sheet of those `lines` that hold cells, if they have separators.
    pub fn new(layout: Layout, lines: &[&'t str], legend: &'t Legend) -> Option<Self> {
        let cells = Cells::Separated(layout.separator());
        let layout = Some(Layout { cells, ..layout }).filter(|_| layout.cells != Cells::Packed)?;
        let holds_cells = |line: &&str| !line.trim_ascii().is_empty() && !is_rule(line, legend);
        let mut lines: Vec<&str> = lines.iter().copied().filter(holds_cells).collect();
        let start = |line: &&'t str| {
            layout.separator().split(clip(layout.inside(line))).take(5).collect::<Vec<_>>()
        };
        let mut rows: Vec<_> = lines.iter().map(start).collect();
        if rows.len() > 1 && is_subheading(&rows[0]) && rows[1].len() > 1 {
            lines.remove(0);
            rows.remove(0);
        }
        let is_bare = |row: &&Vec<&str>| row.iter().all(|field| field.is_empty());
        let firsts = rows.iter().filter(|row| !is_bare(row)).map(|row| row[0]).collect();
        let width = layout.width(lines.first()?);
        Some(Self { layout, lines, rows, firsts, width, legend })
    }

    pub fn split(&self, line: &'t str) -> Vec<&'t str> {
        self.layout.split(line)
    }

    fn is_cell(&self, field: &str) -> bool {
        let is_letter = |c: char| c.is_alphabetic() && !self.legend.knows(c);
        match self.legend.token(field, b'.').or_else(|| self.legend.token(field, b',')) {
            Some(Content::Symbol(symbol)) => self.legend.reading.any_symbol || !is_letter(symbol),
            token => token.is_some() || field.is_empty(),
        }
    }

    /// Whether the first column alone holds what can't be cells.
    fn has_words_first(&self) -> bool {
        let others = || self.rows.iter().flat_map(|row| row.iter().skip(1));
        let is_label =
            |first: &&&str| !self.is_cell(first) && first.contains(char::is_alphanumeric);
        let words = self.firsts.iter().filter(is_label).count();
        words * 4 > self.firsts.len() * 3
            && others().next().is_some()
            && others()
                .all(|field| self.is_cell(field) || looks_numeric(field) || is_missing(field))
    }

    /// Whether the rows have labels although no line names the columns.
    pub fn has_labels_alone(&self) -> bool {
        let is_quoted_alone = |line: &&str| line.starts_with('"') && line.matches('"').count() == 2;
        self.firsts.len() > 1
            && self.width > 1
            && order(&self.firsts) >= Order::Distinct
            && (self.has_words_first() || self.lines.iter().all(is_quoted_alone))
    }

    /// Whether the first column, which is read as cells, could be labels all the same.
    pub fn may_have_labels(&self, has_names: bool) -> bool {
        self.firsts.len() > 2
            && self.width > 1
            && (has_names || self.layout.separator() != Separator::Blanks)
            && (counts_from_zero(&self.firsts) || has_names && counts_from_one(&self.firsts))
    }

    /// Whether its first row could be a judge's line of the size and one more number.
    pub fn may_start_with_size(&self) -> bool {
        let size = [self.rows.len() - 1, self.width].map(|side| side.to_string());
        self.layout.separator() == Separator::Blanks
            && self.rows.len() > 2
            && self.width == 3
            && self.rows[0][..2] == size
    }

    /// Whether its own first row could be the numbers that pandas names columns with.
    pub fn may_start_with_numbering(&self) -> bool {
        let (start, below) =
            (&self.rows[0], || Self::new(self.layout, &self.lines[1..], self.legend));
        counts_from_zero(&start[..start.len().min(2)])
            && below().is_some_and(|below| below.may_be_numbering(self.lines[0]))
    }

    /// Whether `line`, above this sheet, could be the numbers that pandas names columns with.
    fn may_be_numbering(&self, line: &'t str) -> bool {
        let names = self.split(line);
        let is_bit = |field: &&str| matches!(*field, "0" | "1");
        names.len() == self.width
            && counts_from_zero(&names)
            && (self.width > 2 || !self.rows.iter().flatten().all(is_bit))
    }

    /// What `line` is above this sheet, if it names the columns.
    pub fn heading(&self, line: &'t str, is_underlined: bool, titles: &Titles) -> Option<Heading> {
        let mut names = self.split(line);
        let has_corner = names.len() == self.width;
        if !has_corner && names.len() + 1 != self.width {
            return None;
        }
        while names.pop_if(|name| name.is_empty()).is_some() {}
        let corner = *names.first()?;
        let columns = &names[usize::from(has_corner)..];
        let is_set_apart = is_underlined || corner.is_empty();
        // Above cells that are words, more words are just another row.
        let are_words = (is_set_apart || stem(&names).is_some() || !self.holds_words())
            && titles.are_names(&names, is_set_apart || self.width <= 2, self.layout.has_numbers)
            || line.starts_with("\"\"") && columns.iter().all(|name| is_name(name));
        let (across, down, has_words_first) =
            (order(columns), order(&self.firsts), self.has_words_first());
        let are_numbers = titles.may_be_numbers
            && across.min(down) >= Order::Distinct
            && stem(columns).is_some_and(|stem| !stem.contains(char::is_alphabetic));
        let agree = across as u8 + down as u8 >= 4;
        let has_labels = if !has_corner {
            let is_sure = has_words_first || self.is_aligned(line) || line.starts_with('"');
            are_words && (is_sure || across.min(down) >= Order::Sorted)
                || are_numbers && (is_sure || across.min(down) == Order::Counted)
        } else if corner.is_empty() {
            are_words || are_numbers && (has_words_first || agree)
        } else if are_words {
            let stands_out = stem(columns).is_some() && stem(&names).is_none();
            has_words_first
                || is_corner(corner) && down >= Order::Distinct && self.width > 1
                || stands_out && across.min(down) >= Order::Sorted
        } else {
            // Beside words, it may just be the first row with its label.
            let is_numbering =
                || counts_from_zero(columns) || across == Order::Counted && columns[0].len() > 2;
            let is_named = is_name(corner) && !self.is_cell(corner);
            let counts = |labels: &[&str]| {
                labels.len() > 1 && (counts_from_zero(labels) || counts_from_one(labels))
            };
            let is_sure =
                across.max(down) == Order::Counted || counts(columns) || counts(&self.firsts);
            are_numbers
                && match is_named {
                    true if is_corner(corner) => true,
                    true if has_words_first => is_numbering(),
                    true => agree && is_sure && columns.len() > 1,
                    // Such a corner could be a wall.
                    false => {
                        ["x", "X", "#"].contains(&corner)
                            && !self.legend.names_field(corner)
                            && self.layout.separator() != Separator::Blanks
                            && counts(columns)
                            && counts(&self.firsts)
                    }
                }
        };
        let is_numbering =
            || (is_underlined || self.holds_no_digits()) && self.may_be_numbering(line);
        let is_names = has_corner
            && (are_words && names.len() * 2 > self.width
                || titles.may_be_numbers && is_numbering());
        if has_labels {
            Some(Heading::Labels(columns.len()))
        } else {
            is_names.then_some(Heading::Names)
        }
    }

    /// Whether its cells are words.
    pub fn holds_words(&self) -> bool {
        let cells = self.rows.iter().flat_map(|row| row.iter().skip(usize::from(self.width > 1)));
        !self.layout.has_numbers && cells.copied().any(is_word)
    }

    /// Whether digits would be no cells here.
    fn holds_no_digits(&self) -> bool {
        let is_other = |field: &&str| match Content::parse(field, b'.') {
            Some(Content::Number(_)) => field.starts_with(char::is_alphabetic),
            Some(Content::Symbol(symbol)) => {
                !self.legend.takes_any_symbol() && !self.legend.is_wall(symbol)
            }
            None => false,
        };
        let fields = || self.rows.iter().flatten();
        fields().any(is_other)
            && !fields().any(|field| field.contains(|c: char| c.is_ascii_digit()))
    }

    /// Whether `line` starts past the first row's label and ends where that row does, as printed.
    fn is_aligned(&self, line: &str) -> bool {
        let (line, row) = (line.trim_end(), self.lines[0].trim_end());
        let label_end = row.len() - row.trim_start().len() + self.rows[0][0].len();
        line.len() - line.trim_start().len() > label_end
            && line.chars().count() == row.chars().count()
    }

    /// The numbers in one of the first columns, if it holds nothing else.
    pub fn column(&self, at: usize) -> Option<Vec<f64>> {
        self.rows.iter().map(|row| row.get(at)?.parse().ok()).collect()
    }
}

/// Whether a line under the columns' names goes with them: pandas prints the name of the labels
/// there, and R's tibbles the columns' types.
pub fn is_subheading(fields: &[&str]) -> bool {
    let is_type = |field: &&str| field.len() > 4 && field.starts_with('<') && field.ends_with('>');
    matches!(fields, [name] if is_name(name)) || !fields.is_empty() && fields.iter().all(is_type)
}

/// Whether it is a usual name for a column of labels, or two names as in `y\x`.
fn is_corner(name: &str) -> bool {
    CORNERS.split(',').any(|usual| usual.eq_ignore_ascii_case(name))
        || name.contains(['\\', '/']) && is_name(name)
}
