//! Reads a formula into a tree.

use num_bigint::BigInt;

use crate::lines::big;

/// Bounds the recursion of the parser and of the evaluator.
const GREATEST_HEIGHT: usize = 1024;

/// Operators from loose to tight, and whether a run of them groups to the left. If not, a run is refused.
const LEVELS: [(&[&str], bool); 9] = [
    (&["iff"], false),
    (&["implies"], false),
    (&["or"], true),
    (&["and"], true),
    (&["==", "!=", "<", "<=", ">", ">=", "in"], false),
    (&["xor"], true),
    (&["+", "-"], true),
    (&["*", "//", "/", "%"], true),
    (&["**"], false),
];
const COMPARISON: usize = 4;
const POWER: usize = 8;

pub(crate) enum Term<'t> {
    Number(BigInt),
    Name(&'t str),
    /// An operator or a function, and its operands. `if`, `in` and `[` have the deciding operand first.
    Apply(&'t str, Vec<Term<'t>>),
    /// A function of the values that a body takes under clauses.
    Fold(&'t str, Box<Term<'t>>, Vec<Clause<'t>>),
}

pub(crate) enum Clause<'t> {
    Range(&'t str, [Term<'t>; 2]),
    Among(&'t str, Vec<Term<'t>>),
    If(Term<'t>),
}

/// Reads a condition.
pub(crate) fn parse(text: &str) -> Option<Term<'_>> {
    let mut parser = Parser { rest: text, depth: 0, height: 0 };
    parser.term(0).filter(|term| parser.rest.is_empty() && term.is_condition(&["n", "G"]) == Some(true))
}

impl<'t> Term<'t> {
    /// Whether this is a condition or a number, if it is well formed and uses only these variables.
    fn is_condition(&self, variables: &[&'t str]) -> Option<bool> {
        let are = |terms: &[Term<'t>], wanted| {
            terms.iter().all(|term| term.is_condition(variables) == Some(wanted))
        };
        let (is_condition, is_well_formed) = match self {
            Term::Number(_) => (false, true),
            Term::Name("true" | "false") => (true, true),
            Term::Name(name) => (false, variables.contains(name)),
            Term::Apply(operation, terms) => match (*operation, terms.len()) {
                ("not", 1) | ("and" | "or" | "implies" | "iff", 2) => (true, are(terms, true)),
                ("==" | "!=" | "<" | "<=" | ">" | ">=", 2) | ("in", 1..) | ("orbit", 4) => {
                    (true, are(terms, false))
                }
                ("if", 3) => {
                    let is_condition = terms[1].is_condition(variables)?;
                    (is_condition, are(&terms[..1], true) && are(&terms[2..], is_condition))
                }
                ("G" | "abs" | "v2" | "lowbit" | "isqrt" | "bitlength" | "popcount", 1)
                | ("+" | "-" | "*" | "//" | "/" | "%" | "**" | "xor", 2)
                | ("min" | "max" | "gcd" | "lcm" | "bitand" | "bitor", 2)
                | ("[" | "mex", _) => (false, are(terms, false)),
                _ => return None,
            },
            Term::Fold(fold, body, clauses) => {
                let mut inner = variables.to_vec();
                for clause in clauses {
                    let (name, terms) = match clause {
                        Clause::Range(name, bounds) => (Some(*name), &bounds[..]),
                        Clause::Among(name, items) => (Some(*name), &items[..]),
                        Clause::If(test) => (None, std::slice::from_ref(test)),
                    };
                    terms
                        .iter()
                        .all(|term| term.is_condition(&inner) == Some(name.is_none()))
                        .then_some(())?;
                    inner.extend(name);
                }
                let rank = ["any", "all", "count", "sum", "min", "max", "mex"]
                    .iter()
                    .position(|name| name == fold)?;
                (rank < 2, body.is_condition(&inner)? == (rank < 3))
            }
        };
        is_well_formed.then_some(is_condition)
    }
}

struct Parser<'t> {
    rest: &'t str,
    depth: usize,
    /// At least the height of the terms read so far inside the present one.
    height: usize,
}

impl<'t> Parser<'t> {
    fn peek(&self) -> &'t str {
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '\'';
        let word = self.rest.find(|c| !is_in_word(c)).unwrap_or(self.rest.len());
        let is_pair = ["==", "!=", "<=", ">=", "//", "**"].iter().any(|pair| self.rest.starts_with(pair));
        &self.rest[..if is_pair { 2 } else { self.rest.ceil_char_boundary(word.max(1)) }]
    }

    fn next(&mut self) -> &'t str {
        let token = self.peek();
        self.rest = self.rest[token.len()..].trim_start();
        token
    }

    fn eat(&mut self, token: &str) -> Option<&mut Self> {
        (self.peek() == token && self.next() == token).then_some(self)
    }

    fn grow(&mut self) -> Option<()> {
        self.height += 1;
        (self.depth + self.height <= GREATEST_HEIGHT).then_some(())
    }

    /// A term with no operator looser than `LEVELS[loosest]` outside brackets.
    fn term(&mut self, loosest: usize) -> Option<Term<'t>> {
        let beside = std::mem::take(&mut self.height);
        self.depth += 1;
        self.grow()?;
        let mut term = self.operand()?;
        let mut too_tight = LEVELS.len();
        while let Some(level) = LEVELS.iter().position(|level| level.0.contains(&self.peek()))
            && level >= loosest
        {
            (level < too_tight).then_some(())?;
            too_tight = level + usize::from(LEVELS[level].1);
            term = match self.next() {
                "in" => Term::Apply("in", self.eat("{")?.list(vec![term], "}")?),
                operator => Term::Apply(operator, vec![term, self.term(level + 1)?]),
            };
            self.grow()?;
        }
        self.grow()?;
        self.depth -= 1;
        self.height = self.height.max(beside);
        Some(term)
    }

    fn operand(&mut self) -> Option<Term<'t>> {
        Some(match self.next() {
            "(" => self.term(0).filter(|_| self.next() == ")")?,
            "-" => Term::Apply("-", vec![Term::Number(BigInt::ZERO), self.term(POWER)?]),
            "not" => Term::Apply("not", vec![self.term(COMPARISON)?]),
            "if" => {
                let parts = vec![self.term(0)?, self.eat("then")?.term(0)?, self.eat("else")?.term(0)?];
                Term::Apply("if", parts)
            }
            "[" => {
                let mut items = self.list(Vec::new(), "]")?;
                items.insert(0, self.eat("[")?.term(0).filter(|_| self.next() == "]")?);
                Term::Apply("[", items)
            }
            digits if digits.starts_with(|c: char| c.is_ascii_digit()) => Term::Number(big(digits)?),
            name if !name.starts_with(|c: char| c.is_alphabetic() || c == '_') => return None,
            name if self.eat("(").is_some() => self.call(name)?,
            name => Term::Name(name),
        })
    }

    /// Adds terms, with commas between them, up to the token `close`.
    fn list(&mut self, mut items: Vec<Term<'t>>, close: &str) -> Option<Vec<Term<'t>>> {
        while self.eat(close).is_none() {
            items.push(self.term(0)?);
            (self.peek() == close || self.next() == ",").then_some(())?;
        }
        Some(items)
    }

    fn call(&mut self, function: &'t str) -> Option<Term<'t>> {
        if self.eat(")").is_some() {
            return Some(Term::Apply(function, Vec::new()));
        }
        let first = self.term(0)?;
        if self.eat(",").is_some() || self.peek() == ")" {
            return Some(Term::Apply(function, self.list(vec![first], ")")?));
        }
        let mut clauses = Vec::new();
        while self.eat(")").is_none() {
            clauses.push(self.clause()?);
            self.grow()?;
        }
        Some(Term::Fold(function, Box::new(first), clauses))
    }

    fn clause(&mut self) -> Option<Clause<'t>> {
        if self.eat("if").is_some() {
            return Some(Clause::If(self.term(0)?));
        }
        let is_free = |name: &&str| !matches!(*name, "n" | "G" | "true" | "false");
        Some(match (self.eat("for")?.term(COMPARISON + 1)?, self.next()) {
            (Term::Name(name), "in") if is_free(&name) => {
                Clause::Among(name, self.eat("{")?.list(Vec::new(), "}")?)
            }
            (low, "<=") => Clause::Range(
                Some(self.next()).filter(is_free)?,
                [low, self.eat("<=")?.term(COMPARISON + 1)?],
            ),
            _ => return None,
        })
    }
}
