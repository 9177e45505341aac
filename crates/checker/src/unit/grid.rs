//! Rows for a judge that no kernel feeds: every tuple of a box in turn.

use std::time::{Duration, Instant};

use grundy_formula::LANES;
use grundy_solver::{Progress, Values};

use super::judge::Judge;
use crate::Error;

/// How long a slice lasts.
const SLICE: Duration = Duration::from_millis(20);

/// Tests the next slice of the box from `low` to `high`, which starts at `frontier`.
pub(super) fn advance(
    judge: &mut Judge<'_>,
    (low, high): (&[i64], &[i64]),
    frontier: &[i64],
) -> Result<Progress, Error> {
    let (begun, mut next) = (Instant::now(), frontier.to_vec());
    let Some(last) = next.len().checked_sub(1) else {
        judge.test(&[], 1, None);
        return Ok(Progress::Done);
    };
    while judge.error.is_none() && begun.elapsed() < SLICE {
        let end = high[last].min(next[last].saturating_add(LANES as i64 - 1));
        if judge.lookouts.is_empty() {
            judge.test(&next, (end - next[last]) as usize + 1, None);
        } else if judge.lookouts[0].work_towards(&[end])?.is_some() {
            test_heaps(judge, next[0], end)?;
        } else {
            continue;
        }
        next[last] = end;
        let Some(rising) = (0..=last).rfind(|&axis| next[axis] < high[axis]) else {
            return Ok(Progress::Done);
        };
        next[rising] += 1;
        next[rising + 1..].copy_from_slice(&low[rising + 1..]);
    }
    Ok(Progress::Before(next))
}

/// Tests the heaps that exist from `first` to `last`, with their values from the table.
fn test_heaps(judge: &mut Judge<'_>, first: i64, last: i64) -> Result<(), Error> {
    let mut run = Vec::with_capacity(LANES);
    for heap in first..=last + 1 {
        match if heap <= last { judge.lookouts[0].value(&[heap])? } else { None } {
            Some(value) => run.push(value),
            None => {
                judge.test(&[heap - run.len() as i64], run.len(), Some(Values::U32(&run)));
                run.clear();
            }
        }
    }
    Ok(())
}
