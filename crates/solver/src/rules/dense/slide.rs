//! The inner loop for games that have nothing but rays, without conditions.

use fearless_simd::{Simd, dispatch, prelude::*, u64x4};

use super::lines::{BITS, BLOCK, Lines, Ring, insert};
use crate::{Value, simd};

/// The most rays for which there is a loop.
pub(super) const MOST_RAYS: usize = 4;

/// Solves the next cells, which lie in one row and whose values the sets have room for.
pub(super) fn solve(lines: &mut Lines, values: &mut [Value]) {
    let (rings, width) = (lines.rings.as_mut_slice(), lines.width);
    dispatch!(simd::level(), simd => match rings.len() {
        1 => solve_with::<_, 1>(simd, rings, width, values),
        2 => solve_with::<_, 2>(simd, rings, width, values),
        3 => solve_with::<_, 3>(simd, rings, width, values),
        _ => solve_with::<_, MOST_RAYS>(simd, rings, width, values),
    });
}

#[inline(always)]
fn solve_with<S: Simd, const RAYS: usize>(simd: S, rings: &mut [Ring], width: usize, values: &mut [Value]) {
    let rings: &mut [Ring; RAYS] = rings.try_into().expect("the caller counted the rays");
    for value in values {
        let mut sets = rings.each_mut().map(|ring| {
            let current = ring.current;
            ring.turn();
            (&mut ring.words[current * width..][..width], &mut ring.full[current])
        });
        let mut block = sets.iter().fold(0, |full, set| full.max(*set.1)) as usize / BLOCK;
        let free = loop {
            let mut union = u64x4::splat(simd, 0);
            for set in &sets {
                union |= u64x4::load_array_ref(simd, &set.0.as_chunks::<BLOCK>().0[block]);
            }
            let full = union.simd_eq(u64x4::splat(simd, u64::MAX)).to_bitmask();
            if full != 0b1111 {
                break full.trailing_ones() as usize;
            }
            block += 1;
        };
        let word = block * BLOCK + free;
        *value =
            (word * BITS) as Value + sets.iter().fold(0, |union, set| union | set.0[word]).trailing_ones();
        for (set, full) in &mut sets {
            insert(set, full, *value);
        }
    }
}
