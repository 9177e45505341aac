//! Confirms that a function is a counterexample, with the plain solver and the plain evaluator.

use grundy_formula::Evaluator;
use grundy_solver::{Game, Limits};
use num_bigint::BigInt;

use super::EveryBar;
use super::shape::{Shape, axis_names};
use crate::game::Referee;
use crate::{Counterexample, Error};

/// A function that a fast method found to be a counterexample.
pub(super) struct Suspect {
    pub(super) shape: Shape,
    /// Where the formula fails although the condition holds. Without this, it is the other way round.
    pub(super) failure: Option<Vec<i64>>,
}

impl Suspect {
    /// Confirms suspects, and lists the smallest first.
    pub(super) fn confirm_all(
        suspects: &[Suspect],
        claim: &EveryBar,
        limits: &Limits,
    ) -> Result<Vec<Counterexample>, Error> {
        let mut confirmed =
            suspects.iter().map(|suspect| suspect.confirm(claim, limits)).collect::<Result<Vec<_>, _>>()?;
        confirmed.sort_by_cached_key(|(position, _)| (position.iter().sum::<i64>(), position.clone()));
        Ok(confirmed.into_iter().map(|(_, counterexample)| counterexample).collect())
    }

    fn confirm(&self, claim: &EveryBar, limits: &Limits) -> Result<(Vec<i64>, Counterexample), Error> {
        let (shape, bar) = (&self.shape, self.shape.bar());
        let unconfirmed = || {
            Error::disagreement(format!("{} is no counterexample to the plain solver", shape.expression()))
        };
        let allows =
            |t: usize, a: usize, b: usize| Evaluator::new(&[a, b, t].map(|n| n as i64)).test(&claim.step);
        let formula = |position: &[i64]| {
            let (&y, column) = position.split_last().expect("a bar has a y");
            Evaluator::new(&[column.iter().fold(0, |sum, axis| sum ^ axis), y]).evaluate(&claim.value)
        };
        let exact = |position: &[i64]| {
            position.iter().map(|&coordinate| BigInt::from(coordinate)).collect::<Vec<_>>()
        };
        let mut referee = Referee::new(&bar, limits);
        let (position, remark) = match (&self.failure, shape.first_break(usize::MAX, allows)?) {
            (Some(position), None) => {
                let expected = formula(position)?;
                if referee.value(&exact(position))?.is_none_or(|value| i64::from(value) == expected) {
                    return Err(unconfirmed());
                }
                let (value, step) = (&claim.written_value, &claim.written_step);
                (position.clone(), format!("`{value}` is {expected} there, although every step has `{step}`"))
            }
            (None, Some(broken)) => {
                // From the far corner down, so that the referee's box has its final size at once.
                let (columns, corner) = (shape.columns(), shape.columns().high().to_vec());
                referee.value(&exact(&[&corner[..], &[shape.height(&corner) as i64]].concat()))?;
                let mut column = columns.low().to_vec();
                loop {
                    for y in 0..=shape.height(&column) as i64 {
                        let position = [&column[..], &[y]].concat();
                        if referee.value(&exact(&position))?.map(i64::from) != Some(formula(&position)?) {
                            return Err(unconfirmed());
                        }
                    }
                    if !columns.step(&mut column) {
                        break;
                    }
                }
                let mut before = broken.column.clone();
                before[broken.axis] -= 1;
                let (a, b, t) =
                    (shape.height(&before), shape.height(&broken.column), broken.column[broken.axis]);
                let remark = format!(
                    "G is `{}` on the whole window, although `{}` is false along {} for a = {a}, b = {b}, t = {t}",
                    claim.written_value,
                    claim.written_step,
                    axis_names(corner.len())[broken.axis],
                );
                ([&broken.column[..], &[b as i64]].concat(), remark)
            }
            _ => return Err(unconfirmed()),
        };
        let explanation = referee.explain(&exact(&position))?.ok_or_else(unconfirmed)?;
        let counterexample = Counterexample {
            position: bar.coordinates().into_iter().zip(position.iter().map(i64::to_string)).collect(),
            grundy: Some(explanation.value),
            game: shape.expression(),
            reason: format!("{}; {remark}", explanation.reason()),
        };
        Ok((position, counterexample))
    }
}
