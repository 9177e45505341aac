//! A Pratt parser from tokens to syntax.

use crate::ambiguity::refuse_ambiguous;
use crate::syntax::{Form, Keyword, Syntax};
use crate::token::{Token, tokenize};
use crate::{Binary, Error, Span, Text};

const DEEPEST_NESTING: usize = 128;
/// Bounds the recursion of everything that walks a tree. `a + b + c + …` is as high as it is long.
pub(crate) const GREATEST_HEIGHT: usize = 512;

/// How tightly an operator binds, from loose to tight.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Power {
    Anything,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Xor,
    Sum,
    Product,
    Sign,
    Exponent,
    Atom,
}

pub(crate) const INFIXES: &[(&str, Binary, Power)] = &[
    ("iff", Binary::Iff, Power::Iff),
    ("implies", Binary::Implies, Power::Implies),
    ("or", Binary::Or, Power::Or),
    ("and", Binary::And, Power::And),
    ("==", Binary::Equal, Power::Comparison),
    ("!=", Binary::NotEqual, Power::Comparison),
    ("<", Binary::Less, Power::Comparison),
    ("<=", Binary::LessOrEqual, Power::Comparison),
    (">", Binary::Greater, Power::Comparison),
    (">=", Binary::GreaterOrEqual, Power::Comparison),
    ("xor", Binary::Xor, Power::Xor),
    ("+", Binary::Add, Power::Sum),
    ("-", Binary::Subtract, Power::Sum),
    ("*", Binary::Multiply, Power::Product),
    ("//", Binary::FloorDivide, Power::Product),
    ("/", Binary::ExactDivide, Power::Product),
    ("%", Binary::Modulo, Power::Product),
    ("mod", Binary::Modulo, Power::Product),
    ("**", Binary::Power, Power::Exponent),
];

/// Reads one formula, which may have clauses.
pub(crate) fn parse(text: &Text) -> Result<Syntax, Error> {
    let mut parser = Parser::new(text)?;
    let syntax = parser.item()?;
    parser.finish()?;
    Ok(syntax)
}

/// Reads formulas with commas between them.
pub(crate) fn parse_list(text: &Text) -> Result<Vec<Syntax>, Error> {
    let mut parser = Parser::new(text)?;
    let mut items = vec![parser.item()?];
    while parser.eat(",") {
        items.push(parser.item()?);
    }
    parser.finish()?;
    Ok(items)
}

struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn new(text: &Text) -> Result<Self, Error> {
        Ok(Parser { tokens: tokenize(text)?, next: 0, depth: 0 })
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    fn symbol(&self) -> Option<&'static str> {
        if let Token::Symbol(symbol) = self.tokens[self.next].0 { Some(symbol) } else { None }
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let is_next = self.symbol() == Some(symbol);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, symbol: &str) -> Result<(), Error> {
        if self.eat(symbol) { Ok(()) } else { Err(self.after_operand(&format!("`{symbol}`"))) }
    }

    fn finish(&self) -> Result<(), Error> {
        if self.tokens[self.next].0 == Token::End { Ok(()) } else { Err(self.after_operand("an operator")) }
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = match &self.tokens[self.next].0 {
            Token::Number(number) => format!("`{number}`"),
            Token::Name(name) => format!("`{name}`"),
            Token::Symbol(symbol) => format!("`{symbol}`"),
            Token::End => "the end of the formula".into(),
        };
        Error::new(self.span(), format!("expected {wanted}, found {found}"))
    }

    fn after_operand(&self, wanted: &str) -> Error {
        let error = self.unexpected(wanted);
        match self.tokens[self.next].0 {
            Token::Number(_) | Token::Name(_) | Token::Symbol("(" | "⌊" | "⌈") => {
                error.with_help("a product needs its sign, as in `2*d`")
            }
            Token::Symbol("else") => error.with_help("write a choice as `if condition then a else b`"),
            _ => error,
        }
    }

    /// Syntax that began at `start` and ends with the token just read.
    fn node(&self, start: Span, form: Form) -> Result<Syntax, Error> {
        let span = start.to(self.tokens[self.next - 1].1);
        let below = form.children().iter().map(|child| child.height).max().unwrap_or(0);
        let own = match &form {
            Form::Chain(comparisons, _) => comparisons.len(),
            Form::Each(_, clauses) => clauses.len(),
            _ => 1,
        };
        if below + own > GREATEST_HEIGHT {
            return Err(too_high(self.tokens[self.next - 1].1));
        }
        Ok(Syntax { form, span, height: below + own, is_mod: false })
    }

    /// A formula and its clauses, if it has any.
    fn item(&mut self) -> Result<Syntax, Error> {
        let body = self.nested(Power::Anything)?;
        let mut clauses = Vec::new();
        loop {
            if self.eat("for") {
                clauses.push((Keyword::For, self.nested(Power::Not)?));
            } else if self.eat("if") {
                clauses.push((Keyword::If, self.nested(Power::Anything)?));
            } else if clauses.is_empty() {
                return Ok(body);
            } else {
                return self.node(body.span, Form::Each(Box::new(body), clauses));
            }
        }
    }

    fn items(&mut self, closing: &str) -> Result<Vec<Syntax>, Error> {
        let mut items = Vec::new();
        while !self.eat(closing) {
            items.push(self.item()?);
            if !self.eat(",") {
                self.expect(closing)?;
                break;
            }
        }
        Ok(items)
    }

    fn nested(&mut self, floor: Power) -> Result<Syntax, Error> {
        if self.depth > DEEPEST_NESTING {
            return Err(Error::new(
                self.span(),
                format!("this formula is nested deeper than {DEEPEST_NESTING}"),
            ));
        }
        self.depth += 1;
        let syntax = self.above(floor);
        self.depth -= 1;
        syntax
    }

    /// Reads an operand, and every operator that binds tighter than `floor`.
    fn above(&mut self, floor: Power) -> Result<Syntax, Error> {
        let mut left = self.prefixed(floor)?;
        loop {
            left = match (self.symbol(), self.infix()) {
                (Some("["), _) => self.index(left)?,
                (Some(".."), _) if floor < Power::Range => self.range(left)?,
                (Some("in" | "not" | "∉"), _) if floor < Power::Comparison => self.membership(left)?,
                (_, Some((_, Power::Comparison))) if floor < Power::Comparison => self.chain(left)?,
                (_, Some((operator, power))) if floor < power => self.operation(left, operator, power)?,
                _ => return Ok(left),
            };
        }
    }

    fn infix(&self) -> Option<(Binary, Power)> {
        let symbol = self.symbol()?;
        INFIXES.iter().find(|infix| infix.0 == symbol).map(|infix| (infix.1, infix.2))
    }

    fn operation(&mut self, left: Syntax, operator: Binary, power: Power) -> Result<Syntax, Error> {
        let (place, is_mod) = (self.span(), self.symbol() == Some("mod"));
        self.next += 1;
        // `implies` and `**` group to the right.
        let right = match operator {
            Binary::Implies => self.nested(Power::Iff)?,
            Binary::Power => self.nested(Power::Sign)?,
            _ => self.above(power)?,
        };
        refuse_ambiguous(operator, &left, &right, place)?;
        Ok(Syntax { is_mod, ..self.node(left.span, Form::Infix(operator, Box::new([left, right])))? })
    }

    fn chain(&mut self, first: Syntax) -> Result<Syntax, Error> {
        self.refuse_after_comparison(&first)?;
        let start = first.span;
        let (mut comparisons, mut operands) = (Vec::new(), vec![first]);
        while let Some((comparison, Power::Comparison)) = self.infix() {
            let place = self.span();
            self.next += 1;
            let right = self.above(Power::Comparison)?;
            refuse_ambiguous(comparison, &operands[comparisons.len()], &right, place)?;
            comparisons.push(comparison);
            operands.push(right);
        }
        self.node(start, Form::Chain(comparisons, operands))
    }

    fn membership(&mut self, member: Syntax) -> Result<Syntax, Error> {
        self.refuse_after_comparison(&member)?;
        let start = member.span;
        let is_negated = self.symbol() != Some("in");
        if !self.eat("∉") {
            self.eat("not");
            self.expect("in")?;
        }
        let set = self.above(Power::Comparison)?;
        let test = self.node(start, Form::In(Box::new([member, set])))?;
        if is_negated { self.node(start, Form::Not(Box::new(test))) } else { Ok(test) }
    }

    fn refuse_after_comparison(&self, left: &Syntax) -> Result<(), Error> {
        if matches!(left.form, Form::Chain(..) | Form::In(_) | Form::Not(_)) {
            return Err(Error::new(self.span(), "`in` does not chain with a comparison")
                .with_help("join the two with `and`"));
        }
        Ok(())
    }

    fn range(&mut self, low: Syntax) -> Result<Syntax, Error> {
        self.next += 1;
        let is_open =
            matches!(self.tokens[self.next].0, Token::End | Token::Symbol("," | ")" | "}" | "if" | "for"));
        let high = if is_open { None } else { Some(Box::new(self.above(Power::Range)?)) };
        self.node(low.span, Form::Range(Box::new(low), high))
    }

    fn index(&mut self, list: Syntax) -> Result<Syntax, Error> {
        self.next += 1;
        let index = self.nested(Power::Anything)?;
        self.expect("]")?;
        self.node(list.span, Form::Index(Box::new([list, index])))
    }

    fn prefixed(&mut self, floor: Power) -> Result<Syntax, Error> {
        let (token, start) = self.tokens[self.next].clone();
        self.next += 1;
        let form = match token {
            Token::Number(number) => Form::Number(number),
            Token::Name(name) if self.eat("(") => Form::Call(name, self.items(")")?),
            Token::Name(name) if name == "mex" && self.eat("{") => Form::Call(name, self.items("}")?),
            Token::Name(name) => Form::Name(name),
            Token::Symbol(truth @ ("true" | "false")) => Form::Truth(truth == "true"),
            Token::Symbol("-") => Form::Negate(Box::new(self.nested(Power::Sign)?)),
            Token::Symbol("not") if floor <= Power::Not => Form::Not(Box::new(self.nested(Power::Not)?)),
            Token::Symbol("(") => Form::Round(self.items(")")?),
            Token::Symbol("[") => Form::List(self.items("]")?),
            Token::Symbol("{") => Form::Set(self.items("}")?),
            Token::Symbol("⌊") => Form::Call("floor".into(), self.items("⌋")?),
            Token::Symbol("⌈") => Form::Call("ceil".into(), self.items("⌉")?),
            Token::Symbol("if") => {
                let condition = self.nested(Power::Anything)?;
                self.expect("then")?;
                let chosen = self.nested(Power::Anything)?;
                self.expect("else")?;
                Form::If(Box::new([condition, chosen, self.nested(Power::Anything)?]))
            }
            Token::Symbol(_) | Token::End => {
                self.next -= 1;
                return Err(self.unexpected("a number, a name or a bracket"));
            }
        };
        self.node(start, form)
    }
}

pub(crate) fn too_high(span: Span) -> Error {
    Error::new(
        span,
        format!("this formula is too deep: more than {GREATEST_HEIGHT} operations wait on one another"),
    )
    .with_help("write many cases as `n in {…}`, as a list `[…][n]`, or with `any` or `sum`")
}
