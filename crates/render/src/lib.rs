//! Pictures of games, and reports as web pages.
//!
//! A [`Plot`] gathers a table into cells as its values stream by, so its size does not grow with the table's.
//! [`write_page`] turns a report's folder into one HTML file.
//!
//! ```
//! use grundy_checker::{Error, GameSpec};
//! use grundy_render::{Format, Plot, Subject};
//! use grundy_solver::Limits;
//!
//! let game = GameSpec::open("wythoff")?.instantiate(&[])?;
//! let mut plot = Plot::new(&game, &game.region(20), &[], Subject::Values)?;
//! plot.solve(&Limits::default(), |_| ())?;
//! assert!(plot.encode("Wythoff's game", Format::Svg).starts_with(b"<svg"));
//! # Ok::<(), Error>(())
//! ```

mod file;
mod page;
mod plot;
mod scene;
mod words;

pub use page::write_page;
pub use plot::{Plot, Subject};
pub use scene::Format;
