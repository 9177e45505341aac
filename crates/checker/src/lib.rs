//! Checks claims about impartial games, and reads and writes their files.
//!
//! Data flows one way: a [`Source`] becomes a validated [`Claim`]; a [`Plan`] cuts claims into units of work;
//! [`run`] hands the units to the solver and the prover, has every counterexample confirmed, and writes the report.

mod claim;
mod error;
mod every_bar;
mod game;
mod input;
mod output;
mod period;
mod report;
mod run;
pub mod shell;
mod unit;
mod verdict;

pub use claim::{Claim, Overrides};
pub use error::{Error, ErrorKind};
pub use game::{Explanation, GameSpec, Instance, OptionValue};
pub use input::{Source, decode, least_number, parse_number};
pub use output::write_whole;
pub use period::Periodicity;
pub use report::{PAGE, Report, ResultRow, Summary};
pub use run::{Event, Plan, Proofs, Request, RunOptions, Shard, merge, run};
pub use unit::Survey;
pub use verdict::{Counterexample, Standing, Status, Verdict};
