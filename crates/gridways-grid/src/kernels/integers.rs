//! Separated integers to `i32`, without a branch per digit.
//!
//! A first pass compares 64 bytes at a time, checks the syntax on the masks, and lists where each
//! number ends. A second loads the eight bytes before each end, blanks those that precede the
//! number, and folds pairs of digits three times: 10a + b, 100a + b, 10000a + b. Eight digits stay
//! below 2^27, so no lane overflows. Text with longer numbers takes a slower second pass.

use fearless_simd::{Level, dispatch, i16x16, prelude::*, u8x32, u16x16, u32x8, u64x4};

use super::two_symbols::load;

/// The bytes before a text that [`Parser::block`] looks at: the longest number, a sign, and more.
pub const CONTEXT: usize = 16;

/// Parses text, and keeps its buffers from one call to the next.
#[derive(Debug, Default)]
pub struct Parser {
    /// Where each number ends. There may be spare entries.
    ends: Vec<u32>,
    values: Vec<i32>,
    count: usize,
    /// For each line end: the numbers before it, and the offset after it.
    pub lines: Vec<(usize, usize)>,
    padded: Vec<u8>,
}

/// Which bytes of 64 are of each kind.
#[derive(Clone, Copy, Default)]
struct Masks {
    digit: u64,
    minus: u64,
    separator: u64,
    carriage: u64,
}

impl Parser {
    pub fn values(&self) -> &[i32] {
        &self.values[..self.count]
    }

    /// The integers of a line without its end, unless it holds anything else.
    pub fn line(&mut self, level: Level, line: &[u8], separator: u8) -> Option<&[i32]> {
        let mut text = std::mem::take(&mut self.padded);
        text.clear();
        text.extend([b'\n'; CONTEXT]);
        text.extend_from_slice(line);
        text.push(b'\n');
        let is_clean = self.block(level, &text, separator);
        self.padded = text;
        is_clean.then(|| self.values())
    }

    /// Parses the integers that end in `text` after its first [`CONTEXT`] bytes, which are only
    /// looked back at. Says whether all that is integers, separators and line ends. A space as
    /// `separator` may be repeated; any other stands alone between two numbers.
    pub fn block(&mut self, level: Level, text: &[u8], separator: u8) -> bool {
        dispatch!(level, simd => self.parse(simd, text, separator))
    }

    #[inline(always)]
    fn parse<S: Simd>(&mut self, simd: S, text: &[u8], separator: u8) -> bool {
        let Some(has_minus) = self.find_ends(simd, text, separator) else { return false };
        let padded = self.count.next_multiple_of(8);
        self.ends[self.count..padded].fill(CONTEXT as u32);
        self.values.resize(padded.max(self.values.len()), 0);
        let (ends, values) = (self.ends[..padded].as_chunks().0, self.values.as_chunks_mut().0);
        for (ends, values) in ends.iter().zip(values) {
            let is_short = match has_minus {
                true => fold::<S, true>(simd, text, ends, values),
                false => fold::<S, false>(simd, text, ends, values),
            };
            if !is_short && !finish_long(text, ends, values) {
                return false;
            }
        }
        true
    }

    /// Fills `ends` and `lines`. Unless the syntax is wrong, says whether there may be a minus.
    #[inline(always)]
    fn find_ends<S: Simd>(&mut self, simd: S, text: &[u8], separator: u8) -> Option<bool> {
        self.ends.resize((text.len() / 2 + 64).max(self.ends.len()), 0);
        self.lines.clear();
        let last = text[CONTEXT - 1];
        let top = |is: bool| u64::from(is) << 63;
        let mut before = Masks {
            digit: top(last.is_ascii_digit()),
            minus: top(last == b'-'),
            separator: top(last == separator),
            carriage: top(last == b'\r'),
        };
        let strict = if separator == b' ' { 0 } else { u64::MAX };
        let (mut count, mut any_minus) = (0, top(text[..CONTEXT].contains(&b'-')));
        for at in (CONTEXT..text.len()).step_by(64) {
            let bytes = load(simd, text, at);
            let newline = bytes.simd_eq(b'\n').to_bitmask();
            let is = Masks {
                digit: (bytes - b'0').simd_le(9).to_bitmask(),
                minus: bytes.simd_eq(b'-').to_bitmask(),
                separator: bytes.simd_eq(separator).to_bitmask(),
                carriage: bytes.simd_eq(b'\r').to_bitmask(),
            };
            let after = Masks {
                digit: is.digit << 1 | before.digit >> 63,
                minus: is.minus << 1 | before.minus >> 63,
                separator: is.separator << 1 | before.separator >> 63,
                carriage: is.carriage << 1 | before.carriage >> 63,
            };
            let wrong = !(is.digit | is.minus | is.separator | is.carriage | newline)
                | is.minus & after.digit
                | after.minus & !is.digit
                | after.carriage & !newline
                | strict & (is.separator & !after.digit | after.separator & !(is.digit | is.minus));
            let inside = u64::MAX >> 64usize.saturating_sub(text.len() - at);
            if wrong & inside != 0 {
                return None;
            }
            let ends = after.digit & !is.digit & inside;
            let mut newlines = newline;
            while newlines != 0 {
                let through = newlines ^ (newlines - 1);
                let offset = at + newlines.trailing_zeros() as usize + 1;
                self.lines.push((count + (ends & through).count_ones() as usize, offset));
                newlines &= newlines - 1;
            }
            list_bits(ends, at as u32, &mut self.ends[count..count + 36]);
            count += ends.count_ones() as usize;
            (before, any_minus) = (is, any_minus | is.minus);
        }
        self.count = count;
        Some(any_minus != 0)
    }
}

/// Writes the offsets of the 1 bits, twelve at a time whether or not there are as many: a branch
/// on their exact number would be mispredicted.
#[inline(always)]
fn list_bits(mut bits: u64, base: u32, out: &mut [u32]) {
    for dozen in out.as_chunks_mut::<12>().0 {
        for slot in dozen {
            *slot = base + bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        if bits == 0 {
            break;
        }
    }
}

/// The numbers in the eight bytes before each of `ends`. Says whether each began within those.
#[inline(always)]
fn fold<S: Simd, const SIGNED: bool>(
    simd: S,
    text: &[u8],
    ends: &[u32; 8],
    out: &mut [i32; 8],
) -> bool {
    let (low, low_before, low_minus) = fold_four(simd, text, &ends[..4]);
    let (high, high_before, high_minus) = fold_four(simd, text, &ends[4..]);
    let (upper, lower) = low.deinterleave(high);
    let mut values = upper * 10_000 + lower;
    if SIGNED {
        let (first, last) = low_minus.deinterleave(high_minus);
        values = (first | last).simd_eq(0).select(values, u32x8::splat(simd, 0) - values);
    }
    *out = values.to_array().map(|value| value as i32);
    !(low_before.simd_eq(0) | high_before.simd_eq(0)).any_true()
}

/// For four numbers: their upper and lower four digits, the bytes before them, and their minus.
#[inline(always)]
fn fold_four<S: Simd>(simd: S, text: &[u8], ends: &[u32]) -> (u32x8<S>, u64x4<S>, u32x8<S>) {
    let word = |at: usize| {
        let end = ends[at] as usize;
        text[end - 8..end].try_into().map_or(0, u64::from_le_bytes)
    };
    let bytes: u8x32<S> = u64x4::simd_from(simd, [word(0), word(1), word(2), word(3)]).bitcast();
    let digits = bytes - b'0';
    let mut before: u64x4<S> = digits.simd_gt(9).to_vector().bitcast();
    before |= before >> 8;
    before |= before >> 16;
    before |= before >> 32;
    let minus: u64x4<S> = bytes.simd_eq(b'-').to_vector().bitcast();
    let pairs: u16x16<S> = (digits.bitcast::<u64x4<S>>() & !before).bitcast();
    let pairs: i16x16<S> = ((pairs * (10 << 8 | 1)) >> 8).bitcast();
    let weights: i16x16<S> = u32x8::splat(simd, 1 << 16 | 100).bitcast();
    let fours = simd.pairwise_dot_product_i16x16(pairs, weights).bitcast();
    (fours, before, (minus & before & !(before >> 8)).bitcast())
}

/// Adds to numbers of eight digits or more what precedes those, and says whether all fit.
#[inline]
fn finish_long(text: &[u8], ends: &[u32; 8], values: &mut [i32; 8]) -> bool {
    for (&end, value) in ends.iter().zip(values) {
        let Some(&[c, b, a, ref last @ ..]) = text[..end as usize].last_chunk::<11>() else {
            return false;
        };
        if !(a.is_ascii_digit() || a == b'-') || !last.iter().all(u8::is_ascii_digit) {
            continue;
        }
        let digit = |byte: u8| i64::from(byte - b'0');
        let (upper, sign) = match (c, b, a) {
            (_, _, b'-') => (0, a),
            (b'0'..=b'9', b'0'..=b'9', _) => return false,
            (_, b'0'..=b'9', _) => (10 * digit(b) + digit(a), c),
            _ => (digit(a), b),
        };
        let magnitude = upper * 100_000_000 + i64::from(*value);
        match i32::try_from(if sign == b'-' { -magnitude } else { magnitude }) {
            Ok(whole) => *value = whole,
            Err(_) => return false,
        }
    }
    true
}
