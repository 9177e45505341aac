//! One unit of work: a claim about positions, for one tuple of parameters.

mod blame;
mod bound;
mod confirm;
mod decided;
mod grid;
mod judge;
mod scan;
mod survey;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};

use grundy_solver::{Limits, name_values};
use num_bigint::BigInt;

use bound::Bound;
use confirm::{Finding, Panel};
pub use survey::Survey;

use crate::claim::PositionClaim;
use crate::run::Snapshot;
use crate::verdict::Outcome;
use crate::{Counterexample, Error, Verdict};

/// Where a range has no end, and nothing settles every n, the search goes this far.
const OPEN_RANGE_SEARCH: i64 = 100_000;

/// What a unit may use, and how it reaches the run.
pub(crate) struct Context<'a> {
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
    /// How many counterexamples to list; at least one.
    pub(crate) listed: usize,
    pub(crate) may_prove: bool,
    /// Asks the unit to save its state and end. The stop signal of `limits` follows a little later.
    pub(crate) pause: &'a AtomicBool,
    pub(crate) snapshot: Snapshot<'a>,
    pub(crate) notify: &'a dyn Fn(Notice),
}

/// What a long unit says while it works.
pub(crate) enum Notice {
    Progress(f64),
    Found(Counterexample),
}

/// How a unit ended.
pub(crate) enum Ending {
    Done(Outcome),
    /// It was stopped. The outcome covers a part of its scope.
    Paused(Outcome),
}

impl Context<'_> {
    /// Refuses to list more counterexamples than there is memory for.
    fn admit_listing(&self, count: usize) -> Result<(), Error> {
        const BYTES_EACH: u128 = 1000;
        self.limits
            .admit(count as u128 * BYTES_EACH)
            .map_err(|error| Error::from(error).with_help("lower --witnesses, or raise --memory"))
    }

    fn is_paused(&self) -> bool {
        self.pause.load(Ordering::Relaxed)
    }
}

pub(crate) fn check_tuple(
    claim: &PositionClaim,
    tuple: &[i64],
    context: &Context<'_>,
) -> Result<Ending, Error> {
    check(Bound::new(claim, tuple)?, context).map_err(|error| claim.for_tuple(error, tuple))
}

fn check(mut bound: Bound<'_>, context: &Context<'_>) -> Result<Ending, Error> {
    if bound.is_empty() {
        return Ok(Ending::Done(Outcome::new(
            Verdict::Vacuous,
            "none",
            format!("{}, which is empty", bound.scope()),
        )));
    }
    if let Err(no_period) = bound.settle_period(&context.limits)? {
        return Ok(Ending::Done(Outcome::new(Verdict::Unfinished, "periodicity", no_period)));
    }
    if let Some(outcome) = decided::by_period_alone(&bound, context)? {
        return Ok(Ending::Done(outcome));
    }
    let obstacle = match decided::for_every_heap(&bound, context)? {
        Ok(outcome) => return Ok(Ending::Done(outcome)),
        Err(obstacle) => obstacle,
    };
    let is_open = bound.close_range(OPEN_RANGE_SEARCH);
    let mut ending = scan::search(&bound, context)?;
    if let Ending::Done(outcome) = &mut ending
        && outcome.verdict != Verdict::Refuted
    {
        if is_open {
            outcome.verdict = Verdict::Unfinished;
        }
        let obstacle = obstacle.or_else(|| is_open.then(|| "no method settles this kind of claim".into()));
        outcome.obstacle = obstacle
            .map(|obstacle| format!("not decided for every {}: {obstacle}", bound.claim.coordinates[0]));
    }
    Ok(ending)
}

/// Whether the claim's witness still fails it: `refuted` if it does.
pub(crate) fn check_witness(claim: &PositionClaim, context: &Context<'_>) -> Result<Ending, Error> {
    let witness = claim.witness.as_ref().expect("the plan has seen a witness");
    let values: Vec<_> =
        witness.tuple.iter().map(|&value| BigInt::from(value)).chain(witness.position.clone()).collect();
    let named = name_values([claim.parameters.names(), &claim.coordinates].concat(), &values);
    let outcome =
        |verdict, what: &str| Outcome::new(verdict, "witness", format!("the witness {named} {what}"));
    if !claim.admits(&witness.tuple)? {
        return Ok(Ending::Done(outcome(Verdict::Holds, "is none: `where` rules it out")));
    }
    let mut bound = Bound::new(claim, &witness.tuple)?;
    if let Err(no_period) = bound.settle_period(&context.limits)? {
        return Ok(Ending::Done(outcome(Verdict::Unfinished, &format!("is not checked: {no_period}"))));
    }
    Ok(Ending::Done(match Panel::new(&bound, &context.limits).examine(&witness.position)? {
        Finding::Fails(_) => outcome(Verdict::Refuted, "fails the claim"),
        Finding::Passes(why) => outcome(Verdict::Holds, &format!("is none: {why}")),
    }))
}
