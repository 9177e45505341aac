//! A kernel at work on a region.

use std::io::{self, Read, Write};

use crate::{Error, Game, Limits, Region, Sink};

/// A kernel that solves a region a slice at a time, and can be saved between slices.
pub trait Sweep: Send {
    /// The kernel's name, such as `running bit sets`. It depends on the game and the region alone, never on
    /// the machine, the threads or the limits, because it goes into reports.
    fn method(&self) -> String;

    /// Solves the next slice, which takes milliseconds where the game allows. Every position of the region
    /// reaches exactly one sink exactly once, in any order within a slice, and no other position does.
    ///
    /// There is at least one sink. A kernel may use one rayon thread for each. Do not call this again after
    /// [`Progress::Done`] or an error.
    fn advance(&mut self, sinks: &mut [&mut dyn Sink]) -> Result<Progress, Error>;

    /// Writes all that is needed to go on from here, on any machine and any number of threads. Do not call
    /// this after an error.
    fn save(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Puts a new sweep of the same game and region where [`save`](Sweep::save) was called. After an error
    /// the sweep is of no use.
    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()>;
}

/// How far a [`Sweep`] has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Exactly those positions of the region that come lexicographically before these leading coordinates
    /// have been delivered.
    Before(Vec<i64>),
    /// Every position of the region has been delivered.
    Done,
}

/// Starts the game's fastest kernel on a region, unless it would not fit in memory.
pub fn start<'g>(game: &'g dyn Game, region: &Region, limits: &Limits) -> Result<Box<dyn Sweep + 'g>, Error> {
    if region.is_empty() {
        return Ok(Box::new(Empty));
    }
    admit(region, limits, |region| game.footprint(region))?;
    game.sweep(region, limits)
}

/// Refuses a region whose footprint is over the limit, with the largest bound on the coordinates that fits.
pub(crate) fn admit(
    region: &Region,
    limits: &Limits,
    footprint: impl Fn(&Region) -> Result<u128, Error>,
) -> Result<(), Error> {
    let (needed, allowed) = (footprint(region)?, limits.memory());
    if needed <= u128::from(allowed) {
        return Ok(());
    }
    // A side without an end is bounded by the game itself, as a bar's y is by its height.
    let clip = |high: i64, bound: i64| if high == i64::MAX { high } else { high.min(bound) };
    let (mut fitting, mut too_large) = (-1, i64::MAX - 1);
    while too_large - fitting > 1 {
        let bound = fitting + (too_large - fitting) / 2;
        let smaller = Region::new(region.high().iter().map(|&high| 0..=clip(high, bound)));
        if footprint(&smaller).is_ok_and(|bytes| bytes <= u128::from(allowed)) {
            fitting = bound;
        } else {
            too_large = bound;
        }
    }
    Err(Error::TooLarge { needed, allowed, fits: (fitting >= 0).then_some(fitting) })
}

struct Empty;

impl Sweep for Empty {
    fn method(&self) -> String {
        "none".into()
    }

    fn advance(&mut self, _: &mut [&mut dyn Sink]) -> Result<Progress, Error> {
        Ok(Progress::Done)
    }

    fn save(&self, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn restore(&mut self, _: &mut dyn Read) -> io::Result<()> {
        Ok(())
    }
}
