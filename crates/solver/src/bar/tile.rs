//! The running-bit-set kernel, on one tile.
//!
//! The options of a position along a line are those of the position one step back, and that position itself. So
//! each line keeps the set of its values so far, and a value is the first bit that is in none of the sets of
//! its lines. Lane j runs j rows behind lane 0, so the eight positions of a step share no line, and one vector
//! operation serves them all.

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*, u32x8};

use super::layout::{BITS, Floor, LANES, Lanes};
use super::sets::{ColumnSets, CrossSets, RowSets};

/// Eight columns within one strip, and the sets along y and along the last axis that pass through them.
pub(super) struct Tile<'a> {
    /// How many of the lanes hold a column of the bar.
    pub(super) columns: usize,
    /// How many rows each column has here. They ascend, and are 0 beyond the columns.
    pub(super) rows: Lanes,
    /// The y of row 0.
    pub(super) bottom: usize,
    pub(super) floor: Floor,
    pub(super) column_sets: ColumnSets<'a>,
    pub(super) row_sets: RowSets<'a>,
    /// The value at the highest position of each column so far.
    pub(super) top_values: &'a mut Lanes,
}

/// How many steps share one floor.
const STRETCH: usize = 32;

impl Tile<'_> {
    /// Writes the value at row y of column j to `values[y + j][j]`, and returns the number of steps.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        mut self,
        simd: S,
        cross: &mut [CrossSets<'_>],
        values: &mut [Lanes],
    ) -> usize {
        let mut lane = 0;
        while lane < self.columns && self.rows[lane] == 0 {
            self.row_sets.clip(0, self.top_values[lane]);
            cross.iter_mut().for_each(|sets| sets.clip(lane, self.top_values[lane]));
            lane += 1;
        }
        if lane == self.columns {
            return 0;
        }
        let mut end = self.column_sets.window.end.min(self.row_sets.window.end);
        cross.iter().for_each(|sets| end = end.min(sets.window.end));
        let (run, rows) = (self.row_sets.run, u32x8::load_array(simd, self.rows));
        assert!(run >= LANES);
        let mut row = u32x8::from_fn(simd, |lane| (lane as u32).wrapping_neg());
        let steps = self.rows[self.columns - 1] as usize + self.columns - 1;
        let mut next_top = self.rows[lane] as usize + lane - 1;
        for (index, stretch) in values[..steps].chunks_mut(STRETCH).enumerate() {
            let start = index * STRETCH;
            let (low, high) = (start.saturating_sub(LANES - 1), (start + stretch.len() - 1).min(run - LANES));
            let first = self.floor.with(self.bottom + low, self.bottom + high).word();
            let columns = &mut self.column_sets.words[first - self.column_sets.window.start..][..end - first];
            let row_zero = (first - self.row_sets.window.start + 1) * run - 1;
            let mut blind = 0;
            for (step, values) in (start..).zip(stretch) {
                cross.iter_mut().for_each(|sets| sets.step(first, columns.len()));
                let row_runs = &mut self.row_sets.words[row_zero - step..];
                let found = take_mex(simd, row.simd_lt(rows), columns, row_runs, run, &mut blind, cross);
                (found + (first * BITS) as u32).store_array(values);
                row += 1;
                if step == next_top {
                    self.top_values[lane] = values[lane];
                    self.row_sets.clip(self.rows[lane] as usize, values[lane]);
                    lane = (lane + 1) % LANES;
                    next_top = (self.rows[lane] as usize + lane).wrapping_sub(1);
                }
            }
        }
        steps
    }
}

/// In each active lane, finds the first bit that none of the sets has, and adds it to all of them.
#[inline(always)]
fn take_mex<S: Simd>(
    simd: S,
    active: mask32x8<S>,
    columns: &mut [Lanes],
    mut row_runs: &mut [u32],
    run: usize,
    blind: &mut usize,
    cross: &mut [CrossSets<'_>],
) -> u32x8<S> {
    // All ones in the lanes that still lack a value.
    let mut pending = active.to_vector().cast_unsigned();
    let (mut found, mut passed) = (!pending, u32x8::splat(simd, 0));
    let mut word = 0;
    loop {
        let (row, column);
        (row, row_runs) = row_runs.split_at_mut(run);
        column = &mut columns[word];
        let row = &mut row[..LANES];
        let (in_column, in_row) = (u32x8::load_array_ref(simd, column), u32x8::from_slice(simd, row));
        let mut taken = in_column;
        for sets in &*cross {
            taken |= u32x8::load_array_ref(simd, &sets.words[word]);
        }
        taken |= in_row;
        // Adding one carries up to the first zero. A lane that adds nothing gets no bit.
        let bit = (taken - pending) & !taken;
        (in_row | bit).store_slice(row);
        (in_column | bit).store_array(column);
        for sets in &mut *cross {
            (u32x8::load_array_ref(simd, &sets.words[word]) | bit).store_array(&mut sets.words[word]);
        }
        found |= bit;
        let is_pending = found.simd_eq(0);
        word += 1;
        if word >= *blind && !is_pending.any_true() {
            *blind = word;
            // The exponent of a power of two is the place of its bit.
            let exponent = (found.cast_signed().to_float::<f32x8<S>>().to_bits() << 1) >> 24;
            return passed * BITS as u32 + exponent - 127;
        }
        pending = is_pending.to_vector().cast_unsigned();
        passed -= pending;
    }
}
