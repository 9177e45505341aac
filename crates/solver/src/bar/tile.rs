//! The running-bit-set kernel, on one tile.
//!
//! The options of a position along a line are those of the position one step back, and that position itself. So
//! each line keeps the set of its values so far, and a value is the first bit that is in none of the sets of
//! its lines. Lane j runs j rows behind lane 0, so the eight positions of a step share no line, and one vector
//! operation serves them all. The second sheet follows the first word by word, and so finds the sets along the
//! first axis in a register.

use std::ops::Range;

use fearless_simd::{Simd, f32x8, mask32x8, prelude::*, u32x8};

use super::layout::{BITS, Floor, LANES, Lanes, SHEETS};
use super::sets::{ColumnSets, CrossSets, RowSets};

/// How many steps share one floor.
const STRETCH: usize = 32;
/// With this bit flipped, a signed comparison does for an unsigned one.
const SIGN: u32 = 1 << 31;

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
    /// The step before which the next column has reached its top.
    #[inline(always)]
    fn next_end(&self) -> usize {
        match self.rows[..self.columns].get(self.finished) {
            None => usize::MAX,
            Some(0) => 0,
            Some(&rows) => rows as usize + self.finished,
        }
    }

    /// Ends the next column. Moves to it from higher rows are clipped to its top.
    #[inline(always)]
    fn finish(&mut self, shared: Option<&mut CrossSets<'_>>, middle: &mut [CrossSets<'_>]) {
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

/// Neighbouring sheets along the first axis, and the sets that cross them.
pub(super) struct Tile<'a, 'b, const N: usize> {
    pub(super) sheets: &'b mut [Sheet<'a>; N],
    /// The sets along the first axis, unless that is the last.
    pub(super) shared: Option<&'b mut CrossSets<'a>>,
    /// For each sheet, the sets along each axis between the first and the last.
    pub(super) middle: [&'b mut [CrossSets<'a>]; N],
}

impl<const N: usize> Tile<'_, '_, N> {
    /// Writes the value at row r of column j to `values[r + j][sheet][j]`. The rows have the y of `strip`.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        mut self,
        simd: S,
        floor: Floor,
        strip: Range<usize>,
        values: &mut [[Lanes; SHEETS]],
    ) {
        let (mut step, mut usual) = (0, 0);
        loop {
            let mut end = usize::MAX;
            for index in 0..N {
                let sheet = &mut self.sheets[index];
                while sheet.next_end() <= step {
                    let lane = sheet.finished;
                    if sheet.rows[lane] > 0 {
                        sheet.top_values[lane] = values[step - 1][index][lane];
                    }
                    sheet.finish(self.shared.as_deref_mut(), self.middle[index]);
                }
                end = end.min(sheet.next_end());
            }
            if end == usize::MAX {
                return;
            }
            let start = step - step % STRETCH;
            if step == start {
                usual = 0;
            }
            let (low, high) = (start.saturating_sub(LANES - 1), strip.len().min(start + STRETCH) - 1);
            let first = floor.with(strip.start + low, strip.start + high).word();
            end = end.min(start + STRETCH);
            self.take_mexes(simd, step, first, &mut usual, &mut values[step..end]);
            step = end;
        }
    }

    /// From the step `start` on, finds in each lane the first bit that none of the sets has, and adds it to all
    /// of them. None is before the word `first`.
    ///
    /// When a search ends is hard to predict, so it always goes through the `usual` number of words, which is
    /// the most that one has needed of late.
    #[inline(always)]
    fn take_mexes<S: Simd>(
        &mut self,
        simd: S,
        start: usize,
        first: usize,
        usual: &mut usize,
        values: &mut [[Lanes; SHEETS]],
    ) {
        let (zero, run) = (u32x8::splat(simd, 0), self.sheets[0].row_sets.run);
        let mut columns: [&mut [Lanes]; N] = std::array::from_fn(|_| Default::default());
        let mut row_runs: [&mut [u32]; N] = std::array::from_fn(|_| Default::default());
        let mut heights = [zero.cast_signed(); N];
        let column_words =
            first - self.sheets[0].column_sets.window.start..self.sheets[0].column_sets.words.len();
        let row_words =
            (first - self.sheets[0].row_sets.window.start) * run..self.sheets[0].row_sets.words.len();
        for (index, sheet) in self.sheets.iter_mut().enumerate() {
            columns[index] = &mut sheet.column_sets.words[column_words.clone()];
            row_runs[index] = &mut sheet.row_sets.words[row_words.clone()];
            heights[index] = (u32x8::load_array(simd, sheet.rows) ^ SIGN).cast_signed();
        }
        let mut shared =
            self.shared.as_deref_mut().map(|sets| &mut sets.words[(first - sets.window.start) * run..]);
        let last_row = row_runs[0].len().checked_sub(LANES).expect("a run is longer than a vector");
        let mut rows = u32x8::from_fn(simd, |lane| SIGN - lane as u32) + start as u32;
        for (step, values) in (start..).zip(values) {
            // `pending` is all ones in the lanes that still lack a value. `passed` counts the words they lacked it in.
            let (mut pending, mut found, mut passed) = ([zero; N], [zero; N], [zero + first as u32; N]);
            for index in 0..N {
                pending[index] = rows.cast_signed().simd_lt(heights[index]).to_vector().cast_unsigned();
                found[index] = !pending[index];
            }
            let (mut word, mut in_runs, mut in_steps) = (0, run - 1 - step, step);
            loop {
                assert!(in_runs <= last_row);
                let mut in_shared =
                    shared.as_ref().map_or(zero, |sets| u32x8::load_array_ref(simd, &sets[in_steps]));
                let mut any_pending = zero;
                for index in 0..N {
                    let (column, row) =
                        (&mut columns[index][word], &mut row_runs[index][in_runs..in_runs + LANES]);
                    let (in_column, in_row) =
                        (u32x8::load_array_ref(simd, column), u32x8::from_slice(simd, row));
                    let mut taken = in_column | in_row | in_shared;
                    for sets in &*self.middle[index] {
                        taken |= u32x8::load_array_ref(
                            simd,
                            &sets.words[(first - sets.window.start) * run + in_steps],
                        );
                    }
                    // Adding one carries up to the first zero. A lane that adds nothing gets no bit.
                    let bit = (taken - pending[index]) & !taken;
                    in_shared |= bit;
                    (in_row | bit).store_slice(row);
                    (in_column | bit).store_array(column);
                    for sets in &mut *self.middle[index] {
                        let set = &mut sets.words[(first - sets.window.start) * run + in_steps];
                        (u32x8::load_array_ref(simd, set) | bit).store_array(set);
                    }
                    found[index] |= bit;
                    pending[index] = found[index].simd_eq(0).to_vector().cast_unsigned();
                    passed[index] -= pending[index];
                    any_pending |= pending[index];
                }
                if let Some(sets) = &mut shared {
                    in_shared.store_array(&mut sets[in_steps]);
                }
                (word, in_runs, in_steps) = (word + 1, in_runs + run, in_steps + run);
                if word >= *usual && !mask32x8::from_vector(any_pending.cast_signed()).any_true() {
                    break;
                }
            }
            *usual = word;
            for index in 0..N {
                // The exponent of a power of two is the place of its bit.
                let exponent = (found[index].cast_signed().to_float::<f32x8<S>>().to_bits() << 1) >> 24;
                (passed[index] * BITS as u32 + exponent - 127).store_array(&mut values[index]);
            }
            rows += 1;
        }
    }
}
