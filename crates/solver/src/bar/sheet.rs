//! The columns that share a vector, and where each of them ends.

use super::layout::Lanes;
use super::sets::{ColumnSets, CrossSets, RowSets};

/// Eight columns along the last axis, within one strip.
pub(super) struct Sheet<'a> {
    /// How many of the lanes hold a column of the bar.
    pub(super) columns: usize,
    /// How many rows each column has here. They ascend, and are 0 beyond the columns.
    pub(super) rows: Lanes,
    /// How many columns have reached their top.
    pub(super) finished: usize,
    pub(super) column_sets: ColumnSets<'a>,
    pub(super) row_sets: RowSets<'a>,
    /// The value at the highest position of each column so far.
    pub(super) top_values: &'a mut Lanes,
}

impl Sheet<'_> {
    /// How many steps it takes.
    #[inline(always)]
    pub(super) fn steps(&self) -> usize {
        match self.rows[..self.columns].last() {
            None | Some(0) => 0,
            Some(&rows) => rows as usize + self.columns - 1,
        }
    }

    /// The step before which the next column has reached its top.
    #[inline(always)]
    pub(super) fn next_end(&self) -> usize {
        match self.rows[..self.columns].get(self.finished) {
            None => usize::MAX,
            Some(0) => 0,
            Some(&rows) => rows as usize + self.finished,
        }
    }

    /// Ends the next column. Moves to it from higher rows are clipped to its top.
    #[inline(always)]
    pub(super) fn finish(&mut self, shared: Option<&mut CrossSets<'_>>, middle: &mut [CrossSets<'_>]) {
        let lane = self.finished;
        let (row, value) = (self.rows[lane] as usize, self.top_values[lane]);
        self.row_sets.clip(row, value);
        if let Some(sets) = shared {
            sets.clip(lane, row, value);
        }
        for sets in middle {
            sets.clip(lane, row, value);
        }
        self.finished += 1;
    }
}
