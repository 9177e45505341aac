//! Take-and-break games: what octal games and Grundy's game have in common.

use crate::{Error, Limits, Region, Sweep};

/// The moves of a take-and-break game. Each list holds numbers k of counters taken, in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Breaking {
    /// A heap of exactly k >= 1 may be taken whole.
    pub(crate) whole: Vec<i64>,
    /// A heap of n > k >= 1 may go to n - k.
    pub(crate) leave_one: Vec<i64>,
    /// The n - k counters that are left may be split in two heaps, neither empty. Here k >= 0.
    pub(crate) leave_two: Vec<i64>,
    /// The same, but the two heaps must differ in size.
    pub(crate) leave_two_unequal: Vec<i64>,
}

impl Breaking {
    /// About how many bytes [`sweep`](Breaking::sweep) takes.
    pub(crate) fn footprint(&self, region: &Region) -> u128 {
        region.volume_from_origin() * 8
    }

    /// The kernel for a region that is not empty.
    pub(crate) fn sweep(&self, region: &Region, _: &Limits) -> Result<Box<dyn Sweep>, Error> {
        let rules = self.clone();
        Ok(super::listing::sweep(region, move |values, options| {
            let n = values.len() as i64;
            let g = |heap: i64| values[heap as usize];
            options.extend(rules.whole.contains(&n).then_some(0));
            options.extend(rules.leave_one.iter().filter(|&&k| k < n).map(|k| g(n - k)));
            for (splits, gap) in [(&rules.leave_two, 0), (&rules.leave_two_unequal, 1)] {
                for left in splits.iter().map(|k| n - k) {
                    options.extend((1..=(left - gap) / 2).map(|a| g(a) ^ g(left - a)));
                }
            }
        }))
    }
}
