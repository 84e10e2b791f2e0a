//! The arithmetics that a pass over the graph can carry.

use std::hint::select_unpredictable;

use dashu_int::UBig;
use fearless_simd::Level;

use super::{Approx, Count, Number};
use crate::vector::vectorised;

/// A way of adding up paths. The default value is zero.
pub trait Tally: Copy + Send + Sync + 'static {
    type Value: Clone + Default + PartialEq + Send + Sync + 'static;

    fn one(self) -> Self::Value;
    fn add(self, into: &mut Self::Value, from: &Self::Value);
    fn times(self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn number(self, value: Self::Value) -> Number;

    /// The bytes that a value takes beyond its own size.
    fn heap_bytes(_: &Self::Value) -> usize {
        0
    }

    fn bytes(value: &Self::Value) -> usize {
        size_of::<Self::Value>() + Self::heap_bytes(value)
    }

    /// Adds if `wanted`. Small values do it without a branch, which walls would mispredict.
    #[inline(always)]
    fn add_if(self, into: &mut Self::Value, from: &Self::Value, wanted: bool) {
        if wanted {
            self.add(into, from);
        }
    }

    /// The value if `wanted`, and else zero. Small values do this without a branch too.
    #[inline(always)]
    fn or_zero(value: &Self::Value, wanted: bool) -> Self::Value {
        if wanted { value.clone() } else { Self::Value::default() }
    }

    /// Adds `from[i]` to `into[i]` for each bit `i` of `wanted`.
    fn add_where(self, into: &mut [Self::Value], from: &[Self::Value], wanted: u64) {
        add_each(self, into, from, wanted);
    }
}

#[inline(always)]
fn add_each<T: Tally>(tally: T, into: &mut [T::Value], from: &[T::Value], wanted: u64) {
    for (bit, (into, from)) in into.iter_mut().zip(from).enumerate() {
        tally.add_if(into, from, wanted >> (bit % 64) & 1 == 1);
    }
}

/// Runs `$body` with `$tally` bound to the tally that `$numbers` asks for.
macro_rules! with_tally {
    ($numbers:expr, $tally:ident => $body:expr) => {
        match $numbers {
            $crate::Numbers::Exact => {
                let $tally = $crate::number::tally::Exact;
                $body
            }
            $crate::Numbers::Modulo(modulus) => {
                let $tally = $crate::number::tally::Modular(modulus);
                $body
            }
            $crate::Numbers::Approx => {
                let $tally = $crate::number::tally::Rounded;
                $body
            }
        }
    };
}
pub(crate) use with_tally;

/// The methods that are the same for every tally of machine words.
macro_rules! word_methods {
    () => {
        #[inline(always)]
        fn add_if(self, into: &mut u64, from: &u64, wanted: bool) {
            self.add(into, &Self::or_zero(from, wanted));
        }

        #[inline(always)]
        fn or_zero(value: &u64, wanted: bool) -> u64 {
            select_unpredictable(wanted, *value, 0)
        }

        fn add_where(self, into: &mut [u64], from: &[u64], wanted: u64) {
            vectorised!(Level::new(), _simd => add_each(self, into, from, wanted));
        }
    };
}

#[derive(Clone, Copy)]
pub struct Exact;

impl Tally for Exact {
    type Value = UBig;

    fn one(self) -> UBig {
        UBig::ONE
    }

    #[inline]
    fn add(self, into: &mut UBig, from: &UBig) {
        *into += from;
    }

    fn times(self, a: &UBig, b: &UBig) -> UBig {
        a * b
    }

    fn number(self, value: UBig) -> Number {
        Number::Exact(Count(value))
    }

    fn heap_bytes(value: &UBig) -> usize {
        // Up to 16 bytes lie inline; beyond that come spare capacity and the allocator's header.
        let digits = size_of_val(value.as_words());
        if digits <= 16 { 0 } else { digits + digits / 8 + 32 }
    }
}

/// Exact up to [`Capped::CAP`], where it sticks: a result under the cap is right whatever happened
/// in dead ends.
#[derive(Clone, Copy)]
pub struct Capped;

impl Capped {
    /// Twice this fits in a word.
    pub const CAP: u64 = (1 << 63) - 1;
}

impl Tally for Capped {
    type Value = u64;

    fn one(self) -> u64 {
        1
    }

    #[inline(always)]
    fn add(self, into: &mut u64, from: &u64) {
        *into = (*into + from).min(Self::CAP);
    }

    fn times(self, a: &u64, b: &u64) -> u64 {
        a.saturating_mul(*b).min(Self::CAP)
    }

    fn number(self, value: u64) -> Number {
        Number::Exact(value.into())
    }

    word_methods!();
}

/// Modulo a number under 2^63, so that the sum of two remainders fits in a word.
#[derive(Clone, Copy)]
pub struct Modular(pub u64);

impl Tally for Modular {
    type Value = u64;

    fn one(self) -> u64 {
        1 % self.0
    }

    #[inline(always)]
    fn add(self, into: &mut u64, from: &u64) {
        let sum = *into + from;
        let reduced = sum.wrapping_sub(self.0);
        *into = select_unpredictable((reduced as i64) < 0, sum, reduced);
    }

    #[inline]
    fn times(self, a: &u64, b: &u64) -> u64 {
        match a.checked_mul(*b) {
            Some(product) => product % self.0,
            None => (u128::from(*a) * u128::from(*b) % u128::from(self.0)) as u64,
        }
    }

    fn number(self, value: u64) -> Number {
        Number::Modular(value)
    }

    word_methods!();
}

#[derive(Clone, Copy)]
pub struct Rounded;

impl Tally for Rounded {
    type Value = Approx;

    fn one(self) -> Approx {
        1.into()
    }

    #[inline(always)]
    fn add(self, into: &mut Approx, from: &Approx) {
        *into = into.plus(*from);
    }

    fn times(self, a: &Approx, b: &Approx) -> Approx {
        a.times(*b)
    }

    fn number(self, value: Approx) -> Number {
        Number::Approx(value)
    }

    #[inline(always)]
    fn add_if(self, into: &mut Approx, from: &Approx, wanted: bool) {
        *into = into.plus(from.or_zero(wanted));
    }

    #[inline(always)]
    fn or_zero(value: &Approx, wanted: bool) -> Approx {
        value.or_zero(wanted)
    }
}
