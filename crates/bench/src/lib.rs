//! The baselines of the benchmarks, and the stopwatch that compares work with them.

mod race;
pub mod textbook;

pub use race::{Race, Runner, solve};
