//! How a bar is cut into tiles, and which values the sets of each tile can hold.
//!
//! A sheet is [`LANES`] neighbouring columns along the last axis, cut to one strip of rows. A tile is
//! [`SHEETS`] neighbouring sheets along the first axis, or one sheet if there is only one axis.
//!
//! A value is at most the number of options, which is the sum of the coordinates. It is also at least any one
//! coordinate less the sum of the others: a smaller value is missing from the line along that coordinate, so at
//! each earlier position of the line either something still smaller was taken, or a neighbouring line held it,
//! and each line holds it once. So a set needs only a window of the values, however tall or long the bar.

use std::ops::Range;

/// How many columns are solved side by side.
pub(super) const LANES: usize = 8;
/// How many sheets are solved together.
pub(super) const SHEETS: usize = 2;
/// How many values one word of a set stands for.
pub(super) const BITS: usize = u32::BITS as usize;

/// One number for each column of a sheet.
pub(super) type Lanes = [u32; LANES];

/// The sizes that are a matter of speed alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The most rows in a strip.
    pub(super) strip: usize,
    /// The most layers in a band.
    pub(super) band: usize,
    /// How many words of sets one thread may have to look at in a slice.
    pub(super) slice: u128,
    /// How many make it worth waking a second thread.
    pub(super) shared: u128,
}

impl Tuning {
    pub(super) const FAST: Tuning = Tuning { strip: 256, band: 8, slice: 1 << 28, shared: 1 << 20 };
}

/// The tiles of the box from the origin to a corner. The sizes saturate, so any corner has a layout.
///
/// A layer is the tiles that share their place on the first axis.
pub(super) struct Layout {
    /// One entry for each axis, then one for y.
    pub(super) sides: Vec<Side>,
    /// The largest value there can be.
    pub(super) ceiling: usize,
}

/// One coordinate of a [`Layout`].
#[derive(Clone, Copy)]
pub(super) struct Side {
    /// How far a tile reaches.
    pub(super) length: usize,
    /// How many tiles there are.
    pub(super) tiles: usize,
    /// How many words a set has that runs along this coordinate.
    pub(super) words: usize,
    /// How many [`Lanes`] hold the sets that run through one sheet along this coordinate.
    pub(super) block: usize,
    /// How many tiles there are for each choice of the coordinates up to this one.
    pub(super) tiles_after: usize,
}

impl Side {
    /// How many [`Lanes`] hold all the sets along this axis that are unfinished at one time, for one sheet.
    pub(super) fn face(&self) -> u128 {
        self.tiles_after as u128 * self.block as u128
    }

    fn last(&self) -> usize {
        self.length.saturating_mul(self.tiles) - 1
    }
}

impl Layout {
    pub(super) fn new(corner: &[i64], top: i64, tuning: Tuning) -> Self {
        let side = |high: i64, length| Side {
            length,
            tiles: high as usize / length + 1,
            words: 0,
            block: 0,
            tiles_after: 1,
        };
        let strips = side(top, tuning.strip).tiles;
        let mut sides = Vec::with_capacity(corner.len() + 1);
        let lengths = [SHEETS].into_iter().chain(std::iter::repeat(1));
        sides
            .extend(corner[..corner.len() - 1].iter().zip(lengths).map(|(&high, length)| side(high, length)));
        sides.extend([side(corner[corner.len() - 1], LANES), side(top, top as usize / strips + 1)]);
        let ceiling = sides.iter().map(Side::last).fold(0, usize::saturating_add);
        let (y, mut tiles_after) = (corner.len(), 1usize);
        for along in (0..=y).rev() {
            let others = sides.iter().enumerate().filter(|&(other, _)| other != along);
            let spreads =
                others.map(|(_, side)| (ceiling - side.last()).saturating_mul(2).saturating_add(side.length));
            let words = spreads.map(|spread| spread / BITS + 2).fold(ceiling / BITS + 1, usize::min);
            let steps = run(sides[y].length);
            let block = match y - along {
                0 => words,
                1 => (words + 1).saturating_mul(steps).div_ceil(LANES) + 1,
                _ => words.saturating_mul(steps).saturating_add(1),
            };
            sides[along] = Side { words, block, tiles_after, ..sides[along] };
            tiles_after = tiles_after.saturating_mul(sides[along].tiles);
        }
        Layout { sides, ceiling }
    }

    pub(super) fn axes(&self) -> usize {
        self.sides.len() - 1
    }

    /// How many sheets a tile has.
    pub(super) fn sheets(&self) -> usize {
        if self.axes() == 1 { 1 } else { SHEETS }
    }

    /// How far apart the words of a set lie.
    pub(super) fn run(&self) -> usize {
        run(self.rows())
    }

    /// How many rows a strip has.
    pub(super) fn rows(&self) -> usize {
        self.sides[self.axes()].length
    }

    /// A bound on the words that solving one layer looks at.
    pub(super) fn layer_cost(&self) -> u128 {
        let words = self.sides.iter().map(|side| side.words).min().unwrap_or(1);
        let steps = self.sides[0].tiles_after as u128 * (self.sheets() * (self.rows() + LANES)) as u128;
        steps.saturating_mul(words.saturating_add(4) as u128 * LANES as u128)
    }

    /// The words of the sets that run through `tile` along a coordinate. It is the same all along their lines.
    #[inline]
    pub(super) fn window(&self, tile: &[usize], along: usize) -> Range<usize> {
        let words = self.sides[along].words;
        if words > self.ceiling / BITS {
            return 0..words;
        }
        let mut floor = Floor::default();
        for (coordinate, (side, index)) in self.sides.iter().zip(tile).enumerate() {
            floor = if coordinate == along {
                Floor { highs: floor.highs + side.last(), ..floor }
            } else {
                floor.with(index * side.length, (index + 1) * side.length - 1)
            };
        }
        floor.word()..floor.word() + words
    }

    /// The floor of a tile, as far as the axes go.
    #[inline]
    pub(super) fn floor(&self, tile: &[usize]) -> Floor {
        let axes = self.sides.iter().zip(tile).take(self.axes());
        axes.fold(Floor::default(), |floor, (side, index)| {
            floor.with(index * side.length, (index + 1) * side.length - 1)
        })
    }
}

/// Room for every step of a tile. An odd length spreads the words of a set over the cache.
fn run(rows: usize) -> usize {
    (rows + LANES - 1) | 1
}

/// A bound from below on the values in a box, built one side at a time.
#[derive(Clone, Copy, Default)]
pub(super) struct Floor {
    /// The largest sum of the two ends of a side.
    farthest: usize,
    /// The sum of the upper ends.
    highs: usize,
}

impl Floor {
    #[inline(always)]
    pub(super) fn with(self, low: usize, high: usize) -> Floor {
        Floor { farthest: self.farthest.max(low + high), highs: self.highs + high }
    }

    /// The largest value there can be, once y is added, which is at most `top`.
    #[inline(always)]
    pub(super) fn ceiling(self, top: usize) -> usize {
        self.highs + top
    }

    /// The first word in which a value can lie.
    #[inline(always)]
    pub(super) fn word(self) -> usize {
        self.farthest.saturating_sub(self.highs) / BITS
    }
}
