//! A bound on the work of one answer, counted in steps so that it is the same on every machine.

use grundy_solver::Limits;

use crate::Error;

/// A step takes about a nanosecond.
const MOST_STEPS: u64 = 1 << 30;

pub(crate) struct Effort<'a> {
    pub(crate) limits: &'a Limits,
    steps: u64,
    bytes: u128,
    /// What to say when the steps run out.
    obstacle: &'static str,
}

impl<'a> Effort<'a> {
    pub(crate) fn new(limits: &'a Limits, obstacle: &'static str) -> Self {
        Effort { limits, steps: 0, bytes: 0, obstacle }
    }

    /// Pays for the product of `factors` in steps, before they are taken.
    pub(crate) fn spend(&mut self, factors: &[u64]) -> Result<(), Error> {
        let steps = factors.iter().fold(1, |steps: u64, &factor| steps.saturating_mul(factor));
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MOST_STEPS {
            return Err(Error::out_of_reach(self.obstacle));
        }
        Ok(self.limits.go_on()?)
    }

    /// Admits so many more bytes, before they are taken.
    pub(crate) fn take(&mut self, bytes: u64) -> Result<(), Error> {
        self.bytes += u128::from(bytes);
        Ok(self.limits.admit(self.bytes)?)
    }

    /// Notes that everything taken so far has been freed.
    pub(crate) fn release(&mut self) {
        self.bytes = 0;
    }
}
