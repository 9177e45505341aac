//! Which tuples are positions: a game's `where`.

use grundy_formula::{Binary, Error, Evaluator, Expr, Node};

use super::interval::{Bounds, comparison};
use crate::{Region, name_position};

/// The conditions that a position meets, in the order in which they are tested.
#[derive(Clone, Debug)]
pub(super) struct Domain {
    pub(super) conditions: Vec<Expr>,
}

impl Domain {
    pub(super) fn new(exists: Option<Expr>) -> Domain {
        let conjuncts = exists.iter().flat_map(Expr::conjuncts);
        Domain { conditions: conjuncts.filter(|part| part.node != Node::Truth(true)).cloned().collect() }
    }

    #[inline]
    pub(super) fn holds(&self, tuple: &[i64], evaluator: &mut Evaluator<'_, i64>) -> Result<bool, Error> {
        if self.conditions.is_empty() {
            return Ok(true);
        }
        tuple.iter().enumerate().for_each(|(slot, &coordinate)| evaluator.set(slot, coordinate));
        for condition in &self.conditions {
            let within = |error: Error| error.within(format!("in `where` at {}", name_position(tuple)));
            if !evaluator.test(condition).map_err(within)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lowers the far corner as conditions such as `p <= 1` and `y <= x // 2` allow.
    pub(super) fn tighten(&self, region: &Region) -> Region {
        let mut region = region.clone();
        // A chain of bounds may be written in any order, and each round follows at least one link.
        for _ in 0..region.high().len() {
            let before = region.clone();
            for (axis, is_strict, bound) in self.conditions.iter().flat_map(upper_bounds) {
                if region.is_empty() {
                    return region;
                }
                let Some(bound) = Bounds::over(&region).of(bound) else { continue };
                let mut sides: Vec<_> = region.sides().collect();
                let high = region.high()[axis].min(bound.high - i64::from(is_strict));
                sides[axis] = region.low()[axis]..=high;
                region = Region::new(sides);
            }
            if region == before {
                break;
            }
        }
        region
    }
}

/// What a condition says in the form: this coordinate is below (strictly or not) this formula.
fn upper_bounds(condition: &Expr) -> impl Iterator<Item = (usize, bool, &Expr)> {
    let readings = match comparison(condition) {
        Some((left, Binary::Less, right)) => [Some((left, true, right)), None],
        Some((left, Binary::LessOrEqual, right)) => [Some((left, false, right)), None],
        Some((left, Binary::Equal, right)) => [Some((left, false, right)), Some((right, false, left))],
        _ => [None, None],
    };
    readings.into_iter().flatten().filter_map(|(small, is_strict, large)| match &small.node {
        Node::Variable(variable) => Some((variable.slot, is_strict, large)),
        _ => None,
    })
}
