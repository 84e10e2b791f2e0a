//! Cells with separators between them.

use gridways_base::{Error, Place, Result};

use super::separator::Separator;
use crate::builder::GridBuilder;
use crate::job::Job;
use crate::kernels::integers;
use crate::model::{VOID, number};
use crate::source::Piece;

/// Reads separated cells into a builder.
#[derive(Debug)]
pub struct Fields {
    pub separator: Separator,
    /// Whether numbers may have a decimal comma.
    pub takes_commas: bool,
    /// What an empty field stands for.
    pub filler: char,
    /// The line of the first empty field.
    pub first_empty: Option<usize>,
    /// Where commas are taken: the first number that had a comma or a point.
    first_fraction: Option<(String, Place)>,
    /// Whether a number had a decimal mark that can't be one between thousands.
    has_sure_point: bool,
    /// Whether the last line had a decimal point, as even whole numbers may.
    pub has_points: bool,
    integers: integers::Parser,
}

impl Fields {
    pub fn new(job: &Job, separator: Separator, takes_commas: bool) -> Self {
        Self {
            separator,
            takes_commas,
            filler: VOID,
            first_empty: None,
            first_fraction: None,
            has_sure_point: false,
            has_points: false,
            integers: integers::Parser::new(job.level, separator.byte()),
        }
    }

    /// Appends the fields of `text`, which is a part of `piece`.
    pub fn push(&mut self, builder: &mut GridBuilder, piece: &Piece, text: &str) -> Result<()> {
        let (job, separator) = (builder.job, self.separator.byte());
        self.has_points = builder.integers().is_some() && text.contains('.');
        if job.is_fast
            && !self.has_points
            && text.len() >= 64
            && builder.integers().is_some()
            && let Some(values) = self.integers.line(text.as_bytes())
        {
            return builder.push_integers(values, &|error| error);
        }
        let mut fields = self.separator.split(text);
        for nth in 0usize.. {
            let Some(mut rest) = fields.rest else { break };
            // Symbols that are new at the start of the first row are soon routine.
            if nth == 0 || nth.is_power_of_two() {
                rest = &rest[builder.push_routine(rest.as_bytes(), Some(separator))..];
                fields.rest = Some(rest);
            }
            if let Some(point) = self.settled_point() {
                fields.rest = rest.get(builder.push_decimals(rest.as_bytes(), separator, point)?..);
            }
            let Some(field) = fields.next() else { break };
            let locate = |error: Error| error.at(piece.place_of(field));
            if field.is_empty() {
                self.first_empty.get_or_insert(piece.line);
                builder.push_symbol(self.filler, &locate)?;
                continue;
            }
            let point = if self.takes_commas && field.contains(',') { b',' } else { b'.' };
            builder.push_field(field, point, &locate)?;
            if self.takes_commas && number(field.as_bytes(), point).is_some() {
                self.check_fraction(field, point, piece).map_err(locate)?;
            }
        }
        Ok(())
    }

    /// The decimal mark, once no number can cast doubt on it.
    pub fn settled_point(&self) -> Option<u8> {
        match &self.first_fraction {
            _ if !self.takes_commas => Some(b'.'),
            Some((first, _)) if self.has_sure_point => {
                let point = if first.contains(',') { b',' } else { b'.' };
                Some(point).filter(|&point| point != self.separator.byte())
            }
            _ => None,
        }
    }

    /// Beside decimal commas, a point parts thousands, and the reverse: neither may pass.
    fn check_fraction(&mut self, number: &str, point: u8, piece: &Piece) -> Result<()> {
        let Some((whole, fraction)) = number.split_once(char::from(point)) else { return Ok(()) };
        let whole = whole.trim_start_matches(['-', '+']);
        self.has_sure_point |= fraction.len() != 3 || whole.len() > 3 || whole.starts_with('0');
        let (first, Place { line, .. }) =
            self.first_fraction.get_or_insert_with(|| (number.to_owned(), piece.place_of(number)));
        if first.contains(char::from(point)) {
            return Ok(());
        }
        Err(Error::input(format!(
            "'{number}' and '{first}' on line {line} differ in their decimal mark"
        ))
        .with_remedy("use one mark throughout, and none between thousands"))
    }

    /// Notes a mark that could part thousands. Where that is as likely as not, it is an error.
    pub fn finish(&self, builder: &mut GridBuilder) -> Result<()> {
        let Some((number, place)) = self.first_fraction.as_ref().filter(|_| !self.has_sure_point)
        else {
            return Ok(());
        };
        let remedy = "if its mark parts thousands, save the numbers without such marks";
        if number.contains(',')
            && ![Separator::SEMICOLON, Separator::Blanks].contains(&self.separator)
        {
            return Err(Error::input(format!("'{number}' could be a fraction or a whole number"))
                .with_remedy(format!("{remedy}, and else with decimal points"))
                .at(place.clone()));
        }
        let line = place.line;
        builder
            .notes
            .push(format!("'{number}' on line {line} is read as a fraction: {remedy}").into());
        Ok(())
    }
}
