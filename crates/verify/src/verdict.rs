//! The two answers of the verifier.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigInt;

/// What a valid certificate establishes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Established {
    /// The game, such as `imark({3}, {5})`.
    pub game: String,
    /// What is true of its values, if the certificate makes a claim.
    pub statement: Option<Statement>,
    /// The least preperiod and the least period of a subtraction or octal game.
    pub period: Option<(u64, u64)>,
}

/// The claim is true at every heap n >= `from` at which the filter is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// A condition on n and G.
    pub claim: String,
    /// The condition after `where`.
    pub filter: Option<String>,
    /// The lower bound.
    pub from: BigInt,
}

/// Why a certificate was not accepted. This says nothing about whether its claim is true.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// The first line names another version of the format.
    UnknownVersion(String),
    /// The line with this number is not the well-formed line of this kind that belongs there.
    Malformed(usize, &'static str),
    /// This part of the check would take too long.
    TooMuchWork(&'static str),
    /// The numbers of the proof do not meet this condition.
    Unmet(&'static str),
    /// The value of this heap does not come again one period later.
    NotPeriodic(usize),
    /// The state of this small heap is not listed.
    MissingState(i64),
    /// The state on this line has a child, for this digit, that is uncertain or not listed.
    NotClosed(usize, i64),
    /// The claim is false in the class of heaps that starts at this one.
    False(BigInt),
    /// This operation of the claim has no single value in the class of heaps that starts at this one.
    Undecided(String, BigInt),
}

impl Rejection {
    /// Whether the certificate asks for too much work, as opposed to being invalid.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Rejection::TooMuchWork(_))
    }
}

impl Display for Established {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "in {}", self.game)?;
        if let Some((preperiod, period)) = self.period {
            write!(out, ", the least period is {period} and the least preperiod is {preperiod}")?;
        }
        let Some(Statement { claim, filter, from }) = &self.statement else { return Ok(()) };
        let filter = filter.as_ref().map_or(String::new(), |filter| format!(" where {filter}"));
        write!(out, ", {}for every n >= {from}{filter}: {claim}", self.period.map_or("", |_| "and "))
    }
}

impl Display for Rejection {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        use Rejection::*;
        match self {
            UnknownVersion(version) => {
                write!(out, "unknown version {version:?}: this verifier reads version 1")
            }
            Malformed(line, key) => write!(out, "line {line} is not a well-formed `{key}` line"),
            TooMuchWork(part) => write!(out, "refused: {part} would take too much work"),
            Unmet(condition) => write!(out, "it is not true that {condition}"),
            NotPeriodic(heap) => write!(out, "the value of heap {heap} does not come again one period later"),
            MissingState(heap) => write!(out, "the state of heap {heap} is not listed"),
            NotClosed(line, digit) => write!(out, "digit {digit} leads from line {line} to no listed state"),
            False(heap) => write!(out, "the claim is false in the class of heaps from n = {heap}"),
            Undecided(part, heap) => write!(out, "`{part}` has no single value in the class from n = {heap}"),
        }
    }
}

impl std::error::Error for Rejection {}

pub(crate) fn require(is_met: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if is_met { Ok(()) } else { Err(otherwise) }
}

/// Refuses a part of the check if the product of `factors` is over `most`.
pub(crate) fn afford(part: &'static str, factors: &[i64], most: i64) -> Result<(), Rejection> {
    let work = factors.iter().fold(1, |work: i64, &factor| work.saturating_mul(factor));
    require(work <= most, Rejection::TooMuchWork(part))
}
