//! Real tables for every monotone function on a small closed window.
//!
//! A window is closed if each axis ends at 2^m - 1 and no height is above that. On any other window, another axis
//! can hide a failure that lies further out, which would pass for a counterexample to necessity.

use super::confirm::Suspect;
use super::shape::Shape;
use super::tables::{Formula, Steps};
use super::{Classes, EveryBar};
use crate::Error;
use crate::unit::Context;
use crate::verdict::Outcome;

/// The closed windows within 0..max that have few enough functions: the axes' maxima, and the largest height.
pub(super) fn sizes(axes: usize, max: usize) -> Vec<(Vec<usize>, usize)> {
    let cube = ((0..axes).map(|axis| if axis < 4 { max.min(1) } else { 0 }).collect(), max.min(1));
    match (axes, max) {
        (2, 3..) => vec![(vec![3, 3], 3)],
        (3, 3..) => vec![cube, (vec![3, 3, 1], 1)],
        _ => vec![cube],
    }
}

pub(super) fn check(
    claim: &EveryBar,
    maxima: &[usize],
    tallest: usize,
    context: &Context<'_>,
) -> Result<Outcome, Error> {
    let (steps, formula) =
        (Steps::new(claim, maxima[0], &context.limits)?, Formula::new(claim, maxima[0], tallest)?);
    let (mut classes, mut suspects) = (Classes::default(), Vec::new());
    let mut heights = vec![0; maxima.iter().map(|max| max + 1).product()];
    loop {
        let shape = Shape::from_table(maxima, &heights);
        let (meets, failure) = (shape.meets(&steps), shape.first_failure(&formula, &context.limits)?);
        *classes.of(meets, failure.is_none()) += 1u32;
        if claim.direction.is_broken_by(meets, failure.is_none()) {
            suspects.push(Suspect { shape, failure });
        }
        if !next_function(maxima, tallest as u16, &mut heights) {
            break;
        }
    }
    let mut listed = Suspect::confirm_all(&suspects, claim, &context.limits)?;
    listed.truncate(context.listed);
    let sides: Vec<_> = maxima.iter().map(|max| format!("0..{max}")).collect();
    let scope = format!("every monotone function on {} with heights in 0..{tallest}", sides.join(" x "));
    Ok(claim.outcome("tables on a closed window", scope, &classes, listed))
}

/// Steps to the next monotone table in lexicographic order; false after the last.
fn next_function(maxima: &[usize], tallest: u16, heights: &mut [u16]) -> bool {
    let Some(raised) = heights.iter().rposition(|&height| height < tallest) else { return false };
    heights[raised] += 1;
    for index in raised + 1..heights.len() {
        let (mut stride, mut least) = (1, 0);
        for side in maxima.iter().rev().map(|max| max + 1) {
            if index / stride % side > 0 {
                least = least.max(heights[index - stride]);
            }
            stride *= side;
        }
        heights[index] = least;
    }
    true
}
