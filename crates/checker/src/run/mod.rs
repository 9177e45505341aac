//! Runs a plan: its units on threads, their outcomes into a journal, and the journal's order into a report.

mod folder;
mod journal;
mod lines;
mod merge;
mod plan;
mod scheduler;
mod snapshot;
mod steps;
mod worker;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use grundy_solver::Limits;

pub(crate) use folder::CHECKPOINT;
use folder::Folder;
use journal::Journal;
pub use merge::merge;
pub use plan::{Plan, Proofs, Request};
pub(crate) use snapshot::Snapshot;
pub use steps::Shard;
pub(crate) use steps::{Unit, Work};

use crate::report::Reporter;
use crate::{Counterexample, Error, ErrorKind, Summary};

/// After a run of this length, its checkpoint outlives even an error in the input.
const WORTH_KEEPING: Duration = Duration::from_secs(10);

/// How to run a plan. None of this but the shard changes the bytes of a finished report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunOptions {
    /// The report's folder.
    pub out: PathBuf,
    /// The memory limit, and the signal that stops the run.
    pub limits: Limits,
    /// The run stops after working for this long.
    pub time: Option<Duration>,
    /// Refuse the checkpoint of another run, where otherwise it is set aside.
    pub resume: bool,
    /// Do one part of the work, and keep the checkpoint for [`merge`].
    pub shard: Option<Shard>,
    /// Whether finished work is saved as the run goes. A shard's always is.
    pub checkpoint: bool,
}

impl RunOptions {
    fn is_saving(&self) -> bool {
        self.checkpoint || self.shard.is_some()
    }

    /// A whole run without a budget.
    pub fn new(out: impl Into<PathBuf>, limits: Limits) -> Self {
        RunOptions { out: out.into(), limits, time: None, resume: false, shard: None, checkpoint: true }
    }
}

/// What happens during a run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The work has come this far.
    Progress {
        /// The claim at hand.
        claim: &'a str,
        /// From 0 to 1, over all claims.
        fraction: f64,
    },
    /// A unit has found its first counterexample, and it is confirmed.
    Found {
        /// The claim.
        claim: &'a str,
        /// Its parameters, as `s = 3, d = 4`.
        parameters: &'a str,
        /// The counterexample.
        counterexample: &'a Counterexample,
    },
    /// Something about a checkpoint or a shard that the user should know.
    Note(&'a str),
}

/// Checks the claims of a plan on rayon's current pool, writes the report, and returns its summary.
///
/// The calling thread hands out the work. If it is a thread of that pool it also takes a share, and is then slow to
/// see a stop.
pub fn run(
    plan: Plan,
    options: &RunOptions,
    observe: &mut dyn FnMut(Event<'_>),
) -> Result<Vec<Summary>, Error> {
    let plan = std::sync::Arc::new(plan);
    let folder = Folder::lock(&options.out)?;
    folder.refuse_strangers(&plan)?;
    let mut journal = Journal::open(&folder, &plan, options, observe)?;
    let (begun, is_resumed) = (Instant::now(), journal.is_replaying());
    let summaries = folder.staging().and_then(|staging| {
        let mut reporter = Reporter::new(&plan, &staging, options.shard);
        scheduler::work_through(&plan, options, &folder, &mut journal, &mut reporter, observe)?;
        reporter.finish()
    });
    drop(journal);
    let summaries = summaries.inspect_err(|error| {
        // Bad input has to be changed, and then it is another run. But what took long is never thrown away.
        if error.kind() != ErrorKind::Fault && !is_resumed && begun.elapsed() < WORTH_KEEPING {
            folder.discard_checkpoint();
        }
    })?;
    let was_stopped = summaries.iter().any(|summary| summary.was_stopped);
    if was_stopped
        && !is_resumed
        && let Some(shelf) = folder.shelve_report()?
    {
        observe(Event::Note(&format!(
            "until this run is finished, the earlier report is in {}",
            shelf.display()
        )));
    }
    folder.publish(&plan)?;
    if !was_stopped {
        folder.discard_shelved_report();
        if options.shard.is_none() {
            folder.discard_checkpoint();
        }
    }
    Ok(summaries)
}
