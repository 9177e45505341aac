//! Proved periods of subtraction and octal games.
//!
//! Let G(n + p) = G(n) from n = e on, as far as the values are known. That lasts for ever
//! - in a subtraction game with largest move k, once it is so for n < e + k;
//! - in an octal game whose last digit has place k, once it is so for n < 2e + p + k, taking e >= 1 (Guy and
//!   Smith, 1956).

use std::fmt::{self, Display, Formatter};

use grundy_solver::octal::Octal;
use grundy_solver::subtraction::Subtraction;
use grundy_solver::{Family, Game, Limits, Progress, Region, Row, Value, start};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Error;
use crate::certificate::certify;

/// The least period and the least preperiod of a game's values, proved to last for ever.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Period {
    family: Family,
    preperiod: usize,
    heaps_used: usize,
    /// The values up to the end of the first period.
    values: Vec<Value>,
}

/// The period of a subtraction or octal game, if the heaps `0..=max` prove one. It solves little more than the
/// heaps that the proof needs, however large `max` is.
pub fn period(family: &Family, max: i64, limits: &Limits) -> Result<Option<Period>, Error> {
    Ok(match search(family, max, u64::MAX, limits)? {
        Found::Period(period) => Some(period),
        Found::Values(_) => None,
    })
}

impl Period {
    /// The first n from which G(n + period) = G(n) always.
    pub fn preperiod(&self) -> i64 {
        self.preperiod as i64
    }

    /// The least period.
    pub fn period(&self) -> i64 {
        (self.values.len() - self.preperiod) as i64
    }

    /// How many heaps the proof needs: those from 0 to one less than this.
    pub fn heaps_used(&self) -> i64 {
        self.heaps_used as i64
    }

    /// A certificate of the period, the preperiod and that both are the least. The verifier has accepted it.
    pub fn certificate(&self) -> Result<String, Error> {
        certify(&self.family, None, &PeriodLines(self).to_string())
    }

    pub(crate) fn value(&self, heap: &BigUint) -> Value {
        let index = heap.to_usize().filter(|&heap| heap < self.values.len()).unwrap_or_else(|| {
            let phase = (heap - self.preperiod) % self.period() as u64;
            self.preperiod + phase.to_usize().expect("it is less than the period")
        });
        self.values[index]
    }
}

/// A period as a certificate states it.
pub(crate) struct PeriodLines<'a>(pub(crate) &'a Period);

impl Display for PeriodLines<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        writeln!(out, "preperiod {}\nperiod {}", self.0.preperiod(), self.0.period())
    }
}

pub(crate) enum Found {
    Period(Period),
    /// No period is proved by these values, which are all that were solved.
    Values(Vec<Value>),
}

/// Looks for a period among the heaps `0..=max`, for at most so many slices of the game's kernel.
pub(crate) fn search(family: &Family, max: i64, mut slices: u64, limits: &Limits) -> Result<Found, Error> {
    // A kernel is sized for its region, so it starts again on a larger one whenever it gets to the end.
    const FIRST_REGION: i64 = 127;
    const GROWTH: i64 = 8;
    // A value and the length of a match, both in vectors that double.
    const BYTES_PER_HEAP: u128 = 24;
    let (game, theorem) = Theorem::of(family)?;
    let (mut values, mut tried) = (Vec::new(), 0);
    let mut last = FIRST_REGION.min(max);
    loop {
        let mut sweep = start(&*game, &Region::new([values.len() as i64..=last]), limits)?;
        loop {
            limits.go_on()?;
            limits.admit(values.len() as u128 * BYTES_PER_HEAP)?;
            let is_done =
                sweep.advance(&mut [&mut |row: Row<'_>| values.extend(row.values.iter())])? == Progress::Done;
            slices -= 1;
            if is_done || slices == 0 || values.len() > tried + tried / 4 {
                tried = values.len();
                if let Some((preperiod, period)) = theorem.least_period(&values) {
                    values.truncate(preperiod + period);
                    values.shrink_to_fit();
                    let heaps_used = theorem.heaps_needed(preperiod, period);
                    return Ok(Found::Period(Period {
                        family: family.clone(),
                        preperiod,
                        heaps_used,
                        values,
                    }));
                }
            }
            if slices == 0 || (is_done && last == max) {
                return Ok(Found::Values(values));
            }
            if is_done {
                break;
            }
        }
        last = last.saturating_mul(GROWTH).min(max);
    }
}

/// When a repetition lasts for ever.
#[derive(Clone, Copy)]
enum Theorem {
    Subtraction { largest_move: usize },
    GuySmith { last_place: usize },
}

impl Theorem {
    fn of(family: &Family) -> Result<(Box<dyn Game>, Theorem), Error> {
        Ok(match family {
            Family::Subtraction(set) => {
                let largest_move = set.iter().max().and_then(i64::to_usize).unwrap_or(usize::MAX);
                (Box::new(Subtraction::new(set)?), Theorem::Subtraction { largest_move })
            }
            Family::Octal(digits) => {
                (Box::new(Octal::from_digits(digits)?), Theorem::GuySmith { last_place: digits.len() - 1 })
            }
            _ => {
                return Err(Error::out_of_reach(
                    "only subtraction and octal games have a periodicity theorem",
                ));
            }
        })
    }

    fn heaps_needed(self, preperiod: usize, period: usize) -> usize {
        match self {
            Theorem::Subtraction { largest_move } => largest_move.saturating_add(preperiod + period),
            Theorem::GuySmith { last_place } => 2 * preperiod.max(1) + 2 * period + last_place,
        }
    }

    /// The preperiod and the period, if these values prove them. Every period is a multiple of the least, with
    /// the same preperiod, and so it needs more heaps: the first one proved is the least.
    fn least_period(self, values: &[Value]) -> Option<(usize, usize)> {
        // The Z-algorithm, from the end: `matched[p]` last values come p places earlier, too.
        let from_end = |index: usize| values[values.len() - 1 - index];
        let mut matched = vec![0];
        let (mut best, mut known) = (0, 0);
        for period in (1..).take_while(|&period| self.heaps_needed(0, period) <= values.len()) {
            let mut length = if period < known { (known - period).min(matched[period - best]) } else { 0 };
            while period + length < values.len() && from_end(length) == from_end(period + length) {
                length += 1;
            }
            let preperiod = values.len() - period - length;
            if self.heaps_needed(preperiod, period) <= values.len() {
                return Some((preperiod, period));
            }
            if period + length > known {
                (best, known) = (period, period + length);
            }
            matched.push(length);
        }
        None
    }
}
