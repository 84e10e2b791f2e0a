//! Large arrays on huge pages: touching fresh memory 4 KiB at a time costs more than filling it.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};

const HUGE_PAGE: usize = 2 << 20;

/// `len` zeros, which take up memory only once they are written.
pub fn zeroed<T: Copy + Default>(len: usize) -> Vec<T> {
    let mut cells = vec![T::default(); len];
    advise(&mut cells);
    cells
}

/// Makes room for `items` to grow to `len` on huge pages, where room that is never used is free.
pub fn reserve_huge<T>(items: &mut Vec<T>, len: usize) {
    // If the room is refused, the vector still grows in the usual way.
    if cfg!(target_os = "linux") && items.try_reserve_exact(len.saturating_sub(items.len())).is_ok()
    {
        advise(items.spare_capacity_mut());
    }
}

/// The addresses of the huge pages that lie wholly in a vector's room.
pub fn pages_of<T>(items: &Vec<T>) -> impl DoubleEndedIterator<Item = usize> + use<T> {
    let start = items.as_ptr().addr();
    let end = start + items.capacity() * size_of::<T>();
    (start.div_ceil(HUGE_PAGE)..end / HUGE_PAGE).map(|page| page * HUGE_PAGE)
}

/// Has the system clear a huge page now, which it would otherwise do when the page is first written.
#[allow(unsafe_code)]
pub fn populate(page: usize) {
    #[cfg(target_os = "linux")]
    {
        let (start, advice) =
            (std::ptr::without_provenance_mut(page), rustix::mm::Advice::LinuxPopulateWrite);
        // SAFETY: this advice never changes what memory holds, and is refused where there is none.
        // It takes a fifth to a half off a sweep that keeps its table.
        let _ = unsafe { rustix::mm::madvise(start, HUGE_PAGE, advice) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = page;
}

/// Has the next huge page cleared, if `part` of an array that ends at `end` holds a set place in this
/// one. Threads that fill the array together would otherwise each clear a page when they reach it.
pub fn populate_ahead<T>(part: &[T], end: usize) {
    let Range { start, end: part_end } = part.as_ptr_range();
    let page = (start.addr() + HUGE_PAGE * 3 / 4).next_multiple_of(HUGE_PAGE);
    if page < part_end.addr() + HUGE_PAGE * 3 / 4 && page < end {
        populate(page);
    }
}

/// Words that may start partway into their vector, so as to lie wholly on huge pages. The ends
/// that [`zeroed`] leaves on small ones are most of a grid of bits.
#[derive(Default, Eq)]
pub struct Words {
    all: Vec<u64>,
    start: usize,
}

impl Words {
    /// `len` zeros.
    pub fn zeroed(len: usize) -> Self {
        const PAGE: usize = HUGE_PAGE / size_of::<u64>();
        if len < PAGE / 4 {
            return vec![0; len].into();
        }
        let mut all = zeroed::<u64>(len.next_multiple_of(PAGE) + PAGE);
        let start = all.as_ptr().addr().wrapping_neg() % HUGE_PAGE / size_of::<u64>();
        all.truncate(start + len);
        Self { all, start }
    }

    /// Cuts the words to `len`, or adds zeros.
    pub fn resize(&mut self, len: usize) {
        self.all.resize(self.start + len, 0);
    }
}

impl From<Vec<u64>> for Words {
    fn from(all: Vec<u64>) -> Self {
        Self { all, start: 0 }
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.all[self.start..]
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.all[self.start..]
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Words {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}

impl Clone for Words {
    fn clone(&self) -> Self {
        self.to_vec().into()
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise<T>(cells: &mut [T]) {
    let start = cells.as_mut_ptr().cast::<u8>();
    let skip = start.align_offset(HUGE_PAGE);
    let len = size_of_val(cells).saturating_sub(skip) / HUGE_PAGE * HUGE_PAGE;
    if len > 0 {
        let advice = rustix::mm::Advice::LinuxHugepage;
        // SAFETY: the range lies inside `cells`, and this advice never changes what memory holds.
        // A refusal only means small pages.
        let _ = unsafe { rustix::mm::madvise(start.add(skip).cast(), len, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &mut [T]) {}
