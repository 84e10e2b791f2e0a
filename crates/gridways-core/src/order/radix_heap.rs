//! A priority queue for keys that never fall below the last one taken.
//!
//! A key is filed by the highest bit in which it differs from that one, so a push is constant time
//! and a key moves to a lower bucket at most once per bit. Equal keys come out last in, first out,
//! which sends a search straight at its goal instead of across all the ties.

use std::ops::{Add, Mul, Sub};

use dashu_int::IBig;
use ethnum::I256;

/// A whole number in which costs are added.
pub trait Key:
    Copy
    + Ord
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Send
    + Sync
    + 'static
{
    const BITS: u32;
    const MAX: Self;

    /// The number, which must fit.
    fn from_i128(value: i128) -> Self;
    /// The number, which must fit.
    fn from_big(value: &IBig) -> Self;
    fn to_big(self) -> IBig;
    /// The place, from 1, of the highest bit in which the two differ; 0 if they are equal.
    fn highest_difference(self, other: Self) -> usize;
}

macro_rules! keys {
    ($($int:ty: $from_i128:expr),*) => {$(
        impl Key for $int {
            const BITS: u32 = <$int>::BITS;
            const MAX: Self = <$int>::MAX;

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
            fn highest_difference(self, other: Self) -> usize {
                (Self::BITS - (self ^ other).leading_zeros()) as usize
            }
        }
    )*};
}
keys!(i64: |value| value as i64, i128: std::convert::identity, I256: I256::new);

/// Keys are 0 or more.
pub struct RadixHeap<K, T> {
    last: K,
    buckets: Vec<Vec<(K, T)>>,
}

impl<K: Key, T: Copy> RadixHeap<K, T> {
    pub fn new() -> Self {
        Self { last: K::default(), buckets: vec![Vec::new(); K::BITS as usize] }
    }

    #[inline(always)]
    pub fn push(&mut self, key: K, item: T) {
        debug_assert!(key >= self.last);
        self.buckets[key.highest_difference(self.last)].push((key, item));
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(K, T)> {
        self.buckets[0].pop().or_else(|| self.refile())
    }

    /// Takes the least key, and spreads the rest of its bucket over the lower ones.
    fn refile(&mut self) -> Option<(K, T)> {
        let lowest = self.buckets.iter().position(|bucket| !bucket.is_empty())?;
        let (lower, rest) = self.buckets.split_at_mut(lowest);
        self.last = rest[0].iter().map(|entry| entry.0).min()?;
        for entry in rest[0].drain(..) {
            lower[entry.0.highest_difference(self.last)].push(entry);
        }
        lower[0].pop()
    }

    pub fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_knows_how_much_it_holds() {
        let mut heap = RadixHeap::new();
        [900i64, 3, 3, 17].into_iter().for_each(|key| heap.push(key, ()));
        assert_eq!(heap.len(), 4);
        assert_eq!((heap.pop(), heap.len()), (Some((3, ())), 3));
    }
}
