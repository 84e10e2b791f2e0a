//! The careful reader of rows: a line at a time, with a place for every error.

use gridways_base::{Error, Result};

use super::dialect::{is_answer, is_fence, is_rule, looks_numeric};
use super::layout::{Cells, Layout};
use super::outline::Outline;
use crate::builder::GridBuilder;
use crate::formats::fields::Fields;
use crate::formats::separator::Separator;
use crate::model::symbols;
use crate::source::Piece;

pub struct Body<'j> {
    pub builder: GridBuilder<'j>,
    pub layout: Layout,
    pub outline: Outline,
    /// The size that a header gives.
    pub promised: Option<(usize, usize)>,
    /// How many columns have names, where the rows have labels.
    pub named_columns: Option<usize>,
    pub(super) fields: Fields,
    /// The index of the first cell of the row at hand, until it ends.
    row_start: Option<usize>,
    /// The error for a line that can only come after the last row, should another row follow.
    closed: Option<Error>,
    /// Whether an example's answer has begun.
    pub(super) is_over: bool,
}

impl<'j> Body<'j> {
    pub fn new(mut builder: GridBuilder<'j>, layout: Layout) -> Self {
        let mut fields = Fields::new(builder.job, layout.separator(), layout.has_decimal_commas);
        match layout.cells {
            Cells::Packed => builder.legend.pack(),
            Cells::Separated(_) if !layout.has_numbers => {
                (fields.filler, builder.legend.has_empty_fields) = (' ', true);
            }
            _ => {}
        }
        let (outline, promised, named_columns) = (Outline::default(), None, None);
        Self {
            builder,
            layout,
            outline,
            promised,
            named_columns,
            fields,
            row_start: None,
            closed: None,
            is_over: false,
        }
    }

    /// Whether spaces may be cells, so that rows may differ in width.
    pub(super) fn may_be_drawn(&self) -> bool {
        let takes_spaces = self.builder.legend.alphabet.has_marks
            && (!self.layout.has_numbers || self.builder.legend.takes_any_symbol());
        takes_spaces && !matches!(self.layout.cells, Cells::Separated(_))
    }

    /// Reads a piece of a line, and says whether that ends a row.
    pub fn push(&mut self, piece: &Piece) -> Result<bool> {
        let (is_first, is_last) = (self.row_start.is_none(), piece.ending.is_some());
        let mut text = &*piece.text;
        if is_first && is_last && self.skips(piece, self.layout.trim_end(text)) {
            return Ok(false);
        } else if is_last {
            text = self.layout.trim_end(self.layout.inside(text));
        }
        if is_first {
            if let Some(error) = self.closed.take() {
                return Err(error);
            } else if !is_last && self.layout.may_be_framed(text, &self.builder.legend) {
                let error = Error::input("a row between bars or brackets is longer than 64 KiB");
                return Err(error.with_remedy("write the cells alone").at(piece.place(0..1)));
            }
            self.row_start = Some(self.builder.len());
            text = self.layout.trim_start(text);
        }
        let mut spare = 0;
        match self.layout.cells {
            Cells::Packed => self.push_packed(piece, text)?,
            Cells::Spaced => self.push_spaced(piece, text)?,
            Cells::Separated(separator) => {
                let mut fields = separator.split(text);
                if is_first && self.layout.has_labels {
                    fields.next();
                }
                text = fields.rest.unwrap_or(&text[text.len()..]);
                // Only the end tells whether the empty fields after numbers are cells.
                if is_last && self.layout.has_numbers && fields.rest.is_some() {
                    (text, spare) = separator.trim_empty(text);
                }
                if !text.is_empty() || fields.rest.is_some() && spare == 0 {
                    self.fields.push(&mut self.builder, piece, text)?;
                }
            }
        }
        if is_last {
            self.end_row(piece, text, spare)?;
        }
        self.builder.check(self.outline.bytes())?;
        Ok(is_last)
    }

    /// Whether a whole line is no row: blank, ruled, or something that may follow the last row.
    fn skips(&mut self, piece: &Piece, text: &str) -> bool {
        if self.outline.rows > 0 && is_answer(text) {
            self.is_over = true;
            let note = format!("line {}, {}, ends the grid", piece.line, piece.shown());
            self.builder.notes.push(note.into());
        } else if text.is_empty() || self.is_filler(text) {
            self.outline.add_blank();
        } else if text == "\u{1a}"
            || is_fence(text) && !text.chars().all(|c| self.builder.has_seen(c))
        {
            let error = Error::input("more follows the end of the grid");
            self.closed =
                Some(error.with_remedy("give one grid in a file").at(piece.place_of(text)));
        } else {
            return self.layout.is_table() && is_rule(text, &self.builder.legend);
        }
        true
    }

    /// Whether a line of blanks or separators is something other than a row of empty cells.
    fn is_filler(&self, text: &str) -> bool {
        let Cells::Separated(separator) = self.layout.cells else {
            let size = (self.outline.rows, self.outline.widest());
            let is_full = |(rows, cols)| [(rows, cols), (cols, rows)].contains(&size);
            return text.trim_ascii().is_empty() && self.promised.is_some_and(is_full);
        };
        let (rest, fields) = separator.trim_empty(text);
        let is_other = self.outline.first.is_some_and(|first| first.written != fields);
        rest.is_empty() && (self.layout.has_labels || is_other && self.layout.has_numbers)
    }

    fn push_packed(&mut self, piece: &Piece, text: &str) -> Result<()> {
        let symbol_at = |at: usize| symbols(&text[at..]).next().unwrap_or(&text[at..]);
        self.builder.push_chars(text, &|error, at| error.at(piece.place_of(symbol_at(at))))
    }

    fn push_spaced(&mut self, piece: &Piece, text: &str) -> Result<()> {
        let text = &text[self.builder.push_routine(text.as_bytes(), Some(b' '))..];
        let is_cut_well = piece.ending.is_some() || symbols(text).count().is_multiple_of(2);
        if is_cut_well && symbols(text).skip(1).step_by(2).all(|gap| gap == " ") {
            return symbols(text).step_by(2).try_for_each(|cell| self.push_packed(piece, cell));
        }
        // The head was all single symbols with spaces between, and misled.
        let is_cell = |field: &str| self.builder.legend.token(field, b'.').is_some();
        let fields = || Separator::Blanks.split(text);
        if piece.ending.is_some() && fields().all(is_cell) && fields().any(looks_numeric) {
            (self.layout.cells, self.layout.has_numbers) =
                (Cells::Separated(Separator::Blanks), true);
            return self.fields.push(&mut self.builder, piece, text);
        }
        let in_row = self.outline.restore_spaces(&mut self.builder)?;
        (self.row_start, self.layout.cells) = (Some(self.builder.len() - in_row), Cells::Packed);
        self.push_packed(piece, text)
    }

    /// Ends a row whose cells are in `text`, after which `spare` fields are empty.
    fn end_row(&mut self, piece: &Piece, text: &str, spare: usize) -> Result<()> {
        let filled = self.builder.len() - self.row_start.take().unwrap_or(0);
        let first = self.outline.add(filled, spare, 1, piece.line);
        let (width, due, line) = (filled + spare, first.written, first.line);
        if width == due || filled == first.filled || self.builder.job.ragged {
            return Ok(());
        }
        if self.outline.ragged.is_none() {
            let cells = if width == 1 { "cell" } else { "cells" };
            let mut message =
                format!("this row has {width} {cells}, but the row on line {line} has {due}");
            let is_about_these = |&(rows, cols): &(usize, usize)| {
                [due, width].iter().any(|n| [rows, cols].contains(n))
            };
            if let Some((rows, cols)) = self.promised.filter(is_about_these) {
                message += &format!(" and the header says {rows}x{cols}");
            }
            let is_digits = self.layout.cells == Cells::Packed && self.layout.has_numbers;
            let other = match self.promised.is_none_or(|(rows, cols)| rows == cols && cols != due) {
                true if is_digits => ", or use `--format numbers` if each is one number",
                _ if width == due + 1 => ", or use `--ragged` for a triangle",
                _ => "",
            };
            let cells = Layout { is_framed: false, indent: 0, ..self.layout }.split(text);
            let excess =
                cells.len().checked_sub(filled.saturating_sub(due)).and_then(|at| cells.get(at));
            let place = piece.place_of(excess.unwrap_or(&&text[text.len()..]));
            let remedy = format!("make the rows equally long{other}");
            self.outline.ragged = Some(Error::input(message).with_remedy(remedy).at(place));
        }
        self.outline.ragged.clone().filter(|_| !self.may_be_drawn()).map_or(Ok(()), Err)
    }
}
