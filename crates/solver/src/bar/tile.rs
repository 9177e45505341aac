//! The running-bit-set kernel, on one tile.
//!
//! The options of a position along a line are those of the position one step back, and that position itself. So
//! each line keeps the set of its values so far, and a value is the first bit that is in none of the sets of
//! its lines. Lane j runs j rows behind lane 0, so the eight positions of a step share no line, and one vector
//! operation serves them all. The second sheet follows the first word by word, and so finds the sets along the
//! first axis in a register.

use std::ops::Range;

use fearless_simd::{Simd, f32x8, i32x8, mask32x8, prelude::*, u32x8};

use super::layout::{BITS, Floor, LANES, Lanes, SHEETS};
use super::sets::CrossSets;
use super::sheet::Sheet;

/// For how many steps at a time the full words are skipped.
const STRETCH: usize = 32;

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
        let steps = self.sheets.iter().map(Sheet::steps).fold(0, usize::max);
        let mut next_end = self.finish_columns(&[]);
        for start in (0..steps).step_by(STRETCH) {
            let (low, high) = (start.saturating_sub(LANES - 1), strip.len().min(start + STRETCH) - 1);
            let (mut first, mut usual) = (floor.with(strip.start + low, strip.start + high).word(), 0);
            let mut stretch = start..steps.min(start + STRETCH);
            while self.is_full(simd, first, stretch.clone()) {
                first += 1;
            }
            while !stretch.is_empty() {
                let end = stretch.end.min(next_end);
                self.take_mexes(simd, stretch.start, first, &mut usual, &mut values[stretch.start..end]);
                if end == next_end {
                    next_end = self.finish_columns(&values[..end]);
                }
                stretch.start = end;
            }
        }
    }

    /// Ends the columns that have no position after these steps, and returns when the next one ends.
    #[inline(always)]
    fn finish_columns(&mut self, values: &[[Lanes; SHEETS]]) -> usize {
        let mut next_end = usize::MAX;
        for index in 0..N {
            let sheet = &mut self.sheets[index];
            while sheet.next_end() <= values.len() {
                if let Some(last) = values.last() {
                    sheet.top_values[sheet.finished] = last[index][sheet.finished];
                }
                sheet.finish(self.shared.as_deref_mut(), self.middle[index]);
            }
            next_end = next_end.min(sheet.next_end());
        }
        next_end
    }

    /// Whether every position of these steps has all the values of `word` among its options already. Looking
    /// costs a fraction of a search, which has to write.
    #[inline(always)]
    fn is_full<S: Simd>(&self, simd: S, word: usize, steps: Range<usize>) -> bool {
        let run = self.sheets[0].row_sets.run;
        let shared = self.shared.as_deref().map(|sets| &sets.run_of(word)[steps.clone()]);
        for (sheet, middle) in self.sheets.iter().zip(&self.middle) {
            let in_columns =
                u32x8::load_array_ref(simd, &sheet.column_sets.words[word - sheet.column_sets.window.start]);
            if in_columns.simd_eq(!0).all_true() {
                continue;
            }
            let row_run = &sheet.row_sets.words[(word - sheet.row_sets.window.start + 1) * run - steps.end..];
            let row_run = &row_run[..steps.len() + LANES - 1];
            let (heights, mut rows) = (heights(simd, &sheet.rows), rows_at(simd, steps.start));
            let mut lacking = u32x8::splat(simd, 0);
            for (offset, in_rows) in row_run.array_windows::<LANES>().rev().enumerate() {
                let mut taken = in_columns | u32x8::load_array_ref(simd, in_rows);
                if let Some(shared) = shared {
                    taken |= u32x8::load_array_ref(simd, &shared[offset]);
                }
                for sets in &**middle {
                    taken |= u32x8::load_array_ref(simd, &sets.run_of(word)[steps.start + offset]);
                }
                lacking |= !taken & rows.simd_lt(heights).to_vector().cast_unsigned();
                rows += i32x8::splat(simd, 1);
            }
            if lacking.simd_eq(0).any_false() {
                return false;
            }
        }
        true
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
        let mut limits = [zero.cast_signed(); N];
        let column_words =
            first - self.sheets[0].column_sets.window.start..self.sheets[0].column_sets.words.len();
        let row_words =
            (first - self.sheets[0].row_sets.window.start) * run..self.sheets[0].row_sets.words.len();
        for (index, sheet) in self.sheets.iter_mut().enumerate() {
            columns[index] = &mut sheet.column_sets.words[column_words.clone()];
            row_runs[index] = &mut sheet.row_sets.words[row_words.clone()];
            limits[index] = heights(simd, &sheet.rows);
        }
        let mut shared =
            self.shared.as_deref_mut().map(|sets| &mut sets.words[(first - sets.window.start) * run..]);
        let last_row = row_runs[0].len().checked_sub(LANES).expect("a run is longer than a vector");
        let mut rows = rows_at(simd, start);
        for (step, values) in (start..).zip(values) {
            // `pending` is all ones in the lanes that still lack a value, and `passed` counts their full words.
            let (mut pending, mut found, mut passed) = ([zero; N], [zero; N], [zero + first as u32; N]);
            for index in 0..N {
                pending[index] = rows.simd_lt(limits[index]).to_vector().cast_unsigned();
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
            rows += i32x8::splat(simd, 1);
        }
    }
}

/// The row of each lane at a step. Its sign bit is flipped, so that the lanes below row 0 compare as too high.
#[inline(always)]
fn rows_at<S: Simd>(simd: S, step: usize) -> i32x8<S> {
    i32x8::from_fn(simd, |lane| i32::MIN.wrapping_sub(lane as i32)) + step as i32
}

/// How many rows each lane has, to compare with [`rows_at`].
#[inline(always)]
fn heights<S: Simd>(simd: S, rows: &Lanes) -> i32x8<S> {
    u32x8::load_array_ref(simd, rows).cast_signed() ^ i32::MIN
}
