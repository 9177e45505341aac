//! What each operation means, on 64-bit integers and on exact ones.

use std::fmt::Display;
use std::ops::{BitAnd, BitOr, BitXor};

use num_bigint::BigInt;
use num_integer::Roots;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub, Signed, ToPrimitive};

use crate::print::{name_binary, name_unary};
use crate::{Binary, Error, Span, Unary};

/// Exact numbers stop here, so that `9**9**9` is an error and not a wait.
const MOST_BITS: u64 = 1 << 14;
pub(crate) const MOST_DIGITS: usize = 4900;

/// The numbers that formulas are evaluated in: `i64`, or `BigInt` of up to 16384 bits. Neither ever wraps.
pub trait Integer: Checked {}

impl Integer for i64 {}
impl Integer for BigInt {}

/// Not exported, which seals [`Integer`].
pub trait Checked:
    Clone
    + Display
    + From<i64>
    + Signed
    + Roots
    + ToPrimitive
    + CheckedAdd
    + CheckedSub
    + CheckedMul
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
    const BITS: u64;
    fn from_huge(huge: &BigInt) -> Option<Self>;
    fn fits(&self) -> bool;
    /// For a number that is not negative: its binary digits, trailing zeros and ones.
    fn digits(&self) -> [u64; 3];
    fn is_in_orbit(&self, start: &Self, a: &Self, b: &Self) -> bool;
}

impl Checked for i64 {
    const BITS: u64 = 64;

    fn from_huge(_: &BigInt) -> Option<Self> {
        None
    }

    /// Without the one number that has no negative, `abs`, `//` and `gcd` cannot overflow.
    #[inline]
    fn fits(&self) -> bool {
        *self != i64::MIN
    }

    fn digits(&self) -> [u64; 3] {
        [64 - self.leading_zeros(), self.trailing_zeros(), self.count_ones()].map(u64::from)
    }

    fn is_in_orbit(&self, start: &Self, a: &Self, b: &Self) -> bool {
        is_in_orbit::<i128>(&(*self).into(), (*start).into(), &(*a).into(), &(*b).into())
    }
}

impl Checked for BigInt {
    const BITS: u64 = MOST_BITS;

    fn from_huge(huge: &BigInt) -> Option<Self> {
        Some(huge.clone())
    }

    fn fits(&self) -> bool {
        self.bits() <= MOST_BITS
    }

    fn digits(&self) -> [u64; 3] {
        [self.bits(), self.trailing_zeros().unwrap_or(0), self.magnitude().count_ones()]
    }

    fn is_in_orbit(&self, start: &Self, a: &Self, b: &Self) -> bool {
        is_in_orbit(self, start.clone(), a, b)
    }
}

fn is_in_orbit<N: Clone + Signed + Ord>(n: &N, mut term: N, a: &N, b: &N) -> bool {
    let step = |term: &N| a.clone() * term.clone() + b.clone();
    if a.is_one() && !b.is_zero() {
        let distance = n.clone() - term;
        return (distance.clone() % b.clone()).is_zero() && !(distance / b.clone()).is_negative();
    }
    if a.abs() <= N::one() {
        return *n == term || *n == step(&term);
    }
    // The distance from the fixed point at least doubles, and beyond |b| the terms only move away from 0.
    while term != *n {
        if term.abs() > n.abs().max(b.abs()) || step(&term) == term {
            return false;
        }
        term = step(&term);
    }
    true
}

#[cold]
pub(crate) fn overflow<N: Integer>(what: impl Display, span: Span) -> Error {
    Error::new(span, format!("overflow: {} does not fit in {} bits", abridge(what), N::BITS))
}

fn abridge(what: impl Display) -> String {
    let text = what.to_string();
    if text.len() > 90 { format!("{}...{}", &text[..40], &text[text.len() - 40..]) } else { text }
}

#[inline]
pub(crate) fn truth<N: Integer>(truth: bool) -> N {
    N::from(truth.into())
}

pub(crate) fn unary<N: Integer>(operator: Unary, a: &N, span: Span) -> Result<N, Error> {
    let refuse = |needs: &str| {
        Err(Error::new(
            span,
            format!("{} is not defined: it needs {needs}", abridge(name_unary(operator, a))),
        ))
    };
    let count = |which: usize| N::from(a.abs().digits()[which] as i64);
    Ok(match operator {
        _ if !a.fits() => return Err(overflow::<N>(a, span)),
        Unary::Not => truth(a.is_zero()),
        Unary::Negate => -a.clone(),
        Unary::Abs => a.abs(),
        Unary::Lowbit | Unary::V2 if a.is_zero() => return refuse("a number other than 0"),
        Unary::Lowbit => a.clone() & -a.clone(),
        Unary::V2 => count(1),
        _ if a.is_negative() => return refuse("a number that is not negative"),
        Unary::Isqrt => a.sqrt(),
        Unary::Bitlength => count(0),
        Unary::Popcount => count(2),
    })
}

#[inline(always)]
pub(crate) fn binary<N: Integer>(operator: Binary, a: &N, b: &N, span: Span) -> Result<N, Error> {
    use Binary::*;
    let result = match operator {
        Add => a.checked_add(b),
        Subtract => a.checked_sub(b),
        Multiply => a.checked_mul(b),
        Min => Some(a.min(b).clone()),
        Max => Some(a.max(b).clone()),
        Equal | Iff => Some(truth(a == b)),
        NotEqual => Some(truth(a != b)),
        Less => Some(truth(a < b)),
        LessOrEqual | Implies => Some(truth(a <= b)),
        Greater => Some(truth(a > b)),
        GreaterOrEqual => Some(truth(a >= b)),
        Xor | BitAnd | BitOr if a.is_negative() || b.is_negative() => None,
        Xor => Some(a.clone() ^ b.clone()),
        BitAnd | And => Some(a.clone() & b.clone()),
        BitOr | Or => Some(a.clone() | b.clone()),
        _ if !a.fits() || !b.fits() => None,
        FloorDivide | ExactDivide | Modulo if b.is_zero() => None,
        FloorDivide => Some(num_integer::Integer::div_floor(a, b)),
        ExactDivide => Some(a.div_rem(b)).filter(|division| division.1.is_zero()).map(|division| division.0),
        Modulo => Some(a.mod_floor(b)),
        Power => power(a, b),
        Gcd => Some(a.gcd(b)),
        Lcm if a.is_zero() => Some(N::zero()),
        Lcm => (a.abs() / a.gcd(b)).checked_mul(&b.abs()),
    };
    match result {
        Some(result) if result.fits() => Ok(result),
        _ => Err(failure(operator, a, b, span)),
    }
}

fn power<N: Integer>(base: &N, exponent: &N) -> Option<N> {
    if exponent.is_negative() {
        return None;
    }
    if base.abs() <= N::one() && !exponent.is_zero() {
        return Some(if exponent.is_even() { base.abs() } else { base.clone() });
    }
    let exponent = exponent.to_u64()?;
    let least_bits = base.abs().digits()[0].saturating_sub(1).checked_mul(exponent)?;
    if least_bits > N::BITS { None } else { num_traits::checked_pow(base.clone(), exponent as usize) }
}

#[cold]
fn failure<N: Integer>(operator: Binary, a: &N, b: &N, span: Span) -> Error {
    use Binary::*;
    let signed = |n: &N| if n.is_negative() { format!("({n})") } else { n.to_string() };
    let operation = abridge(name_binary(operator, signed(a), signed(b)));
    match operator {
        FloorDivide | ExactDivide | Modulo if b.is_zero() => {
            Error::new(span, format!("division by zero: {operation}"))
        }
        ExactDivide if a.fits() && b.fits() => Error::new(span, format!("{operation} leaves a remainder"))
            .with_help("write `//` to round down, or put the fraction inside `floor(…)` or `ceil(…)`"),
        Power if b.is_negative() => Error::new(span, format!("{operation} has a negative exponent")),
        Xor | BitAnd | BitOr => {
            Error::new(span, format!("{operation} is not defined: an operand is negative"))
        }
        _ => overflow::<N>(operation, span),
    }
}
