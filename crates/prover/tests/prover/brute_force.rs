//! Values and truths straight from the definitions.

use grundy_formula::{Error, Evaluator, Expr};
use grundy_solver::Family;
use num_bigint::BigInt;

pub(crate) fn values(family: &Family, heaps: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for n in 0..heaps {
        let subtracted = |set: &[i64]| -> Vec<_> {
            set.iter().filter_map(|&s| Some(values[n.checked_sub(s as usize)?])).collect()
        };
        let mut options = Vec::new();
        match family {
            Family::Subtraction(set) => options = subtracted(set),
            Family::Imark { subtract, divide } => {
                options = subtracted(subtract);
                let divisors = divide.iter().map(|&d| d as usize).filter(|d| n > 0 && n % d == 0);
                options.extend(divisors.map(|d| values[n / d]));
            }
            Family::Octal(digits) => {
                for (taken, digit) in digits.iter().enumerate().take(n + 1) {
                    let left = n - taken;
                    options.extend((digit & 1 != 0 && left == 0).then_some(0));
                    options.extend((digit & 2 != 0 && left > 0).then(|| values[left]));
                    options.extend(
                        (1..left).filter(|_| digit & 4 != 0).map(|part| values[part] ^ values[left - part]),
                    );
                }
            }
            _ => unreachable!(),
        }
        values.push((0..).find(|value| !options.contains(value)).unwrap());
    }
    values
}

pub(crate) fn is_true(condition: &Expr, values: &[u32], n: usize) -> Result<bool, Error> {
    let mut oracle = |_, heap: &[BigInt]| match usize::try_from(&heap[0]) {
        Ok(heap) => Ok(values[heap].into()),
        Err(_) => Err("a negative heap".to_string()),
    };
    Evaluator::new(&[n.into(), values[n].into()]).with_oracle(&mut oracle).test(condition)
}

/// The least period that fits the last two thirds of the values, and the heap from which it does.
pub(crate) fn apparent_period(values: &[u32]) -> Option<(i64, i64)> {
    (1..values.len() / 6).find_map(|period| {
        let exception = (0..values.len() - period).rfind(|&n| values[n] != values[n + period]);
        let preperiod = exception.map_or(0, |n| n + 1);
        (preperiod < values.len() / 3).then_some((preperiod as i64, period as i64))
    })
}
