//! The claim of a certificate, and the classes of heaps on which it is tested.

use num_bigint::BigInt;

use crate::evaluate::Evaluator;
use crate::formula::{Term, parse};
use crate::lines::{Lines, big};
use crate::verdict::{afford, require};
use crate::{Rejection, Statement};

/// The operations that all classes may take together, and that any one may take.
const MOST_OPERATIONS: i64 = 1 << 28;
const MOST_OPERATIONS_EACH: i64 = 1 << 21;

pub(crate) struct Claim<'t> {
    pub(crate) statement: Statement,
    pub(crate) modulus: i64,
    /// The lower bound is one of them, so a class lies on one side of it.
    pub(crate) cuts: Vec<BigInt>,
    claim: Term<'t>,
    filter: Option<Term<'t>>,
}

/// The heaps n = first, first + modulus, ... below `end`, and what is the same at all of them.
pub(crate) struct Class<'a> {
    pub(crate) first: BigInt,
    pub(crate) end: Option<&'a BigInt>,
    /// G(n + offset).
    pub(crate) value: &'a dyn Fn(i64) -> Option<u32>,
    /// orbit(n, start, a, b).
    pub(crate) orbit: &'a dyn Fn(&BigInt, i64, i64) -> Option<bool>,
}

impl<'t> Claim<'t> {
    pub(crate) fn read(lines: &mut Lines<'t>) -> Result<Self, Rejection> {
        let formula = |text: &'t str| Some((text.to_string(), parse(text)?));
        let (claim_text, claim) = lines.read("claim", formula)?;
        let (filter_text, filter) =
            lines.is_at("where").then(|| lines.read("where", formula)).transpose()?.unzip();
        let from = lines.read("from", |text| big(text).filter(|from| *from >= BigInt::ZERO))?;
        let modulus = lines.number("modulus", 1)?;
        afford("the modulus", &[modulus], 1 << 30)?;
        let cuts = lines.read("cuts", |text| text.split_whitespace().map(big).collect::<Option<Vec<_>>>())?;
        let cuts = [cuts, vec![from.clone()]].concat();
        let statement = Statement { claim: claim_text, filter: filter_text, from };
        Ok(Claim { statement, modulus, cuts, claim, filter })
    }

    /// Tests the claim at all heaps of a class at once. The class gets its share of the work of `classes`.
    pub(crate) fn test(&self, class: &Class<'_>, classes: i64) -> Result<(), Rejection> {
        if class.first < self.statement.from {
            return Ok(());
        }
        let fuel = (MOST_OPERATIONS / classes).min(MOST_OPERATIONS_EACH);
        let mut evaluator = Evaluator::new(class, self.modulus, fuel);
        let is_case = self.filter.as_ref().map_or(Ok(true), |filter| evaluator.truth(filter))?;
        require(!is_case || evaluator.truth(&self.claim)?, Rejection::False(class.first.clone()))
    }
}
