//! One side of a picture: a range of numbers, cut into cells of whole pixels.

use std::ops::RangeInclusive;

/// Nothing thinner would be seen on paper.
const LEAST_PITCH: i32 = 2;
const LARGEST_PITCH: i32 = 44;

#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub(super) name: String,
    pub(super) low: i64,
    pub(super) high: i64,
    /// How many numbers share a cell.
    pub(super) bin: i64,
    /// How many pixels a cell takes.
    pub(super) pitch: i32,
}

impl Axis {
    /// An axis of about `length` pixels. The range is not empty.
    pub(super) fn new(name: &str, range: RangeInclusive<i64>, length: i32) -> Axis {
        let (low, high) = range.into_inner();
        Axis::with_bin(name, low..=high, (high - low) / i64::from(length / LEAST_PITCH) + 1, length)
    }

    pub(super) fn with_bin(name: &str, range: RangeInclusive<i64>, bin: i64, length: i32) -> Axis {
        let axis = Axis { name: name.into(), low: *range.start(), high: *range.end(), bin, pitch: 0 };
        let cells = axis.cells() as i32;
        Axis { pitch: ((length + cells / 2) / cells).clamp(LEAST_PITCH, LARGEST_PITCH), ..axis }
    }

    pub(super) fn cells(&self) -> usize {
        self.cell(self.high) + 1
    }

    pub(super) fn cell(&self, number: i64) -> usize {
        ((number - self.low) / self.bin) as usize
    }

    /// How many numbers, from this one on, lie in its cell.
    pub(super) fn rest_of_cell(&self, number: i64) -> i64 {
        self.bin - (number - self.low) % self.bin
    }

    pub(super) fn length(&self) -> i32 {
        self.cells() as i32 * self.pitch
    }

    /// Round numbers that lie at least `gap` pixels apart, each with its distance from the axis's start.
    pub(super) fn ticks(&self, gap: i32) -> Vec<(i32, String)> {
        let pixels_each = f64::from(self.pitch) / self.bin as f64;
        let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let step = steps.find(|&step| step as f64 * pixels_each >= f64::from(gap)).unwrap_or(i64::MAX);
        let first = self.low / step + i64::from(self.low % step != 0);
        let mut numbers: Vec<_> = (first..=self.high / step).map(|index| index * step).collect();
        if numbers.is_empty() {
            numbers.push(self.low);
        }
        let name = |number: i64| match number {
            1.. if step >= 100_000 && self.high >= 1_000_000 => format!("{number:e}"),
            _ => number.to_string(),
        };
        let place = |number: i64| (((number - self.low) as f64 + 0.5) * pixels_each) as i32;
        numbers.into_iter().map(|number| (place(number), name(number))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_of_any_size_keeps_its_ticks_and_cells_within_its_length() {
        for high in [0, 1, 7, 383, 384, 385, 3161, 10_000_000, i64::MAX - 1] {
            for low in [0, high / 3, high] {
                let axis = Axis::new("n", low..=high, 768);
                assert!(axis.cells() <= 384 && axis.length() <= 1024, "{axis:?}");
                let ticks = axis.ticks(60);
                assert!(!ticks.is_empty() && ticks.iter().all(|tick| (0..=axis.length()).contains(&tick.0)));
                assert!(ticks.windows(2).all(|pair| pair[1].0 - pair[0].0 >= 59), "{ticks:?}");
            }
        }
    }
}
