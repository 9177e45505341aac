//! The running sets that pass through a tile, laid out so that one vector holds the same word of eight sets.
//!
//! At step t of a tile, lane j is at row t - j of column j. Each set holds the values of the options that the
//! next position on its line has along that line. The rows above the top of a line's columns so far would all
//! have the set of the top row, so they are filled in only when the columns grow.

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
        Arena { words: vec![0; lanes * LANES + Self::LINE / size_of::<u32>()], lanes }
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

/// How many words of a window can hold anything, when no value is above `ceiling`.
#[inline(always)]
fn words_in_use(window: &Range<usize>, ceiling: usize) -> usize {
    (ceiling / BITS + 1).min(window.end).saturating_sub(window.start)
}

/// The sets along the last axis: one for each row, shared by the columns.
///
/// Each word is a run of all the rows from the highest down, after some spare room. So the rows of a step are
/// adjacent, and each set moves on by one lane from step to step.
pub(super) struct RowSets<'a> {
    pub(super) words: &'a mut [u32],
    pub(super) window: Range<usize>,
    /// The length of a run, which is the most steps that a tile can have.
    pub(super) run: usize,
    top: usize,
}

impl<'a> RowSets<'a> {
    /// The sets in `block`, made ready for columns that reach up to the row `top`.
    #[inline(always)]
    pub(super) fn enter(
        block: &'a mut [Lanes],
        window: Range<usize>,
        run: usize,
        top: usize,
        ceiling: usize,
    ) -> Self {
        let (header, words) = block.split_first_mut().expect("a block starts with its top");
        let (words, known) = (words.as_flattened_mut(), header[0] as usize);
        for row in (known + 1..top + 1).step_by(LANES) {
            for start in (0..words_in_use(&window, ceiling)).map(|word| (word + 1) * run - row - LANES) {
                let (above, below) = words[start..=start + LANES].split_at_mut(LANES);
                above.fill(below[0]);
            }
        }
        header[0] = top as u32;
        RowSets { words, window, run, top }
    }

    /// A column ends below `row`, so moves to it from there up are clipped to its top, which has this value.
    #[inline(always)]
    pub(super) fn clip(&mut self, mut row: usize, value: u32) {
        let Some((word, bit)) = locate(&self.window, value) else { return };
        while row <= self.top {
            let start = (word + 1) * self.run - row - LANES;
            self.words[start..start + LANES].iter_mut().for_each(|set| *set |= bit);
            row += LANES;
        }
    }
}

/// The sets along any other axis: one for each column and row. Each word is a run of all the steps.
pub(super) struct CrossSets<'a> {
    pub(super) words: &'a mut [Lanes],
    pub(super) window: Range<usize>,
    run: usize,
    tops: &'a Lanes,
}

impl<'a> CrossSets<'a> {
    /// The sets in `block`, made ready for columns that reach up to the rows `tops`. No value in them is above
    /// `ceiling`, and without one they are empty.
    #[inline(always)]
    pub(super) fn enter(
        block: &'a mut [Lanes],
        window: Range<usize>,
        run: usize,
        tops: Lanes,
        ceiling: Option<usize>,
    ) -> Self {
        let (known, words) = block.split_first_mut().expect("a block starts with its tops");
        if let Some(ceiling) = ceiling {
            let in_use = &mut words[..words_in_use(&window, ceiling) * run];
            let mut grown =
                (0..LANES).fold(0u32, |grown, lane| grown | u32::from(known[lane] < tops[lane]) << lane);
            while grown != 0 {
                let lane = grown.trailing_zeros() as usize % LANES;
                for row in known[lane] as usize..tops[lane] as usize {
                    let mut below = row + lane;
                    while below + 1 < in_use.len() {
                        in_use[below + 1][lane] = in_use[below][lane];
                        below += run;
                    }
                }
                grown &= grown - 1;
            }
        }
        *known = tops;
        CrossSets { words, window, run, tops: known }
    }

    /// One word at each step.
    #[inline(always)]
    pub(super) fn run_of(&self, word: usize) -> &[Lanes] {
        &self.words[(word - self.window.start) * self.run..]
    }

    /// As [`RowSets::clip`], for the column in `lane`.
    #[inline(always)]
    pub(super) fn clip(&mut self, lane: usize, row: usize, value: u32) {
        let Some((word, bit)) = locate(&self.window, value) else { return };
        for row in row..self.tops[lane] as usize + 1 {
            self.words[word * self.run + row + lane][lane] |= bit;
        }
    }
}
