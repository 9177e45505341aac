//! Grundy values of impartial games.
//!
//! A game lists the options of a position, as a textbook would. That is all that a [`Table`] needs:
//!
//! ```
//! use grundy_solver::{Error, Game, Limits, Options, Region, Table};
//!
//! /// Take one counter or three from a heap.
//! struct OneOrThree;
//!
//! impl Game for OneOrThree {
//!     fn coordinates(&self) -> Vec<String> {
//!         vec!["n".into()]
//!     }
//!
//!     fn options(&self, position: &[i64], options: &mut Options) -> Result<(), Error> {
//!         for taken in [1, 3].into_iter().filter(|&taken| taken <= position[0]) {
//!             options.push(&[position[0] - taken]);
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let table = Table::solve(&OneOrThree, &Region::up_to(&[5]), &Limits::default())?;
//! let values: Vec<_> = (0..=5).filter_map(|n| table.get(&[n])).collect();
//! assert_eq!(values, [0, 1, 0, 1, 0, 1]);
//! # Ok::<(), Error>(())
//! ```
//!
//! The built-in games also bring a fast kernel, which [`start`] runs as a [`Sweep`]. The [`PlainSolver`] uses
//! nothing but the options, so it can confirm what a kernel found.

pub mod bar;
pub mod imark;
pub mod octal;
pub mod rules;
pub mod subtraction;

mod error;
mod game;
mod heap;
mod limits;
mod memo;
mod naming;
mod plain;
mod region;
mod row;
mod simd;
mod snapshot;
mod stats;
mod sweep;
mod table;
#[cfg(test)]
mod testing;

pub use error::Error;
pub use game::{Family, Game, Options, Play, Value};
pub use limits::Limits;
pub use naming::{name_bytes, name_position, name_values};
pub use plain::PlainSolver;
pub use region::Region;
pub use row::{Row, Sink, Values};
pub use stats::Stats;
pub use sweep::{Progress, Sweep, start};
pub use table::{Table, Tabulation};
