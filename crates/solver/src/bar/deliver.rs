//! From the steps of a tile to rows along y.

use fearless_simd::{Simd, prelude::*, u16x8, u32x8};

use super::layout::{LANES, Lanes};
use crate::Values;

/// The values of one tile, first step by step and then column by column.
pub(super) struct TileValues {
    pub(super) steps: Vec<Lanes>,
    columns: Columns,
}

enum Columns {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

impl TileValues {
    pub(super) fn new(rows: usize, ceiling: usize) -> Self {
        let steps = (rows + LANES - 1).next_multiple_of(LANES);
        let columns = match u16::try_from(ceiling) {
            Ok(_) => Columns::Narrow(vec![0; steps * LANES]),
            Err(_) => Columns::Wide(vec![0; steps * LANES]),
        };
        TileValues { steps: vec![[0; LANES]; steps], columns }
    }

    /// Sorts the first `steps` steps into columns.
    #[inline(always)]
    pub(super) fn transpose<S: Simd>(&mut self, simd: S, steps: usize) {
        let stride = self.steps.len();
        match &mut self.columns {
            Columns::Narrow(columns) => {
                let squares = self.steps.as_chunks::<LANES>().0;
                for (index, square) in squares[..steps.div_ceil(LANES)].iter().enumerate() {
                    for (lane, column) in transposed(simd, square).iter().enumerate() {
                        column.store_slice(&mut columns[lane * stride + index * LANES..][..LANES]);
                    }
                }
            }
            Columns::Wide(columns) => {
                for (lane, column) in columns.chunks_exact_mut(stride).enumerate() {
                    column.iter_mut().zip(&self.steps[..steps]).for_each(|(value, step)| *value = step[lane]);
                }
            }
        }
    }

    /// These rows of the column in `lane`.
    #[inline(always)]
    pub(super) fn column(&self, lane: usize, rows: std::ops::Range<usize>) -> Values<'_> {
        let start = lane * self.steps.len() + lane;
        match &self.columns {
            Columns::Narrow(columns) => Values::U16(&columns[start + rows.start..start + rows.end]),
            Columns::Wide(columns) => Values::U32(&columns[start + rows.start..start + rows.end]),
        }
    }
}

/// Three perfect shuffles transpose a square of eight.
#[inline(always)]
fn transposed<S: Simd>(simd: S, square: &[Lanes; LANES]) -> [u16x8<S>; LANES] {
    let mut lines = [u16x8::splat(simd, 0); LANES];
    for (line, step) in lines.iter_mut().zip(square) {
        let (low, high) = u32x8::load_array_ref(simd, step).split();
        *line = low.relaxed_narrow(high);
    }
    for _ in 0..3 {
        let before = lines;
        for index in 0..LANES / 2 {
            (lines[2 * index], lines[2 * index + 1]) = before[index].interleave(before[index + LANES / 2]);
        }
    }
    lines
}
