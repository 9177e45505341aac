//! One thread's work: a band of neighbouring layers.
//!
//! The sets along the first axis come from the band before and go on to the next, a block for each tile of a
//! layer. A band takes one block through all of its layers before it turns to the next, so the block stays in
//! the cache and the next band can follow close behind. All other sets begin and end within the band.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::Height;
use super::deliver::TileValues;
use super::layout::{LANES, Lanes, Layout};
use super::sets::{Arena, ColumnSets, CrossSets, RowSets};
use super::tile::Tile;
use crate::{Error, Region, Row, Sink, simd};

/// What every band of a sweep shares.
pub(super) struct Plan<'g> {
    pub(super) height: &'g dyn Height,
    /// The positions to deliver.
    pub(super) region: Region,
    pub(super) layout: Layout,
}

/// The memory in which bands are solved, one after another.
pub(super) struct Workspace {
    /// For each layer: its top values, its sets along y, then a face of sets for each axis after the first.
    sets: Arena,
    /// For each layer, the heights along the last axis.
    heights: Vec<i64>,
    values: TileValues,
    /// The place of the next tile: its index on each axis, then its strip.
    tile: Vec<usize>,
    position: Vec<i64>,
}

/// How many [`Lanes`] of sets, and how many heights, a layer needs in a [`Workspace`].
fn layer_size(layout: &Layout) -> (u128, u128) {
    let (axes, faces) = (layout.axes(), (1..layout.axes()).map(|axis| layout.face(axis)));
    let groups = if axes == 1 { 1 } else { layout.sides[axes - 1].tiles };
    (faces.fold(1 + layout.block(axes) as u128, u128::saturating_add), groups as u128 * LANES as u128)
}

impl Workspace {
    /// About how many bytes one takes for each layer of its bands.
    pub(super) fn bytes_per_layer(layout: &Layout) -> u128 {
        let (sets, heights) = layer_size(layout);
        sets.saturating_mul(size_of::<Lanes>() as u128).saturating_add(heights * size_of::<i64>() as u128)
    }

    pub(super) fn new(layout: &Layout, layers: usize) -> Self {
        let (sets, heights) = layer_size(layout);
        Workspace {
            sets: Arena::new(layers * sets as usize),
            heights: vec![0; layers * heights as usize],
            values: TileValues::new(layout.rows(), layout.ceiling),
            tile: vec![0; layout.sides.len()],
            position: vec![0; layout.sides.len()],
        }
    }

    /// Takes the band's next blocks through its layers. A band has to get all the blocks, in order.
    pub(super) fn solve(
        &mut self,
        plan: &Plan<'_>,
        layers: Range<usize>,
        blocks: &mut [Lanes],
        sink: &mut dyn Sink,
    ) -> Result<(), Error> {
        let (layout, axes) = (&plan.layout, plan.layout.axes());
        let (sets, heights) = layer_size(layout);
        for block in blocks.chunks_exact_mut(layout.block(0)) {
            if self.tile[axes] == 0 && (axes == 1 || self.tile[axes - 1] == 0) {
                self.fetch_heights(plan, layers.clone(), heights as usize)?;
            }
            dispatch!(simd::level(), simd => for (slot, layer) in layers.clone().enumerate() {
                self.tile[0] = layer;
                let group = if axes == 1 { 0 } else { self.tile[axes - 1] };
                let (first, sets) = (slot * heights as usize + group * LANES, sets as usize);
                self.solve_tile(simd, plan, first, slot * sets..(slot + 1) * sets, block, sink);
            });
            for (index, side) in self.tile.iter_mut().zip(&layout.sides).skip(1).rev() {
                *index = if *index + 1 == side.tiles { 0 } else { *index + 1 };
                if *index > 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Whether the latest band got all of its blocks.
    pub(super) fn is_between_bands(&self) -> bool {
        self.tile[1..].iter().all(|&index| index == 0)
    }

    fn fetch_heights(&mut self, plan: &Plan<'_>, layers: Range<usize>, stride: usize) -> Result<(), Error> {
        let last = plan.layout.axes() - 1;
        let (column, length) = (&mut self.position[..=last], plan.region.high()[last] as usize + 1);
        if last == 0 {
            let (start, end) = (layers.start * LANES, length.min(layers.end * LANES));
            return plan.height.row(&[start as i64], &mut self.heights[..end - start]);
        }
        column.iter_mut().zip(&self.tile).for_each(|(coordinate, &index)| *coordinate = index as i64);
        for (layer, heights) in layers.zip(self.heights.chunks_exact_mut(stride)) {
            column[0] = layer as i64;
            plan.height.row(column, &mut heights[..length])?;
        }
        Ok(())
    }

    /// Solves `self.tile`, whose heights start at `first` and whose layer owns these of the `sets`.
    #[inline(always)]
    fn solve_tile<S: Simd>(
        &mut self,
        simd: S,
        plan: &Plan<'_>,
        first: usize,
        sets: Range<usize>,
        block: &mut [Lanes],
        sink: &mut dyn Sink,
    ) {
        let (layout, place, y) = (&plan.layout, &self.tile[..], plan.layout.axes());
        let (bottom, high) = (place[y] * layout.rows(), plan.region.high());
        let columns = (high[y - 1] as usize + 1 - place[y - 1] * LANES).min(LANES);
        let mut rows = [0; LANES];
        for (rows, height) in rows.iter_mut().zip(&self.heights[first..first + columns]) {
            *rows = (high[y].min(*height) - bottom as i64).saturating_add(1).clamp(0, layout.rows() as i64)
                as u32;
        }
        let tops = rows.map(|rows| rows.saturating_sub(1));

        let (top_values, sets) =
            self.sets.lanes_mut()[sets].split_first_mut().expect("a layer has top values");
        let (column_block, mut faces) = sets.split_at_mut(layout.block(y));
        if place[y] == 0 {
            column_block.fill([0; LANES]);
        }
        let mut block_along = |axis: usize| {
            let face = faces.split_off_mut(..layout.face(axis) as usize).expect("a layer has every face");
            let later = place.iter().zip(&layout.sides).skip(axis + 1);
            let index = later.fold(0, |index, (place, side)| index * side.tiles + place);
            let block = &mut face[index * layout.block(axis)..][..layout.block(axis)];
            if place[axis] == 0 {
                block.fill([0; LANES]);
            }
            block
        };
        let (floor, top) = (layout.floor(place), tops[columns - 1] as usize);
        let ceiling = floor.ceiling(bottom + top);
        let enter = |block, axis| {
            CrossSets::enter(block, layout.window(place, axis), tops, (place[axis] > 0).then_some(ceiling))
        };
        let column_sets = ColumnSets { words: column_block, window: layout.window(place, y) };
        let tile = |block| {
            let row_sets =
                RowSets::enter(block, layout.window(place, y - 1), layout.rows() + LANES - 1, top, ceiling);
            Tile { columns, rows, bottom, floor, column_sets, row_sets, top_values }
        };
        // With a fixed number of sets, the innermost loop keeps their addresses in registers.
        let values = &mut self.values.steps;
        let steps = match y {
            1 => tile(block).solve(simd, &mut [], values),
            2 => tile(block_along(1)).solve(simd, &mut [enter(block, 0)], values),
            3 => {
                let mut cross = [enter(block, 0), enter(block_along(1), 1)];
                tile(block_along(2)).solve(simd, &mut cross, values)
            }
            _ => {
                let mut cross: Vec<_> = (1..y - 1).map(|axis| enter(block_along(axis), axis)).collect();
                cross.push(enter(block, 0));
                tile(block_along(y - 1)).solve(simd, &mut cross, values)
            }
        };

        let low = plan.region.low();
        if place.iter().zip(low).take(y - 1).any(|(&index, &low)| (index as i64) < low) {
            return;
        }
        self.values.transpose(simd, steps);
        self.position.iter_mut().zip(place).for_each(|(coordinate, &index)| *coordinate = index as i64);
        let lowest = (low[y] as usize).saturating_sub(bottom);
        self.position[y] = (bottom + lowest) as i64;
        for (lane, &rows) in rows.iter().enumerate() {
            self.position[y - 1] = (place[y - 1] * LANES + lane) as i64;
            if lowest < rows as usize && self.position[y - 1] >= low[y - 1] {
                sink.row(Row {
                    start: &self.position,
                    values: self.values.column(lane, lowest..rows as usize),
                });
            }
        }
    }
}
