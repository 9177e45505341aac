//! The formula language.

mod error;

pub use error::{Error, Span};
