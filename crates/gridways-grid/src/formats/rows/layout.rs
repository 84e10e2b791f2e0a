//! How the rows of a text are written, as told from the first of them.

use super::dialect::{clip, is_column, is_rule, looks_numeric, separator};
use super::enclosed;
use crate::builder::Legend;
use crate::format::Format;
use crate::formats::separator::{BARS, Separator};
use crate::model::symbols;

/// How a row parts into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// Every character is one.
    Packed,
    /// Every second character is one, and the others are spaces.
    Spaced,
    Separated(Separator),
}

#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub cells: Cells,
    /// Whether it has numbers. Between separators, those that are walls don't count.
    pub has_numbers: bool,
    pub has_decimal_commas: bool,
    /// Whether every row stands between bars or brackets.
    pub is_framed: bool,
    /// The blanks before every row, which are no cells.
    pub indent: usize,
    /// Whether rows start with a label.
    pub has_labels: bool,
    pub trailing: Trailing,
}

/// What spaces at the end of a row are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trailing {
    Nothing,
    /// A sign of a drawn maze, since nothing else is open: short rows are padded.
    Drawing,
    /// Cells of a drawn maze, whose lines are all as long.
    Cells,
}

impl Layout {
    pub const PACKED: Self = Self {
        cells: Cells::Packed,
        has_numbers: false,
        has_decimal_commas: false,
        is_framed: false,
        indent: 0,
        has_labels: false,
        trailing: Trailing::Nothing,
    };

    /// Cells that a list has parted already.
    pub const LISTED: Self =
        Self { cells: Cells::Separated(Separator::COMMA), has_numbers: true, ..Self::PACKED };

    /// The layout of `lines`, of which some may be blank.
    pub fn of(lines: &[&str], legend: &Legend, format: Option<Format>) -> Self {
        if format == Some(Format::Symbols) {
            return Self::of_characters(lines, legend, false);
        }
        let rows = Vec::from_iter(filled(lines).filter(|line| !is_rule(line, legend)));
        if let Some(joint) = enclosed::joint(&rows, legend) {
            let inside = Vec::from_iter(rows.iter().filter_map(|row| enclosed::inside(row, joint)));
            return Self { is_framed: true, ..Self::separated(joint, &inside, false, legend) };
        }
        let is_named = |row: &str| row.trim_ascii().starts_with(|side| legend.names(side));
        let is_framed =
            !rows.is_empty() && rows.iter().all(|row| unframe(row).is_some() && !is_named(row));
        let inside: Vec<&str> =
            rows.iter().map(|row| Self { is_framed, ..Self::PACKED }.inside(row)).collect();
        let is_numbers = || format == Some(Format::Numbers) || is_column(&inside, legend);
        let layout = match separator(&inside, legend) {
            Some(separator) => Self::separated(separator, &inside, false, legend),
            None if is_numbers() => Self::separated(Separator::Blanks, &inside, false, legend),
            // Where a rule takes any symbol, a frame may be made of them.
            None if is_framed && !legend.reading.any_symbol => {
                Self::of_characters(&inside, legend, true)
            }
            None => return Self::of_characters(lines, legend, true),
        };
        Self { is_framed, ..layout }
    }

    /// The layout of rows that stood in quotes, which show every space.
    pub fn of_strings(rows: &[&str], legend: &Legend, format: Option<Format>) -> Self {
        let layout = Self::of(rows, legend, format);
        let has_floor = rows.iter().any(|row| row.contains(['.', '_', '□']));
        match layout.cells {
            Cells::Separated(_) => layout,
            Cells::Spaced if has_floor => layout,
            _ => {
                Self { has_numbers: layout.has_numbers, trailing: Trailing::Cells, ..Self::PACKED }
            }
        }
    }

    /// The same, once the first field of each of `rows` is known to be a label.
    pub fn labelled(self, rows: &[&str], legend: &Legend) -> Self {
        let rows: Vec<&str> = rows.iter().map(|row| self.inside(row)).collect();
        Self { is_framed: self.is_framed, ..Self::separated(self.separator(), &rows, true, legend) }
    }

    fn separated(separator: Separator, rows: &[&str], has_labels: bool, legend: &Legend) -> Self {
        let fields =
            || rows.iter().flat_map(|row| separator.split(clip(row)).skip(has_labels.into()));
        let has_numbers = fields().any(|field| looks_numeric(field) && !legend.names_field(field));
        let has_decimal_commas = match separator {
            Separator::SEMICOLON => true,
            Separator::Blanks | Separator::COMMA => rows.iter().any(|row| {
                row.contains('"')
                    && separator.split(row).skip(has_labels.into()).any(|f| f.contains(','))
            }),
            Separator::Mark(_) => rows.iter().any(|row| row.contains(',')),
        };
        let cells = Cells::Separated(separator);
        Self { cells, has_numbers, has_decimal_commas, has_labels, ..Self::PACKED }
    }

    fn of_characters(lines: &[&str], legend: &Legend, may_space: bool) -> Self {
        let rows: Vec<&str> = filled(lines).map(clip).collect();
        let has_numbers = rows.iter().any(|row| row.bytes().any(|byte| byte.is_ascii_digit()));
        let is_floor = |c: char| !" \tSEAB".contains(c) && !legend.is_wall(c);
        // Where no symbol stands for an open cell, spaces do.
        let is_drawn = !has_numbers && !rows.iter().any(|row| row.contains(is_floor));
        let blanks = |row: &&str| row.len() - row.trim_ascii_start().len();
        let indent = rows.iter().map(blanks).min().filter(|_| !is_drawn).unwrap_or(0);
        let trimmed = || rows.iter().map(|row| row[indent..].trim_ascii_end());
        let is_spaced = may_space
            && trimmed().any(|row| row.contains(' '))
            && trimmed().all(|row| symbols(row).skip(1).step_by(2).all(|gap| gap == " "));
        let mut trailing = Trailing::Nothing;
        if is_drawn && lines.iter().any(|line| line.ends_with(' ')) {
            let written = || lines.iter().filter(|line| !line.is_empty());
            let width = written().next().map(|line| symbols(line).count());
            let is_boxed = written().all(|line| Some(symbols(line).count()) == width)
                && written().any(|line| !line.ends_with(' ') || line.trim_ascii().is_empty());
            trailing = if is_boxed && !is_spaced { Trailing::Cells } else { Trailing::Drawing };
        }
        let cells = if is_spaced { Cells::Spaced } else { Cells::Packed };
        Self { cells, has_numbers, indent, trailing, ..Self::PACKED }
    }

    /// What parts the cells, if anything does.
    pub fn separator(&self) -> Separator {
        match self.cells {
            Cells::Separated(separator) => separator,
            Cells::Packed | Cells::Spaced => Separator::Blanks,
        }
    }

    /// Whether ruled lines may lie between the rows.
    pub fn is_table(&self) -> bool {
        self.is_framed || matches!(self.cells, Cells::Separated(_))
    }

    /// Whether the line that begins with `start` may have a frame, which only its end can tell.
    pub fn may_be_framed(&self, start: &str, legend: &Legend) -> bool {
        let opens = |c: char| frames().any(|(left, _)| left == c) || enclosed::opens(c);
        let is_side = |c: char| opens(c) && !legend.names(c);
        let is_symbol = legend.reading.any_symbol && self.cells == Cells::Packed;
        self.is_framed || start.trim_ascii_start().starts_with(is_side) && !is_symbol
    }

    /// A whole line without its frame.
    pub fn inside<'t>(&self, line: &'t str) -> &'t str {
        let inside = || enclosed::inside(line, self.separator()).or_else(|| unframe(line));
        self.is_framed.then(inside).flatten().unwrap_or(line)
    }

    /// `text` without the blanks at its end that are no cells.
    pub fn trim_end<'t>(&self, text: &'t str) -> &'t str {
        match self.cells {
            _ if self.trailing == Trailing::Cells => text,
            Cells::Separated(Separator::TAB) => text.trim_end_matches(' '),
            _ => text.trim_ascii_end(),
        }
    }

    /// `text` without the indent.
    pub fn trim_start<'t>(&self, text: &'t str) -> &'t str {
        &text[self.indent.min(text.len() - text.trim_ascii_start().len())..]
    }

    /// The cells of a whole line, as they are written.
    pub fn split<'t>(&self, line: &'t str) -> Vec<&'t str> {
        self.cells_of(line).collect()
    }

    /// How many cells a whole line has.
    pub fn width(&self, line: &str) -> usize {
        self.cells_of(line).count()
    }

    fn cells_of<'t>(&self, line: &'t str) -> Box<dyn Iterator<Item = &'t str> + 't> {
        let line = self.trim_start(self.trim_end(self.inside(line)));
        match self.cells {
            Cells::Packed => Box::new(symbols(line)),
            Cells::Spaced => Box::new(symbols(line).step_by(2)),
            Cells::Separated(separator) => Box::new(separator.split(line)),
        }
    }
}

fn filled<'t>(lines: &[&'t str]) -> impl Iterator<Item = &'t str> {
    lines.iter().copied().filter(|line| !line.trim_ascii().is_empty())
}

/// What may stand on the left of a row, and on its right.
fn frames() -> impl Iterator<Item = (char, char)> {
    BARS.map(|bar| (bar, bar)).into_iter().chain([('[', ']'), ('“', '”')])
}

fn unframe(line: &str) -> Option<&str> {
    frames().find_map(|(left, right)| line.trim_ascii().strip_prefix(left)?.strip_suffix(right))
}
