//! Writes a report as outcomes arrive, in the order of the list of work.

mod files;
mod read;
mod summary;
mod totals;

use std::path::{Path, PathBuf};

use grundy_solver::name_values;

use files::{ClaimFiles, Sheet};
pub use read::{Report, ResultRow};
pub use summary::Summary;
use totals::Totals;

use crate::claim::Subject;
use crate::run::{Unit, Work};
use crate::verdict::Outcome;
use crate::{Error, Plan, Shard};

pub(crate) const SUMMARY: &str = "summary.csv";
/// The web page that is made from a report. It goes when the report is replaced.
pub const PAGE: &str = "report.html";
const RESULTS: &str = "results.csv";
const COUNTEREXAMPLES: &str = "counterexamples.csv";
const ABOUT: &str = "about.json";
pub(crate) const CERTIFICATES: &str = "certificates";
/// What a report keeps in a claim's folder beside certificates. The first marks the folder as a report's.
pub(crate) const CLAIM_FILES: [&str; 3] = [ABOUT, RESULTS, COUNTEREXAMPLES];
/// No parameter or coordinate may have one of these names.
pub(crate) const RESERVED_COLUMNS: &[&str] =
    &["verdict", "method", "scope", "cases", "counterexamples", "certificate", "grundy", "game", "reason"];

pub(crate) struct Reporter<'p> {
    plan: &'p Plan,
    folder: PathBuf,
    shard: Option<Shard>,
    totals: Vec<Totals>,
    /// The files of the claim at hand. Those of the claims before it are whole.
    open: Option<ClaimFiles>,
    opened: usize,
}

impl<'p> Reporter<'p> {
    pub(crate) fn new(plan: &'p Plan, folder: &Path, shard: Option<Shard>) -> Self {
        let totals = plan.claims.iter().map(|_| Totals::default()).collect();
        Reporter { plan, folder: folder.into(), shard, totals, open: None, opened: 0 }
    }

    fn parameters(&self, unit: &Unit) -> Vec<String> {
        match (&self.plan.claims[unit.claim].subject, &unit.work) {
            (Subject::EveryBar(claim), Work::Bar(method)) => claim.parameters(method),
            (_, Work::Tuple(tuple)) => tuple.iter().map(i64::to_string).collect(),
            _ => Vec::new(),
        }
    }

    /// `s = 3, d = 4`.
    pub(crate) fn name_parameters(&self, unit: &Unit) -> String {
        name_values(&self.plan.claims[unit.claim].columns().0, self.parameters(unit))
    }

    /// Closes the files of the claims before `claim`, and opens its own if there is such a claim.
    fn move_on_to(&mut self, claim: usize) -> Result<(), Error> {
        while self.opened <= claim {
            self.open.take().map(ClaimFiles::close).transpose()?;
            self.open = self
                .plan
                .claims
                .get(self.opened)
                .map(|claim| ClaimFiles::create(&self.folder, claim))
                .transpose()?;
            self.opened += 1;
        }
        Ok(())
    }

    pub(crate) fn record(&mut self, unit: &Unit, outcome: &Outcome) -> Result<(), Error> {
        if matches!(unit.work, Work::Witness) {
            self.totals[unit.claim].witness = Some(outcome.clone());
            return Ok(());
        }
        self.move_on_to(unit.claim)?;
        let (parameters, claim) = (self.parameters(unit), &self.plan.claims[unit.claim]);
        let files = self.open.as_mut().expect("the claim's files were just opened");
        files.write(&parameters, outcome, self.plan.request.witnesses)?;
        self.totals[unit.claim].add(claim, &parameters, outcome);
        Ok(())
    }

    /// Records a unit that was not done to its end.
    pub(crate) fn record_stopped(&mut self, unit: &Unit, outcome: &Outcome) -> Result<(), Error> {
        self.totals[unit.claim].was_stopped = true;
        self.record(unit, outcome)
    }

    pub(crate) fn skip(&mut self, claim: usize) {
        self.totals[claim].skipped += 1;
    }

    pub(crate) fn leave_to_others(&mut self, unit: &Unit) {
        self.totals[unit.claim].elsewhere += u64::from(!matches!(unit.work, Work::Witness));
    }

    /// Notes that every unit of a claim has been seen. Without this the claim is `unfinished`.
    pub(crate) fn end(&mut self, claim: usize) {
        self.totals[claim].has_ended = true;
    }

    pub(crate) fn is_untouched(&self, claim: usize) -> bool {
        self.totals[claim].rows() == 0
    }

    /// How many claims are reported, the one at hand as a fraction.
    pub(crate) fn claims_done(&self) -> f64 {
        let passed = |totals: &Totals| (totals.rows() + totals.skipped + totals.elsewhere) as f64;
        self.totals
            .iter()
            .zip(&self.plan.rows)
            .map(|(totals, &rows)| passed(totals) / rows.max(1) as f64)
            .sum()
    }

    pub(crate) fn finish(mut self) -> Result<Vec<Summary>, Error> {
        self.move_on_to(self.plan.claims.len())?;
        let columns = ["claim", "status", "verdict", "method", "scope", "cases", "counterexamples"];
        let mut sheet = Sheet::create(self.folder.join(SUMMARY), columns)?;
        let mut summaries = Vec::new();
        for (claim, totals) in self.plan.claims.iter().zip(self.totals) {
            let summary = totals.summarise(claim, self.shard);
            let Summary { claim: name, status, verdict, method, scope, cases, counterexamples, .. } =
                &summary;
            sheet.write([name, status.as_str(), verdict.as_str(), method, scope, cases, counterexamples])?;
            files::write_about(&self.folder.join(name).join(ABOUT), &summary)?;
            summaries.push(summary);
        }
        sheet.close().map(|()| summaries)
    }
}

/// The claims that a file lists, as far as they are plain names of folders, if it is a report's summary.
pub(crate) fn listed_claims(summary: &Path) -> Option<Vec<String>> {
    let mut reader = csv::Reader::from_path(summary).ok()?;
    if !reader.headers().ok()?.iter().take(3).eq(["claim", "status", "verdict"]) {
        return None;
    }
    let names =
        reader.into_records().flatten().filter_map(|record| Some(files::unguard(record.get(0)?).to_owned()));
    Some(
        names
            .filter(|name| Path::new(name).file_name().is_some_and(|plain| plain == name.as_str()))
            .collect(),
    )
}
