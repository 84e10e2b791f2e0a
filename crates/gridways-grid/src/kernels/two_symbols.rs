//! Rows of two symbols to bits, 64 cells at a time.
//!
//! In clean text every cell lies at a known offset. So each stretch is compared with both symbols,
//! one comparison's mask is the bits, and any byte that matches neither stops the kernel.

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u16x32};

/// The most words that are packed between two looks for a surprise.
const RUN: usize = 64;

/// How rows are written.
#[derive(Clone, Copy, Debug)]
pub struct Shape<'s> {
    /// The byte of a 1 bit, and that of a 0 bit.
    pub pair: [u8; 2],
    /// The byte between two cells of a row.
    pub gap: Option<u8>,
    pub cols: usize,
    /// What follows a row's last cell. Not empty.
    pub ending: &'s [u8],
}

impl Shape<'_> {
    /// A row that never ends.
    pub fn endless(pair: [u8; 2], gap: Option<u8>) -> Self {
        Self { pair, gap, cols: usize::MAX, ending: b"\n" }
    }

    fn step(&self) -> usize {
        1 + usize::from(self.gap.is_some())
    }

    /// The bytes of a row, with its ending.
    pub fn stride(&self) -> usize {
        (self.cols - 1) * self.step() + 1 + self.ending.len()
    }

    /// The offset of a cell from the first.
    pub fn offset(&self, cell: usize) -> u64 {
        (cell / self.cols) as u64 * self.stride() as u64 + (cell % self.cols * self.step()) as u64
    }
}

/// Writes bits one run after another, over whatever was there.
pub struct Packer<'w> {
    words: &'w mut [u64],
    len: usize,
    /// The bits of the unfinished word.
    partial: u64,
}

impl<'w> Packer<'w> {
    /// Goes on after the first `len` bits of `words`.
    pub fn new(words: &'w mut [u64], len: usize) -> Self {
        // Reading fresh memory before writing it would fault twice, and stop the other threads.
        let partial =
            if len.is_multiple_of(64) { 0 } else { words[len / 64] & !(!0 << (len % 64)) };
        Self { words, len, partial }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends the low `count` bits of `bits`, 1 to 64 of them. The others must be 0.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: usize) {
        let used = self.len % 64;
        self.partial |= bits << used;
        self.words[self.len / 64] = self.partial;
        if used + count >= 64 {
            self.partial = bits >> 1 >> (63 - used);
        }
        self.len += count;
    }

    /// Appends whole words.
    #[inline(always)]
    fn extend(&mut self, words: &[u64]) {
        let (used, Some(last)) = (self.len % 64, words.last()) else { return };
        let out = &mut self.words[self.len / 64..][..words.len()];
        out[0] = self.partial | words[0] << used;
        for ((out, before), word) in out[1..].iter_mut().zip(words).zip(&words[1..]) {
            *out = before >> 1 >> (63 - used) | word << used;
        }
        self.partial = last >> 1 >> (63 - used);
        self.len += 64 * words.len();
    }

    /// Writes the unfinished word.
    pub fn flush(self) {
        if !self.len.is_multiple_of(64) {
            self.words[self.len / 64] = self.partial;
        }
    }
}

/// Packs up to `count` cells of `text`, which starts at the cell in column `col` and must hold them
/// all, each with what follows it. Returns how many cells came before the first surprise.
pub fn pack(
    level: Level,
    text: &[u8],
    shape: &Shape,
    col: usize,
    count: usize,
    out: Packer,
) -> usize {
    match shape.gap {
        Some(_) => dispatch!(level, simd => rows::<_, 2>(simd, text, shape, col, count, out)),
        None => dispatch!(level, simd => rows::<_, 1>(simd, text, shape, col, count, out)),
    }
}

#[inline(always)]
fn rows<S: Simd, const STEP: usize>(
    simd: S,
    mut text: &[u8],
    shape: &Shape,
    mut col: usize,
    count: usize,
    mut out: Packer,
) -> usize {
    let mut done = 0;
    'rows: while done < count {
        let mut left = (shape.cols - col).min(count - done);
        let ends_row = left == shape.cols - col;
        while left > 64 {
            let words = ((left - 1) / 64).min(RUN);
            if !pack_run::<S, STEP>(simd, &text[..64 * STEP * words], shape, &mut out) {
                break;
            }
            (text, left, done) = (&text[64 * STEP * words..], left - 64 * words, done + 64 * words);
        }
        // Word by word, up to a surprise.
        while left > 64 {
            let (ones, known, gaps) = compare::<S, STEP>(simd, text, shape);
            if known & gaps != u64::MAX {
                break;
            }
            out.push(ones, 64);
            (text, left, done) = (&text[64 * STEP..], left - 64, done + 64);
        }
        // The last stretch of the row, or the one with the surprise.
        let (ones, known, mut gaps) = compare::<S, STEP>(simd, text, shape);
        let mut bytes = left.min(64) * STEP;
        if ends_row && left <= 64 {
            let after = &text[(left - 1) * STEP + 1..][..shape.ending.len()];
            let is_ended = after.iter().zip(shape.ending).all(|(found, due)| found == due);
            gaps = gaps & !(1 << (left - 1)) | u64::from(is_ended) << (left - 1);
            bytes = (left - 1) * STEP + 1 + shape.ending.len();
        }
        let good = ((known & gaps).trailing_ones() as usize).min(left);
        if good > 0 {
            out.push(ones & u64::MAX >> (64 - good), good);
        }
        done += good;
        if good < left {
            break 'rows;
        }
        (text, col) = (&text[bytes..], 0);
    }
    out.flush();
    done
}

/// Packs whole words of cells, unless there is a surprise in them. It is looked for once, at the end.
#[inline(always)]
fn pack_run<S: Simd, const STEP: usize>(
    simd: S,
    text: &[u8],
    shape: &Shape,
    out: &mut Packer,
) -> bool {
    let pair = |cell: u8| u16::from_ne_bytes([cell, shape.gap.unwrap_or(cell)]);
    let one: u8x64<S> = u16x32::splat(simd, pair(shape.pair[0])).bitcast();
    let zero: u8x64<S> = u16x32::splat(simd, pair(shape.pair[1])).bitcast();
    let (mut wrong, mut words) = (u8x64::splat(simd, 0), [0; RUN]);
    let stretches = text.as_chunks::<64>().0.as_chunks::<STEP>().0;
    for (word, stretch) in words.iter_mut().zip(stretches) {
        let bytes = stretch.each_ref().map(|bytes| u8x64::from_slice(simd, bytes));
        for bytes in bytes {
            wrong |= (bytes ^ one).min(bytes ^ zero);
        }
        let cells = if STEP == 2 { bytes[0].unzip_low(bytes[STEP - 1]) } else { bytes[0] };
        *word = cells.simd_eq(shape.pair[0]).to_bitmask();
    }
    let is_clean = wrong.simd_eq(0).all_true();
    if is_clean {
        out.extend(&words[..stretches.len()]);
    }
    is_clean
}

/// For the next 64 cells: which are ones, which are either symbol, and which have the right gap.
#[inline(always)]
fn compare<S: Simd, const STEP: usize>(simd: S, text: &[u8], shape: &Shape) -> (u64, u64, u64) {
    let (mut cells, mut gaps) = (load(simd, text, 0), u64::MAX);
    if STEP == 2 {
        let between;
        (cells, between) = cells.deinterleave(load(simd, text, 64));
        gaps = between.simd_eq(shape.gap.unwrap_or(0)).to_bitmask();
    }
    let ones = cells.simd_eq(shape.pair[0]).to_bitmask();
    (ones, ones | cells.simd_eq(shape.pair[1]).to_bitmask(), gaps)
}

/// The 64 bytes of `text` from `at` on, with zeros past its end.
#[inline(always)]
fn load<S: Simd>(simd: S, text: &[u8], at: usize) -> u8x64<S> {
    match text.get(at..at + 64) {
        Some(bytes) => u8x64::from_slice(simd, bytes),
        None => u8x64::from_slice(simd, &padded(text.get(at..).unwrap_or_default())),
    }
}

#[cold]
fn padded(tail: &[u8]) -> [u8; 64] {
    let mut bytes = [0; 64];
    bytes[..tail.len()].copy_from_slice(tail);
    bytes
}
