//! The code before and after a grid.

use super::listing::{Form, Listing, SIGHT, given, listings};
use super::tokens::{Kind, Token, tokens};
use crate::builder::Legend;
use crate::model::Parts;

/// What stands before and after a grid.
pub struct Surroundings {
    /// The numbers and texts that are given names.
    pub arguments: Vec<(String, String)>,
    /// Whether there is more than the grid's own declaration.
    pub has_more: bool,
    /// The type that a call makes of the cells, and its offset after the list.
    pub cast: Option<(Cast, usize)>,
}

/// A NumPy type that can't hold every number.
#[derive(Clone, Copy)]
pub enum Cast {
    Integer,
    Bool,
}

impl Cast {
    fn named(token: &Token) -> Option<Self> {
        let name = token.inside();
        match name.rsplit('.').next()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_') {
            "int" | "uint" | "long" => Some(Self::Integer),
            "bool" => Some(Self::Bool),
            _ => None,
        }
    }

    /// Whether it leaves each of the grid's numbers as it is.
    pub fn keeps(self, grid: &Parts) -> bool {
        let Ok(values) = &grid.values else { return true };
        let is_bit = |cell| matches!(values.unit(cell), 0 | 1);
        values.places == 0 && (matches!(self, Self::Integer) || (0..grid.cells()).all(is_bit))
    }
}

impl Surroundings {
    /// Reads the code around `list`. The error is the offset in `after` of what may be more cells.
    pub fn of(list: &Listing, before: &[u8], after: &[u8], legend: &Legend) -> Result<Self, usize> {
        let (before, after) = (tokens(before), tokens(after));
        let ends = |token: &Token| {
            matches!(token.kind, Kind::Close(_) | Kind::Mark(b',' | b';')) || token.bytes == b"```"
        };
        let next = &after[after.iter().take_while(|token| ends(token)).count()..];
        // After rows that have no list around them, a lone value is one more cell.
        let is_cell = list.form == Form::Flat && next.first().is_some_and(Token::is_number);
        if is_cell || !is_argument(next) {
            return Err(next[0].span.start);
        }
        let near = &after[..after.partition_point(|token| token.span.start < SIGHT)];
        let is_again = |other: &Listing| other.name.is_some() && other.name == list.name;
        if let Some(other) = listings(near, legend).into_iter().find(is_again) {
            return Err(other.start);
        }
        let arguments: Vec<_> =
            [&before[..], given(&after)].into_iter().flat_map(arguments).collect();
        let lines = before.iter().filter(|token| {
            token.starts_line
                && matches!(token.kind, Kind::Word | Kind::Text)
                && !token.bytes.starts_with(b"```")
        });
        let own_line = usize::from(list.name.is_some() || !list.starts_line);
        let is_dtype = next.first().is_none_or(|token| token.bytes == b"dtype");
        // The other arguments of a call that the list is in.
        let call_end = after.iter().position(|token| matches!(token.bytes, b"(" | b")"));
        let mut call = after[..call_end.filter(|&at| after[at].bytes == b")").unwrap_or(0)].iter();
        Ok(Self {
            cast: call.find_map(|token| Some((Cast::named(token)?, token.span.start))),
            has_more: lines.count() > own_line || !is_dtype || !arguments.is_empty(),
            arguments,
        })
    }
}

/// The offset of an operator or a call that changes the list which follows this code.
pub fn change_before(code: &[u8]) -> Option<usize> {
    const REORDERING: [&str; 6] = ["cbind", "t", "transpose", "reversed", "sorted", "zip"];
    const KEEPING: [&str; 6] = ["array", "asarray", "matrix", "mat", "tensor", "vstack"];
    let all = tokens(code);
    let line = &all[all.iter().rposition(|token| token.starts_line)?..];
    let sign = line.iter().rposition(|token| matches!(token.kind, Kind::Mark(_)));
    let value = &line[sign.map_or(0, |at| at + 1)..];
    let is_assigned = sign.is_some_and(|at| line[at].kind == Kind::Mark(b'='));
    let changes = |(at, token): &(usize, &Token)| {
        let word = str::from_utf8(token.bytes).unwrap_or_default();
        let is_call = value.get(at + 1).is_none_or(|next| next.kind == Kind::Open(b'('));
        let is_operator = word.starts_with(|c: char| c.is_ascii_digit() || "-+*/~!".contains(c));
        match word.split_once('.') {
            _ if is_operator => is_assigned || is_call && token.is_name() && word.contains('.'),
            Some(("np" | "numpy" | "torch", name)) => !KEEPING.contains(&name),
            _ => is_call && REORDERING.contains(&word),
        }
    };
    let is_open =
        value.last()?.kind != Kind::Close(b')') && !code[value.last()?.span.end..].contains(&b'\n');
    value.iter().enumerate().find(changes).filter(|_| is_open).map(|(_, token)| token.span.start)
}

/// Whether the tokens after a grid start with a name or a lone value: no cells, and no operator.
fn is_argument(all: &[Token]) -> bool {
    let [first, rest @ ..] = all else { return true };
    let is_value = first.is_number() || first.kind == Kind::Text || !first.bytes.is_ascii();
    match rest {
        _ if first.is_name() => !first.bytes.starts_with(b"."),
        [next, ..] if next.starts_line => is_value,
        [Token { kind: Kind::Mark(b':'), .. }, ..] => first.kind == Kind::Text,
        [Token { kind: Kind::Word, .. }, ..] => false,
        [_, other, ..] if other.is_number() => false,
        _ => is_value,
    }
}

fn arguments(all: &[Token]) -> Vec<(String, String)> {
    let argument = |at: usize| {
        let [name, sign, value, rest @ ..] = &all[at..] else { return None };
        let is_named =
            name.is_name() && sign.bytes == b"=" || name.kind == Kind::Text && sign.bytes == b":";
        let is_whole = rest.first().is_none_or(|next| {
            next.starts_line || matches!(next.kind, Kind::Mark(b',' | b';') | Kind::Close(_))
        });
        (is_named && is_whole && (value.is_number() || value.kind == Kind::Text))
            .then(|| (name.inside(), String::from_utf8_lossy(value.bytes).into_owned()))
    };
    (0..all.len()).filter_map(argument).collect()
}
