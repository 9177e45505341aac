//! Examines one position with the plain solver and the plain evaluator, on exact integers.

use grundy_formula::{Evaluator, Node};
use grundy_solver::{Limits, name_position, name_values};
use num_bigint::BigInt;

use super::blame::{abridge, blame};
use super::bound::Bound;
use super::judge::no_such_position;
use crate::claim::Lookup;
use crate::game::Referee;
use crate::{Counterexample, Error};

pub(super) enum Finding {
    Fails(Counterexample),
    /// Why the position is no counterexample.
    Passes(&'static str),
}

/// The referees of a claim's games. They remember, so a second position costs little.
pub(super) struct Panel<'b> {
    bound: &'b Bound<'b>,
    referees: Vec<Referee<'b>>,
}

impl<'b> Panel<'b> {
    pub(super) fn new(bound: &'b Bound<'b>, limits: &Limits) -> Self {
        Panel { bound, referees: bound.games.iter().map(|game| Referee::new(game.game(), limits)).collect() }
    }

    /// Confirms what a faster method found. Anything else is a fault of ours.
    pub(super) fn confirm(
        &mut self,
        position: &[BigInt],
        value: Option<u32>,
    ) -> Result<Counterexample, Error> {
        let named = name_position(position);
        match self.examine(position)? {
            Finding::Fails(found) if value.is_none() || found.grundy == value => Ok(found),
            Finding::Fails(found) => {
                Err(Error::disagreement(format!("G{named} is {value:?} and {:?}", found.grundy)))
            }
            Finding::Passes(why) => {
                Err(Error::disagreement(format!("{named} was found to fail the claim, but {why}")))
            }
        }
    }

    pub(super) fn examine(&mut self, position: &[BigInt]) -> Result<Finding, Error> {
        let bound = self.bound;
        let explanation =
            match self.referees.first_mut().map(|referee| referee.explain(position)).transpose()? {
                Some(None) => return Ok(Finding::Passes("the game has no such position")),
                explanation => explanation.flatten(),
            };
        let grundy = explanation.as_ref().map(|explanation| explanation.value);
        let variables: Vec<_> = position.iter().cloned().chain(grundy.map(BigInt::from)).collect();
        let mut trouble = None;
        let mut oracle =
            |lookup, arguments: &[BigInt]| match self.look_up(Lookup::from_number(lookup), arguments) {
                Ok(answer) => answer.ok_or_else(|| no_such_position(arguments)),
                Err(error) => Err(trouble.insert(error).to_string()),
            };
        let judgement = judge(bound, &mut Evaluator::new(&variables).with_oracle(&mut oracle));
        let at = |error: grundy_formula::Error| locate(error, &bound.claim.coordinates, position);
        let failure = match judgement.map_err(|error| trouble.unwrap_or_else(|| at(error)))? {
            Ok(failure) => failure,
            Err(why) => return Ok(Finding::Passes(why)),
        };
        let winning = explanation.iter().filter(|_| bound.asks(|lookup| lookup == Lookup::WinningMoves)).map(
            |explanation| {
                let winning =
                    explanation.options.iter().filter(|option| option.value == 0).map(ToString::to_string);
                format!("the options of value 0 are {{{}}}", abridge(&winning.collect::<Vec<_>>().join(", ")))
            },
        );
        let period = bound
            .period
            .iter()
            .map(|found| format!("the period is {} from heap {}", found.period, found.preperiod));
        let facts: Vec<_> = explanation
            .iter()
            .map(|explanation| explanation.reason())
            .chain(winning)
            .chain(period)
            .chain([failure])
            .collect();
        Ok(Finding::Fails(Counterexample {
            position: bound
                .claim
                .coordinates
                .iter()
                .cloned()
                .zip(position.iter().map(BigInt::to_string))
                .collect(),
            grundy,
            game: bound.games.first().map(|game| game.expression().into()).unwrap_or_default(),
            reason: facts.join("; "),
        }))
    }

    fn look_up(&mut self, lookup: Lookup, position: &[BigInt]) -> Result<Option<i64>, Error> {
        if let Lookup::Value(game) = lookup {
            return Ok(self.referees[game].value(position)?.map(i64::from));
        }
        let explanation = self.referees[0].explain(position)?;
        Ok(explanation.map(|explanation| lookup.count(explanation.options.iter().map(|option| option.value))))
    }
}

/// Says at which position a formula could not be evaluated.
pub(super) fn locate(
    error: grundy_formula::Error,
    names: &[String],
    position: &[impl std::fmt::Display],
) -> Error {
    if position.is_empty() {
        error.into()
    } else {
        error.within(format_args!("at {}", name_values(names, position))).into()
    }
}

/// The part of the claim that fails, or else why nothing does.
fn judge(
    bound: &Bound<'_>,
    evaluator: &mut Evaluator<'_, BigInt>,
) -> Result<Result<String, &'static str>, grundy_formula::Error> {
    if !bound.filter.as_ref().map_or(Ok(true), |filter| evaluator.test(filter))? {
        return Ok(Err("`where` rules it out"));
    }
    if evaluator.test(&bound.formula)? {
        return Ok(Err("the claim is true there"));
    }
    if matches!(bound.formula.node, Node::Truth(_)) {
        return Ok(Ok(format!("`{}` is false", abridge(&bound.claim.written))));
    }
    blame(&bound.formula, evaluator).map(Ok)
}
