//! What runs on the pool's threads: batches of units.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use grundy_solver::Limits;

use super::{Plan, Snapshot, Unit, Work};
use crate::claim::Subject;
use crate::unit::{Context, Ending, Notice, check_tuple, check_witness};
use crate::{Error, ErrorKind};

/// A batch reports what it has at least this often, so that a kill loses little.
const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// What all batches of a run have in common.
pub(super) struct Shared {
    pub(super) plan: Arc<Plan>,
    pub(super) limits: Limits,
    pub(super) threads: usize,
    pub(super) pause: AtomicBool,
    pub(super) checkpoint: PathBuf,
    pub(super) is_saving: bool,
    pub(super) fingerprint: u32,
    /// The units of which an earlier run left a snapshot.
    pub(super) snapshots: HashSet<u64>,
    pub(super) being_saved: AtomicUsize,
}

pub(super) enum Message {
    Notice(u64, Notice),
    Ended(Vec<(u64, Result<Ending, Error>)>),
    /// A batch of so many units is over, after this long.
    BatchOver(usize, Duration),
}

impl Shared {
    /// Works through a batch with so many bytes of memory. Nobody may be listening any more, which is no error.
    pub(super) fn work(&self, batch: &[Unit], memory: u64, sender: &Sender<Message>) {
        let (begun, mut ended) = (Instant::now(), Vec::new());
        let mut last_report = begun;
        for unit in batch.iter().take_while(|_| !self.pause.load(Ordering::Relaxed)) {
            let notify = |notice| drop(sender.send(Message::Notice(unit.number, notice)));
            let ending = catch_unwind(AssertUnwindSafe(|| self.check(unit, memory, &notify)));
            let ending = ending.unwrap_or_else(|_| {
                Err(Error::new(ErrorKind::Fault, "a thread has panicked: please report this"))
            });
            ended.push((
                unit.number,
                ending.map_err(|error| error.or_in(&self.plan.claims[unit.claim].source)),
            ));
            if last_report.elapsed() >= REPORT_INTERVAL {
                drop(sender.send(Message::Ended(std::mem::take(&mut ended))));
                last_report = Instant::now();
            }
        }
        drop(sender.send(Message::Ended(ended)));
        drop(sender.send(Message::BatchOver(batch.len(), begun.elapsed())));
    }

    fn check(&self, unit: &Unit, memory: u64, notify: &dyn Fn(Notice)) -> Result<Ending, Error> {
        let is_one_of_few = self.plan.rows[unit.claim] < 2 * self.threads as u64;
        let context = Context {
            limits: self.limits.with_memory(memory),
            threads: if is_one_of_few { self.threads } else { 1 },
            listed: self.plan.request.witnesses.max(1),
            may_prove: self.plan.may_prove(unit.claim),
            pause: &self.pause,
            snapshot: Snapshot {
                folder: &self.checkpoint,
                is_wanted: self.is_saving,
                fingerprint: self.fingerprint,
                unit: unit.number,
                may_exist: self.snapshots.contains(&unit.number),
                being_saved: &self.being_saved,
            },
            notify,
        };
        match (&self.plan.claims[unit.claim].subject, &unit.work) {
            (Subject::Positions(claim), Work::Tuple(tuple)) => check_tuple(claim, tuple, &context),
            (Subject::Positions(claim), Work::Witness) => check_witness(claim, &context),
            (Subject::EveryBar(claim), Work::Bar(method)) => claim.check(method, &context).map(Ending::Done),
            _ => unreachable!("a unit is made for its claim's subject"),
        }
    }
}
