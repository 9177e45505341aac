//! From what users write to formulas and numbers that know their place.

mod document;
mod names;
mod numbers;
mod source;

pub(crate) use document::{Entry, Fields};
pub(crate) use names::Names;
pub(crate) use numbers::{Interval, NumberSet, narrow};
pub use numbers::{least_number, parse_number};
pub use source::{Source, decode};

/// Text on one line, without characters that would steer a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "\u{fffd}")
}
