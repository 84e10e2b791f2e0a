//! What the cells of one input mean, while it is read.

use std::ops::RangeInclusive;

use gridways_base::{Decimal, Error};

use crate::job::Job;
use crate::model::{Alphabet, Content, LOOKS, Reading, VOID, Walls, is_invisible, quoted};

/// Gives an error the place of the cell at hand.
pub type Locate<'l> = &'l dyn Fn(Error) -> Error;

/// Numbers further apart than this part of their size are not one number spelled twice.
const NEAR: f64 = 1e-5;

/// The number to about 15 digits, quickly.
#[inline]
fn roughly(number: Decimal) -> f64 {
    let (digits, exponent) = number.digits_and_exponent();
    i64::try_from(digits).map_or_else(|_| digits as f64, |digits| digits as f64)
        * 10f64.powi(exponent)
}

/// What the cells of one input mean.
#[derive(Clone, Debug)]
pub struct Legend {
    pub alphabet: &'static Alphabet,
    /// The user's walls or else the rule's, which replace the alphabet's.
    pub named: Option<Walls>,
    /// A raster's value for cells that have none.
    pub nodata: Option<Decimal>,
    /// The same, if it is a word.
    pub nodata_word: Option<String>,
    pub reading: Reading,
    /// Whether a letter needs no meaning of its own.
    pub takes_letters: bool,
    /// Whether a space stands for an empty field, which numbers may yet make a wall.
    pub has_empty_fields: bool,
    /// Whether each cell is one character.
    pub is_packed: bool,
}

impl Legend {
    /// The legend of a text in the usual alphabet.
    pub fn of(job: &Job) -> Self {
        let (named, reading) = (job.walls.clone(), job.reading.clone());
        Self {
            alphabet: &Alphabet::USUAL,
            named,
            nodata: None,
            nodata_word: None,
            reading,
            takes_letters: false,
            has_empty_fields: false,
            is_packed: false,
        }
    }

    /// Records that each cell is one character.
    pub fn pack(&mut self) {
        self.is_packed = true;
        self.named.iter_mut().for_each(Walls::spell_out);
    }

    pub fn is_wall(&self, symbol: char) -> bool {
        self.alphabet.is_wall(symbol, self.named.as_ref(), &self.reading)
    }

    /// Whether a symbol needs no meaning of its own to be a cell.
    pub fn takes_any_symbol(&self) -> bool {
        self.named.is_some() || self.reading.any_symbol
    }

    /// Whether the symbol marks a start or an end.
    pub fn is_mark(&self, symbol: char) -> bool {
        matches!(symbol, 'S' | 'E') && self.alphabet.has_marks && !self.is_wall(symbol)
    }

    /// Whether the user or the rule has given the symbol a meaning.
    pub fn names(&self, symbol: char) -> bool {
        self.named.is_some() && self.is_wall(symbol)
            || self.reading.look_up(symbol.into()).is_some()
    }

    /// Whether it has been given one by itself, and not as the edge of a word such as `:x:`.
    pub fn names_alone(&self, symbol: char) -> bool {
        let mut words = self.named.iter().flat_map(|named| &named.words);
        self.names(symbol) && !words.any(|word| word.trim_matches(symbol).len() + 2 == word.len())
    }

    /// Whether the symbol is a digit, or has a meaning of its own.
    pub fn knows(&self, symbol: char) -> bool {
        let Alphabet { walls, open, .. } = self.alphabet;
        symbol.is_ascii_digit()
            || walls.contains(symbol)
            || open.contains(symbol)
            || self.is_wall(symbol)
            || self.names(symbol)
            || self.takes_letters && symbol.is_alphabetic()
    }

    /// Whether the number stands for no data. GDAL writes an `f32` with some digits in the header
    /// and with others in the cells, and the least one is often cut to six.
    #[inline]
    pub fn is_nodata(&self, number: Decimal) -> bool {
        let Some(nodata) = self.nodata else { return false };
        let (rough, rough_nodata) = (roughly(number), roughly(nodata));
        let is_near = (rough - rough_nodata).abs() < rough_nodata.abs() * NEAR;
        nodata == number || is_near && (rough as f32 == rough_nodata as f32 || rough.abs() >= 1e30)
    }

    /// The numbers that are named as walls.
    pub fn numbers(&self) -> impl Iterator<Item = Decimal> {
        self.named.iter().flat_map(|named| named.numbers_under(&self.reading))
    }

    /// Whether the number is a wall.
    #[inline]
    pub fn is_void(&self, number: Decimal) -> bool {
        self.numbers().any(|wall| wall == number) || self.is_nodata(number)
    }

    /// Ranges that hold every number that is a wall, in units of the last of `places`.
    pub fn wall_units(&self, places: u32) -> Vec<RangeInclusive<i128>> {
        let around = self.nodata.map(|nodata| {
            let (digits, exponent) = nodata.digits_and_exponent();
            let units = roughly(Decimal::new(digits, exponent + places as i32));
            (units - units.abs() * NEAR).ceil() as i128
                ..=(units + units.abs() * NEAR).floor() as i128
        });
        let named = self.numbers().filter_map(|wall| wall.units(places));
        named.map(|units| units..=units).chain(around).collect()
    }

    /// The token of a field, if it is a number, a symbol or a word that names a wall.
    #[inline]
    pub fn token(&self, field: &str, point: u8) -> Option<Content> {
        let wall = || self.names_word(field).then_some(Content::Symbol(VOID));
        match &self.nodata_word {
            Some(word) if word.eq_ignore_ascii_case(field) => Some(Content::Symbol(VOID)),
            _ => Content::parse(field, point).or_else(wall),
        }
    }

    fn names_word(&self, field: &str) -> bool {
        let is_it = |word: &String| word.chars().eq(field.chars().filter(|c| !LOOKS.contains(c)));
        self.named.as_ref().is_some_and(|named| named.words.iter().any(is_it))
    }

    /// Whether the user or the rule has made a wall of what the field spells.
    pub fn names_field(&self, field: &str) -> bool {
        match self.named.as_ref().map(|_| Content::parse(field, b'.')) {
            Some(Some(Content::Number(number))) => self.is_void(number),
            Some(Some(Content::Symbol(symbol))) => self.names(symbol),
            _ => self.names_word(field),
        }
    }

    /// The error for a symbol that has no meaning.
    pub fn unknown(&self, symbol: char) -> Error {
        if symbol == char::REPLACEMENT_CHARACTER {
            return Error::input("these bytes are not text in UTF-8 or UTF-16")
                .with_remedy("save the file as UTF-8");
        }
        let shown = quoted([symbol]);
        if is_invisible(symbol) {
            let code = symbol as u32;
            return Error::input(format!("the control character U+{code:04X} can't be a cell"))
                .with_remedy("delete it, or save the grid as plain text");
        }
        let code =
            if symbol.is_ascii() { String::new() } else { format!(" (U+{:04X})", symbol as u32) };
        let list =
            |symbols: &str| symbols.trim().chars().map(String::from).collect::<Vec<_>>().join(" ");
        let (walls, open) = (list(self.alphabet.walls), list(self.alphabet.open));
        Error::input(format!("{shown}{code} is neither a wall ({walls}) nor open ({open})"))
            .with_remedy(
                "correct it, or name the walls with `--wall SYMBOLS`: all else is then open",
            )
    }
}
