//! Nested lists, as JSON, Python, NumPy and MATLAB print them and as C, Java or Rust declare them.

use gridways_base::{Error, Result, printable};

use super::listing::{Form, Listing};
use super::scanner::Scanner;
use super::surroundings::{Surroundings, change_before};
use crate::builder::{GridBuilder, not_a_cell};
use crate::formats::rows::{Body, Layout};
use crate::job::Job;
use crate::limits::{MAX_CODE, MAX_FIELD};
use crate::model::{Grid, Parts};
use crate::source::{Lines, Piece};

const OPENERS: &[u8] = b"[({";

/// Reads the list, and the code around it.
pub fn read(job: &Job, mut lines: Lines, listing: &Listing) -> Result<Grid> {
    let before = lines.rest().peek(listing.start)?[..listing.start].to_vec();
    let mut text = Scanner::new(lines);
    if let Some(offset) = change_before(&before) {
        return Err(changed(text, offset));
    }
    text.pass(before.len());
    let (line, builder) = (text.line(), GridBuilder::of(job));
    let strings: Vec<&str> =
        listing.strings.iter().flat_map(|text| text.split_terminator("\\n")).collect();
    let layout = match listing.form {
        Form::Strings | Form::Quoted => Layout::of_strings(&strings, &builder.legend, None),
        Form::Nested | Form::Flat => Layout::LISTED,
    };
    let mut list = List { text, body: Body::new(builder, layout), row_start: 0 };
    list.all(listing.form)?;

    let List { mut text, mut body, .. } = list;
    let after = text.rest(MAX_CODE + 1)?;
    let around = Surroundings::of(
        listing,
        &before,
        &after[..after.len().min(MAX_CODE)],
        &body.builder.legend,
    );
    let around = around.and_then(|around| if after.len() > MAX_CODE { Err(0) } else { Ok(around) });
    let around = around.map_err(|offset| {
        text.pass(offset);
        text.error("more follows the end of the list", "give one grid in a file")
    })?;
    if around.has_more {
        let name =
            listing.name.as_ref().map(|name| format!(" '{}'", printable(name))).unwrap_or_default();
        let note = format!(
            "the grid is the list{name} on line {line}, and not the title or code around it"
        );
        body.builder.notes.push(note.into());
    }
    let mut parts = Parts::from(body.finish(None)?);
    if let Some((_, offset)) = around.cast.filter(|(cast, _)| !cast.keeps(&parts)) {
        return Err(changed(text, offset));
    }
    let (rows, cols) = (parts.rows, parts.cols);
    let declared = (listing.declared[0].unwrap_or(rows), listing.declared[1].unwrap_or(cols));
    if listing.form == Form::Nested && declared != (rows, cols) {
        let note = format!(
            "the array is declared as {}x{}, but the grid is the {rows}x{cols} cells that are written",
            declared.0, declared.1
        );
        parts.notes.push(note.into());
    }
    parts.arguments = around.arguments;
    Ok(parts.into())
}

/// The error for code, `offset` bytes ahead, that makes another grid of the list.
fn changed(mut text: Scanner, offset: usize) -> Error {
    text.pass(offset);
    text.error("this code changes the list", "run it, and give the grid that it prints")
}

struct List<'a, 'j> {
    text: Scanner<'a>,
    body: Body<'j>,
    row_start: usize,
}

impl List<'_, '_> {
    fn all(&mut self, form: Form) -> Result<()> {
        match form {
            Form::Quoted => loop {
                self.row_text()?;
                let mut next = self.text.skip(b',')?;
                next = if let Some(join @ (b'+' | b'\\')) = next {
                    self.text.skip(join)?
                } else {
                    next
                };
                if !matches!(next, Some(b'"' | b'\'')) {
                    return Ok(());
                }
            },
            Form::Flat => loop {
                // Rows that were printed one by one have no list around them.
                self.matrix()?;
                if !self.text.skip(b',')?.is_some_and(|byte| OPENERS.contains(&byte)) {
                    return Ok(());
                }
            },
            Form::Nested | Form::Strings => {
                let closer = self.open()?;
                let row = if form == Form::Nested { Self::row_list } else { Self::row_text };
                while self.goes_on(closer, false)? {
                    row(self)?;
                    if self.text.skip(b',')? == Some(b';') && form == Form::Strings {
                        self.text.advance(1);
                    }
                }
                self.text.advance(1);
                Ok(())
            }
        }
    }

    /// Takes an opening bracket, and returns the one that closes it.
    fn open(&mut self) -> Result<u8> {
        let closer = match self.text.peek()? {
            Some(b'[') => b']',
            Some(b'(') => b')',
            Some(b'{') => b'}',
            Some(b'.') => return Err(self.text.locate(not_a_cell("..."), 3)),
            _ => {
                return Err(self
                    .text
                    .error("a list should start here", "write each row as [1, 2, 3]"));
            }
        };
        self.text.advance(1);
        Ok(closer)
    }

    /// Whether something other than the closing bracket comes next.
    fn goes_on(&mut self, closer: u8, is_in_row: bool) -> Result<bool> {
        let remedy = "the text may be cut short: add the rest";
        match self.text.peek_for(is_in_row)? {
            Some(byte) => Ok(byte != closer),
            None => Err(self.text.error("the text ends inside a list", remedy)),
        }
    }

    /// Takes a comma if one comes next, and says whether it did.
    fn comma(&mut self) -> Result<bool> {
        let is_next = self.text.peek_for(true)? == Some(b',');
        self.text.advance(is_next.into());
        Ok(is_next)
    }

    /// A list of cells, which may have a constructor such as `vec!`, `new int[]` or `np.array(`.
    fn row_list(&mut self) -> Result<()> {
        let is_named = self.text.pass_constructor();
        let mut closers = vec![self.open()?];
        if is_named && closers == b")" && self.text.peek_for(true)? == Some(b'[') {
            closers.insert(0, self.open()?);
        }
        while self.goes_on(closers[0], true)? {
            self.cells()?;
            self.comma()?;
        }
        self.end_row()?;
        closers.into_iter().try_for_each(|closer| self.text.take(closer))
    }

    /// A list of cells in which a semicolon, or a line end without a comma, starts a row.
    fn matrix(&mut self) -> Result<()> {
        let closer = self.open()?;
        let (mut line, mut has_comma) = (self.text.line(), false);
        while self.goes_on(closer, true)? {
            let is_new_line = self.text.line() > line && !has_comma;
            let is_semicolon = self.text.ahead().starts_with(b";");
            if (is_new_line || is_semicolon) && self.body.builder.len() > self.row_start {
                self.end_row()?;
            }
            line = self.text.line();
            if is_semicolon
                || self.text.ahead().starts_with(b"...\n")
                || self.text.ahead().starts_with(b"...\r")
            {
                self.text.advance(if is_semicolon { 1 } else { 3 });
                has_comma = !is_semicolon;
                continue;
            }
            self.cells()?;
            has_comma = self.comma()?;
        }
        if self.body.builder.len() > self.row_start || self.body.outline.rows == 0 {
            self.end_row()?;
        }
        self.text.take(closer)
    }

    /// A string, whose lines are rows of text.
    fn row_text(&mut self) -> Result<()> {
        let Some(quote @ (b'"' | b'\'')) = self.text.peek()? else {
            return Err(self.text.error("a string should start here", "write each row as \"..#\""));
        };
        let (line, column) = (self.text.line(), self.text.column() + 1);
        let builder = &self.body.builder;
        let string = self.text.string(quote, |bytes| builder.check(bytes))?;
        if string.is_empty() {
            return Err(self.text.error("a row has no cells", "give it at least one"));
        }
        for row in string.split_terminator('\n') {
            self.body.push(&Piece { column, ..Piece::whole(line, row) })?;
        }
        self.text.take(quote)
    }

    fn end_row(&mut self) -> Result<()> {
        let Body { builder, outline, .. } = &mut self.body;
        let width = builder.len() - std::mem::replace(&mut self.row_start, builder.len());
        // Rows are counted as lines, so that none is taken to be blank.
        let cols = outline.add(width, 0, 1, outline.rows + 1).filled;
        if width == 0 {
            return Err(self.text.error("a row has no cells", "give it at least one"));
        } else if width != cols && !builder.job.ragged {
            let cells = if width == 1 { "cell" } else { "cells" };
            let message = format!("row {} has {width} {cells}, but row 1 has {cols}", outline.rows);
            let remedy = "make the rows equally long, or use `--ragged` for a triangle";
            return Err(self.text.error(&message, remedy));
        }
        builder.check(outline.bytes())
    }

    /// Appends the plain numbers that come next, each with its comma, and returns their bytes.
    fn plain_cells(&mut self) -> Result<usize> {
        let (ahead, builder) = (self.text.ahead(), &mut self.body.builder);
        let mut taken = builder.push_decimals(ahead, b',', b'.')?;
        while let [digit @ b'0'..=b'9', b',', ..] | [b' ', digit @ b'0'..=b'9', b',', ..] =
            ahead[taken..]
            && builder.has_seen(digit.into())
        {
            builder.push_symbol(digit.into(), &|error| error)?;
            taken += 2 + usize::from(ahead[taken] == b' ');
        }
        Ok(taken)
    }

    /// Appends one cell or more, and stops before the comma after them.
    fn cells(&mut self) -> Result<()> {
        self.body.builder.check(0)?;
        let plain = self.plain_cells()?;
        if plain > 0 {
            self.text.advance(plain - 1);
            return Ok(());
        }
        let (field, len) = match self.text.ahead()[0] {
            byte if OPENERS.contains(&byte) => {
                let message = "lists are nested more than two deep";
                return Err(self.text.error(message, "give a list of rows, each a list of cells"));
            }
            quote @ (b'"' | b'\'') => self.text.short_string(quote)?,
            _ => self.text.word(),
        };
        let locate = |error| self.text.locate(error, len.max(1));
        if len == 0 || field.is_empty() {
            let error = Error::input("a cell should stand here");
            return Err(locate(error.with_remedy("check the commas and the brackets")));
        }
        let field = if len > MAX_FIELD { &field } else { plain_number(&field) };
        self.body.builder.push_field(field, b'.', &locate)?;
        self.text.advance(len);
        Ok(())
    }
}

/// A number without what a language adds to it, as in `np.int64(3)`, `float('inf')` or `1.5f`.
fn plain_number(word: &str) -> &str {
    let name = ["np.", "math."].iter().find_map(|module| word.strip_prefix(module));
    match name.unwrap_or(word).split_once('(') {
        Some((kind, value)) if name.is_some() || kind == "float" => {
            value.trim_matches([')', '\'', '"'])
        }
        _ if word.starts_with(|c: char| c.is_ascii_digit())
            || word.starts_with('-') && !word.ends_with("inf") && word.len() > 2 =>
        {
            word.trim_end_matches(['f', 'L'])
        }
        _ => name.map_or(word, |name| name.trim_end_matches('_')),
    }
}
