//! Verdicts that come from the prover and not from going through cases.

use grundy_formula::Evaluator;
use grundy_prover::{Decision, Question};
use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use super::bound::Bound;
use super::confirm::{Finding, Panel};
use super::{Context, scan};
use crate::error::within_reach;
use crate::verdict::Outcome;
use crate::{Error, ErrorKind, Verdict};

/// Up to this heap a kernel goes through the cases as well, and has to agree. In a range without an end, the
/// cases are counted at least this far.
const CROSS_CHECKED: u32 = 1_000_000;

/// The verdict of a claim that speaks of `period` and `preperiod` and of no position.
pub(super) fn by_period_alone(bound: &Bound<'_>, context: &Context<'_>) -> Result<Option<Outcome>, Error> {
    let mut formulas = [&bound.formula].into_iter().chain(&bound.filter);
    let is_about_positions =
        formulas.any(|formula| formula.mentions(0..bound.claim.first_parameter())) || bound.looks_elsewhere();
    let Some(found) = bound.period.as_ref().filter(|_| !is_about_positions) else { return Ok(None) };
    let scope =
        format!("period {} from heap {}, by the heaps 0..{}", found.period, found.preperiod, found.last_heap);
    let mut outcome = Outcome::new(Verdict::Vacuous, "periodicity", scope);
    let is_true = |condition| Evaluator::<BigInt>::new(&[]).test(condition);
    if bound.filter.as_ref().map_or(Ok(true), is_true)? {
        outcome.cases = 1u32.into();
        if is_true(&bound.formula)? {
            outcome.premises = premise_bits(bound, |index| is_true(&bound.premises[index]) == Ok(true));
        } else {
            let mut panel = Panel::new(bound, &context.limits);
            if found.certificate.is_err() {
                // Nothing but the kernel vouches for the period so far.
                panel.examine(&[found.last_heap.into()])?;
            }
            let Finding::Fails(failure) = panel.examine(&[found.preperiod.into()])? else {
                return Err(Error::disagreement("the claim about the period is both true and false"));
            };
            (outcome.failures, outcome.listed) = (1u32.into(), vec![failure]);
        }
    }
    let mut outcome = outcome.concluded();
    if outcome.verdict == Verdict::Holds {
        outcome.verdict = found.verdict();
        outcome.certificate = found.certificate.clone().ok();
        outcome.obstacle = found.certificate.as_ref().err().map(|why| format!("no certificate: {why}"));
    }
    Ok(Some(outcome))
}

fn premise_bits(bound: &Bound<'_>, is_met: impl Fn(usize) -> bool) -> u64 {
    (0..bound.premises.len()).filter(|&index| is_met(index)).fold(0, |bits, index| bits | 1 << index)
}

/// The verdict of a claim about one heap that can be decided for every size. Otherwise, if the game is one for
/// which that could have worked, what was in the way.
pub(super) fn for_every_heap(
    bound: &Bound<'_>,
    context: &Context<'_>,
) -> Result<Result<Outcome, Option<String>>, Error> {
    let Some((heaps, family)) =
        bound.heaps().and_then(|heaps| Some((heaps, bound.games.first()?.game().family()?)))
    else {
        return Ok(Err(None));
    };
    let (from, end) = (heaps.low.magnitude(), heaps.high.as_ref().map(BigInt::magnitude));
    let is_within_reach_of_scan = end.is_some_and(|end| end.bits() <= 32);
    // A range of one heap is a question about that heap, not a sample of all that follow.
    if is_within_reach_of_scan && end == Some(from) && !from.is_zero() {
        return Ok(Err(None));
    }
    if !context.may_prove && is_within_reach_of_scan {
        return Ok(Err(Some("no proof was tried (see --prove)".into())));
    }
    let question = Question {
        family: &family,
        claim: &bound.formula,
        filter: bound.filter.as_ref(),
        premises: &bound.premises,
        from,
    };
    match within_reach(grundy_prover::decide(&question, &context.limits))? {
        Ok(decision) => conclude(bound, &decision, from, end, context).map(Ok),
        Err(obstacle) => Ok(Err(Some(obstacle))),
    }
}

fn conclude(
    bound: &Bound<'_>,
    decision: &Decision,
    from: &BigUint,
    end: Option<&BigUint>,
    context: &Context<'_>,
) -> Result<Outcome, Error> {
    let name = &bound.claim.coordinates[0];
    // If the range has none, the first one beyond it is wanted.
    let in_range = end.and_then(|end| decision.count(end).counterexamples.to_usize());
    let wanted = in_range.map_or(context.listed, |count| context.listed.min(count.max(1)));
    context.admit_listing(wanted)?;
    let smallest = decision.counterexamples(wanted);
    let far_enough = || {
        [BigUint::from(CROSS_CHECKED)]
            .into_iter()
            .chain([from + 1u32])
            .chain(decision.first_case())
            .chain(smallest.last().cloned())
            .max()
    };
    let to = end.cloned().or_else(far_enough).expect("one of the two is there");
    cross_check(bound, decision, &smallest, from, &to, context)?;

    let mut panel = Panel::new(bound, &context.limits);
    let mut confirm = |heap: &BigUint| panel.confirm(&[heap.clone().into()], None);
    let listed =
        smallest.iter().take_while(|&heap| *heap <= to).map(&mut confirm).collect::<Result<Vec<_>, _>>()?;
    let (counts, counted) = (decision.count(&to), format!("{name} = {from}..{to}"));
    let is_met = |index| decision.first_premise(index).is_some_and(|first| first <= to);
    let premises = if listed.is_empty() { premise_bits(bound, is_met) } else { 0 };
    let outcome = Outcome::new(Verdict::Vacuous, decision.method(), bound.filtered(&counted));
    let mut outcome =
        Outcome { cases: counts.cases, failures: counts.counterexamples, premises, listed, ..outcome }
            .concluded();

    let premises = premise_bits(bound, |index| decision.first_premise(index).is_some());
    match smallest.first() {
        Some(first) if outcome.listed.is_empty() => {
            outcome.beyond = Some(format!(
                "it fails beyond the range, first at {name} = {first}: {}",
                confirm(first)?.reason
            ));
        }
        None if premises != 0 && !outcome.cases.is_zero() => match within_reach(decision.certificate())? {
            Ok(certificate) => {
                let scope = format!(
                    "{} (cases counted on {counted})",
                    bound.filtered(&format!("every {name} >= {from}"))
                );
                outcome = Outcome {
                    verdict: Verdict::Proved,
                    scope,
                    premises,
                    certificate: Some(certificate),
                    ..outcome
                };
            }
            Err(obstacle) => {
                outcome.obstacle = Some(format!("no certificate: {obstacle}"));
                outcome.verdict = if end.is_some() { outcome.verdict } else { Verdict::Unfinished };
            }
        },
        _ => {}
    }
    Ok(outcome)
}

pub(super) fn cross_check(
    bound: &Bound<'_>,
    decision: &Decision,
    smallest: &[BigUint],
    from: &BigUint,
    to: &BigUint,
    context: &Context<'_>,
) -> Result<(), Error> {
    let last = to.to_u32().map_or(CROSS_CHECKED, |to| to.min(CROSS_CHECKED));
    let Some(first) = from.to_u32().filter(|&first| first <= last) else { return Ok(()) };
    let tally = match scan::tally(bound, (vec![first.into()], vec![last.into()]), context) {
        // The prover's numbers have no limit, so it can read claims that overflow here.
        Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::TooLarge) => return Ok(()),
        tally => tally?,
    };
    let counts = decision.count(&last.into());
    let found = tally.smallest.iter().map(|suspect| BigUint::from(suspect.position[0].unsigned_abs()));
    let same_smallest = found.eq(smallest.iter().take_while(|&heap| *heap <= last.into()).cloned());
    if counts.cases != tally.cases.into() || counts.counterexamples != tally.failures.into() || !same_smallest
    {
        let (method, theirs, ours) = (decision.method(), counts.counterexamples, tally.failures);
        return Err(Error::disagreement(format!(
            "up to {last} the {method} finds {theirs} counterexamples, and the kernel {ours}"
        )));
    }
    Ok(())
}
