//! Reads a certificate line by line. Each line is a key and what follows it.

use num_bigint::BigInt;

use crate::Rejection;

pub(crate) struct Lines<'t> {
    rest: std::str::Lines<'t>,
    /// The number of the line that was read last.
    pub(crate) line: usize,
}

impl<'t> Lines<'t> {
    pub(crate) fn new(text: &'t str) -> Self {
        Lines { rest: text.trim_start_matches('\u{feff}').trim_end().lines(), line: 0 }
    }

    pub(crate) fn is_at(&self, key: &str) -> bool {
        self.rest.clone().next().is_some_and(|line| after(key, line).is_some())
    }

    pub(crate) fn read<T>(
        &mut self,
        key: &'static str,
        parse: impl FnOnce(&'t str) -> Option<T>,
    ) -> Result<T, Rejection> {
        self.line += 1;
        self.rest.next().and_then(|line| parse(after(key, line)?)).ok_or(Rejection::Malformed(self.line, key))
    }

    pub(crate) fn number(&mut self, key: &'static str, least: i64) -> Result<i64, Rejection> {
        self.read(key, |text| number(text, least))
    }

    pub(crate) fn end(mut self) -> Result<(), Rejection> {
        let is_last = self.rest.clone().count() == 1;
        self.read("end", |text| (is_last && text.is_empty()).then_some(()))
    }
}

fn after<'t>(key: &str, line: &'t str) -> Option<&'t str> {
    line.strip_prefix(key).filter(|rest| rest.is_empty() || rest.starts_with(' ')).map(str::trim)
}

/// A number that is at least `least`. One too large for any check is read as 2^60, which every check refuses.
pub(crate) fn number(text: &str, least: i64) -> Option<i64> {
    let number = big(text)?.clamp((-1_i64 << 60).into(), (1_i64 << 60).into());
    i64::try_from(number).ok().filter(|&number| number >= least)
}

pub(crate) fn big(text: &str) -> Option<BigInt> {
    if text.len() <= 5000 { text.parse().ok() } else { None }
}
