//! The whole numbers in which costs are added, and the tropical semiring over them.

use std::hint::select_unpredictable;
use std::ops::{Add, Sub};

use dashu_int::IBig;
use ethnum::I256;

use super::semiring::Semiring;

/// A whole number in which costs are added.
pub trait Key:
    Copy + Ord + Default + Add<Output = Self> + Sub<Output = Self> + Send + Sync + 'static
{
    /// Stands for no distance.
    const MAX: Self;
    /// Less than any distance.
    const MIN: Self;

    /// The number, or anything if it doesn't fit.
    fn from_i128(value: i128) -> Self;
    /// The number, which must fit.
    fn from_big(value: &IBig) -> Self;
    fn to_big(self) -> IBig;
    /// Wraps, since a wall's value is not known to fit.
    fn plus(self, other: Self) -> Self;
    /// Wraps too.
    fn minus(self, other: Self) -> Self;
    /// Wraps too.
    fn times(self, other: Self) -> Self;
    /// The place, from 1, of the highest bit in which the two differ; 0 if they are equal.
    fn highest_difference(self, other: Self) -> u32;
    /// The low bits of the number shifted right.
    fn bits_from(self, shift: u32) -> usize;
}

macro_rules! keys {
    ($($int:ty: $from_i128:expr, $low_bits:expr;)*) => {$(
        impl Key for $int {
            const MAX: Self = <$int>::MAX;
            const MIN: Self = <$int>::MIN;

            #[inline(always)]
            fn from_i128(value: i128) -> Self {
                $from_i128(value)
            }

            fn from_big(value: &IBig) -> Self {
                let mut bytes = [if *value < IBig::ZERO { 0xff } else { 0 }; size_of::<Self>()];
                bytes.iter_mut().zip(value.to_le_bytes()).for_each(|(to, from)| *to = from);
                Self::from_le_bytes(bytes)
            }

            fn to_big(self) -> IBig {
                IBig::from_le_bytes(&self.to_le_bytes())
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn times(self, other: Self) -> Self {
                self.wrapping_mul(other)
            }

            #[inline(always)]
            fn highest_difference(self, other: Self) -> u32 {
                Self::BITS - (self ^ other).leading_zeros()
            }

            #[inline(always)]
            fn bits_from(self, shift: u32) -> usize {
                $low_bits(self >> shift)
            }
        }
    )*};
}
keys! {
    i32: |value| value as i32, |key| key as usize;
    i64: |value| value as i64, |key| key as usize;
    i128: std::convert::identity, |key| key as usize;
    I256: I256::new, I256::as_usize;
}

/// The least distance of some paths, and how many have it: an element of the tropical semiring
/// with ties. The default stands for no path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Best<K, V = ()> {
    pub distance: K,
    pub ties: V,
}

impl<K: Key, V: Default> Default for Best<K, V> {
    #[inline(always)]
    fn default() -> Self {
        Self { distance: K::MAX, ties: V::default() }
    }
}

impl<K: Key, V> Best<K, V> {
    /// Takes in `ties` more paths at `distance`, with no branch.
    #[inline(always)]
    pub fn offer<T: Semiring<Value = V>>(&mut self, semiring: T, distance: K, ties: &V) {
        self.ties = T::or_zero(&self.ties, self.distance <= distance);
        semiring.add_if(&mut self.ties, ties, distance <= self.distance);
        self.distance = self.distance.min(distance);
    }

    /// The distance one edge further on, if there is a path and the edge is `wanted`.
    #[inline(always)]
    pub fn further(&self, weight: K, wanted: bool) -> K {
        let is_path = wanted & (self.distance != K::MAX);
        select_unpredictable(is_path, self.distance.plus(weight), K::MAX)
    }
}
