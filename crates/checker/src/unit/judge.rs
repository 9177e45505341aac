//! Tests a claim on the rows that a kernel delivers.

use std::collections::BTreeSet;

use grundy_formula::{Expr, Fault, Input, LANES, RowEvaluator};
use grundy_solver::{Limits, Row, Sink, Value, Values, name_position};
use serde::{Deserialize, Serialize};

use super::bound::Bound;
use super::confirm::locate;
use crate::claim::Lookup;
use crate::game::Lookout;
use crate::{Error, Instance};

/// A counterexample that is not confirmed yet. These sort as reports list them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Suspect {
    sum: i128,
    pub(super) position: Vec<i64>,
    pub(super) value: Option<Value>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub(super) cases: u64,
    pub(super) failures: u64,
    /// One bit for each premise that was true somewhere. It means nothing once there are failures.
    pub(super) premises: u64,
    pub(super) smallest: BTreeSet<Suspect>,
}

impl Tally {
    fn suspect(&mut self, suspect: Suspect, listed: usize) {
        self.smallest.insert(suspect);
        if self.smallest.len() > listed {
            self.smallest.pop_last();
        }
    }

    /// Moves the counts of `part` here. It keeps its suspects, which spare it the look at larger ones.
    pub(super) fn absorb(&mut self, part: &mut Tally, listed: usize) {
        self.cases += std::mem::take(&mut part.cases);
        self.premises |= part.premises;
        if part.failures > 0 {
            self.failures += std::mem::take(&mut part.failures);
            let new: Vec<_> = part.smallest.difference(&self.smallest).cloned().collect();
            new.into_iter().for_each(|suspect| self.suspect(suspect, listed));
        }
    }
}

// Each thread writes to its own, so two must not share a cache line.
#[repr(align(128))]
pub(super) struct Judge<'b> {
    bound: &'b Bound<'b>,
    narrowings: &'b [Expr],
    limits: &'b Limits,
    listed: usize,
    rows: RowEvaluator,
    /// One for each game, if the claim looks at other positions.
    pub(super) lookouts: Vec<Lookout<'b>>,
    pub(super) tally: Tally,
    /// Once this is set, rows are ignored.
    pub(super) error: Option<Error>,
}

impl<'b> Judge<'b> {
    /// A judge of positions up to the corner `high`.
    pub(super) fn new(
        bound: &'b Bound<'b>,
        narrowings: &'b [Expr],
        high: &[i64],
        limits: &'b Limits,
        listed: usize,
    ) -> Self {
        let (rows, tally) = Default::default();
        // Another game is most often asked about the same position, less or plus a coordinate.
        let lookout = |game: &'b Instance| {
            let bounded = |index: usize| {
                high.get(index).copied().filter(|&high| high < i64::MAX || game.bar().is_some())
            };
            let corner: Vec<_> =
                (0..game.game().coordinates().len()).map(|index| bounded(index).unwrap_or(0)).collect();
            Lookout::new(game.game(), &corner, limits)
        };
        let lookouts =
            if bound.looks_elsewhere() { bound.games.iter().map(lookout).collect() } else { Vec::new() };
        Judge { bound, narrowings, limits, listed, rows, lookouts, tally, error: None }
    }

    /// Tests `lanes` positions, which go on from `start` in the last coordinate.
    pub(super) fn test(&mut self, start: &[i64], lanes: usize, values: Option<Values<'_>>) {
        let (last, leading) =
            start.split_last().map_or((None, start), |(&last, leading)| (Some(last), leading));
        for first in (0..lanes).step_by(LANES) {
            if self.error.is_some() {
                return;
            }
            let end = lanes.min(first + LANES);
            let (last, values) =
                (last.map(|last| last + first as i64), values.map(|values| values.slice(first..end)));
            self.error = self.test_lanes(leading, last, end - first, values).err();
        }
    }

    #[inline]
    fn test_lanes(
        &mut self,
        leading: &[i64],
        last: Option<i64>,
        lanes: usize,
        values: Option<Values<'_>>,
    ) -> Result<(), Error> {
        self.limits.go_on()?;
        let grundy = values.map(|values| match values {
            Values::U8(values) => Input::U8(values),
            Values::U16(values) => Input::U16(values),
            Values::U32(values) => Input::U32(values),
        });
        self.rows.load(
            lanes,
            leading
                .iter()
                .map(|&coordinate| Input::Same(coordinate))
                .chain(last.map(Input::Ramp))
                .chain(grundy),
        );
        let position = |lane: usize| -> Vec<_> {
            leading.iter().copied().chain(last.map(|last| last + lane as i64)).collect()
        };
        let sum =
            |lane: usize| leading.iter().chain(&last).map(|&c| i128::from(c)).sum::<i128>() + lane as i128;

        let Judge { bound, rows, lookouts, tally, listed, narrowings, .. } = self;
        let mut trouble = None;
        let mut oracle =
            |lookup, position: &[i64]| match look_up(lookouts, Lookup::from_number(lookup), position) {
                Ok(answer) => answer.ok_or_else(|| no_such_position(position)),
                Err(error) => Err(trouble.insert(error).to_string()),
            };
        let mut run = || {
            narrowings.iter().try_for_each(|condition| rows.narrow(condition, &mut oracle))?;
            let cases = rows.count_active();
            let failures = cases - rows.count(&bound.formula, &mut oracle)?;
            tally.cases += cases as u64;
            tally.failures += failures as u64;
            if failures == 0 {
                for (index, premise) in bound.premises.iter().enumerate() {
                    // A premise can fail to evaluate only in a turn of `any` that the claim itself never took.
                    if tally.premises >> index & 1 == 0 && !matches!(rows.count(premise, &mut oracle), Ok(0))
                    {
                        tally.premises |= 1 << index;
                    }
                }
            } else if tally.smallest.len() < *listed
                || tally.smallest.last().is_some_and(|worst| sum(0) <= worst.sum)
            {
                let active: Vec<_> = (0..lanes).filter(|&lane| rows.active().at(lane) != 0).collect();
                let truth = rows.evaluate(&bound.formula, &mut oracle)?;
                for lane in active.into_iter().filter(|&lane| truth.at(lane) == 0).take(*listed) {
                    let value = values.map(|values| values.at(lane));
                    tally.suspect(Suspect { sum: sum(lane), position: position(lane), value }, *listed);
                }
            }
            Ok(())
        };
        let tested: Result<(), Fault> = run();
        trouble.map_or(Ok(()), Err)?;
        tested.map_err(|fault| locate(fault.error, &bound.claim.coordinates, &position(fault.lane)))
    }
}

impl Sink for Judge<'_> {
    fn row(&mut self, row: Row<'_>) {
        self.test(row.start, row.values.len(), Some(row.values));
    }
}

#[inline]
fn look_up(
    lookouts: &mut [Lookout<'_>],
    lookup: Lookup,
    position: &[i64],
) -> Result<Option<i64>, grundy_solver::Error> {
    if let Lookup::Value(game) = lookup {
        return Ok(lookouts[game].value(position)?.map(i64::from));
    }
    let values = lookouts[0].value(position)?.map(|_| lookouts[0].option_values(position)).transpose()?;
    Ok(values.map(|values| lookup.count(values.into_iter())))
}

pub(super) fn no_such_position(position: &[impl std::fmt::Display]) -> String {
    format!(
        "the game has no position {} (guard this with `implies`, or narrow the range), but the claim looks there",
        name_position(position)
    )
}
