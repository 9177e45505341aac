//! What a run is asked to check.

use serde::{Deserialize, Serialize};

use super::CHECKPOINT;
use crate::claim::Subject;
use crate::report::{PAGE, SUMMARY};
use crate::{Claim, Error, Overrides, Source};

/// Each proof leaves a file, so under [`Proofs::Auto`] a claim with more tuples than this is only searched.
const MOST_TUPLES_PROVED: u64 = 50_000;
const MOST_WITNESSES: usize = 10_000_000;

/// Everything that decides the bytes of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    /// The claim files.
    pub files: Vec<Source>,
    /// Changes to their ranges.
    pub overrides: Overrides,
    /// How many counterexamples to list for each tuple of parameters.
    pub witnesses: usize,
    /// When to try for a verdict on every heap size.
    pub proofs: Proofs,
}

impl Request {
    /// These files as they are, with ten counterexamples for each tuple.
    pub fn new(files: Vec<Source>) -> Self {
        Request { files, overrides: Overrides::default(), witnesses: 10, proofs: Proofs::Auto }
    }

    /// How it differs from `ours`, if it does. Where the files lie makes no difference.
    pub(super) fn difference(&self, ours: &Request) -> Option<String> {
        let names = |request: &Request| request.files.iter().map(Source::stem).collect::<Vec<_>>().join(", ");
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
        if names(self) != names(ours) {
            return Some(format!("another claim: {}, not {}", names(self), names(ours)));
        }
        if let Some((changed, _)) = self.files.iter().zip(&ours.files).find(|(a, b)| a.text() != b.text()) {
            return Some(format!("another claim: the file of {} has changed", changed.stem()));
        }
        (arguments(self) != arguments(ours))
            .then(|| format!("other arguments: `{}`, not `{}`", arguments(self), arguments(ours)))
    }
}

/// When a claim with a range that could be searched is also decided for every heap size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Proofs {
    /// Unless the claim has more than 50000 tuples of parameters.
    Auto,
    /// Always.
    Always,
    /// Never.
    Never,
}

/// A request whose claims are all valid.
pub struct Plan {
    pub(crate) request: Request,
    pub(crate) claims: Vec<Claim>,
    /// For each claim, how many tuples or methods it has, those that `where` rules out included.
    pub(crate) rows: Vec<u64>,
}

impl Plan {
    /// Reads every claim, so that a slip in the last is reported before the first is checked.
    pub fn new(request: Request) -> Result<Plan, Error> {
        if request.witnesses > MOST_WITNESSES {
            return Err(Error::input(format!(
                "at most {MOST_WITNESSES} counterexamples can be listed for each tuple"
            )));
        }
        let claims = request
            .files
            .iter()
            .map(|file| Claim::read(file.clone(), &request.overrides))
            .collect::<Result<Vec<_>, _>>()?;
        refuse_clashing_names(&claims)?;
        let mut settable: Vec<_> = claims.iter().flat_map(Claim::settable).collect();
        settable.sort_unstable();
        settable.dedup();
        if let Some((name, _)) = request.overrides.sets.iter().find(|set| !settable.contains(&set.0.as_str()))
        {
            return Err(Error::input(format!("no claim has a parameter or a coordinate called `{name}`"))
                .suggesting(name, &settable));
        }
        let rows = claims.iter().map(|claim| match &claim.subject {
            Subject::Positions(positions) => positions.parameters.count(),
            Subject::EveryBar(every_bar) => Ok(every_bar.methods().len() as u64),
        });
        Ok(Plan { rows: rows.collect::<Result<_, _>>()?, request, claims })
    }

    /// The claims, in the order of the report.
    pub fn claims(&self) -> &[Claim] {
        &self.claims
    }

    pub(crate) fn may_prove(&self, claim: usize) -> bool {
        match self.request.proofs {
            Proofs::Auto => self.rows[claim] <= MOST_TUPLES_PROVED,
            proofs => proofs == Proofs::Always,
        }
    }
}

/// A claim's name is that of its folder in the report, on file systems that ignore case too.
fn refuse_clashing_names(claims: &[Claim]) -> Result<(), Error> {
    let mut paths = std::collections::HashMap::new();
    for claim in claims {
        let (name, path) = (claim.name().to_lowercase(), claim.file().name());
        if ["", ".", "..", CHECKPOINT, SUMMARY, PAGE].contains(&name.as_str()) {
            return Err(Error::input(format!("{path}: a claim cannot be called `{name}`"))
                .with_help("rename the file"));
        }
        if let Some(other) = paths.insert(name, path) {
            return Err(Error::input(format!(
                "two claims are called `{}`: {other} and {path}",
                claim.name()
            ))
            .with_help("rename one of the files, or check them in separate runs"));
        }
    }
    Ok(())
}
