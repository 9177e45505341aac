//! Periods of subtraction and octal games, and claims about them.

use num_bigint::BigInt;

use crate::Rejection;
use crate::claim::{Claim, Class};
use crate::lines::Lines;
use crate::verdict::{afford, require};

const MOST_HEAPS: i64 = 1 << 26;
const MOST_OPTIONS: i64 = 1 << 33;
const MOST_CLASSES: i64 = 1 << 24;

pub(crate) enum HeapGame {
    Subtraction(Vec<i64>),
    /// Digit k rules the moves that take k counters.
    Octal(Vec<u32>),
}

impl HeapGame {
    /// How many heaps, from 0, must repeat for the period to last for ever, and the most options that they
    /// have on average.
    fn work(&self, preperiod: i64, period: i64) -> (i64, i64) {
        match self {
            HeapGame::Subtraction(set) => {
                (preperiod + period + set.iter().max().unwrap_or(&0), set.len() as i64)
            }
            HeapGame::Octal(digits) => {
                let last = digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) as i64;
                let heaps = 2 * preperiod.max(1) + 2 * period + last;
                let splits = digits.iter().filter(|&digit| digit & 4 != 0).count() as i64;
                (heaps, splits.saturating_mul(heaps / 4).saturating_add(digits.len() as i64))
            }
        }
    }

    fn values(&self, heaps: usize) -> Vec<u32> {
        let mut values: Vec<u32> = Vec::with_capacity(heaps);
        // The last heap that had an option of each value. The length is a power of two above every value.
        let mut seen_at = vec![usize::MAX; 1];
        for n in 0..heaps {
            let mut see = |value: u32| seen_at[value as usize] = n;
            match self {
                HeapGame::Subtraction(set) => {
                    set.iter().filter_map(|&s| n.checked_sub(s as usize)).for_each(|left| see(values[left]));
                }
                HeapGame::Octal(digits) => {
                    for (left, digit) in (0..=n).rev().zip(digits) {
                        if (digit & 1 != 0 && left == 0) || (digit & 2 != 0 && left > 0) {
                            see(values[left]);
                        }
                        if digit & 4 != 0 && left > 1 {
                            let pairs = values[1..=left / 2].iter().zip(values[..left].iter().rev());
                            pairs.for_each(|(a, b)| see(a ^ b));
                        }
                    }
                }
            }
            let mex = seen_at.iter().take_while(|&&heap| heap == n).count();
            seen_at.resize(seen_at.len().max((mex + 1).next_power_of_two()), usize::MAX);
            values.push(mex as u32);
        }
        values
    }
}

/// Checks the rest of a certificate, and returns its preperiod and period.
pub(crate) fn verify(
    game: &HeapGame,
    claim: Option<&Claim<'_>>,
    mut lines: Lines<'_>,
) -> Result<(u64, u64), Rejection> {
    let (preperiod, period) = (lines.number("preperiod", 0)?, lines.number("period", 1)?);
    let direct = if claim.is_some() { lines.number("direct", 0)? } else { 0 };
    lines.end()?;
    let (heaps, options) = game.work(preperiod, period);
    afford("the table of values", &[heaps], MOST_HEAPS)?;
    afford("the table of values", &[heaps, options], MOST_OPTIONS)?;

    let values = game.values(heaps as usize);
    let (e, p) = (preperiod as usize, period as usize);
    if let Some(heap) = (e..values.len() - p).find(|&n| values[n] != values[n + p]) {
        return Err(Rejection::NotPeriodic(heap));
    }
    require(e == 0 || values[e - 1] != values[e - 1 + p], Rejection::Unmet("the preperiod is the least"))?;
    let repeats_sooner = (1..p).any(|q| p % q == 0 && values[e..e + p - q] == values[e + q..e + p]);
    require(!repeats_sooner, Rejection::Unmet("the period is the least"))?;
    claim.map_or(Ok(()), |claim| test(claim, &values[..e + p], preperiod, direct))?;
    Ok((preperiod as u64, period as u64))
}

/// Tests each heap below `direct` alone, and then each residue between each two cuts.
fn test(claim: &Claim<'_>, values: &[u32], preperiod: i64, direct: i64) -> Result<(), Rejection> {
    let period = values.len() as i64 - preperiod;
    require(claim.modulus % period == 0, Rejection::Unmet("the period divides the modulus"))?;
    let mut cuts: Vec<_> = claim.cuts.iter().map(|cut| cut.clone().max(direct.into())).collect();
    cuts.push(direct.into());
    cuts.sort();
    let residues = |place: usize| {
        let length = cuts.get(place + 1).and_then(|end| i64::try_from(end - &cuts[place]).ok());
        length.map_or(claim.modulus, |length| length.min(claim.modulus))
    };
    let classes = (0..cuts.len()).map(residues).fold(direct, i64::saturating_add);
    afford("the classes of heaps", &[classes], MOST_CLASSES)?;

    let test_class = |first: BigInt, end: Option<&BigInt>, is_alone: bool| {
        let value = |offset: i64| {
            let heap = &first + offset;
            let is_in_period = heap >= preperiod.into();
            let index = if is_in_period { (heap - preperiod) % period + preperiod } else { heap };
            usize::try_from(index).ok().filter(|_| is_in_period || is_alone).map(|index| values[index])
        };
        claim.test(&Class { first: first.clone(), end, value: &value, orbit: &|_, _, _| None }, classes)
    };
    (0..direct).try_for_each(|n| test_class(n.into(), Some(&(n + 1).into()), true))?;
    for (place, cut) in cuts.iter().enumerate() {
        (0..residues(place)).try_for_each(|offset| test_class(cut + offset, cuts.get(place + 1), false))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hardly any game fakes a period up to the last heap, so no certificate shows a range that is too short.
    #[test]
    fn the_whole_range_of_each_theorem_is_solved() {
        assert_eq!(HeapGame::Subtraction(vec![2, 7, 4]).work(8, 3).0, 8 + 3 + 7);
        assert_eq!(HeapGame::Octal(vec![0, 7, 7, 0]).work(71, 12).0, 2 * 71 + 2 * 12 + 2);
        assert_eq!(HeapGame::Octal(vec![4]).work(0, 3).0, 2 + 2 * 3);
    }
}
