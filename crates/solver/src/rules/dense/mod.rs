//! Solves every cell of the box from the origin, in lexicographic order.
//!
//! That is right as long as each option lies in an earlier cell, which is checked at every look-up. If one does
//! not, or a formula fails, the search on demand does the rest of the region: it meets just the faults that the
//! region can reach.

mod block;
mod kernel;
mod lines;
mod plan;
mod slide;

use std::io::{self, Read, Write};

pub(super) use plan::Plan;

use super::Rules;
use super::search::SearchSweep;
use crate::{Error, Limits, Progress, Region, Sink, Sweep, snapshot};
use kernel::{Kernel, Slice};

pub(super) struct DenseSweep<'g> {
    game: &'g Rules,
    region: Region,
    limits: Limits,
    method: String,
    stage: Stage<'g>,
}

enum Stage<'g> {
    InOrder(Box<Kernel<'g>>),
    OnDemand(Box<SearchSweep<'g>>),
}

impl<'g> DenseSweep<'g> {
    pub(super) fn new(plan: Plan<'g>, region: &Region, limits: &Limits) -> Self {
        let (game, method) = (plan.game, plan.method());
        let stage = Stage::InOrder(Box::new(Kernel::new(plan, region, limits)));
        DenseSweep { game, region: region.clone(), limits: limits.clone(), method, stage }
    }

    fn search_from(&mut self, next: &[i64]) {
        let search = SearchSweep::new(self.game, &self.region, next, Some(self.region.high()), &self.limits);
        self.stage = Stage::OnDemand(Box::new(search));
    }
}

impl Sweep for DenseSweep<'_> {
    fn method(&self) -> String {
        self.method.clone()
    }

    fn advance(&mut self, sinks: &mut [&mut dyn Sink]) -> Result<Progress, Error> {
        let kernel = match &mut self.stage {
            Stage::InOrder(kernel) => kernel,
            Stage::OnDemand(search) => return search.advance(sinks),
        };
        let (slice, next) = (kernel.advance(sinks[0])?, kernel.next().to_vec());
        match slice {
            Slice::Last => return Ok(Progress::Done),
            Slice::Whole => {}
            Slice::CutShort => self.search_from(&next),
        }
        Ok(Progress::Before(next))
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        snapshot::write(out, &[u8::from(matches!(self.stage, Stage::OnDemand(_)))])?;
        match &self.stage {
            Stage::InOrder(kernel) => kernel.save(out),
            Stage::OnDemand(search) => search.save(out),
        }
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let mut is_on_demand = [0u8];
        snapshot::read_into(input, &mut is_on_demand)?;
        if is_on_demand == [1] {
            self.search_from(&vec![0; self.region.low().len()]);
        }
        match &mut self.stage {
            Stage::InOrder(kernel) => kernel.restore(input),
            Stage::OnDemand(search) => search.restore(input),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::resumed;
    use crate::{Play, Stats};

    /// The search would cover for a kernel that always gave up, or that saved too little.
    #[test]
    fn a_game_that_descends_is_solved_in_order_to_the_end() {
        let moves = [
            "(x, y - 1) if 9 % (x - 3) != 5",
            "(x - t*t, y) for 1 <= t <= x",
            "split((a, y), (x - 1 - a, y)) for a < x",
        ];
        let game =
            Rules { effort: 3000, ..Rules::read(&["x", "y"], &moves, Some("x != 3"), Play::Normal).unwrap() };
        let region = Region::up_to(&[30, 9]);
        let fresh =
            || Box::new(DenseSweep::new(Plan::new(&game, region.high()), &region, &Limits::default()));
        let mut sweep = fresh();
        while sweep.advance(&mut [&mut Stats::default()]).unwrap() != Progress::Done {
            assert!(matches!(sweep.stage, Stage::InOrder(_)));
            sweep = resumed(&*sweep, fresh());
        }
    }
}
