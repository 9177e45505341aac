//! The values that the options of a few consecutive heaps are known to have.

use super::Width;

/// How many heaps are marked together. One move leads from them to consecutive heaps, so its look-ups share a
/// cache line and a bounds check.
pub(crate) const BLOCK: usize = 8;

/// One mark for each value and each heap of a block. A heap is named by its place in the block, its lane.
pub(crate) struct Marks(Vec<[bool; BLOCK]>);

impl Marks {
    /// Room for the value 0.
    pub(crate) fn new() -> Self {
        Marks(vec![[false; BLOCK]])
    }

    /// The least value that there is no room for.
    pub(crate) fn bound(&self) -> usize {
        self.0.len()
    }

    /// Makes room for the values below `bound`.
    #[inline]
    pub(crate) fn grow(&mut self, bound: usize) {
        if bound > self.bound() {
            self.0.resize(bound, [false; BLOCK]);
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill([false; BLOCK]);
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, value: usize, is_marked: bool) {
        self.0[value][lane] = is_marked;
    }

    /// For each `(first, addend)` and each lane, marks `values[first + lane] ^ addend`.
    #[inline(always)]
    pub(crate) fn mark_all<W: Width>(&mut self, values: &[W], moves: impl Iterator<Item = (usize, usize)>) {
        let marks = self.0.as_mut_slice();
        for (first, addend) in moves {
            for (lane, value) in values[first..first + BLOCK].iter().enumerate() {
                marks[value.index() ^ addend][lane] = true;
            }
        }
    }

    /// The least value from `from` on that has no mark. `from` is at most the bound.
    #[inline(always)]
    pub(crate) fn first_unmarked(&self, lane: usize, from: usize) -> usize {
        from + self.0[from..].iter().take_while(|marks| marks[lane]).count()
    }
}
