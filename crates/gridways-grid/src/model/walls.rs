//! Which symbols and numbers are walls.

use gridways_base::{Decimal, Error, Message, Result, printable};

use super::content::{Content, Reading, VOID};
use super::symbols::{LOOKS, is_word, symbols};

/// The symbols that a format knows without being told.
#[derive(Debug)]
pub struct Alphabet {
    pub walls: &'static str,
    pub open: &'static str,
    /// Whether `S` and `E` mark starts and ends.
    pub has_marks: bool,
}

impl Alphabet {
    pub const USUAL: Self = Self { walls: "#Xx*@█■", open: "._oO□SE ", has_marks: true };
    pub const MOVING_AI: Self = Self { walls: "@OTW", open: ".GS", has_marks: false };

    /// Whether the symbol is a wall, given the walls that are `named` instead of the alphabet's.
    pub fn is_wall(&self, symbol: char, named: Option<&Walls>, reading: &Reading) -> bool {
        let is_listed = match named {
            Some(named) => named.symbols.contains(&symbol),
            None if reading.any_symbol => symbol == '#',
            None => self.walls.contains(symbol),
        };
        symbol == VOID || is_listed && !reading.opens(symbol.into())
    }
}

/// What `--wall` names.
#[derive(Clone, Debug, Default)]
pub struct Walls {
    /// The symbols, and the digits.
    pub symbols: Vec<char>,
    /// The numbers.
    pub numbers: Vec<Decimal>,
    /// The items as written, for fields such as `NA`.
    pub words: Vec<String>,
}

impl Walls {
    /// Reads items parted by commas or spaces. An item is a number, or else a run of symbols.
    pub(crate) fn parse(text: &str) -> Result<Self> {
        if text.is_empty() {
            return Err(Error::input("`--wall` names no symbol")
                .with_remedy("name what a wall is, as in `--wall 1` or `--wall H`"));
        }
        let mut walls = Self::default();
        if text.trim_matches(' ').is_empty() {
            walls.symbols.push(' ');
        }
        if text.trim().starts_with(',') || text.trim().ends_with(',') {
            walls.symbols.push(',');
        }
        for item in text.split([',', ' ']).filter(|item| !item.is_empty()) {
            match Content::parse(item, b'.') {
                Some(Content::Number(number)) if !item.ends_with('.') => {
                    walls.numbers.push(number);
                    walls.symbols.extend(number.as_digit());
                }
                Some(Content::Symbol(VOID)) => {}
                _ => {
                    symbols(item).for_each(|symbol| match symbol.trim_end_matches(LOOKS).parse() {
                        Ok(symbol) => walls.add_symbol(symbol),
                        Err(_) => walls.words.push(symbol.replace(LOOKS, "")),
                    })
                }
            }
            walls.words.push(item.to_owned());
            // An emoji's short name is read without its colons.
            let short_name = item.strip_prefix(':').and_then(|rest| rest.strip_suffix(':'));
            walls.words.extend(short_name.filter(|name| is_word(name)).map(str::to_owned));
        }
        let phrases =
            text.split(',').map(str::trim).filter(|item| item.contains(' ') && is_word(item));
        walls.words.extend(phrases.map(str::to_owned));
        Ok(walls)
    }

    /// The walls of a rule, which may name none.
    pub(crate) fn of_rule(reading: &Reading) -> Result<Option<Self>> {
        let parse =
            |text: &str| if text.is_empty() { Ok(Self::default()) } else { Self::parse(text) };
        reading.wall.as_deref().map(parse).transpose()
    }

    /// The numbers that stay walls under `reading`.
    pub(crate) fn numbers_under(&self, reading: &Reading) -> impl Iterator<Item = Decimal> {
        self.numbers.iter().copied().filter(|&wall| !reading.opens(Content::Number(wall)))
    }

    fn add_symbol(&mut self, symbol: char) {
        self.symbols.push(symbol);
        self.numbers.extend(symbol.to_digit(10).map(Decimal::from));
    }

    /// Where each cell is one character, `12` can only mean the digits 1 and 2.
    pub(crate) fn spell_out(&mut self) {
        let unsigned = self
            .words
            .iter()
            .filter(|word| !word.starts_with('-') && word.is_ascii() && !word.contains(' '));
        let numbers = unsigned.filter(|word| word.bytes().any(|byte| byte.is_ascii_digit()));
        numbers.cloned().collect::<String>().chars().for_each(|symbol| self.add_symbol(symbol));
    }
}

/// The note on usual wall symbols that the user's walls leave open, if there are any.
pub fn left_open(symbols: &[char]) -> Option<Message> {
    let verb = if symbols.len() == 1 { "is" } else { "are" };
    let symbols = quoted(symbols.iter().copied());
    (!symbols.is_empty())
        .then(|| format!("{symbols} {verb} open here: only what `--wall` names is a wall").into())
}

/// The error of a question about values, where an open cell holds `symbol`.
pub fn valueless(symbol: char) -> Error {
    let symbol = quoted([symbol]);
    Error::input(format!("this question needs a value in each open cell, and {symbol} has none"))
        .with_remedy(
            "write a number there, give the symbol one with `--values`, or name it in `--wall`",
        )
}

pub fn quoted(symbols: impl IntoIterator<Item = char>) -> String {
    let each = symbols.into_iter().map(|symbol| format!("'{}'", printable(&symbol.to_string())));
    each.collect::<Vec<_>>().join(", ")
}
