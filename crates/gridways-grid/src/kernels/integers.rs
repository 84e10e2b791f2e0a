//! Separated integers to `i32`, without a branch per digit.
//!
//! One pass compares 64 bytes at a time, checks the syntax on the masks, and copies out the eight
//! bytes before the end of each number. A second blanks those that precede the number, and folds
//! neighbours three times: 10a + b, 100a + b, 10000a + b. Eight digits stay below 2^27, so no lane
//! overflows. Once a number fills its eight bytes, the eight before are folded too. They may come
//! to 20 at most, which keeps the whole below 2^31.

use fearless_simd::{
    Level, dispatch, i16x32, mask8x64, prelude::*, u8x16, u8x64, u16x32, u32x16, u64x8,
};

use super::block::{Block, Parsed};

const CONTEXT: usize = 16;

/// The bytes that both passes cover before going on, so that the words stay in the first cache.
const STRETCH: usize = 2048;

/// Parses text, and keeps its buffers from one call to the next.
#[derive(Debug)]
pub struct Parser {
    level: Level,
    separator: u8,
    /// The last eight bytes of each number in a stretch, and the eight before those.
    words: [Vec<u64>; 2],
    values: Vec<i32>,
    count: usize,
    lines: Vec<(usize, usize)>,
    has_negatives: bool,
    has_long_numbers: bool,
    padded: Vec<u8>,
}

/// Why a pass gave up.
enum Surprise {
    Syntax,
    TooLong,
}

impl Block for Parser {
    type Value = i32;
    const CONTEXT: usize = CONTEXT;

    fn parse(&mut self, text: &[u8]) -> bool {
        let (level, separator) = (self.level, self.separator);
        if !self.has_long_numbers {
            match dispatch!(level, simd => self.passes::<_, false>(simd, text, separator)) {
                Err(Surprise::TooLong) => self.has_long_numbers = true,
                outcome => return outcome.is_ok(),
            }
        }
        dispatch!(level, simd => self.passes::<_, true>(simd, text, separator)).is_ok()
    }

    fn parsed(&self) -> Parsed<'_, i32> {
        let (values, lines) = (&self.values[..self.count], &self.lines[..]);
        Parsed { values, lines, has_negatives: self.has_negatives }
    }
}

impl Parser {
    pub fn new(level: Level, separator: u8) -> Self {
        let (words, values, lines, padded) = Default::default();
        let (count, has_negatives, has_long_numbers) = (0, false, false);
        Self {
            level,
            separator,
            words,
            values,
            count,
            lines,
            has_negatives,
            has_long_numbers,
            padded,
        }
    }

    /// The integers of a line without its end, unless it holds anything else.
    pub fn line(&mut self, line: &[u8]) -> Option<&[i32]> {
        let mut text = std::mem::take(&mut self.padded);
        text.clear();
        text.extend([b'\n'; CONTEXT]);
        text.extend_from_slice(line);
        text.push(b'\n');
        let is_clean = self.parse(&text);
        self.padded = text;
        is_clean.then(|| self.parsed().values)
    }

    #[inline(always)]
    fn passes<S: Simd, const LONG: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        separator: u8,
    ) -> Result<(), Surprise> {
        self.words.iter_mut().for_each(|words| words.resize(STRETCH / 2 + 64, 0));
        self.lines.clear();
        self.count = 0;
        for start in (CONTEXT..text.len()).step_by(STRETCH) {
            let (count, has_minus) = self.gather::<S, LONG>(simd, text, start, separator)?;
            self.has_negatives |= has_minus;
            let padded = count.next_multiple_of(16);
            self.words[0][count..padded].fill(0);
            self.values.resize((self.count + padded).max(self.values.len()), 0);
            let [last, first] = [0, 1].map(|half| self.words[half][..padded].as_chunks().0);
            let values = self.values[self.count..].as_chunks_mut().0;
            let fits = match has_minus {
                true => fold::<S, LONG, true>(simd, last, first, values),
                false => fold::<S, LONG, false>(simd, last, first, values),
            };
            if !fits {
                return Err(Surprise::TooLong);
            }
            self.count += count;
        }
        Ok(())
    }

    /// Fills `words` from the stretch at `start`. Returns how many numbers end in it, and whether
    /// any may have a minus.
    #[inline(always)]
    fn gather<S: Simd, const LONG: bool>(
        &mut self,
        simd: S,
        text: &[u8],
        start: usize,
        separator: u8,
    ) -> Result<(usize, bool), Surprise> {
        let strict = if separator == b' ' { 0 } else { u64::MAX };
        let (mut count, mut has_minus) = (0, text[start - CONTEXT..start].contains(&b'-'));
        let mut tail = [0; CONTEXT + 64];
        let [last, first] = self.words.each_mut().map(Vec::as_mut_slice);
        for at in (start..text.len().min(start + STRETCH)).step_by(64) {
            let rest = &text[at - CONTEXT..];
            let window = rest.first_chunk().unwrap_or_else(|| {
                tail[..rest.len()].copy_from_slice(rest);
                &tail
            });
            let (bytes, previous) =
                (u8x64::from_slice(simd, &window[CONTEXT..]), window[CONTEXT - 1]);
            let digit = (bytes - b'0').simd_le(9).to_bitmask();
            let gap = bytes.simd_eq(separator).to_bitmask();
            let after_digit = digit << 1 | u64::from(previous.is_ascii_digit());
            let (mut ends, mut wrong) = (after_digit & !digit, strict & gap & !after_digit);
            if (digit | gap != u64::MAX) | (previous == b'-') | (previous == b'\r') {
                let after = |mask: u64, byte: u8| mask << 1 | u64::from(previous == byte);
                let minus = bytes.simd_eq(b'-').to_bitmask();
                let carriage = bytes.simd_eq(b'\r').to_bitmask();
                let mut newline = bytes.simd_eq(b'\n').to_bitmask();
                wrong |= !(digit | gap | minus | carriage | newline)
                    | minus & after_digit
                    | after(minus, b'-') & !digit
                    | after(carriage, b'\r') & !newline
                    | strict & after(gap, separator) & !(digit | minus);
                let inside = u64::MAX >> 64usize.saturating_sub(text.len() - at);
                (ends, wrong, has_minus) = (ends & inside, wrong & inside, has_minus || minus != 0);
                while newline != 0 {
                    let numbers = (ends & (newline ^ (newline - 1))).count_ones() as usize;
                    let offset = at + newline.trailing_zeros() as usize + 1;
                    self.lines.push((self.count + count + numbers, offset));
                    newline &= newline - 1;
                }
            }
            if wrong != 0 {
                return Err(Surprise::Syntax);
            }
            let (last, first) = (&mut last[count..][..36], &mut first[count..][..36]);
            match S::u8s::LEN {
                64 => shuffle_words::<S, LONG>(simd, window, ends, last, first),
                _ => copy_words::<LONG>(window, ends, last, first),
            }
            count += ends.count_ones() as usize;
        }
        Ok((count, has_minus))
    }
}

/// Copies the bytes before each of `ends`, twelve numbers at a time whether or not there are as
/// many: a branch on their exact count would be mispredicted.
#[inline(always)]
fn copy_words<const LONG: bool>(
    window: &[u8; CONTEXT + 64],
    mut ends: u64,
    last: &mut [u64],
    first: &mut [u64],
) {
    let word = |at: usize| window[at..].first_chunk().copied().map_or(0, u64::from_le_bytes);
    for (last, first) in last.as_chunks_mut::<12>().0.iter_mut().zip(first.as_chunks_mut::<12>().0)
    {
        for slot in 0..12 {
            let end = ends.trailing_zeros() as usize;
            last[slot] = word(end + 8);
            if LONG {
                first[slot] = word(end);
            }
            ends &= ends.wrapping_sub(1);
        }
        if ends == 0 {
            break;
        }
    }
}

/// As [`copy_words`], sixteen at a time, for processors that shuffle 64 bytes in one instruction.
#[inline(always)]
fn shuffle_words<S: Simd, const LONG: bool>(
    simd: S,
    window: &[u8; CONTEXT + 64],
    ends: u64,
    last: &mut [u64],
    first: &mut [u64],
) {
    let before = u8x64::block_splat(u8x16::from_slice(simd, &window[..CONTEXT]));
    let bytes = u8x64::from_slice(simd, &window[CONTEXT..]);
    let places = u8x64::from_fn(simd, |at| at as u8).compress(mask8x64::from_bitmask(simd, ends));
    for group in 0..4 {
        if group == 2 && ends.count_ones() <= 16 {
            break;
        }
        let place = places.swizzle_dyn(u8x64::from_fn(simd, |at| (8 * group + at / 8) as u8));
        let index = place + u8x64::from_fn(simd, |at| (56 + at % 8) as u8);
        let words: u64x8<S> = before.concat_swizzle_dyn(bytes, index).bitcast();
        words.store_slice(&mut last[8 * group..][..8]);
        if LONG {
            let words: u64x8<S> = before.concat_swizzle_dyn(bytes, index - 8).bitcast();
            words.store_slice(&mut first[8 * group..][..8]);
        }
    }
}

/// Turns words into values, and says whether every number began within them and fits.
#[inline(always)]
fn fold<S: Simd, const LONG: bool, const SIGNED: bool>(
    simd: S,
    last: &[[u64; 16]],
    first: &[[u64; 16]],
    values: &mut [[i32; 16]],
) -> bool {
    let zero = u32x16::splat(simd, 0);
    let mut unfit = zero.simd_eq(1);
    for ((last, first), out) in last.iter().zip(first).zip(values) {
        let (mut value, before, mut minus) = fold_sixteen(simd, last);
        let goes_on = before.simd_eq(0);
        if LONG {
            let (upper, before, upper_minus) = fold_sixteen(simd, first);
            unfit |= goes_on & (upper.simd_gt(20) | before.simd_eq(0));
            value += goes_on.select(upper, zero) * 100_000_000;
            minus = goes_on.select(upper_minus, minus);
        } else {
            unfit |= goes_on;
        }
        if SIGNED {
            value = minus.simd_eq(0).select(value, zero - value);
        }
        *out = value.to_array().map(u32::cast_signed);
    }
    !unfit.any_true()
}

/// For sixteen words: the value of the digits that end each, and lanes that are not 0 where
/// something precedes those, and where that is a minus.
#[inline(always)]
fn fold_sixteen<S: Simd>(simd: S, words: &[u64; 16]) -> (u32x16<S>, u32x16<S>, u32x16<S>) {
    let (low, high) = (fold_eight(simd, &words[..8]), fold_eight(simd, &words[8..]));
    let (upper, lower) = low.0.deinterleave(high.0);
    let minus = low.2.deinterleave(high.2);
    (upper * 10_000 + lower, low.1.unzip_low(high.1), minus.0 | minus.1)
}

/// As [`fold_sixteen`] for eight words, with a lane for each half of a word.
#[inline(always)]
fn fold_eight<S: Simd>(simd: S, words: &[u64]) -> (u32x16<S>, u32x16<S>, u32x16<S>) {
    let bytes: u8x64<S> = u64x8::from_slice(simd, words).bitcast();
    let digits = bytes - b'0';
    let mut before: u64x8<S> = digits.simd_gt(9).to_vector().bitcast();
    before |= before >> 8;
    before |= before >> 16;
    before |= before >> 32;
    let minus: u64x8<S> = bytes.simd_eq(b'-').to_vector().bitcast();
    let pairs: u16x32<S> = (digits.bitcast::<u64x8<S>>() & !before).bitcast();
    let pairs: i16x32<S> = ((pairs * (10 << 8 | 1)) >> 8).bitcast();
    let weights: i16x32<S> = u32x16::splat(simd, 1 << 16 | 100).bitcast();
    let fours = simd.pairwise_dot_product_i16x32(pairs, weights).bitcast();
    (fours, before.bitcast(), (minus & before & !(before >> 8)).bitcast())
}
