//! The kernels on several threads, each reading blocks of a file into a buffer of its own that
//! stays in its cache. Only what comes before the first surprise is kept.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use gridways_base::{cores, populate_ahead, spawn_beside, zeroed};

use super::block::Block;
use super::bytes::{self, Known};
use super::two_symbols::{Packer, Shape, pack};
use crate::job::Job;
use crate::source::Extent;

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
        let allowed = if self.job.threads == 0 { cores() } else { self.job.threads };
        let useful = (self.len() / (4 * self.job.block as u64)).min(16) as usize;
        thread::scope(|scope| {
            for _ in 1..allowed.min(useful) {
                // A thread that can't be started leaves its share to the others.
                let _ = spawn_beside(scope, &work);
            }
            work();
        });
    }
}

/// The next piece of work that no thread has taken.
fn next<I: Iterator>(shared: &Mutex<I>) -> Option<I::Item> {
    shared.lock().ok()?.next()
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
    let limit = words.as_ptr_range().end.addr();
    let blocks = Mutex::new(words[len / 64..].chunks_mut(block_words).enumerate());
    let clean = AtomicUsize::new(cells);
    span.share(|| {
        let mut buffer = Vec::new();
        while let Some((block, words)) = next(&blocks) {
            // Blocks start on whole words, so the first is short by the bits that were there.
            let first = (block * block_words * 64).saturating_sub(len % 64);
            let end = ((block + 1) * block_words * 64 - len % 64).min(cells);
            if first >= clean.load(Relaxed) {
                break;
            }
            populate_ahead(words, limit);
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

/// Appends up to `rows` rows of a byte a cell, and returns how many.
pub fn bytes(span: &Span, shape: &Shape, known: &Known, rows: usize, cells: &mut Vec<u8>) -> usize {
    // The row that the careful reader may yet add should not move the rest.
    let mut all = zeroed::<u8>(cells.len() + (rows + 1) * shape.cols);
    let (stride, out) = (shape.stride(), &mut all[cells.len()..][..rows * shape.cols]);
    let limit = out.as_ptr_range().end.addr();
    let block_rows = span.job.block.div_ceil(stride);
    let blocks = Mutex::new((0..).step_by(block_rows).zip(out.chunks_mut(block_rows * shape.cols)));
    let clean = AtomicUsize::new(rows);
    span.share(|| {
        let mut buffer = Vec::new();
        while let Some((first, out)) = next(&blocks)
            && first < clean.load(Relaxed)
        {
            populate_ahead(out, limit);
            let (from, rows) = (span.start + first as u64 * stride as u64, out.len() / shape.cols);
            let text = span.extent.bytes(from, rows * stride, &mut buffer);
            let taken = text.map_or(0, |text| bytes::rows(span.job.level, text, shape, known, out));
            if taken < rows {
                clean.fetch_min(first + taken, Relaxed);
            }
        }
    });
    let rows = clean.into_inner();
    join(cells, all, rows * shape.cols);
    rows
}

/// How many blocks the threads may run ahead of one that is slow.
const BACKLOG: u64 = 32;

/// What the blocks so far came to. Where a block's numbers go is known only after those before it,
/// so one that is parsed early waits here, while its thread goes on.
struct Merge<'c, B: Block> {
    claimed: u64,
    admitted: u64,
    /// Blocks that are parsed, or else held a surprise.
    waiting: BTreeMap<u64, Option<B>>,
    is_stopped: bool,
    free: &'c mut [B::Value],
    cells: usize,
    taken: Taken,
}

/// The whole rows that a kernel has read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Taken {
    pub rows: usize,
    pub bytes: u64,
    pub has_negatives: bool,
}

impl<'c, B: Block> Merge<'c, B> {
    /// Counts in the next block if it is parsed, as far as its lines have `cols` numbers each, and
    /// returns it with the place for its numbers.
    fn admit(&mut self, block_bytes: u64, cols: usize) -> Option<(B, &'c mut [B::Value])> {
        let block = self.waiting.remove(&self.admitted).filter(|_| !self.is_stopped)?;
        let place =
            block.as_ref().and_then(|block| self.free.split_off_mut(..block.parsed().values.len()));
        self.is_stopped = place.is_none();
        let (block, place) = block.zip(place)?;
        for &(cells, end) in block.parsed().lines {
            if self.cells + cells != (self.taken.rows + 1) * cols {
                self.is_stopped = true;
                break;
            }
            self.taken.rows += 1;
            self.taken.bytes = self.admitted * block_bytes + (end - B::CONTEXT) as u64;
        }
        self.cells += place.len();
        self.taken.has_negatives |= block.parsed().has_negatives;
        self.admitted += 1;
        Some((block, place))
    }
}

/// Appends rows of `cols` numbers to `cells`, up to `room` numbers, with parsers that `new` makes.
pub fn numbers<B: Block>(
    span: &Span,
    new: impl Fn() -> B + Sync,
    cols: usize,
    room: usize,
    cells: &mut Vec<B::Value>,
) -> Taken {
    let (before, block_bytes) = (cells.len(), span.job.block as u64);
    let Some(origin) = span.start.checked_sub(B::CONTEXT as u64) else { return Taken::default() };
    let mut all = zeroed::<B::Value>(before + room);
    let (claimed, admitted, waiting, is_stopped, taken) = Default::default();
    let (limit, free) = (all.as_ptr_range().end.addr(), &mut all[before..]);
    let shared =
        Mutex::new(Merge { claimed, admitted, waiting, is_stopped, free, cells: 0, taken });
    let progress = Condvar::new();
    let claim = || {
        let is_far_ahead =
            |merge: &mut Merge<B>| !merge.is_stopped && merge.claimed > merge.admitted + BACKLOG;
        let mut merge = progress.wait_while(shared.lock().ok()?, is_far_ahead).ok()?;
        merge.claimed += 1;
        Some(merge.claimed - 1)
            .filter(|block| !merge.is_stopped && block * block_bytes < span.len())
    };
    span.share(|| {
        let (mut buffer, mut spare) = (Vec::new(), None);
        while let Some(block) = claim() {
            let len = B::CONTEXT + block_bytes.min(span.len() - block * block_bytes) as usize;
            let text = span.extent.bytes(origin + block * block_bytes, len, &mut buffer);
            let mut parser: B = spare.take().unwrap_or_else(&new);
            let is_clean = text.is_some_and(|text| parser.parse(text));
            let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
            lock().waiting.insert(block, is_clean.then_some(parser));
            let admit = || lock().admit(block_bytes, cols);
            while let Some((parser, place)) = admit() {
                place.copy_from_slice(parser.parsed().values);
                populate_ahead(place, limit);
                spare = Some(parser);
            }
            progress.notify_all();
        }
    });
    let taken = shared.into_inner().unwrap_or_else(PoisonError::into_inner).taken;
    join(cells, all, taken.rows * cols);
    taken
}

/// Appends the `count` cells that `all` holds after room for `cells`, copying the shorter part.
fn join<T: Copy>(cells: &mut Vec<T>, mut all: Vec<T>, count: usize) {
    let before = cells.len();
    all.truncate(before + count);
    if count > before {
        all[..before].copy_from_slice(cells);
        *cells = all;
    } else {
        cells.extend_from_slice(&all[before..]);
    }
}
