//! Re-checks the certificates of `grundy`.
//!
//! This crate shares no code with the rest of `grundy` and trusts nothing in a certificate: it computes every
//! value from the rules. `docs/certificates.md` has the format, and the argument that these checks suffice.
//!
//! ```
//! let text = "grundy certificate 1\ngame subtraction({2, 4, 7})\npreperiod 8\nperiod 3\nend\n";
//! assert_eq!(grundy_verify::verify(text)?.period, Some((8, 3)));
//! assert!(grundy_verify::verify(&text.replace("period 3", "period 2")).is_err());
//! # Ok::<(), grundy_verify::Rejection>(())
//! ```

mod automaton;
mod claim;
mod evaluate;
mod formula;
mod lines;
mod periodic;
mod verdict;

use claim::Claim;
use lines::{Lines, number};
use periodic::HeapGame;
pub use verdict::{Established, Rejection, Statement};

/// Checks a certificate.
pub fn verify(text: &str) -> Result<Established, Rejection> {
    let mut lines = Lines::new(text);
    let version = lines.read("grundy certificate", Some)?;
    if version != "1" {
        return Err(Rejection::UnknownVersion(version.chars().take(20).collect()));
    }
    let (name, game) = lines.read("game", |name| Some((name, Game::parse(name)?)))?;
    let (claim, period) = match game {
        Game::Imark { s, d } => {
            let claim = Claim::read(&mut lines)?;
            automaton::verify(s, d, &claim, lines)?;
            (Some(claim), None)
        }
        Game::Periodic(game) => {
            let claim = lines.is_at("claim").then(|| Claim::read(&mut lines)).transpose()?;
            let period = periodic::verify(&game, claim.as_ref(), lines)?;
            (claim, Some(period))
        }
    };
    Ok(Established { game: name.into(), statement: claim.map(|claim| claim.statement), period })
}

enum Game {
    Imark { s: i64, d: i64 },
    Periodic(HeapGame),
}

impl Game {
    fn parse(text: &str) -> Option<Game> {
        let (family, rules) = text.strip_suffix(')')?.split_once('(')?;
        let in_braces = rules.strip_prefix('{').and_then(|rules| rules.strip_suffix('}'));
        match family {
            "imark" => {
                let (s, d) = in_braces?.split_once("}, {")?;
                Some(Game::Imark { s: number(s, 1)?, d: number(d, 2)? })
            }
            "subtraction" => {
                let set = in_braces?.split(", ").map(|taken| number(taken, 1)).collect::<Option<_>>()?;
                Some(Game::Periodic(HeapGame::Subtraction(set)))
            }
            "octal" => {
                let (before, after) = rules.split_once('.').filter(|code| matches!(code.0, "0" | "4"))?;
                let digits = before.chars().chain(after.chars()).map(|digit| digit.to_digit(8));
                Some(Game::Periodic(HeapGame::Octal(digits.collect::<Option<_>>()?)))
            }
            _ => None,
        }
    }
}
