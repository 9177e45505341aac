//! The running-bit-set kernel, on one tile.
//!
//! The options of a position along a line are those of the position one step back, and that position itself. So
//! each line keeps the set of its values so far, and a value is the first bit that is in none of the sets of
//! its lines. Lane j runs j rows behind lane 0, so the eight positions of a step share no line, and one vector
//! operation serves them all.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};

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
        let mut end = self.column_sets.window.end.min(self.row_sets.window.end);
        cross.iter().for_each(|sets| end = end.min(sets.window.end));
        let highest = self.row_sets.steps - LANES;
        let (rows, mut step) = (u32x8::load_array(simd, self.rows), 0);
        let mut row = u32x8::from_fn(simd, |lane| (lane as u32).wrapping_neg());
        for lane in lane..self.columns {
            while step < self.rows[lane] as usize + lane {
                let (low, high) = (step.saturating_sub(LANES - 1), step.min(highest));
                let first = self.floor.with(self.bottom + low, self.bottom + high).word();
                values[step] = self.mex(simd, cross, step, first..end, row.simd_lt(rows)).to_array();
                row += 1;
                step += 1;
            }
            self.top_values[lane] = values[step - 1][lane];
            self.row_sets.clip(self.rows[lane] as usize, self.top_values[lane]);
        }
        step
    }

    /// The values of the `active` lanes at one step, which lie in these words. They are added to the sets.
    #[inline(always)]
    fn mex<S: Simd>(
        &mut self,
        simd: S,
        cross: &mut [CrossSets<'_>],
        step: usize,
        words: std::ops::Range<usize>,
        active: fearless_simd::mask32x8<S>,
    ) -> u32x8<S> {
        // All ones in the lanes that still lack a value.
        let mut pending = active.to_vector().cast_unsigned();
        let (mut found, mut passed) = (!pending, u32x8::splat(simd, words.start as u32));
        let mut row_index = self.row_sets.index(step, words.start);
        let base = self.column_sets.window.start;
        for (offset, column) in
            self.column_sets.words[words.start - base..words.end - base].iter_mut().enumerate()
        {
            let row = &mut self.row_sets.words[row_index..row_index + LANES];
            let (in_column, in_row) = (u32x8::load_array_ref(simd, column), u32x8::from_slice(simd, row));
            let mut taken = in_column;
            for sets in &*cross {
                taken |= u32x8::load_array_ref(simd, &sets.words[sets.index(step, words.start) + offset]);
            }
            taken |= in_row;
            // Adding one carries up to the first zero. A lane that adds nothing gets no bit.
            let bit = (taken - pending) & !taken;
            (in_row | bit).store_slice(row);
            (in_column | bit).store_array(column);
            for sets in &mut *cross {
                let word = &mut sets.words[sets.index(step, words.start) + offset];
                (u32x8::load_array_ref(simd, word) | bit).store_array(word);
            }
            found |= bit;
            let is_pending = found.simd_eq(0);
            if !is_pending.any_true() {
                // The exponent of a power of two is the place of its bit.
                let exponent = (found.cast_signed().to_float::<f32x8<S>>().to_bits() << 1) >> 24;
                return passed * BITS as u32 + exponent - 127;
            }
            pending = is_pending.to_vector().cast_unsigned();
            passed -= pending;
            row_index += self.row_sets.steps;
        }
        unreachable!("a value is at most the sum of the coordinates")
    }
}
