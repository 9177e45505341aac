//! Single files that appear whole or not at all.

use std::fs;
use std::path::Path;

use crate::Error;

/// Writes a file, and its folder if that is missing. After an error, an earlier file of that name is unharmed.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let draft = folder.join(format!(".grundy-{}.part", std::process::id()));
    let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&draft, bytes));
    written.and_then(|()| fs::rename(&draft, path)).map_err(|cause| {
        let _ = fs::remove_file(&draft);
        Error::writing(path, cause)
    })
}
