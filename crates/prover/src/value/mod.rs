//! The value of one heap of any size.

mod windows;

use grundy_solver::{Family, Limits, Value};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Error;
use crate::period::{Found, search};

/// How far to look for a period. A slice of a kernel takes about a millisecond.
const MOST_HEAPS: i64 = 1 << 24;
const MOST_SLICES: u64 = 1 << 10;

/// G(heap), never a guess: in i-Mark by windows of values that become certain, and in a subtraction or octal game
/// by a proved period. The automaton of [`decide`](crate::decide) has no part in it, so each can confirm the other.
pub fn value(family: &Family, heap: &BigUint, limits: &Limits) -> Result<Value, Error> {
    match family {
        Family::Imark { subtract, divide } => windows::value(subtract, divide, heap, limits),
        _ => match search(
            family,
            heap.to_i64().map_or(MOST_HEAPS, |heap| heap.min(MOST_HEAPS)),
            MOST_SLICES,
            limits,
        )? {
            Found::Period(period) => Ok(period.value(heap)),
            Found::Values(values) => {
                heap.to_usize().and_then(|heap| values.get(heap).copied()).ok_or_else(|| {
                    Error::OutOfReach(format!("the first {} heaps prove no period", values.len()))
                })
            }
        },
    }
}
