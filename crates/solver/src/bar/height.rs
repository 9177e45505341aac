//! Height functions, and the check that they never descend.

use super::Bar;
use crate::{Error, Limits, Region};

/// The height function of a [`Bar`]: the largest y in each column.
pub trait Height: Send + Sync {
    /// The height of the column with these coordinates, one for each axis.
    fn at(&self, column: &[i64]) -> Result<i64, Error>;

    /// The heights of `start` and of the columns that follow it along the last axis.
    fn row(&self, start: &[i64], heights: &mut [i64]) -> Result<(), Error> {
        let (mut column, last) = (start.to_vec(), start.len() - 1);
        for (step, height) in heights.iter_mut().enumerate() {
            column[last] = start[last] + step as i64;
            *height = self.at(&column)?;
        }
        Ok(())
    }
}

impl<F: Fn(&[i64]) -> i64 + Send + Sync> Height for F {
    fn at(&self, column: &[i64]) -> Result<i64, Error> {
        Ok(self(column))
    }
}

/// How many heights are asked for at once.
const BATCH: usize = 1024;

impl Bar {
    /// Fails at the first column up to `corner`, in lexicographic order, that is negative or lower than one
    /// before it.
    pub(super) fn check_heights(&self, corner: &[i64], limits: &Limits) -> Result<(), Error> {
        let (columns, last) = (Region::up_to(corner), corner.len() - 1);
        let slab = Region::up_to(&corner[1..]).volume();
        limits.admit(slab.saturating_mul(size_of::<i64>() as u128))?;
        // The latest height on each line along the first axis. The next column's neighbours are among them.
        let mut latest = vec![0; slab as usize];
        let mut batch = vec![0; (corner[last] as usize + 1).min(BATCH)];
        let (mut column, mut index) = (vec![0; corner.len()], 0);
        loop {
            limits.go_on()?;
            let heights = &mut batch[..((corner[last] - column[last]) as usize + 1).min(BATCH)];
            self.height.row(&column, heights)?;
            for &height in &*heights {
                let mut back = 0;
                for axis in (0..=last).rev() {
                    back = if axis == last { 1 } else { back * (corner[axis + 1] as usize + 1) };
                    if column[axis] > 0 {
                        let before = latest[if axis == 0 { index } else { index - back }];
                        if height < before {
                            return Err(self.descent(&column, axis, before, height));
                        }
                    }
                }
                latest[index] = self.not_negative(&column, height)?;
                index = if index + 1 == latest.len() { 0 } else { index + 1 };
                if !columns.step(&mut column) {
                    return Ok(());
                }
            }
        }
    }

    #[inline]
    pub(super) fn not_negative(&self, column: &[i64], height: i64) -> Result<i64, Error> {
        if height < 0 { Err(self.negative(column, height)) } else { Ok(height) }
    }

    #[cold]
    fn negative(&self, column: &[i64], height: i64) -> Error {
        Error::rules(
            format!("the height is negative: {height} at {}", self.name_column(column)),
            "a height is the largest y in its column, so it is at least 0: try max(0, ...)",
        )
    }

    /// `column` is lower than the one a step back along `axis`.
    #[cold]
    pub(super) fn descent(&self, column: &[i64], axis: usize, before: i64, height: i64) -> Error {
        let mut previous = column.to_vec();
        previous[axis] -= 1;
        Error::rules(
            format!(
                "the height descends from {before} at {} to {height} at {}",
                self.name_column(&previous),
                self.name_column(column)
            ),
            "a bar's height never descends: take the running maximum, the largest height up to each column",
        )
    }

    fn name_column(&self, column: &[i64]) -> String {
        crate::name_values(&self.axes, column)
    }
}
