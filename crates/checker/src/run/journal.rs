//! The checkpoint's journal: a format line, a header that names the run, and a line for each finished unit.
//!
//! Every line but the first starts with its CRC-32. The journal ends at the first line that fails it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::folder::{Folder, JOURNAL};
use super::{Event, Plan, Request, RunOptions, Shard};
use crate::verdict::Outcome;
use crate::{Error, Source};

const FORMAT: &str = "grundy checkpoint format ";
const VERSION: &str = "1";
const CHECKSUM: usize = 9;
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// Which run a journal belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) request: Request,
    pub(super) shard: Option<Shard>,
}

/// How two requests differ, if they do. Where the files lie makes no difference.
pub(super) fn difference(theirs: &Request, ours: &Request) -> Option<String> {
    let stem =
        |file: &Source| Path::new(file.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let names = |request: &Request| request.files.iter().map(stem).collect::<Vec<_>>().join(", ");
    let arguments = |request: &Request| {
        let sets: String =
            request.overrides.sets.iter().map(|(name, set)| format!("{name}={set} ")).collect();
        let proofs = format!("{:?}", request.proofs).to_lowercase();
        format!(
            "{sets}{}--witnesses {} --prove {proofs}",
            if request.overrides.deep { "--deep " } else { "" },
            request.witnesses
        )
    };
    if names(theirs) != names(ours) {
        return Some(format!("another claim: {}, not {}", names(theirs), names(ours)));
    }
    if let Some((changed, _)) = theirs.files.iter().zip(&ours.files).find(|(a, b)| a.text() != b.text()) {
        return Some(format!("another claim: the file of {} has changed", stem(changed)));
    }
    (arguments(theirs) != arguments(ours))
        .then(|| format!("other arguments: `{}`, not `{}`", arguments(theirs), arguments(ours)))
}

/// Opens its file anew for each read, since a merge may read more journals than a process may have open.
struct Reopening {
    path: PathBuf,
    offset: u64,
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        file.read(buffer).inspect(|&count| self.offset += count as u64)
    }
}

/// Reads outcomes by their unit's number. Lines stray from that order by a bounded distance, so few wait here.
pub(super) struct Replay {
    lines: BufReader<Reopening>,
    /// The bytes of the lines that were sound.
    sound: u64,
    has_ended: bool,
    waiting: BTreeMap<u64, Outcome>,
}

impl Replay {
    /// The header and the rest, unless the journal is missing or is damaged before the end of its header.
    pub(super) fn open(path: &Path) -> Result<Option<(Header, Replay)>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let mut lines = BufReader::with_capacity(1 << 15, Reopening { path: path.into(), offset: 0 });
        let mut first = Vec::new();
        (&mut lines).take(200).read_until(b'\n', &mut first).map_err(|cause| Error::reading(path, cause))?;
        let (first, expected) = (String::from_utf8_lossy(&first), format!("{FORMAT}{VERSION}\n"));
        if !expected.starts_with(&*first) {
            let why = first.strip_prefix(FORMAT).map_or(
                "it is not a checkpoint of any known format version".into(),
                |version| {
                    format!(
                        "it is a checkpoint of format version {}, and this program reads version {VERSION}",
                        version.trim().escape_debug()
                    )
                },
            );
            return Err(
                Error::reading(path, why).with_help("use the release that wrote it, or another folder")
            );
        }
        let mut replay =
            Replay { lines, sound: first.len() as u64, has_ended: false, waiting: BTreeMap::new() };
        Ok(replay.next_line()?.map(|header| (header, replay)))
    }

    fn next_line<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        let mut line = Vec::new();
        if !self.has_ended {
            self.lines
                .read_until(b'\n', &mut line)
                .map_err(|cause| Error::reading(&self.lines.get_ref().path, cause))?;
        }
        let record = line.strip_suffix(b"\n").and_then(|line| line.split_at_checked(CHECKSUM));
        let record = record.filter(|(checksum, json)| *checksum == checksum_of(json));
        let record = record.and_then(|(_, json)| serde_json::from_slice(json).ok());
        self.has_ended = record.is_none();
        self.sound += if self.has_ended { 0 } else { line.len() as u64 };
        Ok(record)
    }

    /// Call this with rising numbers.
    pub(super) fn take(&mut self, number: u64) -> Result<Option<Outcome>, Error> {
        if let Some(outcome) = self.waiting.remove(&number) {
            return Ok(Some(outcome));
        }
        while let Some((found, outcome)) = self.next_line::<(u64, Outcome)>()? {
            if found == number {
                return Ok(Some(outcome));
            }
            self.waiting.insert(found, outcome);
        }
        Ok(None)
    }
}

/// Eight hex digits and a space.
fn checksum_of(json: &[u8]) -> [u8; CHECKSUM] {
    let mut field = [b' '; CHECKSUM];
    write!(&mut field[..], "{:08x}", crc32fast::hash(json)).expect("eight digits fit");
    field
}

fn append_line(lines: &mut Vec<u8>, record: &impl Serialize) {
    let json = lines.len() + CHECKSUM;
    lines.resize(json, 0);
    serde_json::to_writer(&mut *lines, record).expect("a record is plain data");
    let checksum = checksum_of(&lines[json..]);
    lines[json - CHECKSUM..json].copy_from_slice(&checksum);
    lines.push(b'\n');
}

/// The journal of the run at hand.
pub(super) struct Journal {
    path: PathBuf,
    file: File,
    /// What an earlier run left, until a unit is missing from it.
    replay: Option<Replay>,
    is_tail_dropped: bool,

    unwritten: Vec<u8>,
    last_sync: Instant,
    /// Ties snapshots to this run.
    pub(super) fingerprint: u32,
}

impl Journal {
    pub(super) fn open(
        folder: &Folder,
        plan: &Plan,
        options: &RunOptions,
        observe: &mut dyn FnMut(Event<'_>),
    ) -> Result<Journal, Error> {
        let path = folder.checkpoint.join(JOURNAL);
        let ours = Header { request: plan.request.clone(), shard: options.shard };
        let name_shard = |shard: Option<Shard>| {
            shard.map_or_else(|| "the whole run".into(), |shard| format!("shard {shard}"))
        };
        let own_replay = |(theirs, replay): (Header, Replay)| {
            let shards = (theirs.shard != ours.shard).then(|| {
                format!("other arguments: {}, not {}", name_shard(theirs.shard), name_shard(ours.shard))
            });
            match difference(&theirs.request, &ours.request).or(shards) {
                Some(difference) => {
                    Err(Error::input(format!("the checkpoint {} is from {difference}", path.display()))
                        .with_help("repeat the command that made it, or leave out --resume to start afresh"))
                }
                None => Ok(replay),
            }
        };
        let replay = match Replay::open(&path).and_then(|found| found.map(own_replay).transpose()) {
            Err(error) if !options.resume => {
                let aside = folder.set_checkpoint_aside()?;
                observe(Event::Note(&format!(
                    "{error}; it is set aside, and can be resumed with --out {}",
                    aside.display()
                )));
                None
            }
            replay => replay?,
        };
        let mut unwritten = Vec::new();
        if replay.is_some() {
            observe(Event::Note(&format!("going on from the checkpoint in {}", options.out.display())));
        } else {
            unwritten.extend(format!("{FORMAT}{VERSION}\n").bytes());
            append_line(&mut unwritten, &ours);
        }
        let file = File::options()
            .create(true)
            .append(true)
            .open(&path)
            .map_err(|cause| Error::writing(&path, cause))?;
        let texts: Vec<_> = ours.request.files.iter().map(Source::text).collect();
        let identity = (texts, &ours.request.overrides, ours.request.witnesses, ours.request.proofs);
        let fingerprint = crc32fast::hash(&serde_json::to_vec(&identity).expect("it is plain data"));

        let mut journal = Journal {
            path,
            file,
            replay,
            is_tail_dropped: false,
            unwritten,
            last_sync: Instant::now(),
            fingerprint,
        };
        journal.flush()?;
        Ok(journal)
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.replay.as_ref().is_some_and(|replay| !replay.has_ended)
    }

    /// The outcome that an earlier run found for a unit.
    pub(super) fn take(&mut self, number: u64) -> Result<Option<Outcome>, Error> {
        self.replay.as_mut().map_or(Ok(None), |replay| replay.take(number))
    }

    /// Call this only for a unit that [`take`](Journal::take) did not have: the replay has then read every sound line.
    pub(super) fn add(&mut self, number: u64, outcome: &Outcome) {
        append_line(&mut self.unwritten, &(number, outcome));
    }

    pub(super) fn flush(&mut self) -> Result<(), Error> {
        if self.unwritten.is_empty() {
            return Ok(());
        }
        self.write().map_err(|cause| {
            Error::writing(&self.path, cause)
                .with_help("the finished work is kept: make room, then go on with --resume")
        })
    }

    fn write(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_tail_dropped, true) {
            self.file.set_len(self.replay.as_ref().map_or(0, |replay| replay.sound))?;
        }
        self.file.write_all(&self.unwritten)?;
        self.unwritten.clear();
        if self.last_sync.elapsed() >= SYNC_INTERVAL {
            self.file.sync_data()?;
            self.last_sync = Instant::now();
        }
        Ok(())
    }
}
