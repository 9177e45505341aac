//! Textbook loops for subtraction games and octal games.

/// `subtraction({2, 5, 7})`.
pub fn subtract_2_5_7(max: usize) -> u128 {
    let mut values = vec![0u8; max + 1];
    for n in 0..=max {
        let mut seen = 0u32;
        for taken in [2, 5, 7] {
            if taken <= n {
                seen |= 1 << values[n - taken];
            }
        }
        values[n] = seen.trailing_ones() as u8;
    }
    values.iter().map(|&value| u64::from(value)).sum::<u64>().into()
}

/// Subtract-a-square.
pub fn subtract_a_square(max: usize) -> u128 {
    solve(max, |n, values, seen| {
        for root in 1..=n.isqrt() {
            seen[usize::from(values[n - root * root])] = true;
        }
    })
}

/// The octal game with these digits, from the one before the point on.
pub fn octal<const DIGITS: usize>(digits: [u8; DIGITS], max: usize) -> u128 {
    solve(max, |n, values, seen| {
        for (left, digit) in (0..=n).rev().zip(digits) {
            if digit & 1 != 0 && left == 0 {
                seen[0] = true;
            }
            if digit & 2 != 0 && left > 0 {
                seen[usize::from(values[left])] = true;
            }
            if digit & 4 != 0 && left > 0 {
                for (a, b) in values[1..=left / 2].iter().zip(values[..left].iter().rev()) {
                    seen[usize::from(a ^ b)] = true;
                }
            }
        }
    })
}

/// Fills a table, where `mark` marks the values of a heap's options.
fn solve(max: usize, mark: impl Fn(usize, &[u16], &mut [bool; 1 << 16])) -> u128 {
    let mut values = vec![0u16; max + 1];
    let (mut seen, mut bound) = ([false; 1 << 16], 1);
    for n in 0..=max {
        seen[..bound].fill(false);
        mark(n, &values, &mut seen);
        let mex = seen.iter().take_while(|&&seen| seen).count();
        bound = bound.max((mex + 1).next_power_of_two());
        values[n] = u16::try_from(mex).expect("the benchmarks' values fit");
    }
    values.iter().map(|&value| u128::from(value)).sum()
}
