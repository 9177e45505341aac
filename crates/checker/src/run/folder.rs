//! A report's folder: one run at a time, and a report that appears whole or not at all.
//!
//! A report is staged inside the checkpoint folder and then moved into place. `summary.csv` is what makes a folder a
//! report, so the old one goes first and the new one comes last. Files that are not a report's are never touched.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::Plan;
use crate::Error;
use crate::report::{CLAIM_ENTRIES, PAGE, SUMMARY, listed_claims};

pub(crate) const CHECKPOINT: &str = "checkpoint";
pub(super) const JOURNAL: &str = "journal";
const LOCK: &str = "lock";
const STAGING: &str = "staging";
/// The summary of the report that is being replaced.
const REPLACED: &str = "replaced";

pub(super) struct Folder {
    out: PathBuf,
    pub(super) checkpoint: PathBuf,
    was_there: bool,
    /// The system releases the lock when the process ends, however it ends.
    _lock: File,
}

impl Folder {
    pub(super) fn lock(out: &Path) -> Result<Folder, Error> {
        let (checkpoint, was_there) = (out.join(CHECKPOINT), out.exists());
        let path = checkpoint.join(LOCK);
        let busy = || {
            Error::input(format!("another run is using the folder {}", out.display()))
                .with_help("wait for it to end, or choose another folder with --out")
        };
        fs::create_dir_all(&checkpoint).map_err(|cause| Error::writing(out, cause))?;
        let file = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .map_err(|cause| Error::writing(&path, cause))?;
        match file.try_lock() {
            Ok(()) if is_still_at(&file, &path) => {
                Ok(Folder { out: out.into(), checkpoint, was_there, _lock: file })
            }
            Ok(()) | Err(TryLockError::WouldBlock) => Err(busy()),
            Err(TryLockError::Error(cause)) => {
                Err(Error::writing(&path, format_args!("it cannot be locked: {cause}")))
            }
        }
    }

    /// An empty folder for the next report.
    pub(super) fn staging(&self) -> Result<PathBuf, Error> {
        let staging = self.checkpoint.join(STAGING);
        remove(&staging)
            .and_then(|()| fs::create_dir(&staging))
            .map_err(|cause| Error::writing(&staging, cause))?;
        Ok(staging)
    }

    /// Moves the staged report into place.
    pub(super) fn publish(&self, plan: &Plan) -> Result<(), Error> {
        let (staging, replaced, summary) =
            (self.checkpoint.join(STAGING), self.checkpoint.join(REPLACED), self.out.join(SUMMARY));
        let at = |path: &Path, result: io::Result<()>| result.map_err(|cause| Error::writing(path, cause));
        // What can go wrong is tried while the old report is still whole.
        for folder in plan.claims.iter().map(|claim| self.out.join(claim.name())) {
            let probe = folder.join(".writable");
            at(
                &folder,
                fs::create_dir_all(&folder)
                    .and_then(|()| fs::write(&probe, ""))
                    .and_then(|()| fs::remove_file(&probe)),
            )?;
        }
        if summary.is_dir() {
            return Err(Error::writing(&summary, "it is a folder"));
        }
        if summary.exists() {
            at(&summary, remove(&self.out.join(PAGE)).and_then(|()| fs::rename(&summary, &replaced)))?;
        }
        for name in
            listed_claims(&replaced).into_iter().chain(plan.claims.iter().map(|claim| claim.name().into()))
        {
            let (folder, staged) = (self.out.join(&name), staging.join(&name));
            if !staged.exists() || staged.join(CLAIM_ENTRIES[0]).exists() {
                for entry in CLAIM_ENTRIES {
                    let (old, new) = (folder.join(entry), staged.join(entry));
                    at(
                        &old,
                        remove(&old)
                            .and_then(|()| if new.exists() { fs::rename(&new, &old) } else { Ok(()) }),
                    )?;
                }
                // This only succeeds for the folder of a claim that is gone, if nothing else is in it.
                let _ = fs::remove_dir(&folder);
            }
        }
        at(&summary, fs::rename(staging.join(SUMMARY), &summary))?;
        // Not every system can sync a folder.
        let _ = File::open(&self.out).and_then(|folder| folder.sync_all());
        at(&replaced, remove(&replaced))
    }

    /// The journal and the snapshots.
    fn checkpoint_files(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.checkpoint).into_iter().flatten().flatten();
        let is_ours = |name: &str| name == JOURNAL || name.starts_with(super::snapshot::PREFIX);
        entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
            .map(|entry| entry.path())
            .collect()
    }

    /// Moves the checkpoint to a new folder, from which it can still be resumed.
    pub(super) fn set_checkpoint_aside(&self) -> Result<PathBuf, Error> {
        let aside =
            (1..).map(|number| self.out.join(format!("set-aside-{number}"))).find(|path| !path.exists());
        let aside = aside.expect("some number is free");
        let target = aside.join(CHECKPOINT);
        let move_file = |file: &PathBuf| fs::rename(file, target.join(file.file_name().unwrap_or_default()));
        let moved =
            fs::create_dir_all(&target).and_then(|()| self.checkpoint_files().iter().try_for_each(move_file));
        moved.map(|()| aside).map_err(|cause| Error::writing(&target, cause))
    }

    /// A file that stays behind does no harm: it names the run that it belongs to.
    pub(super) fn discard_checkpoint(&self) {
        self.checkpoint_files().iter().for_each(|file| drop(fs::remove_file(file)));
    }
}

impl Drop for Folder {
    /// Leaves nothing behind but a report and a checkpoint. Folders are only removed if they are empty.
    fn drop(&mut self) {
        let _ = remove(&self.checkpoint.join(STAGING));
        let _ = fs::remove_file(self.checkpoint.join(LOCK));
        if fs::remove_dir(&self.checkpoint).is_ok() && !self.was_there {
            let _ = fs::remove_dir(&self.out);
        }
    }
}

fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

/// A run that ends removes its lock file, and a lock on a removed file keeps nobody out.
fn is_still_at(file: &File, path: &Path) -> bool {
    let (Ok(_open), Ok(_named)) = (file.metadata(), fs::metadata(path)) else { return false };
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::ino(&_open) == std::os::unix::fs::MetadataExt::ino(&_named);
    #[cfg(not(unix))]
    true
}
