//! Links from the page to the files of the report.

use std::path::{Path, PathBuf};

use grundy_checker::Error;
use maud::{Markup, html};

pub(super) struct Links {
    /// From the page's folder to the report's.
    way: PathBuf,
}

impl Links {
    pub(super) fn new(report: &Path, page: &Path) -> Result<Links, Error> {
        let to = report.canonicalize().map_err(|cause| Error::reading(report, cause))?;
        let folder = Path::new(".").join(page.parent().unwrap_or(page));
        // Only a folder that exists has a canonical path.
        let from = std::fs::create_dir_all(&folder)
            .and_then(|()| folder.canonicalize())
            .map_err(|cause| Error::writing(page, cause))?;
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let upwards = from.iter().skip(shared).map(|_| "..".as_ref());
        Ok(Links { way: upwards.chain(to.iter().skip(shared)).collect() })
    }

    /// The address of a path within the report. With every `:` encoded, it cannot have a scheme.
    pub(super) fn address(&self, path: &Path) -> String {
        let encode = |&byte: &u8| match byte {
            b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        let parts = self.way.iter().chain(path);
        parts
            .map(|part| part.as_encoded_bytes().iter().map(encode).collect())
            .collect::<Vec<String>>()
            .join("/")
    }

    /// A link that shows the file's name.
    pub(super) fn to(&self, path: &Path) -> Markup {
        html! { a href=(self.address(path)) { (path.file_name().unwrap_or_default().display()) } }
    }
}
