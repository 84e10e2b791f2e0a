//! What one cell says: a number or a symbol.

use crate::Decimal;

/// Stands for NaN, infinity and NODATA, which are walls whatever the user names. No text can hold
/// it as a cell, since it is a control character.
pub const VOID: char = '\u{1}';

/// The content of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Number(Decimal),
    Symbol(char),
}

impl Token {
    /// The token that `text` spells, where `point` is the decimal mark.
    #[inline]
    pub fn parse(text: &str, point: u8) -> Option<Self> {
        match text.as_bytes() {
            &[byte] if !byte.is_ascii_digit() => Self::unusual(text, point),
            bytes => number(bytes, point).map(Self::Number).or_else(|| Self::unusual(text, point)),
        }
    }

    /// Whether it is a number, NaN or infinity.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number(_) | Self::Symbol(VOID))
    }

    fn unusual(text: &str, point: u8) -> Option<Self> {
        let mut chars = text.chars();
        let (first, rest) = (chars.next()?, chars.as_str());
        let is = |text: &str, word: &str| text.eq_ignore_ascii_case(word);
        let unsigned = if matches!(first, '-' | '+' | '−') { rest } else { text };
        if ["nan", "inf", "infinity", "∞"].iter().any(|word| is(unsigned, word)) {
            Some(Self::Symbol(VOID))
        } else if rest.is_empty() {
            (!first.is_control()).then_some(Self::Symbol(first))
        } else if is(text, "true") || is(text, "false") {
            Some(Self::Number(u8::from(is(text, "true")).into()))
        } else if first == '−' {
            number(format!("-{rest}").as_bytes(), point).map(Self::Number)
        } else {
            None
        }
    }
}

/// The number that `text` spells, such as `-1.5e3`, where `point` is the decimal mark.
///
/// Digits past the 37th significant one count as one digit, 0 or 1. Such a number is too wide to
/// add as it is, and still rounds as it should.
#[inline]
pub fn number(text: &[u8], point: u8) -> Option<Decimal> {
    let (negative, text) = signed(text);
    let mut short = 0u64;
    let whole = leading_digits(text, &mut short);
    let (fraction, rest) = match &text[whole.len()..] {
        [mark, rest @ ..] if *mark == point => {
            let fraction = leading_digits(rest, &mut short);
            (fraction, &rest[fraction.len()..])
        }
        rest => (&[][..], rest),
    };
    let exponent = power(rest)?.checked_sub(i32::try_from(fraction.len()).ok()?)?;
    match whole.len() + fraction.len() {
        0 => None,
        1..=19 => Some(Decimal::from_magnitude(negative, short, exponent)),
        _ => Some(long_number(negative, whole.iter().chain(fraction), exponent)),
    }
}

fn signed(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

/// The digits that `text` starts with. They are also appended to `value`, which may wrap.
#[inline]
fn leading_digits<'t>(text: &'t [u8], value: &mut u64) -> &'t [u8] {
    let mut count = 0;
    while let Some(digit) = text.get(count).filter(|byte| byte.is_ascii_digit()) {
        *value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
        count += 1;
    }
    &text[..count]
}

/// The power of ten in the tail of a number: nothing, or `e` and up to four digits.
#[inline]
fn power(tail: &[u8]) -> Option<i32> {
    let [b'e' | b'E', tail @ ..] = tail else { return tail.is_empty().then_some(0) };
    let (negative, digits) = signed(tail);
    let mut power = 0;
    let whole = leading_digits(digits, &mut power).len() == digits.len();
    (whole && (1..=4).contains(&digits.len()))
        .then(|| if negative { -(power as i32) } else { power as i32 })
}

fn long_number<'t>(negative: bool, text: impl Iterator<Item = &'t u8>, exponent: i32) -> Decimal {
    let mut significant = text.map(|digit| i128::from(digit - b'0')).skip_while(|&d| d == 0);
    let kept = significant.by_ref().take(37).fold(0, |value, digit| value * 10 + digit);
    let (dropped, any) = significant.fold((0, false), |(n, any), digit| (n + 1, any || digit > 0));
    let digits = kept * 10 + i128::from(any);
    Decimal::new(if negative { -digits } else { digits }, exponent + dropped - 1)
}
