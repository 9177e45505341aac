//! What the kernels of subtraction games and of take-and-break games share: they solve one heap after another.

mod marks;
mod width;

use std::io::{self, Read, Write};

pub(crate) use marks::{BLOCK, Marks};
pub(crate) use width::{Width, reserve};

use crate::{Error, Progress, Region, Row, Sink, Sweep, Values};

/// The look-ups in one slice, which then takes about a millisecond.
pub(crate) const EFFORT: usize = 1 << 21;

/// Solves the heaps 0, 1, 2, ... in turn.
pub(crate) trait Kernel: Send + 'static {
    /// As [`Sweep::method`].
    const METHOD: &str;

    /// How many heaps are solved.
    fn solved(&self) -> u64;

    /// The values of the next heaps: at least one, and about as many as `effort` look-ups pay for. `wanted`
    /// heaps are still to come, and values beyond those are ignored.
    fn solve(&mut self, wanted: u64, effort: usize) -> Result<Values<'_>, Error>;

    /// As [`Sweep::save`].
    fn save(&self, out: &mut dyn Write) -> io::Result<()>;

    /// As [`Sweep::restore`].
    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()>;
}

/// Runs a kernel from heap 0, and delivers the heaps of a region that is not empty.
pub(crate) fn sweep(kernel: impl Kernel, region: &Region, effort: usize) -> Box<dyn Sweep> {
    Box::new(HeapSweep { kernel, low: region.low()[0] as u64, end: region.high()[0] as u64 + 1, effort })
}

struct HeapSweep<K> {
    kernel: K,
    low: u64,
    end: u64,
    effort: usize,
}

impl<K: Kernel> Sweep for HeapSweep<K> {
    fn method(&self) -> String {
        K::METHOD.into()
    }

    fn advance(&mut self, sinks: &mut [&mut dyn Sink]) -> Result<Progress, Error> {
        let first = self.kernel.solved();
        if first >= self.end {
            return Ok(Progress::Done);
        }
        let values = self.kernel.solve(self.end - first, self.effort)?;
        let (from, to) = (first.max(self.low), self.end.min(first + values.len() as u64));
        if from < to {
            let values = values.slice((from - first) as usize..(to - first) as usize);
            sinks[0].row(Row { start: &[from as i64], values });
        }
        Ok(if to == self.end { Progress::Done } else { Progress::Before(vec![to as i64]) })
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        self.kernel.save(out)
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.kernel.restore(input)
    }
}
