//! Subtraction games: a move takes s counters from a heap, for some s in a fixed set.

use crate::{Error, Family, Game, Limits, Options, Play, Region, Sweep};

/// The subtraction game of a finite set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subtraction {
    /// Ascending, positive and not empty.
    set: Vec<i64>,
}

impl Subtraction {
    /// The game in which a move takes any one of these numbers of counters.
    pub fn new(set: &[i64]) -> Result<Subtraction, Error> {
        let mut set = set.to_vec();
        set.sort_unstable();
        set.dedup();
        match set.first() {
            None => Err(Error::rules("the subtraction set is empty", "list the moves, as in {2, 5, 7}")),
            Some(&least) if least < 1 => Err(Error::rules(
                format!("the subtraction set holds {least}, so the game would never end"),
                "every move must take at least 1",
            )),
            Some(_) => Ok(Subtraction { set }),
        }
    }

    fn moves_up_to(&self, heap: i64) -> &[i64] {
        &self.set[..self.set.partition_point(|&taken| taken <= heap)]
    }
}

impl Game for Subtraction {
    fn coordinates(&self) -> Vec<String> {
        vec!["n".into()]
    }

    fn options(&self, position: &[i64], options: &mut Options) -> Result<(), Error> {
        let n = position[0];
        for taken in self.moves_up_to(n) {
            options.push(&[n - taken]);
        }
        Ok(())
    }

    fn family(&self) -> Option<Family> {
        Some(Family::Subtraction(self.set.clone()))
    }

    fn footprint(&self, region: &Region) -> Result<u128, Error> {
        let moves = self.moves_up_to(region.high()[0]);
        Ok(footprint(moves.last().copied().unwrap_or(0), moves.len(), region))
    }

    fn sweep(&self, region: &Region, limits: &Limits) -> Result<Box<dyn Sweep + '_>, Error> {
        sweep(self.set.clone(), Play::Normal, region, limits)
    }
}

/// About how many bytes [`sweep`] takes for a set of so many moves.
pub(crate) fn footprint(_largest_move: i64, moves: usize, region: &Region) -> u128 {
    region.volume_from_origin() * 4 + moves as u128 * 9
}

/// The kernel for a set of positive moves, in any order. The set may be empty.
pub(crate) fn sweep(set: Vec<i64>, play: Play, region: &Region, _: &Limits) -> Result<Box<dyn Sweep>, Error> {
    Ok(crate::octal::listing::sweep(region, move |values, options| {
        let n = values.len();
        options
            .extend(set.iter().filter_map(|&taken| n.checked_sub(taken as usize)).map(|left| values[left]));
        if play == Play::Misere && options.is_empty() {
            options.push(0);
        }
    }))
}
