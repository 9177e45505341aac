//! The files of a report.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use super::{CERTIFICATES, COUNTEREXAMPLES, RESULTS, Summary};
use crate::claim::Subject;
use crate::verdict::Outcome;
use crate::{Claim, Error};

const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];
const LONGEST_FILE_NAME: usize = 120;

/// A spreadsheet would run text that starts like a formula. An apostrophe keeps it text.
fn guard(cell: &str) -> Cow<'_, str> {
    let is_number = cell
        .strip_prefix('-')
        .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()));
    let needs_guard = cell.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS);
    if needs_guard && !is_number { format!("'{cell}").into() } else { cell.into() }
}

/// The text that a cell was made from.
pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| guard(text) == cell).unwrap_or(cell)
}

/// A CSV file.
pub(super) struct Sheet {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl Sheet {
    pub(super) fn create<'c>(
        path: PathBuf,
        columns: impl IntoIterator<Item = &'c str>,
    ) -> Result<Sheet, Error> {
        let writer = csv::WriterBuilder::new()
            .buffer_capacity(1 << 16)
            .from_path(&path)
            .map_err(|cause| Error::writing(&path, cause))?;
        let mut sheet = Sheet { path, writer };
        sheet.write(columns).map(|()| sheet)
    }

    pub(super) fn write<'c>(&mut self, cells: impl IntoIterator<Item = &'c str>) -> Result<(), Error> {
        let fields = cells.into_iter().try_for_each(|cell| self.writer.write_field(guard(cell).as_bytes()));
        fields
            .and_then(|()| self.writer.write_record(None::<&[u8]>))
            .map_err(|cause| Error::writing(&self.path, cause))
    }

    pub(super) fn close(mut self) -> Result<(), Error> {
        self.writer
            .flush()
            .and_then(|()| self.writer.get_ref().sync_data())
            .map_err(|cause| Error::writing(&self.path, cause))
    }
}

/// The files in one claim's folder.
pub(super) struct ClaimFiles {
    report: PathBuf,
    name: String,
    parameters: Vec<String>,
    is_every_bar: bool,
    results: Sheet,
    counterexamples: Sheet,
    rows: u64,
}

impl ClaimFiles {
    pub(super) fn create(report: &Path, claim: &Claim) -> Result<Self, Error> {
        let folder = report.join(claim.name());
        fs::create_dir(&folder).map_err(|cause| Error::writing(&folder, cause))?;
        let ((parameters, coordinates), is_every_bar) =
            (claim.columns(), matches!(claim.subject, Subject::EveryBar(_)));
        let leading = || parameters.iter().map(String::as_str);
        let classes =
            ["both", "condition_only", "formula_only", "neither"].into_iter().filter(|_| is_every_bar);
        let results = leading()
            .chain(["verdict", "method", "scope", "cases", "counterexamples", "certificate"])
            .chain(classes);
        let counterexamples =
            leading().chain(coordinates.iter().map(String::as_str)).chain(["grundy", "game", "reason"]);
        Ok(ClaimFiles {
            results: Sheet::create(folder.join(RESULTS), results)?,
            counterexamples: Sheet::create(folder.join(COUNTEREXAMPLES), counterexamples)?,
            report: report.into(),
            name: claim.name().into(),
            parameters,
            is_every_bar,
            rows: 0,
        })
    }

    pub(super) fn write(
        &mut self,
        parameters: &[String],
        outcome: &Outcome,
        witnesses: usize,
    ) -> Result<(), Error> {
        self.rows += 1;
        let certificate =
            outcome.certificate.as_ref().map(|text| self.write_certificate(parameters, text)).transpose()?;
        let own = [
            outcome.verdict.as_str().into(),
            outcome.method.clone(),
            outcome.full_scope(),
            outcome.cases.to_string(),
            outcome.failures.to_string(),
            certificate.unwrap_or_default(),
        ];
        let classes = outcome.classes.clone().unwrap_or_default();
        let classes = classes.iter().filter(|_| self.is_every_bar);
        self.results.write(parameters.iter().chain(&own).chain(classes).map(String::as_str))?;
        for found in outcome.listed.iter().take(witnesses) {
            let position = if self.is_every_bar {
                vec![
                    Vec::from_iter(found.position.iter().map(|(name, value)| format!("{name}={value}")))
                        .join(" "),
                ]
            } else {
                found.position.iter().map(|coordinate| coordinate.1.clone()).collect()
            };
            let grundy = found.grundy.map(|value| value.to_string()).unwrap_or_default();
            let cells = parameters.iter().chain(&position).chain([&grundy, &found.game, &found.reason]);
            self.counterexamples.write(cells.map(String::as_str))?;
        }
        Ok(())
    }

    /// Returns the certificate's path within the report.
    fn write_certificate(&self, values: &[String], text: &str) -> Result<String, Error> {
        let stem = self
            .parameters
            .iter()
            .zip(values)
            .map(|(name, value)| format!("{name}{value}"))
            .collect::<Vec<_>>()
            .join("_");
        let is_plain = stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        let stem = if is_plain && (1..=LONGEST_FILE_NAME).contains(&stem.len()) {
            stem
        } else {
            format!("row{}", self.rows)
        };
        let relative = format!("{}/{CERTIFICATES}/{stem}.cert", self.name);
        let path = self.report.join(&relative);
        let folder = self.report.join(&self.name).join(CERTIFICATES);
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, text))
            .map_err(|cause| Error::writing(&path, cause))?;
        // With "./" in front it needs no apostrophe, and is still the path.
        Ok(if guard(&relative) == relative { relative } else { format!("./{relative}") })
    }

    pub(super) fn close(self) -> Result<(), Error> {
        self.results.close().and_then(|()| self.counterexamples.close())
    }
}

pub(super) fn write_about(path: &Path, summary: &Summary) -> Result<(), Error> {
    let json = serde_json::to_string_pretty(summary).expect("a summary is plain data");
    File::create(path)
        .and_then(|mut file| writeln!(file, "{json}"))
        .map_err(|cause| Error::writing(path, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_number_may_start_with_a_minus() {
        assert_eq!(["-12", "-x", "-", "-1+2"].map(guard), ["-12", "'-x", "'-", "'-1+2"]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_sheet_that_did_not_reach_the_disk_is_an_error() {
        let sheet = |path: &Path| Sheet::create(path.into(), ["n"]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let files = ClaimFiles {
            report: folder.path().into(),
            name: String::new(),
            parameters: Vec::new(),
            is_every_bar: false,
            results: sheet(&folder.path().join(RESULTS)),
            counterexamples: sheet(Path::new("/dev/full")),
            rows: 0,
        };
        assert!(files.close().unwrap_err().to_string().starts_with("cannot write /dev/full"));
    }
}
