//! The kernel for any set: every option is looked up, for a block of heaps at a time.
//!
//! A move at least as long as the block leads from all of its heaps to solved ones. Those moves are marked before
//! the block is solved, and the few others heap by heap.

use std::io::{self, Read, Write};

use super::heap::{BLOCK, Kernel, Marks, Width};
use super::window::Window;
use crate::{Error, Limits, Play, Region, Values};

pub(super) struct Scattered<W> {
    set: Vec<usize>,
    play: Play,
    window: Window<W>,
    marks: Marks,
}

impl<W: Width> Scattered<W> {
    /// `set` ascends.
    pub(super) fn new(set: Vec<usize>, play: Play, region: &Region, limits: &Limits) -> Result<Self, Error> {
        let window = Window::new(set.last().copied().unwrap_or(0), region, limits)?;
        Ok(Scattered { set, play, window, marks: Marks::new() })
    }

    fn solve_block(&mut self, heaps: usize) {
        let Scattered { set, play, window, marks } = self;
        // The window never forgets what a move reaches, so a move is legal exactly when it stays in it.
        let first = window.values.len();
        let (legal, later) = set.split_at(set.partition_point(|&taken| taken <= first));
        let (short, long) = legal.split_at(legal.iter().take_while(|&&taken| taken < BLOCK).count());
        marks.clear();
        marks.mark_all(&window.values, long.iter().map(|taken| (first - taken, 0)));
        for (lane, n) in (first..first + heaps).enumerate() {
            for taken in short.iter().chain(later.iter().take_while(|&&taken| taken <= n)) {
                marks.set(lane, window.values[n - taken].index(), true);
            }
            let is_misere_end = *play == Play::Misere && set.first().is_none_or(|&least| least > n);
            let value = if is_misere_end { 1 } else { marks.first_unmarked(lane, 0) };
            marks.grow(value + 1);
            window.push(value);
        }
    }
}

impl<W: Width> Kernel for Scattered<W> {
    const METHOD: &str = super::METHOD;

    fn solved(&self) -> u64 {
        self.window.solved()
    }

    fn solve(&mut self, wanted: u64, effort: usize) -> Result<Values<'_>, Error> {
        let heaps = self.window.open_row(wanted, (effort / (self.set.len() + 1) + 1).next_multiple_of(BLOCK));
        for done in (0..heaps).step_by(BLOCK) {
            self.solve_block(BLOCK.min(heaps - done));
        }
        Ok(self.window.last(heaps))
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        self.window.save(out)
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.window.restore(input, self.set.len().max(1))?;
        self.marks.grow(self.window.values.iter().max().map_or(0, |largest| largest.index() + 1));
        Ok(())
    }
}
