//! Why a game could not be solved.

use crate::name_bytes;

/// Why a game could not be solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rules describe no finite impartial game, or the position is not one of it.
    #[error("{message}")]
    Rules {
        /// The cause.
        message: String,
        /// The fix.
        help: Option<String>,
    },
    /// A formula in the rules cannot be read or evaluated.
    #[error(transparent)]
    Formula(#[from] grundy_formula::Error),
    /// The work does not fit in [`Limits::memory`](crate::Limits::memory).
    #[error("this needs about {} of memory, and {} is allowed", name_bytes(*.needed), name_bytes(u128::from(*.allowed)))]
    TooLarge {
        /// The estimate, in bytes.
        needed: u128,
        /// The limit, in bytes.
        allowed: u64,
        /// A bound on the coordinates with which the work would fit.
        fits: Option<i64>,
    },
    /// [`Limits::stop`](crate::Limits::stop) was called.
    #[error("stopped before the work was done")]
    Stopped,
    /// Two methods gave different values: a fault in this library or in the machine.
    #[error("two methods disagree: {0}")]
    Disagreement(String),
}

impl Error {
    /// An [`Error::Rules`] with a cause and a fix.
    pub fn rules(message: impl Into<String>, help: impl Into<String>) -> Self {
        Error::Rules { message: message.into(), help: Some(help.into()) }
    }
}
