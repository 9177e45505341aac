//! From the rows of a claim to its one verdict.

use grundy_solver::name_values;
use num_bigint::BigUint;
use num_traits::Zero;

use super::Summary;
use crate::claim::{PositionClaim, Subject};
use crate::verdict::Outcome;
use crate::{Claim, Counterexample, Shard, Standing, Status, Verdict};

/// A summary names at most this many methods.
const MOST_METHODS: usize = 8;
const MOST_EXAMPLES: usize = 3;

/// What is kept of a claim's rows. It does not grow with them.
#[derive(Default)]
pub(super) struct Totals {
    verdicts: [u64; Verdict::ALL.len()],
    cases: BigUint,
    failures: BigUint,
    premises: u64,
    methods: Vec<String>,
    /// The scopes of the rows that stand for the whole, where there are few.
    scopes: Vec<(Verdict, String)>,
    /// The first unfinished row, the first failure beyond the range, and the first obstacle to a proof.
    remarks: [Option<String>; 3],
    examples: Vec<(String, Counterexample)>,
    pub(super) witness: Option<Outcome>,
    pub(super) skipped: u64,
    /// Rows that fall to other shards.
    pub(super) elsewhere: u64,
    pub(super) was_stopped: bool,
    pub(super) has_ended: bool,
}

impl Totals {
    pub(super) fn rows(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub(super) fn add(&mut self, claim: &Claim, parameters: &[String], outcome: &Outcome) {
        self.verdicts[outcome.verdict as usize] += 1;
        self.cases += &outcome.cases;
        self.failures += &outcome.failures;
        self.premises |= outcome.premises;
        if outcome.method != "none"
            && self.methods.len() < MOST_METHODS
            && !self.methods.contains(&outcome.method)
        {
            self.methods.push(outcome.method.clone());
        }
        let named = || name_values(&claim.columns().0, parameters);
        if self.examples.len() < MOST_EXAMPLES {
            self.examples.extend(outcome.listed.first().map(|found| (named(), found.clone())));
        }
        if parameters.is_empty() || matches!(claim.subject, Subject::EveryBar(_)) {
            self.scopes.push((outcome.verdict, outcome.full_scope()));
            return;
        }
        let unfinished = (outcome.verdict == Verdict::Unfinished).then_some(&outcome.scope);
        for (kept, remark) in
            self.remarks.iter_mut().zip([unfinished, outcome.beyond.as_ref(), outcome.obstacle.as_ref()])
        {
            if let (None, Some(remark)) = (&kept, remark) {
                *kept = Some(format!("for {}, {remark}", named()));
            }
        }
    }

    pub(super) fn summarise(self, claim: &Claim, shard: Option<Shard>) -> Summary {
        let was_stopped = self.was_stopped || !self.has_ended;
        let worst = Verdict::ALL
            .into_iter()
            .rfind(|&verdict| self.verdicts[verdict as usize] > 0)
            .unwrap_or_default();
        let mut verdict = match worst {
            _ if was_stopped => Verdict::Unfinished,
            // A tuple that was not tested may well fail further on.
            Verdict::Proved if self.verdicts[Verdict::Vacuous as usize] > 0 => Verdict::Holds,
            _ => worst,
        };
        let mut parts = Vec::new();
        match &claim.subject {
            Subject::EveryBar(_) if verdict == Verdict::Holds && self.premises == 0 && shard.is_none() => {
                verdict = Verdict::Vacuous;
                parts.push("no function that was tried meets the premise".into());
            }
            Subject::EveryBar(_) => parts.push(self.scope_of_methods(worst)),
            Subject::Positions(positions) => {
                parts.push(self.scope_of_tuples(positions, was_stopped || shard.is_some()));
                let dead = (0..positions.premises.len()).find(|&index| self.premises >> index & 1 == 0);
                if let (Verdict::Holds | Verdict::Proved, None, Some(dead)) = (verdict, shard, dead) {
                    verdict = Verdict::Vacuous;
                    parts.push(format!("the premise `{}` is true nowhere", positions.premises[dead]));
                }
            }
        }
        parts.extend(self.remarks.iter().flatten().cloned());
        if verdict == Verdict::Unfinished && !self.examples.is_empty() {
            parts.push("what was covered already refutes the claim".into());
        }
        let witness = self.witness.as_ref().map(|witness| witness.verdict);
        let is_telling = |witness: &&Outcome| {
            (witness.verdict == Verdict::Refuted) != (verdict == Verdict::Refuted) && witness.method != "none"
        };
        parts.extend(
            self.witness
                .iter()
                .filter(|witness| {
                    is_telling(witness)
                        || witness.verdict == Verdict::Holds && claim.status() == Status::Refuted
                })
                .map(|witness| witness.scope.clone()),
        );
        let scope = parts.join("; ");
        let (parameters, coordinates) = claim.columns();
        Summary {
            claim: claim.name().into(),
            title: claim.title().into(),
            source: claim.citation().into(),
            game: claim.game().into(),
            statement: claim.statement(),
            parameters,
            coordinates,
            status: claim.status(),
            verdict,
            standing: standing(
                claim.status(),
                verdict,
                witness,
                was_stopped,
                self.cases.is_zero(),
                shard.is_some(),
            ),
            method: if self.methods.is_empty() { "none".into() } else { self.methods.join("; ") },
            scope: shard.map_or_else(|| scope.clone(), |shard| format!("shard {shard} only: {scope}")),
            cases: self.cases.to_string(),
            counterexamples: self.failures.to_string(),
            skipped: self.skipped,
            was_stopped,
            examples: self.examples,
        }
    }

    /// The widest method speaks for a claim about every bar. It comes first.
    fn scope_of_methods(&self, worst: Verdict) -> String {
        let Some((_, scope)) = self.scopes.iter().find(|row| row.0 == worst) else {
            return "nothing was covered".into();
        };
        match self.scopes.iter().filter(|row| row.0 == worst).count() - 1 {
            0 => scope.clone(),
            others => format!("{scope}; also {} in {others} more rows, by the methods named", worst.as_str()),
        }
    }

    fn scope_of_tuples(&self, claim: &PositionClaim, is_partial: bool) -> String {
        if claim.parameters.names().is_empty() {
            return self.scopes.first().map_or_else(|| "nothing was covered".into(), |row| row.1.clone());
        }
        let done = self.rows() - if is_partial { self.verdicts[Verdict::Unfinished as usize] } else { 0 };
        let count = |verdict: Verdict| match (verdict, self.verdicts[verdict as usize]) {
            (_, 0) => None,
            (Verdict::Unfinished, _) if is_partial => None,
            (Verdict::Proved, count) => Some(format!("{count} proved without bound")),
            (Verdict::Holds, count) => Some(format!("{count} hold in range")),
            (_, count) => Some(format!("{count} {}", verdict.as_str())),
        };
        let counts: Vec<_> = Verdict::ALL.into_iter().rev().filter_map(count).collect();
        let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
        let tuples = format!("{done} parameter tuple{}{counts}", if done == 1 { "" } else { "s" });
        match (is_partial, self.skipped) {
            (true, _) => format!("{tuples} covered, out of {}", claim.written_scope()),
            (false, 0) => format!("{}: {tuples}", claim.written_scope()),
            (false, skipped) => format!("{}: {tuples}, {skipped} skipped", claim.written_scope()),
        }
    }
}

fn standing(
    status: Status,
    verdict: Verdict,
    witness: Option<Verdict>,
    was_stopped: bool,
    is_empty: bool,
    is_shard: bool,
) -> Standing {
    match (status, verdict, witness) {
        _ if was_stopped => Standing::NoAnswer,
        (Status::Refuted, _, Some(Verdict::Holds)) => Standing::Broken,
        (Status::Theorem | Status::Conjecture, Verdict::Refuted, _) => Standing::Broken,
        (Status::Theorem | Status::Conjecture, _, Some(Verdict::Refuted)) => Standing::Broken,
        // Whether the rest of the work has what this part lacks is for the merge to say.
        _ if is_shard => Standing::AsExpected,
        _ if is_empty => Standing::NoAnswer,
        (Status::Refuted, _, Some(Verdict::Refuted)) => Standing::AsExpected,
        (_, Verdict::Vacuous | Verdict::Unfinished, _) | (_, _, Some(Verdict::Unfinished)) => {
            Standing::NoAnswer
        }
        (Status::Refuted, Verdict::Holds | Verdict::Proved, _) => Standing::Broken,
        _ => Standing::AsExpected,
    }
}
