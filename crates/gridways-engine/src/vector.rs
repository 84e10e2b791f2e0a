//! Chooses the vector instructions at run time.

use fearless_simd::Level;

/// Runs `$body` with `$simd` bound to the instructions of `$level`; what it calls must be inlined.
///
/// On x86-64 that is AVX2 or else SSE2. Each level is another copy to compile, so only a kernel that
/// measures faster on AVX-512 asks for the `widest`.
macro_rules! vectorised {
    (widest $level:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            fearless_simd::Level::Avx512($simd) => {
                fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
            }
            level => vectorised!(level, $simd => $body),
        }
    };
    ($level:expr, $simd:ident => $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = match ($level.as_avx2(), $level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body),
            (None, Some($simd)) => $body,
            (None, None) => unreachable!("every x86-64 processor has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!($level, $simd => $body);
        result
    }};
}
pub(crate) use vectorised;

/// The vector instructions for loops that the compiler vectorises by itself. Those need less of
/// AVX-512 than a [`Level`] asks for, so they get it on older processors too.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    pub level: Level,
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    is_wide: bool,
}

impl Default for Vectors {
    fn default() -> Self {
        Self::new()
    }
}

impl Vectors {
    /// The widest that this machine has.
    pub fn new() -> Self {
        #[cfg(target_arch = "x86_64")]
        let is_wide = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("bmi2");
        #[cfg(not(target_arch = "x86_64"))]
        let is_wide = false;
        Self { level: Level::new(), is_wide }
    }

    /// Every kind that this machine has.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        crate::fixtures::levels()
            .into_iter()
            .map(|level| Self { level, is_wide: false })
            .chain([Self::new()])
            .collect()
    }

    /// Runs `work`, which must be inlined with all that it calls. AVX-512 about halves a sweep's time.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn run(self, mut work: impl FnMut()) {
        #[cfg(target_arch = "x86_64")]
        if self.is_wide {
            #[target_feature(enable = "avx512bw,avx512vl,bmi2")]
            fn wide(work: &mut impl FnMut()) {
                work();
            }
            // SAFETY: `is_wide` is set only where these features were found.
            return unsafe { wide(&mut work) };
        }
        vectorised!(self.level, _simd => work());
    }
}

/// How many nodes ahead of a search their memory is asked for.
pub(crate) const AHEAD: usize = 6;

/// Starts to bring an item into the nearest cache, where `index` may be outside the slice. A search
/// across a large grid takes several times as long without it, and a modular count a third longer.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) fn prefetch_at<T>(items: &[T], index: usize) {
    let place = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, which faults at no address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(place.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
