//! From the steps of a tile to rows along y.

use fearless_simd::{Simd, prelude::*, u16x8, u32x8};

use super::layout::{LANES, Lanes, Layout, SHEETS};
use crate::{Region, Row, Sink, Values};

/// The values of one tile, first step by step and then column by column.
pub(super) struct TileValues {
    pub(super) steps: Vec<[Lanes; SHEETS]>,
    columns: Columns,
    position: Vec<i64>,
}

enum Columns {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

impl TileValues {
    pub(super) fn new(layout: &Layout) -> Self {
        let steps = (layout.rows() + LANES - 1).next_multiple_of(LANES);
        let columns = match u16::try_from(layout.ceiling) {
            Ok(_) => Columns::Narrow(vec![0; steps * LANES]),
            Err(_) => Columns::Wide(vec![0; steps * LANES]),
        };
        TileValues {
            steps: vec![[[0; LANES]; SHEETS]; steps],
            columns,
            position: vec![0; layout.sides.len()],
        }
    }

    /// Hands over what `region` has of a sheet that starts at `corner` and whose columns have these `rows`.
    #[inline(always)]
    pub(super) fn deliver<S: Simd>(
        &mut self,
        simd: S,
        sheet: usize,
        corner: impl Iterator<Item = usize>,
        rows: &Lanes,
        region: &Region,
        sink: &mut dyn Sink,
    ) {
        self.position.iter_mut().zip(corner).for_each(|(coordinate, corner)| *coordinate = corner as i64);
        let (low, y) = (region.low(), self.position.len() - 1);
        let highest = rows.iter().fold(0, |highest, &rows| highest.max(rows as usize));
        let lowest = (low[y] - self.position[y]).max(0) as usize;
        if highest <= lowest
            || self.position.iter().zip(&low[..y - 1]).any(|(coordinate, low)| coordinate < low)
        {
            return;
        }
        self.transpose(simd, sheet, highest + LANES - 1);
        self.position[y] += lowest as i64;
        for (lane, &rows) in rows.iter().enumerate() {
            if lowest < rows as usize && self.position[y - 1] >= low[y - 1] {
                sink.row(Row { start: &self.position, values: self.column(lane, lowest..rows as usize) });
            }
            self.position[y - 1] += 1;
        }
    }

    /// Sorts the first `steps` steps of a sheet into columns.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, sheet: usize, steps: usize) {
        let stride = self.steps.len();
        match &mut self.columns {
            Columns::Narrow(columns) => {
                let squares = self.steps.as_chunks::<LANES>().0;
                let columns = columns.as_chunks_mut().0;
                for (index, square) in squares[..steps.div_ceil(LANES)].iter().enumerate() {
                    for (lane, column) in transposed(simd, square, sheet).iter().enumerate() {
                        column.store_array(&mut columns[lane * squares.len() + index]);
                    }
                }
            }
            Columns::Wide(columns) => {
                for (lane, column) in columns.chunks_exact_mut(stride).enumerate() {
                    column
                        .iter_mut()
                        .zip(&self.steps[..steps])
                        .for_each(|(value, step)| *value = step[sheet][lane]);
                }
            }
        }
    }

    /// These rows of the column in `lane`.
    #[inline(always)]
    fn column(&self, lane: usize, rows: std::ops::Range<usize>) -> Values<'_> {
        let start = lane * self.steps.len() + lane;
        match &self.columns {
            Columns::Narrow(columns) => Values::U16(&columns[start + rows.start..start + rows.end]),
            Columns::Wide(columns) => Values::U32(&columns[start + rows.start..start + rows.end]),
        }
    }
}

/// Three perfect shuffles transpose a square of eight.
#[inline(always)]
fn transposed<S: Simd>(simd: S, square: &[[Lanes; SHEETS]; LANES], sheet: usize) -> [u16x8<S>; LANES] {
    let mut lines = [u16x8::splat(simd, 0); LANES];
    for (line, step) in lines.iter_mut().zip(square) {
        let (low, high) = u32x8::load_array_ref(simd, &step[sheet]).split();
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
