//! What is expected of a claim, and what was found.

use num_bigint::BigUint;
use num_traits::Zero;
use serde::{Deserialize, Serialize};

/// What a claim file says of its claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It has a proof.
    Theorem,
    /// It is open.
    Conjecture,
    /// It is known to be false.
    Refuted,
}

impl Status {
    pub(crate) const ALL: [Status; 3] = [Status::Theorem, Status::Conjecture, Status::Refuted];

    /// The word in files and reports.
    pub fn as_str(self) -> &'static str {
        ["theorem", "conjecture", "refuted"][self as usize]
    }
}

/// What a check found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Nothing was tested.
    #[default]
    Vacuous,
    /// True without bound, with a certificate that the verifier accepted.
    Proved,
    /// True in every case of a finite scope.
    Holds,
    /// The work ended without an answer.
    Unfinished,
    /// There is a confirmed counterexample.
    Refuted,
}

impl Verdict {
    /// Every verdict. Of several results, the one that comes last here speaks for all.
    pub const ALL: [Verdict; 5] =
        [Verdict::Vacuous, Verdict::Proved, Verdict::Holds, Verdict::Unfinished, Verdict::Refuted];

    /// The word in reports.
    pub fn as_str(self) -> &'static str {
        ["vacuous", "proved", "holds", "unfinished", "refuted"][self as usize]
    }
}

/// How a verdict stands to a status, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The claim came out as its status says.
    AsExpected,
    /// There is no answer.
    NoAnswer,
    /// A theorem or a conjecture is refuted, or a refuted claim no longer is.
    Broken,
}

/// A position at which a claim fails. Numbers are text, since they may have any size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// Each coordinate's name and value.
    pub position: Vec<(String, String)>,
    /// Its value, if there is a game.
    pub grundy: Option<u32>,
    /// An expression for the game, or nothing.
    pub game: String,
    /// One line that a reader can check.
    pub reason: String,
}

/// One row of a claim's results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    pub(crate) method: String,
    pub(crate) scope: String,
    #[serde(with = "decimal")]
    pub(crate) cases: BigUint,
    #[serde(with = "decimal")]
    pub(crate) failures: BigUint,
    /// One bit for each premise of the claim that was true somewhere.
    pub(crate) premises: u64,
    /// The smallest failures, confirmed. There is one even if the report is to list none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) listed: Vec<Counterexample>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) certificate: Option<String>,
    /// Where a claim that holds in its range first fails beyond it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) beyond: Option<String>,
    /// Why the verdict is not `proved`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) obstacle: Option<String>,
    /// For a claim about every bar: both, condition only, formula only, neither.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) classes: Option<[String; 4]>,
}

impl Outcome {
    pub(crate) fn new(verdict: Verdict, method: impl Into<String>, scope: impl Into<String>) -> Self {
        Outcome { verdict, method: method.into(), scope: scope.into(), ..Outcome::default() }
    }

    /// The outcome of a unit that has nothing to show.
    pub(crate) fn unreached(why: &str) -> Self {
        Outcome::new(Verdict::Unfinished, "none", format!("{why} with nothing covered"))
    }

    /// The outcome with the verdict that its counts earn on a finite scope.
    pub(crate) fn concluded(self) -> Self {
        let (verdict, remark) = match (self.cases.is_zero(), self.failures.is_zero(), self.premises) {
            (true, ..) => (Verdict::Vacuous, ", which has no case"),
            (_, false, _) => (Verdict::Refuted, ""),
            (_, _, 0) => (Verdict::Vacuous, ", where the premise is never true"),
            _ => (Verdict::Holds, ""),
        };
        Outcome { verdict, scope: self.scope + remark, ..self }
    }

    pub(crate) fn full_scope(&self) -> String {
        let parts: Vec<_> =
            [&self.scope].into_iter().chain(&self.beyond).chain(&self.obstacle).map(String::as_str).collect();
        parts.join("; ")
    }
}

/// Counts are written as decimal text: JSON numbers lose digits in most readers.
mod decimal {
    use num_bigint::BigUint;
    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(number: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }

    pub(super) fn deserialize<'d, D: Deserializer<'d>>(deserializer: D) -> Result<BigUint, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
