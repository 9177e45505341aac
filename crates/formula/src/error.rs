//! Errors, and the places in a user's text that they point at.

/// A range of bytes in the document that a formula came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

impl From<std::ops::Range<usize>> for Span {
    fn from(range: std::ops::Range<usize>) -> Self {
        Span { start: range.start, end: range.end }
    }
}

/// Why a formula cannot be read or evaluated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: String,
    help: Option<String>,
    span: Span,
}

impl Error {
    /// An error with its cause, at a place.
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Error(Box::new(Details { message: message.into(), help: None, span }))
    }

    /// Adds the fix.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Says where the evaluation stood, such as `at n = 7`.
    pub fn within(mut self, circumstances: impl std::fmt::Display) -> Self {
        self.0.message = format!("{} {circumstances}", self.0.message);
        self
    }

    /// The fix, if one is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The text at fault.
    pub fn span(&self) -> Span {
        self.0.span
    }
}
