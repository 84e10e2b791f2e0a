//! Large arrays on huge pages: touching fresh memory 4 KiB at a time costs more than filling it.

/// `len` zeros, which take up memory only once they are written.
pub fn zeroed<T: Copy + Default>(len: usize) -> Vec<T> {
    let mut cells = vec![T::default(); len];
    advise(&mut cells);
    cells
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise<T>(cells: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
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
