//! The running sets that pass through a tile, laid out so that one vector holds the same word of eight sets.
//!
//! At step t of a tile, lane j is at row t - j of column j. Each set holds the values of the options that the
//! next position on its line has along that line.

use std::ops::Range;

use super::layout::{BITS, LANES, Lanes};

/// Zeroed memory that starts on a cache line, so that no vector straddles two.
pub(super) struct Arena {
    words: Vec<u32>,
    lanes: usize,
}

impl Arena {
    const LINE: usize = 64;

    pub(super) fn new(lanes: usize) -> Self {
        Arena { words: vec![0; lanes * LANES + Self::LINE], lanes }
    }

    fn aligned(&self) -> Range<usize> {
        let start = self.words.as_ptr().addr().wrapping_neg() % Self::LINE / size_of::<u32>();
        start..start + self.lanes * LANES
    }

    pub(super) fn words(&self) -> &[u32] {
        &self.words[self.aligned()]
    }

    pub(super) fn lanes_mut(&mut self) -> &mut [Lanes] {
        let aligned = self.aligned();
        self.words[aligned].as_chunks_mut().0
    }
}

/// The word of a window that stands for `value`, and its bit there.
#[inline(always)]
fn locate(window: &Range<usize>, value: u32) -> Option<(usize, u32)> {
    let word = value as usize / BITS;
    window.contains(&word).then(|| (word - window.start, 1 << (value as usize % BITS)))
}

/// The sets along y: one for each column, word by word.
pub(super) struct ColumnSets<'a> {
    pub(super) words: &'a mut [Lanes],
    pub(super) window: Range<usize>,
}

/// The sets along the last axis: one for each row, shared by the columns.
///
/// Each word is a run of all the rows from the highest down, with room for the lanes that are off the strip. So
/// the rows of a step are adjacent, and each set moves on by one lane from step to step.
pub(super) struct RowSets<'a> {
    pub(super) words: &'a mut [u32],
    pub(super) window: Range<usize>,
    /// The length of a run.
    pub(super) steps: usize,
}

impl RowSets<'_> {
    /// Where the lanes of `step` start, in the run of `word`.
    #[inline(always)]
    pub(super) fn index(&self, step: usize, word: usize) -> usize {
        (word - self.window.start) * self.steps + (self.steps - 1 - step)
    }

    /// A column ends below `row`, so moves to it from there up are clipped to its top, which has this value.
    #[inline(always)]
    pub(super) fn clip(&mut self, row: usize, value: u32) {
        if let Some((word, bit)) = locate(&self.window, value) {
            for rows in self.words[word * self.steps..][..self.steps - row].as_rchunks_mut::<LANES>().1 {
                *rows = rows.map(|set| set | bit);
            }
        }
    }
}

/// The sets along any other axis: one for each column and row, step by step.
///
/// The rows above a column's top would all have the set of the top row, so they are filled in only when the
/// column grows.
pub(super) struct CrossSets<'a> {
    pub(super) words: &'a mut [Lanes],
    pub(super) window: Range<usize>,
}

impl<'a> CrossSets<'a> {
    /// The sets in `block`, made ready for columns that reach up to `tops`.
    #[inline(always)]
    pub(super) fn enter(block: &'a mut [Lanes], window: Range<usize>, tops: Lanes, is_empty: bool) -> Self {
        let (known, words) = block.split_first_mut().expect("a block starts with its tops");
        let width = window.len();
        if !is_empty && *known != tops {
            for lane in 0..LANES {
                for row in known[lane] as usize..tops[lane] as usize {
                    let (below, above) = words[(row + lane) * width..][..2 * width].split_at_mut(width);
                    above.iter_mut().zip(below).for_each(|(above, below)| above[lane] = below[lane]);
                }
            }
        }
        *known = tops;
        CrossSets { words, window }
    }

    /// Where `word` of `step` is.
    #[inline(always)]
    pub(super) fn index(&self, step: usize, word: usize) -> usize {
        step * (self.window.end - self.window.start) + (word - self.window.start)
    }

    /// The column in `lane` ends below the strip, and its top has this value.
    #[inline(always)]
    pub(super) fn clip(&mut self, lane: usize, value: u32) {
        if let Some((word, bit)) = locate(&self.window, value) {
            self.words[lane * self.window.len() + word][lane] |= bit;
        }
    }
}
