//! Boxes of positions.

use std::ops::RangeInclusive;

/// A box of positions: one range for each coordinate, both ends included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    low: Vec<i64>,
    high: Vec<i64>,
}

impl Region {
    /// The box with these sides, less any negative coordinates.
    pub fn new(sides: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let (low, high) = sides.into_iter().map(|side| ((*side.start()).max(0), *side.end())).unzip();
        Region { low, high }
    }

    /// The box from the origin to `corner`.
    pub fn up_to(corner: &[i64]) -> Self {
        Region::new(corner.iter().map(|&high| 0..=high))
    }

    /// The box that holds one position.
    pub fn at(position: &[i64]) -> Self {
        Region::new(position.iter().map(|&coordinate| coordinate..=coordinate))
    }

    /// The least corner.
    pub fn low(&self) -> &[i64] {
        &self.low
    }

    /// The greatest corner.
    pub fn high(&self) -> &[i64] {
        &self.high
    }

    /// The range of each coordinate.
    pub fn sides(&self) -> impl Iterator<Item = RangeInclusive<i64>> {
        self.low.iter().zip(&self.high).map(|(&low, &high)| low..=high)
    }

    /// Whether some side is empty.
    pub fn is_empty(&self) -> bool {
        self.sides().any(|side| side.is_empty())
    }

    /// Whether the box holds `position`.
    pub fn contains(&self, position: &[i64]) -> bool {
        self.sides().zip(position).all(|(side, coordinate)| side.contains(coordinate))
    }

    /// How many tuples the box holds, or `u128::MAX`.
    pub fn volume(&self) -> u128 {
        let length =
            |side: RangeInclusive<i64>| (i128::from(*side.end()) - i128::from(*side.start()) + 1).max(0);
        self.sides().fold(1, |volume: u128, side| volume.saturating_mul(length(side) as u128))
    }

    /// Steps `position` to the next tuple of the box in lexicographic order; false after the last. A shorter
    /// `position` steps through the leading coordinates alone.
    pub fn step(&self, position: &mut [i64]) -> bool {
        for axis in (0..position.len()).rev() {
            if position[axis] < self.high[axis] {
                position[axis] += 1;
                return true;
            }
            position[axis] = self.low[axis];
        }
        false
    }

    pub(crate) fn volume_from_origin(&self) -> u128 {
        Region::up_to(&self.high).volume()
    }

    /// The index of `position` among the tuples of the box, in lexicographic order.
    #[inline]
    pub(crate) fn index(&self, position: &[i64]) -> Option<usize> {
        let mut index = 0;
        for ((&low, &high), &coordinate) in self.low.iter().zip(&self.high).zip(position) {
            if coordinate < low || coordinate > high {
                return None;
            }
            index = index * ((high - low) as usize + 1) + (coordinate - low) as usize;
        }
        Some(index)
    }
}
