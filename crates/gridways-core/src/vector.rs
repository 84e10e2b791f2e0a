//! Chooses the vector instructions at run time.

/// Runs `$body` with `$simd` bound to the instructions of `$level`; what it calls must be inlined.
///
/// On x86-64 that is AVX2 or else SSE2. Each further level would be another copy of every kernel to
/// compile, and one that few machines can test.
macro_rules! vectorised {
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
