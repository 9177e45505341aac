//! The paths of the files that are written.

use std::fs;
use std::path::{Path, PathBuf};

use grundy_checker::Error;

/// The extension of a file's name, in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Makes the folder in which a file is to lie.
pub(crate) fn make_folder_of(path: &Path) -> Result<PathBuf, Error> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    fs::create_dir_all(&folder)
        .and_then(|()| folder.canonicalize())
        .map_err(|cause| Error::writing(path, cause))
}
