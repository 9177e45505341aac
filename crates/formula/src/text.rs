//! A formula's text, and where it stands in the user's document.

use std::ops::Range;

use crate::Span;

/// The text of a formula. Errors point into the document that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    content: String,
    place: Span,
    is_verbatim: bool,
}

impl Text {
    /// A text that is its own document.
    pub fn new(content: &str) -> Self {
        Text::in_document(content, content, (0..content.len()).into())
    }

    /// A text that was written at `place` in `document`, perhaps between quotes. If escapes changed it on
    /// the way, its errors point at the whole place.
    pub fn in_document(content: &str, document: &str, place: Span) -> Self {
        let offset = document.get(place.start..place.end).and_then(|written| written.find(content));
        let verbatim =
            offset.map(|offset| place.start + offset).map(|start| (start..start + content.len()).into());
        Text { content: content.into(), place: verbatim.unwrap_or(place), is_verbatim: verbatim.is_some() }
    }

    /// The characters.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// Where the whole text stands.
    pub fn span(&self) -> Span {
        self.place
    }

    /// A range of the text's bytes, without the white space around it.
    pub fn part(&self, range: Range<usize>) -> Text {
        let part = &self.content[range.clone()];
        let start = range.start + part.len() - part.trim_start().len();
        let content = part.trim();
        Text { content: content.into(), place: self.locate(start..start + content.len()), ..*self }
    }

    pub(crate) fn locate(&self, range: Range<usize>) -> Span {
        if self.is_verbatim {
            (self.place.start + range.start..self.place.start + range.end).into()
        } else {
            self.place
        }
    }
}
