//! Finding the grid in pasted code or in a judge's example.

use super::tokens::{Kind, Token, tokens};
use crate::builder::Legend;
use crate::formats::rows::is_answer;

/// The bytes that are searched for a list.
pub const SIGHT: usize = 16 << 10;

/// The most strings that are looked at.
const SAMPLE: usize = 48;

/// What a grid is often called. Such a list wins over one that comes earlier.
const NAMES: [&str; 11] =
    ["rows", "cells", "tiles", "grid", "mat", "maze", "board", "map", "height", "data", "triangle"];

/// How the rows of a list are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// `[[1, 2], [3, 4]]`
    #[default]
    Nested,
    /// `["..#", "..."]`
    Strings,
    /// `[1 2; 3 4]`, or `[1, 2]` on each line.
    Flat,
    /// `"..#"` on each line.
    Quoted,
}

/// A list that may be a grid.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The bytes before it.
    pub start: usize,
    pub starts_line: bool,
    pub form: Form,
    pub name: Option<String>,
    /// The rows and the columns of a C array's declaration, where it gives them.
    pub declared: [Option<usize>; 2],
    /// Its first strings.
    pub strings: Vec<String>,
}

impl Listing {
    fn new(before: &[Token], list: &[Token], form: Form, name: Option<String>) -> Self {
        let texts = list.iter().filter(|token| token.kind == Kind::Text);
        let strings = texts.take(SAMPLE).map(Token::inside).collect();
        let (start, starts_line) = (list[0].span.start, list[0].starts_line);
        Self { start, starts_line, form, name, declared: declared_size(before), strings }
    }

    /// Whether plain rows stand above it, which are then the grid. A size or an argument may.
    fn follows_rows(&self, head: &[u8], legend: &Legend) -> bool {
        let above = String::from_utf8_lossy(&head[..self.start]);
        let is_row = |line: &&str| {
            !line.is_empty() && line.chars().all(|c| legend.knows(c) || " \t,;-".contains(c))
        };
        let rows = Vec::from_iter(above.lines().map(str::trim).filter(is_row));
        let is_integers = |row: &str, most: usize| {
            row.split_whitespace()
                .map(str::parse::<u64>)
                .try_fold(0, |count, word| word.map(|_| count + 1))
                .is_ok_and(|count| count <= most)
        };
        let is_comment =
            |row: &str| row.starts_with('#') && rows.iter().all(|row| row.starts_with('#'));
        match self.form {
            Form::Flat => rows.len() > 1 || rows.iter().any(|row| !is_integers(row, 2)),
            _ => rows.iter().filter(|row| !is_integers(row, 1) && !is_comment(row)).count() > 1,
        }
    }
}

/// The grid in the head of a text, if that is code.
pub fn find(head: &[u8], legend: &Legend) -> Option<Listing> {
    let head = &head[..head.len().min(SIGHT)];
    let has_any = memchr::memchr3(b'[', b'(', b'{', head).or(memchr::memchr2(b'"', b'\'', head));
    let all = has_any.map(|_| tokens(head))?;
    let found = listings(given(&all), legend).into_iter();
    let found = found.filter(|list| list.name.is_some() || !list.follows_rows(head, legend));
    found.min_by_key(|list| (!list.name.as_deref().is_some_and(is_usual), list.form))
}

fn is_usual(name: &str) -> bool {
    NAMES.iter().any(|usual| name.to_lowercase().contains(usual))
}

/// Whether a list is one of points or of words, as documents of every kind have.
fn is_everyday(list: &[Token]) -> bool {
    let is_word = |token: &Token| token.bytes.iter().any(u8::is_ascii_lowercase);
    let mut texts = list.iter().filter(|token| token.kind == Kind::Text);
    match list.get(1).map(|first| first.kind) {
        Some(Kind::Text) => texts.all(is_word),
        _ => list_len(&list[1..]) == "[x,y]".len(),
    }
}

/// The tokens before an example's answer.
pub fn given<'a, 't>(all: &'a [Token<'t>]) -> &'a [Token<'t>] {
    let is_answer = |token: &Token| str::from_utf8(token.bytes).is_ok_and(is_answer);
    &all[..all.iter().position(is_answer).unwrap_or(all.len())]
}

/// The lists that could be grids, but for those inside one or deep in a JSON document.
pub fn listings(all: &[Token], legend: &Legend) -> Vec<Listing> {
    let (mut found, mut at, mut name, mut is_in_object) = (Vec::new(), 0, None, false);
    while let Some(token) = all.get(at) {
        let (before, rest) = (all[..at].last(), &all[at..]);
        let mut len = 1;
        match token.kind {
            Kind::Mark(b'=' | b':') => name = named_before(&all[..at]).or(name),
            Kind::Mark(_) => name = None,
            Kind::Open(b'{') if is_object(rest) && !is_in_object => is_in_object = true,
            Kind::Open(_) if is_object(rest) => len = list_len(rest),
            Kind::Text if found.is_empty() && !is_in_object && are_quoted_rows(rest) => {
                found.push(Listing::new(&[], rest, Form::Quoted, None));
            }
            Kind::Open(bracket) if !legend.names(bracket.into()) && could_open(before, rest) => {
                let (list, after) = rest.split_at(list_len(rest));
                // Where any symbol is a cell, so are brackets.
                let is_code = |token: &Token| {
                    token.is_number() || matches!(token.kind, Kind::Text | Kind::Mark(b','))
                };
                let is_one_of_many = is_in_object
                    && (at > 3 || after.first().is_some_and(|next| next.bytes == b","));
                let form = form(before, list, after.first())
                    .filter(|&form| !is_in_object || form != Form::Flat)
                    .filter(|_| {
                        !is_one_of_many
                            || name.as_deref().is_some_and(is_usual)
                            || !is_everyday(list)
                    })
                    .filter(|_| !legend.takes_any_symbol() || list.iter().any(is_code));
                found.extend(form.map(|form| Listing::new(&all[..at], list, form, name.take())));
                len = if form.is_some() || is_in_object { list.len() } else { 1 };
            }
            _ => {}
        }
        at += len;
    }
    found
}

/// The name at the end of `all`, which a C array's sizes may follow.
fn named_before(all: &[Token]) -> Option<String> {
    let mut rest = all;
    while let Some((before, _)) = last_size(rest) {
        rest = before;
    }
    rest.last().filter(|token| token.is_name() || token.kind == Kind::Text).map(Token::inside)
}

/// The sizes in the `name[R][C] =` at the end of `all`.
fn declared_size(all: &[Token]) -> [Option<usize>; 2] {
    let mut rest = all.split_last().map_or(all, |(_, rest)| rest);
    let mut size = || {
        let (before, inside) = last_size(rest)?;
        rest = before;
        let [number] = inside else { return None };
        number.inside().parse().ok()
    };
    let cols = size();
    [size(), cols]
}

/// The tokens before the `[...]` that `all` ends in, and those inside it.
fn last_size<'a, 't>(all: &'a [Token<'t>]) -> Option<(&'a [Token<'t>], &'a [Token<'t>])> {
    let [rest @ .., Token { kind: Kind::Close(b']'), .. }] = all else { return None };
    let open = rest.iter().rposition(|token| token.kind == Kind::Open(b'['))?;
    Some((&rest[..open], &rest[open + 1..]))
}

/// Whether the tokens start a JSON object, or a list of them.
pub fn is_object(all: &[Token]) -> bool {
    let kinds: Vec<Kind> = all.iter().take(4).map(|token| token.kind).collect();
    let kinds = kinds.strip_prefix(&[Kind::Open(b'[')]).unwrap_or(&kinds);
    kinds.starts_with(&[Kind::Open(b'{'), Kind::Text, Kind::Mark(b':')])
}

/// The tokens up to the bracket that closes the first, or all of them.
fn list_len(all: &[Token]) -> usize {
    let mut depth = 0;
    let closes = |token: &Token| {
        depth += i32::from(matches!(token.kind, Kind::Open(_)))
            - i32::from(matches!(token.kind, Kind::Close(_)));
        depth == 0
    };
    all.iter().position(closes).map_or(all.len(), |last| last + 1)
}

/// Whether a value may start at a bracket, rather than an index, a block or the middle of a row.
fn could_open(before: Option<&Token>, list: &[Token]) -> bool {
    let Some(before) = before else { return true };
    match (before.kind, list[0].kind) {
        (Kind::Close(b')'), Kind::Open(b'{')) => false,
        _ if list[0].starts_line => true,
        (Kind::Word, Kind::Open(b'[')) => {
            before.is_name()
                && (before.span.end < list[0].span.start || before.bytes.ends_with(b"!"))
        }
        (Kind::Word, _) => before.is_name() || before.bytes.iter().all(|&byte| byte == b'*'),
        (Kind::Close(_), kind) => kind == Kind::Open(b'{'),
        (Kind::Open(bracket), _) => bracket == b'(',
        _ => true,
    }
}

/// The form of a list between these tokens, if it could be a grid.
fn form(before: Option<&Token>, list: &[Token], after: Option<&Token>) -> Option<Form> {
    let [open, first, rest @ ..] = list else { return None };
    let is_call =
        open.kind == Kind::Open(b'(') && before.is_some_and(Token::is_name) && !open.starts_line;
    let after = after.filter(|after| !after.starts_line).map(|after| after.kind);
    // `[0][1]` is a row of cells that each have brackets.
    if after == Some(Kind::Mark(b'=')) || after == Some(open.kind) && rest.len() == 1 {
        return None;
    }
    let has_rows = || rest.iter().any(|token| token.starts_line || token.kind == Kind::Mark(b';'));
    let is_assigned =
        before.is_some_and(|before| before.kind == Kind::Mark(b'=')) && open.bytes == b"[";
    let is_cell = first.is_number()
        || first.bytes.starts_with(b"np.")
        || first.kind == Kind::Word
            && first.bytes.len() == 1
            && rest.first().is_some_and(|next| next.kind == Kind::Mark(b','));
    let is_row = (open.starts_line || is_assigned && has_rows())
        && !matches!(after, Some(Kind::Word | Kind::Text));
    match first.kind {
        Kind::Open(_) => (!is_call).then_some(Form::Nested),
        Kind::Word if is_constructor(&list[1..]) => Some(Form::Nested),
        Kind::Text if is_call && rest.get(1).is_none_or(|next| next.kind != Kind::Text) => None,
        Kind::Text => Some(Form::Strings),
        Kind::Close(_) => (before.is_none() && after.is_none()).then_some(Form::Flat),
        _ => (is_cell && is_row).then_some(Form::Flat),
    }
}

/// Whether the tokens start a row as `vec![1`, `new int[] {1`, `c(1` or `np.array([1` do.
fn is_constructor(all: &[Token]) -> bool {
    let names = all.iter().take_while(|token| token.is_name()).count();
    let kinds: Vec<Kind> = all[names..].iter().take(3).map(|token| token.kind).collect();
    let is_scalar = all[0].bytes.starts_with(b"np.") && all[0].bytes != b"np.array";
    let brackets = match kinds[..] {
        [Kind::Open(b'['), Kind::Close(_), Kind::Open(b'{')] => 3,
        [Kind::Open(b'('), Kind::Open(b'['), ..] => 2,
        [Kind::Open(b'['), ..] if names > 0 && all[names - 1].bytes.ends_with(b"!") => 1,
        [Kind::Open(b'(' | b'{'), ..] => 1,
        _ => return false,
    };
    let cell = all.get(names + brackets);
    names > 0 && !is_scalar && cell.is_some_and(|cell| cell.is_number() || cell.kind == Kind::Text)
}

/// Whether each line of the tokens is one string.
fn are_quoted_rows(all: &[Token]) -> bool {
    let joins = |token: &&Token| matches!(token.bytes, b"," | b";" | b"+" | b"\\" | b"```" | b")");
    let mut others = all[1..].iter().filter(|token| !joins(token)).take(SAMPLE).peekable();
    (others.peek().is_some() || all[0].span.start < 8 && all[0].starts_line)
        && others.all(|row| row.kind == Kind::Text && row.starts_line)
}
