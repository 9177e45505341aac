//! The checksum of a table.

use fearless_simd::dispatch;

use crate::row::each_width;
use crate::{Error, Game, Limits, Progress, Region, Row, Sink, Value, Values, simd, start};

/// Totals over a region, taken as the values stream by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
// Each thread writes to its own, so two must not share a cache line.
#[repr(align(128))]
pub struct Stats {
    /// How many positions there are.
    pub positions: u64,
    /// The sum of their values.
    pub sum_of_values: u128,
    /// The largest value, or 0 if there is none.
    pub largest_value: Value,
    /// How many have the value 0.
    pub p_positions: u64,
}

impl Stats {
    /// Solves a region on the threads of the current rayon pool, and calls `watch` after each slice.
    pub fn solve(
        game: &dyn Game,
        region: &Region,
        limits: &Limits,
        mut watch: impl FnMut(&[i64]),
    ) -> Result<Stats, Error> {
        let mut sweep = start(game, region, limits)?;
        let mut parts = vec![Stats::default(); rayon::current_num_threads()];
        let mut sinks: Vec<_> = parts.iter_mut().map(|part| part as &mut dyn Sink).collect();
        while let Progress::Before(frontier) = sweep.advance(&mut sinks)? {
            limits.go_on()?;
            watch(&frontier);
        }
        Ok(parts.into_iter().fold(Stats::default(), |total, part| Stats {
            positions: total.positions + part.positions,
            sum_of_values: total.sum_of_values + part.sum_of_values,
            largest_value: total.largest_value.max(part.largest_value),
            p_positions: total.p_positions + part.p_positions,
        }))
    }
}

/// Adds up `$values` in accumulators of the type `$sum`, `$chunk` at a time so that they cannot overflow.
macro_rules! tally {
    ($stats:expr, $values:expr, $sum:ty, $chunk:expr) => {
        for chunk in $values.chunks($chunk) {
            let (mut sum, mut zeros, mut largest): ($sum, $sum, _) = (0, 0, 0);
            for &value in chunk {
                sum += <$sum>::from(value);
                zeros += <$sum>::from(value == 0);
                largest = value.max(largest);
            }
            $stats.sum_of_values += u128::from(sum);
            $stats.p_positions += u64::from(zeros);
            $stats.largest_value = $stats.largest_value.max(Value::from(largest));
        }
    };
}

impl Sink for Stats {
    fn row(&mut self, row: Row<'_>) {
        self.positions += each_width!(row.values, values => values.len() as u64);
        dispatch!(simd::level(), _ => match row.values {
            Values::U8(values) => tally!(self, values, u16, 256),
            Values::U16(values) => tally!(self, values, u32, 1 << 16),
            Values::U32(values) => tally!(self, values, u64, 1 << 16),
        });
    }
}
