//! What a sweep carries along its links.

use std::ops::Range;

use crate::graph::Direction;
use crate::number::semiring::Semiring;

/// A semiring in which an edge may have a weight, its toll. The default value is zero.
pub trait Algebra: Copy + Send + Sync {
    type Value: Clone + Default + PartialEq + Send + Sync;
    type Toll: Copy + Default + Send;

    /// Whether a value is a word at most and there are no tolls, so that states can be lanes.
    const IS_WORD: bool = false;

    fn one(self) -> Self::Value;

    /// The one path with which a pass in this direction begins on a cell.
    fn begin(self, _: Direction, _cell: usize) -> Self::Value {
        self.one()
    }

    /// A label's toll from each of some cells, `stride` apart, to the cell `offset` further.
    #[inline(always)]
    fn tolls(
        self,
        _label: usize,
        _cells: (Range<usize>, usize),
        _offset: isize,
        _out: &mut [Self::Toll],
    ) {
    }

    /// Adds the paths of `from`, one edge longer, if `wanted`.
    fn carry(self, into: &mut Self::Value, from: &Self::Value, toll: Self::Toll, wanted: bool);

    /// As [`Self::carry`], where each result is the next one's `from`.
    #[inline(always)]
    fn carry_along(
        self,
        into: &mut Self::Value,
        from: &Self::Value,
        toll: Self::Toll,
        wanted: bool,
    ) {
        self.carry(into, from, toll, wanted);
    }

    /// The paths of `from`, one edge longer, if `wanted`.
    fn carried(self, from: &Self::Value, toll: Self::Toll, wanted: bool) -> Self::Value;

    /// As [`Self::carry`] with no toll, where `mask` is all ones or all zeros.
    #[inline(always)]
    fn carry_masked(self, into: &mut Self::Value, from: &Self::Value, mask: i32) {
        self.carry(into, from, Default::default(), mask != 0);
    }

    fn heap_bytes(_: &Self::Value) -> usize {
        0
    }
}

/// Counts paths.
#[derive(Clone, Copy)]
pub struct Counting<T>(pub T);

impl<T: Semiring> Algebra for Counting<T> {
    type Value = T::Value;
    type Toll = ();

    const IS_WORD: bool = size_of::<T::Value>() <= 8;

    fn one(self) -> T::Value {
        self.0.one()
    }

    #[inline(always)]
    fn carry(self, into: &mut T::Value, from: &T::Value, (): (), wanted: bool) {
        self.0.add_if(into, from, wanted);
    }

    #[inline(always)]
    fn carried(self, from: &T::Value, (): (), wanted: bool) -> T::Value {
        T::or_zero(from, wanted)
    }

    #[inline(always)]
    fn carry_masked(self, into: &mut T::Value, from: &T::Value, mask: i32) {
        self.0.add(into, &T::masked(from, mask));
    }

    fn heap_bytes(value: &T::Value) -> usize {
        T::heap_bytes(value)
    }
}
