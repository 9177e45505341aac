//! What an impartial game is.

use crate::plain::PlainSweep;
use crate::{Error, Limits, Region, Sweep};

/// A Grundy value.
pub type Value = u32;

/// An impartial game whose positions are tuples of non-negative integers.
///
/// [`coordinates`](Game::coordinates) and [`options`](Game::options) define it. The rest is optional.
pub trait Game: Send + Sync {
    /// The names of a position's coordinates.
    fn coordinates(&self) -> Vec<String>;

    /// Adds every position that one move reaches from `position`. Only positions that exist may be added.
    fn options(&self, position: &[i64], options: &mut Options) -> Result<(), Error>;

    /// Whether a tuple of non-negative integers is a position.
    fn contains(&self, _position: &[i64]) -> Result<bool, Error> {
        Ok(true)
    }

    /// Who wins when no move is left.
    fn play(&self) -> Play {
        Play::Normal
    }

    /// The rule that leads from one position to another, for error messages.
    fn name_move(&self, _from: &[i64], _to: &[i64]) -> Option<String> {
        None
    }

    /// The family that these rules belong to, if there is one with a theory of its own.
    fn family(&self) -> Option<Family> {
        None
    }

    /// A region with the same positions and no slack: it ends where the game's own bounds do.
    fn tighten(&self, region: &Region) -> Result<Region, Error> {
        Ok(region.clone())
    }

    /// About how many bytes [`sweep`](Game::sweep) takes. It answers at once, however large the region.
    fn footprint(&self, region: &Region) -> Result<u128, Error> {
        Ok(region.volume_from_origin().saturating_mul(size_of::<Value>() as u128))
    }

    /// The fastest kernel for a region that is not empty. Call [`start`](crate::start), which looks at the
    /// memory first.
    fn sweep(&self, region: &Region, limits: &Limits) -> Result<Box<dyn Sweep + '_>, Error> {
        Ok(Box::new(PlainSweep::new(self, region, limits)))
    }
}

/// The ending condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Play {
    /// The last player to move wins.
    #[default]
    Normal,
    /// The last player to move loses, so a terminal position has the value 1.
    Misere,
}

/// One-heap games in normal play about which something is known for every heap size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    /// i-Mark(S, D). Both lists ascend and are not empty.
    Imark {
        /// S: what a move may subtract.
        subtract: Vec<i64>,
        /// D: what a move may divide by.
        divide: Vec<i64>,
    },
    /// A finite subtraction set, ascending.
    Subtraction(Vec<i64>),
    /// An octal code. Digit k rules the moves that take k counters; digit 0 is 0 or 4, and the last is not 0.
    Octal(Vec<u8>),
}

/// The options of one position. Each is a sum of positions, most often of one.
#[derive(Clone, Debug, Default)]
pub struct Options {
    coordinates: Vec<i64>,
    ends: Vec<usize>,
}

impl Options {
    /// Adds a move to one position.
    #[inline]
    pub fn push(&mut self, position: &[i64]) {
        self.push_sum(position);
    }

    /// Adds a move to a sum of positions, whose coordinates follow one another in `parts`.
    #[inline]
    pub fn push_sum(&mut self, parts: &[i64]) {
        self.coordinates.extend(parts.iter().copied());
        self.ends.push(self.coordinates.len());
    }

    /// How many options there are, repeats included.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether the position is terminal.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Each option, as it was pushed.
    pub fn iter(&self) -> impl Iterator<Item = &[i64]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Forgets every option.
    pub fn clear(&mut self) {
        self.coordinates.clear();
        self.ends.clear();
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> &[i64] {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.coordinates[start..self.ends[index]]
    }
}
