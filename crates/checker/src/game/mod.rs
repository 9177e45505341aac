//! Games as users name them: an expression, or a `[game]` table.

mod explain;
mod expression;
mod height;
mod lookout;
mod options;
mod referee;
mod spec;
mod table;
mod template;

use std::sync::Arc;

use grundy_solver::bar::Bar;
use grundy_solver::{Game, Limits, Progress, Region, Row, Value, name_values};
use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

pub use explain::{Explanation, OptionValue};
pub(crate) use lookout::Lookout;
pub(crate) use referee::Referee;
pub use spec::GameSpec;
pub(crate) use template::Template;

use crate::error::within_reach;
use crate::input::narrow;
use crate::{Error, ErrorKind, Source};

/// From this heap on, the theory of a family is tried before its kernel.
const FAR_HEAP: i64 = 1 << 22;
/// No kernel is started on a heap beyond this in place of a theory that has failed.
const LAST_RESORT: i64 = 10_000_000_000;

/// One game, with a value for each parameter.
pub struct Instance {
    rules: Rules,
    expression: String,
    source: Arc<Source>,
}

enum Rules {
    Bar(Bar),
    Other(Box<dyn Game>),
}

impl Instance {
    /// The game.
    pub fn game(&self) -> &dyn Game {
        match &self.rules {
            Rules::Bar(bar) => bar,
            Rules::Other(game) => game.as_ref(),
        }
    }

    /// The game, if it was given as `bar(…)`.
    pub fn bar(&self) -> Option<&Bar> {
        if let Rules::Bar(bar) = &self.rules { Some(bar) } else { None }
    }

    /// An expression that [`GameSpec::open`] reads as this game, with no file.
    pub fn expression(&self) -> &str {
        &self.expression
    }

    /// The positions whose free coordinates are at most `max`. A bar's y goes up to its height.
    pub fn region(&self, max: i64) -> Region {
        let mut corner = vec![max; self.game().coordinates().len()];
        if let (Some(_), Some(y)) = (self.bar(), corner.last_mut()) {
            *y = i64::MAX;
        }
        Region::up_to(&corner)
    }

    /// Points an error in solving this game at the text of its rules.
    pub fn locate(&self, error: impl Into<Error>) -> Error {
        error.into().or_in(&self.source)
    }

    /// The value of one position, by the fastest method that is certain, and the name of that method.
    pub fn value(&self, position: &[BigInt], limits: &Limits) -> Result<(Value, String), Error> {
        self.solve(position, limits).map_err(|error| self.locate(error))
    }

    fn solve(&self, position: &[BigInt], limits: &Limits) -> Result<(Value, String), Error> {
        match far_value(self.game(), position, limits)? {
            Some(Ok(value)) => return Ok((value, "windows or a period".into())),
            Some(Err(obstacle)) if position[0] > LAST_RESORT.into() => {
                return Err(Error::new(ErrorKind::NoAnswer, format!("the value is not certain: {obstacle}")));
            }
            _ => {}
        }
        let position = self.existing(position)?;
        let mut sweep = grundy_solver::start(self.game(), &Region::at(&position), limits)?;
        let mut found = None;
        while sweep.advance(&mut [&mut |row: Row<'_>| found = Some(row.values.at(0))])? != Progress::Done {
            limits.go_on()?;
        }
        found
            .map(|value| (value, sweep.method()))
            .ok_or_else(|| Error::disagreement(format!("the kernel has no value for {position:?}")))
    }

    fn existing(&self, position: &[BigInt]) -> Result<Vec<i64>, Error> {
        let named = name_values(self.game().coordinates(), position);
        let missing = Error::input(format!("the game has no position {named}"));
        if position.iter().any(Signed::is_negative) {
            return Err(missing.with_help("coordinates are not negative"));
        }
        let position = position.iter().map(narrow).collect::<Result<Vec<_>, _>>()?;
        match (self.game().contains(&position)?, self.bar()) {
            (true, _) => Ok(position),
            (false, Some(bar)) => {
                let height = bar.height(&position[..position.len() - 1])?;
                Err(missing.with_help(format!("y is at most the height, which is {height} there")))
            }
            (false, None) => Err(missing.with_help("the game's `where` is false there")),
        }
    }
}

/// For a large heap of a known family: its value by the family's theory, or what is in the way.
fn far_value(
    game: &dyn Game,
    position: &[BigInt],
    limits: &Limits,
) -> Result<Option<Result<Value, String>>, Error> {
    match position {
        [heap] if *heap >= FAR_HEAP.into() => game
            .family()
            .map(|family| within_reach(grundy_prover::value(&family, heap.magnitude(), limits)))
            .transpose(),
        _ => Ok(None),
    }
}

fn narrow_all(position: &[BigInt]) -> Option<Vec<i64>> {
    position.iter().map(ToPrimitive::to_i64).collect()
}
