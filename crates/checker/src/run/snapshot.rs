//! The saved state of one long unit: a line that names it, its bytes, and their CRC-32.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Error;

const PREFIX: &str = "unit-";

pub(crate) struct Snapshot<'r> {
    pub(super) folder: &'r Path,
    pub(super) is_wanted: bool,
    pub(super) fingerprint: u32,
    pub(super) unit: u64,
    /// Whether an earlier run may have left one. Most units are tiny, and should not look at the disk.
    pub(super) may_exist: bool,
    /// How many are being written. A run that stops waits for these.
    pub(super) being_saved: &'r AtomicUsize,
}

/// Takes the checksum of what passes through.
struct Summing<W> {
    inner: W,
    sum: crc32fast::Hasher,
}

impl<W: Write> Write for Summing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&count| self.sum.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// The unit that a file of this name is the snapshot of.
pub(super) fn unit_of(name: &str) -> Option<u64> {
    name.strip_prefix(PREFIX)?.parse().ok()
}

pub(super) fn path(folder: &Path, unit: u64) -> PathBuf {
    folder.join(format!("{PREFIX}{unit}"))
}

impl Snapshot<'_> {
    /// A kernel's state is its own affair, so only the release that wrote it reads it. Another redoes the unit.
    fn label(&self) -> String {
        format!(
            "grundy {} snapshot of unit {} of run {:08x}\n",
            env!("CARGO_PKG_VERSION"),
            self.unit,
            self.fingerprint
        )
    }

    /// The saved bytes, if there are any and they are sound.
    pub(crate) fn open(&self) -> Option<impl Read + use<>> {
        let mut file =
            BufReader::new(File::open(self.may_exist.then(|| path(self.folder, self.unit))?).ok()?);
        let length = file.get_ref().metadata().ok()?.len().checked_sub(4)?;
        let (mut summing, mut written) = (Summing { inner: io::sink(), sum: Default::default() }, [0; 4]);
        io::copy(&mut (&mut file).take(length), &mut summing)
            .and_then(|_| file.read_exact(&mut written))
            .ok()?;
        let mut label = vec![0; self.label().len()];
        file.rewind().and_then(|()| file.read_exact(&mut label)).ok()?;
        (summing.sum.finalize().to_le_bytes() == written && label == self.label().as_bytes()).then_some(file)
    }

    /// Replaces the snapshot. Until the new one is whole, the old one stays.
    pub(crate) fn save(&self, state: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        if !self.is_wanted {
            return Ok(());
        }
        let path = path(self.folder, self.unit);
        let draft = path.with_extension("draft");
        self.being_saved.fetch_add(1, Ordering::SeqCst);
        let saved = File::create(&draft).and_then(|file| {
            let mut out = BufWriter::with_capacity(1 << 16, Summing { inner: file, sum: Default::default() });
            out.write_all(self.label().as_bytes())?;
            state(&mut out)?;
            let Summing { inner: mut file, sum } =
                out.into_inner().map_err(io::IntoInnerError::into_error)?;
            file.write_all(&sum.finalize().to_le_bytes())?;
            file.sync_data()?;
            fs::rename(&draft, &path)
        });
        self.being_saved.fetch_sub(1, Ordering::SeqCst);
        saved.map_err(|cause| {
            let _ = fs::remove_file(&draft);
            Error::writing(&path, cause)
                .with_help("the finished work is kept: make room, then go on with --resume")
        })
    }
}
