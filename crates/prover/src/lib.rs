//! Decides claims about one-heap games for every heap size.
//!
//! [`decide`] answers a [`Question`] about i-Mark({s}, {d}) with a finite automaton, and one about a subtraction
//! or octal game with its [`period`]. A claim without a counterexample gets a certificate, which
//! [`grundy_verify`] has accepted. `docs/certificates.md` has the mathematics.
//!
//! ```
//! use grundy_formula::{Scope, Text};
//! use grundy_prover::{Question, decide};
//! use grundy_solver::{Family, Limits};
//!
//! let mut scope = Scope::default();
//! scope.add_variable(&Text::new("n"))?;
//! scope.add_variable(&Text::new("G"))?;
//! let claim = scope.condition(&Text::new("G == 2 implies n < 10**12"))?.bind(2, &[]);
//! let family = Family::Imark { subtract: vec![3], divide: vec![4] };
//! let question = Question { family: &family, claim: &claim, filter: None, premises: &[], from: &0_u8.into() };
//! let first = &decide(&question, &Limits::default())?.counterexamples(1)[0];
//! assert!(*first >= 10_u64.pow(12).into());
//! assert_eq!(grundy_prover::value(&family, first, &Limits::default())?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automaton;
mod certificate;
mod decision;
mod effort;
mod error;
mod fragment;
mod judge;
mod period;
mod stretches;
mod value;

pub use decision::{Counts, Decision, Question, decide};
pub use error::Error;
pub use period::{Period, period};
pub use value::value;
