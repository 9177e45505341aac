//! Text as people really save it.

use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Error;

const LARGEST_FILE: u64 = 1 << 20;

/// A claim file, a game file or an argument.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// A text with the name that errors give it. For a claim that is its path.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Source { name: name.into(), text }
    }

    /// Reads a file of at most 1 MiB.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::reading(path, cause))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(Error::reading(path, "the file is larger than the limit of 1 MiB"));
        }
        Ok(Source::new(
            path.display().to_string(),
            &decode(&bytes).map_err(|cause| Error::reading(path, cause))?,
        ))
    }

    /// The path or the argument.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without its folder and its extension.
    pub(crate) fn stem(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The text, with `\n` between lines.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// The text of a file in UTF-8, UTF-16 or Windows-1252, without a byte order mark.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    let encoding = match (encoding_rs::Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (_, [1..=255, 0, ..]) => encoding_rs::UTF_16LE,
        (_, [0, 1..=255, ..]) => encoding_rs::UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    if is_damaged || text.contains('\0') {
        return Err("it is not text in UTF-8 or UTF-16");
    }
    // Old DOS tools end a file with Ctrl-Z.
    Ok(text.trim_end_matches('\u{1a}').into())
}
