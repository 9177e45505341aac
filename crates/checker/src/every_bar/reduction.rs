//! Any number of axes, by facts about one line. docs/methods.md has the argument; this checks its premises.
//!
//! Lemma 4 says that for y <= h(t), {min(y, h(w)) xor w : w < t} = {y xor w : w < t}. If it has held up to a
//! column of height a, the sets that the line carries into column t are {y xor w : w < t} for y <= a, and the top
//! one for every higher y. So (t, a) is the whole state of a line, and a step to height b keeps the lemma exactly
//! if that top set is also {y xor w : w < t} for each y up to b. If it is not, it has some t' xor y with t' >= t,
//! and then two positions one move apart have the same nim-sum.

use grundy_solver::rules::Rules;
use grundy_solver::{Limits, Region, Table};

use super::census::Completions;
use super::confirm::Suspect;
use super::shape::Shape;
use super::tables::{Formula, Steps, closure};
use super::{Direction, EveryBar, name_axes};
use crate::unit::Context;
use crate::verdict::Outcome;
use crate::{Error, Verdict};

const METHOD: &str = "reduction to lines";
/// From so many steps at which a premise fails, real bars are built.
const MOST_BARS: usize = 8;

#[derive(Default)]
struct Findings {
    allowed: u64,
    forbidden: u64,
    has_whole_line: bool,
    /// The largest t' that was needed.
    reach: usize,
    /// Lines up to a step at which a premise fails, and whether the condition allows that step.
    exceptions: Vec<(Vec<u16>, bool)>,
}

pub(super) fn check(claim: &EveryBar, context: &Context<'_>) -> Result<Outcome, Error> {
    let (max, limits) = (claim.max, &context.limits);
    let formula = Formula::new(claim, closure(max), max)?;
    if !formula.is_nim_sum() {
        let scope =
            "nothing: the reduction is for `X xor y` alone, and no other method covers every function";
        return Ok(Outcome::new(Verdict::Unfinished, METHOD, scope));
    }
    check_lemma_7(closure(max), limits)?;
    let steps = Steps::new(claim, max, limits)?;
    let findings = walk(&steps, claim.direction, limits)?;
    let (mut cases, mut premises) = (0, Vec::new());
    if claim.direction != Direction::Necessary {
        cases += findings.allowed;
        premises.push(format!("Lemma 4 on all {} allowed steps of a line", findings.allowed));
    }
    if claim.direction != Direction::Sufficient {
        cases += findings.forbidden;
        premises.push(format!(
            "after each of the {} forbidden steps of a line the formula fails, however the function goes on, \
             at a coordinate of at most {}",
            findings.forbidden, findings.reach
        ));
    }
    let scope = format!(
        "every monotone function on {} with coordinates and heights in 0..{max}: {}",
        name_axes(claim.axes),
        premises.join(", and ")
    );
    let outcome = Outcome { cases: cases.into(), ..Outcome::new(Verdict::Holds, METHOD, scope) };
    if findings.exceptions.is_empty() {
        // Steps may be allowed although no whole line is.
        let is_premise_met =
            cases > 0 && (findings.has_whole_line || claim.direction != Direction::Sufficient);
        return Ok(Outcome { premises: is_premise_met.into(), ..outcome }.concluded());
    }

    let suspects = real_bars(claim, &steps, &formula, &findings.exceptions, limits)?;
    let tried = findings.exceptions.len();
    let scope = format!(
        "a premise of the reduction fails; real bars were built from {tried} of the lines on which it does"
    );
    let verdict = if suspects.is_empty() { Verdict::Unfinished } else { Verdict::Refuted };
    let listed = Suspect::confirm_all(&suspects, claim, limits)?;
    Ok(Outcome {
        cases: tried.into(),
        failures: listed.len().into(),
        listed,
        ..Outcome::new(verdict, METHOD, scope)
    })
}

/// The nim-sum is the mex of the nim-sums one move away. Two heaps give it for any number, by induction.
fn check_lemma_7(largest: usize, limits: &Limits) -> Result<(), Error> {
    let largest = largest as i64;
    let table = Table::solve(&Rules::nim(2)?, &Region::up_to(&[largest, largest]), limits)?;
    let mut pairs = (0..=largest).flat_map(|a| (0..=largest).map(move |b| [a, b]));
    match pairs.find(|&[a, b]| table.get(&[a, b]).map(i64::from) != Some(a ^ b)) {
        Some(pair) => Err(Error::disagreement(format!("the value of Nim at {pair:?} is not the nim-sum"))),
        None => Ok(()),
    }
}

fn walk(steps: &Steps, direction: Direction, limits: &Limits) -> Result<Findings, Error> {
    let max = steps.max;
    let mut findings = Findings::default();
    // For each height that an allowed line can have in the column before t: one such line.
    let mut lines: Vec<_> = (0..=max as u16).map(|height| Some(vec![height])).collect();
    for t in 1..=max {
        limits.go_on()?;
        let mut next = vec![None; max + 1];
        for (a, line) in lines.iter().enumerate().filter_map(|(a, line)| Some((a, line.as_ref()?))) {
            let clash_at = |y: usize| (0..t).map(|w| a ^ w ^ y).filter(|&later| later >= t).min();
            let clash = (a + 1..=max).find_map(|y| Some((y, clash_at(y)?)));
            for (b, next) in next.iter_mut().enumerate().skip(a) {
                let (is_allowed, clash) = (steps.allows(t, a, b), clash.filter(|&(y, _)| y <= b));
                let longer = || [&line[..], &[b as u16]].concat();
                *if is_allowed { &mut findings.allowed } else { &mut findings.forbidden } += 1;
                findings.reach = findings.reach.max(clash.map_or(0, |(_, later)| later));
                if is_allowed && clash.is_none() {
                    next.get_or_insert_with(longer);
                } else if direction.is_broken_by(is_allowed, clash.is_none())
                    && findings.exceptions.len() < MOST_BARS
                {
                    findings.exceptions.push((longer(), is_allowed));
                }
            }
        }
        lines = next;
    }
    Ok(Findings { has_whole_line: lines.iter().any(Option::is_some), ..findings })
}

/// A premise that fails refutes nothing by itself, so each of these lines is made into a bar and solved.
fn real_bars(
    claim: &EveryBar,
    steps: &Steps,
    formula: &Formula,
    exceptions: &[(Vec<u16>, bool)],
    limits: &Limits,
) -> Result<Vec<Suspect>, Error> {
    let (axes, completions) = (claim.axes.unwrap_or(2), Completions::new(steps));
    let mut suspects = Vec::new();
    for (line, is_allowed) in exceptions {
        let (t, height) = (line.len() - 1, line[line.len() - 1]);
        let whole = if *is_allowed {
            completions.list(steps, line, 1).pop()
        } else {
            // Only on a closed window does the formula's holding say anything.
            Some((0..=closure(t.max(height.into()))).map(|at| line[at.min(t)]).collect())
        };
        let Some(shape) = whole.map(|whole| Shape::from_line(axes, &whole)) else { continue };
        let failure = shape.first_failure(formula, limits)?;
        if claim.direction.is_broken_by(shape.meets(steps), failure.is_none()) {
            suspects.push(Suspect { shape, failure });
        }
    }
    Ok(suspects)
}
