//! The one list of work that threads, checkpoints and shards all share. It is never held in memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use super::Plan;
use crate::Error;
use crate::claim::{PositionClaim, Subject, Tuples};
use crate::every_bar::Method;

const MOST_SHARDS: u32 = 100_000;
/// What a unit costs before it has looked at a position, in positions.
const OVERHEAD: f64 = 1e4;

/// Part `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(u32, u32)", into = "(u32, u32)")]
pub struct Shard {
    pub(crate) index: u32,
    pub(crate) count: u32,
}

impl Shard {
    /// Part `index` of `count`.
    pub fn new(index: u32, count: u32) -> Result<Shard, Error> {
        if index == 0 || index > count || count > MOST_SHARDS {
            return Err(Error::input(format!(
                "there is no shard {index}/{count}: I runs from 1 to N, and N is at most {MOST_SHARDS}"
            )));
        }
        Ok(Shard { index, count })
    }
}

impl TryFrom<(u32, u32)> for Shard {
    type Error = Error;

    fn try_from((index, count): (u32, u32)) -> Result<Self, Error> {
        Shard::new(index, count)
    }
}

impl From<Shard> for (u32, u32) {
    fn from(shard: Shard) -> Self {
        (shard.index, shard.count)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Work {
    Witness,
    Tuple(Vec<i64>),
    Bar(Method),
}

#[derive(Clone, Debug)]
pub(crate) struct Unit {
    /// Its place in the list, which is its identity.
    pub(crate) number: u64,
    pub(crate) claim: usize,
    pub(crate) work: Work,
}

pub(super) enum Step {
    /// A unit, and the shard that it falls to, counted from 1.
    Unit(Unit, u32),
    /// A tuple of this claim that `where` rules out.
    Skipped(usize),
    /// This claim has no more units.
    End(usize),
}

pub(super) struct Steps<'p> {
    plan: &'p Plan,
    claim: usize,
    /// How many steps of the claim have been taken.
    taken: usize,
    tuples: Tuples,
    units: u64,
    /// The estimated cost of each shard so far. Each unit goes to the one with the least.
    loads: BinaryHeap<Reverse<(u128, u32)>>,
}

impl<'p> Steps<'p> {
    pub(super) fn new(plan: &'p Plan, shards: u32) -> Self {
        let loads = (1..=shards).map(|shard| Reverse((0, shard))).collect();
        Steps { plan, claim: 0, taken: 0, tuples: Tuples::default(), units: 0, loads }
    }

    pub(super) fn next(&mut self) -> Result<Option<Step>, Error> {
        let (index, Some(claim)) = (self.claim, self.plan.claims.get(self.claim)) else { return Ok(None) };
        self.taken += 1;
        let work = match &claim.subject {
            Subject::EveryBar(every_bar) => {
                every_bar.methods().into_iter().nth(self.taken - 1).map(Work::Bar)
            }
            Subject::Positions(positions) if self.taken == 1 && positions.witness.is_some() => {
                Some(Work::Witness)
            }
            Subject::Positions(positions) => match self.tuples.next(&positions.parameters)? {
                Some(tuple) if !positions.admits(tuple).map_err(|error| error.or_in(&claim.source))? => {
                    return Ok(Some(Step::Skipped(index)));
                }
                tuple => tuple.map(|tuple| Work::Tuple(tuple.to_vec())),
            },
        };
        let Some(work) = work else {
            (self.claim, self.taken, self.tuples) = (index + 1, 0, Tuples::default());
            return Ok(Some(Step::End(index)));
        };
        let cost = match (&claim.subject, &work) {
            _ if self.loads.len() == 1 => 0.0,
            (Subject::Positions(positions), Work::Tuple(tuple)) => cost(positions, tuple),
            (Subject::EveryBar(every_bar), Work::Bar(method)) => every_bar.cost(method),
            _ => 0.0,
        };
        let mut lightest = self.loads.peek_mut().expect("there is a shard");
        lightest.0.0 = lightest.0.0.saturating_add((OVERHEAD + cost.min(1e24)) as u128);
        self.units += 1;
        Ok(Some(Step::Unit(Unit { number: self.units - 1, claim: index, work }, lightest.0.1)))
    }
}

/// About how many steps a tuple takes. Every machine must get the same, so it uses no library function.
fn cost(claim: &PositionClaim, tuple: &[i64]) -> f64 {
    let side = |range: &crate::input::NumberSet| {
        let intervals = range.intervals(tuple).ok()?;
        // A game is solved from the origin, wherever the range starts.
        let low = if claim.game.is_some() { 0.into() } else { intervals.first()?.low.clone() };
        (intervals.last()?.high.as_ref()? - low).to_f64()
    };
    let sides: Vec<_> = claim.ranges.iter().flatten().map(|range| side(range).unwrap_or(0.0) + 1.0).collect();
    let longest = sides.iter().copied().fold(1.0, f64::max);
    sides.iter().product::<f64>() * claim.game.as_ref().map_or(1.0, |game| game.work_per_position(longest))
}
