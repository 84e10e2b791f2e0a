//! The kernels on several threads, each reading blocks of a file into a buffer of its own that
//! stays in its cache. Only what comes before the first surprise is kept.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::integers::{CONTEXT, Parser};
use super::two_symbols::{Packer, Shape, pack};
use crate::reader::Job;
use crate::source::Extent;
use crate::zeroed;

/// The rest of an input, from the start of a line that is not its first.
pub struct Span<'a> {
    pub extent: Extent<'a>,
    pub start: u64,
    pub job: &'a Job,
}

impl Span<'_> {
    pub fn len(&self) -> u64 {
        self.extent.len().saturating_sub(self.start)
    }

    /// Runs `work` on this thread and on as many others as the span can keep busy.
    fn share(&self, work: impl Fn() + Sync) {
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        let allowed = if self.job.threads == 0 { cores() } else { self.job.threads };
        let useful = (self.len() / (4 * self.job.block as u64)).min(16) as usize;
        thread::scope(|scope| {
            for _ in 1..allowed.min(useful) {
                // A thread that can't be started leaves its share to the others.
                let _ = thread::Builder::new().spawn_scoped(scope, &work);
            }
            work();
        });
    }
}

/// Packs up to `cells` cells after the first `len` bits of `words`, and returns how many.
pub fn two_symbols(
    span: &Span,
    shape: &Shape,
    cells: usize,
    words: &mut [u64],
    len: usize,
) -> usize {
    let bytes_a_cell = shape.stride().div_ceil(shape.cols + shape.cols / 8);
    let block_words = (span.job.block / bytes_a_cell / 64).max(1);
    let blocks = Mutex::new(words[len / 64..].chunks_mut(block_words).enumerate());
    let clean = AtomicUsize::new(cells);
    span.share(|| {
        let mut buffer = Vec::new();
        while let Some((block, words)) = blocks.lock().ok().and_then(|mut blocks| blocks.next()) {
            // Blocks start on whole words, so the first is short by the bits that were there.
            let first = (block * block_words * 64).saturating_sub(len % 64);
            let end = ((block + 1) * block_words * 64 - len % 64).min(cells);
            if first >= clean.load(Relaxed) {
                break;
            }
            let (from, to) = (shape.offset(first), shape.offset(end));
            let out = Packer::new(words, if block == 0 { len % 64 } else { 0 });
            let text = span.extent.bytes(span.start + from, (to - from) as usize, &mut buffer);
            let pack =
                |text| pack(span.job.level, text, shape, first % shape.cols, end - first, out);
            let packed = first + text.map_or(0, pack);
            if packed < end {
                clean.fetch_min(packed, Relaxed);
            }
        }
    });
    clean.into_inner()
}

/// What the blocks so far came to. Where a block's numbers go is known only after those before it.
struct Tally<'c> {
    next_block: u64,
    is_stopped: bool,
    free: &'c mut [i32],
    cells: usize,
    rows: usize,
    /// The bytes of those rows.
    bytes: u64,
}

impl<'c> Tally<'c> {
    /// Counts in a block that starts at `offset`, as far as its lines have `cols` numbers each.
    /// Returns the place for its numbers, if there is room.
    fn admit(&mut self, block: &Parser, offset: u64, cols: usize) -> Option<&'c mut [i32]> {
        let place = self.free.split_off_mut(..block.values().len())?;
        for &(cells, end) in &block.lines {
            if self.cells + cells != (self.rows + 1) * cols {
                self.is_stopped = true;
                break;
            }
            (self.rows, self.bytes) = (self.rows + 1, offset + (end - CONTEXT) as u64);
        }
        self.cells += place.len();
        Some(place)
    }
}

/// Appends rows of `cols` integers to `cells`, up to `room` integers. Returns how many rows, and
/// their bytes.
pub fn integers(
    span: &Span,
    separator: u8,
    cols: usize,
    room: usize,
    cells: &mut Vec<i32>,
) -> (usize, u64) {
    let (before, block_bytes) = (cells.len(), span.job.block as u64);
    if span.start < CONTEXT as u64 {
        return (0, 0);
    }
    let mut all = zeroed(before + room);
    let free = &mut all[before..];
    let tally =
        Mutex::new(Tally { next_block: 0, is_stopped: false, free, cells: 0, rows: 0, bytes: 0 });
    let (turn, claimed) = (Condvar::new(), AtomicU64::new(0));
    span.share(|| {
        let (mut buffer, mut parser) = (Vec::new(), Parser::default());
        loop {
            let block = claimed.fetch_add(1, Relaxed);
            let offset = block * block_bytes;
            let Some(len) = span.len().checked_sub(offset).map(|left| left.min(block_bytes)) else {
                break;
            };
            let text = span.extent.bytes(
                span.start + offset - CONTEXT as u64,
                CONTEXT + len as usize,
                &mut buffer,
            );
            let is_clean = text.is_some_and(|text| parser.block(span.job.level, text, separator));

            let tally = tally.lock().unwrap_or_else(PoisonError::into_inner);
            let tally = turn.wait_while(tally, |tally| tally.next_block < block);
            let mut tally = tally.unwrap_or_else(PoisonError::into_inner);
            let place = (is_clean && !tally.is_stopped)
                .then(|| tally.admit(&parser, offset, cols))
                .flatten();
            tally.is_stopped |= place.is_none();
            tally.next_block += 1;
            drop(tally);
            turn.notify_all();
            match place {
                Some(place) => place.copy_from_slice(parser.values()),
                None => break,
            }
        }
    });
    let Tally { rows, bytes, .. } = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    all.truncate(before + rows * cols);
    // The shorter of the two parts is the one to copy.
    if rows * cols > before {
        all[..before].copy_from_slice(cells);
        *cells = all;
    } else {
        cells.extend_from_slice(&all[before..]);
    }
    (rows, bytes)
}
