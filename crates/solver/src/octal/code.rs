//! Reading and printing octal codes.

use std::fmt;

use super::{LEAVE_TWO, Octal};
use crate::Error;

impl Octal {
    /// Reads a code such as `0.77`, `.137` or `4.7`. Every digit keeps its place: `0.07` is not `0.7`.
    pub fn parse(code: &str) -> Result<Octal, Error> {
        const FORM: &str = "write it like 0.77, .137 or 4.7";
        let code = code.trim();
        let (before, after) = code.split_once('.').unwrap_or((code, ""));
        if let Some(stray) = before.chars().chain(after.chars()).find(|c| !c.is_ascii_digit()) {
            return Err(Error::rules(format!("an octal code cannot hold `{stray}`"), FORM));
        }
        if before.is_empty() && after.is_empty() {
            return Err(Error::rules("the octal code has no digits", FORM));
        }
        if before.len() > 1 {
            return Err(Error::rules(
                format!("an octal code has one digit before the point, not `{before}`"),
                FORM,
            ));
        }
        let first = before.bytes().next().unwrap_or(b'0');
        let digits: Vec<_> = [first].into_iter().chain(after.bytes()).map(|digit| digit - b'0').collect();
        Octal::from_digits(&digits)
    }

    /// The game whose digit k is `digits[k]`, where digit 0 is the one before the point.
    pub fn from_digits(digits: &[u8]) -> Result<Octal, Error> {
        if let Some(digit) = digits.iter().find(|&&digit| digit > 7) {
            return Err(Error::rules(
                format!("{digit} is not an octal digit"),
                "a digit adds up 1 (leave no heap), 2 (leave one) and 4 (leave two), so it is at most 7",
            ));
        }
        let Some(last) = digits.iter().rposition(|&digit| digit != 0) else {
            return Err(Error::rules("the octal code allows no move", "give it a digit other than 0"));
        };
        if digits[0] & !LEAVE_TWO != 0 {
            return Err(Error::rules(
                format!("an octal code cannot have the digit {} before the point", digits[0]),
                "a move that takes nothing has to split the heap, so that digit is 0 or 4",
            ));
        }
        Ok(Octal { digits: digits[..=last].to_vec() })
    }
}

/// The code without trailing zeros: `0.77`, `4.0`.
impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.digits[0])?;
        match &self.digits[1..] {
            [] => write!(f, "0"),
            digits => digits.iter().try_for_each(|digit| write!(f, "{digit}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_keeps_its_digits_in_their_places() {
        let codes = [
            (".77", "0.77"),
            ("0.07", "0.07"),
            ("0.70", "0.7"),
            ("4.7", "4.7"),
            ("4", "4.0"),
            (" 0.137", "0.137"),
        ];
        for (typed, printed) in codes {
            assert_eq!(Octal::parse(typed).unwrap().to_string(), printed);
        }
        assert_eq!(Octal::parse("0.07"), Octal::from_digits(&[0, 0, 7]));
    }

    #[test]
    fn a_bad_code_is_refused_with_the_cause() {
        let codes = [
            ("0.78", "8 is not an octal digit"),
            ("2.7", "the digit 2 before the point"),
            ("77", "not `77`"),
            ("0.7.7", "`.`"),
            ("-0.7", "`-`"),
            ("0.٧", "`٧`"),
            ("0.00", "no move"),
            (".", "no digits"),
            ("", "no digits"),
        ];
        for (typed, cause) in codes {
            let message = Octal::parse(typed).unwrap_err().to_string();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}
