//! Decides claims about one-heap games for every heap size.
#![allow(missing_docs, unused_variables, reason = "signatures only")]

use grundy_formula::Expr;
use grundy_solver::{Family, Limits, Value};
use num_bigint::BigUint;

pub struct Question<'a> {
    pub family: &'a Family,
    pub claim: &'a Expr,
    pub filter: Option<&'a Expr>,
    pub premises: &'a [Expr],
    pub from: &'a BigUint,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    OutOfReach(String),
    #[error(transparent)]
    Solver(#[from] grundy_solver::Error),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub cases: BigUint,
    pub counterexamples: BigUint,
}

#[derive(Debug)]
pub struct Decision(std::convert::Infallible);
#[derive(Debug)]
pub struct Period(std::convert::Infallible);

fn no_method<T>() -> Result<T, Error> {
    Err(Error::OutOfReach("no method is known for this game".into()))
}

pub fn decide(question: &Question, limits: &Limits) -> Result<Decision, Error> {
    no_method()
}
pub fn value(family: &Family, heap: &BigUint, limits: &Limits) -> Result<Value, Error> {
    no_method()
}
pub fn period(family: &Family, max: i64, limits: &Limits) -> Result<Option<Period>, Error> {
    no_method()
}

impl Decision {
    pub fn method(&self) -> &'static str {
        match self.0 {}
    }
    pub fn counterexamples(&self, most: usize) -> Vec<BigUint> {
        match self.0 {}
    }
    pub fn count(&self, to: &BigUint) -> Counts {
        match self.0 {}
    }
    pub fn first_case(&self) -> Option<BigUint> {
        match self.0 {}
    }
    pub fn first_premise(&self, index: usize) -> Option<BigUint> {
        match self.0 {}
    }
    pub fn certificate(&self) -> Result<String, Error> {
        match self.0 {}
    }
}

impl Period {
    pub fn preperiod(&self) -> i64 {
        match self.0 {}
    }
    pub fn period(&self) -> i64 {
        match self.0 {}
    }
    pub fn heaps_used(&self) -> i64 {
        match self.0 {}
    }
    pub fn certificate(&self) -> Result<String, Error> {
        match self.0 {}
    }
}
