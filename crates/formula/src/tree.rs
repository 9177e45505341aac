//! The typed tree: names resolved, definitions written out, and conditions apart from numbers.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::Span;

/// A number or a condition. A condition evaluates to 1 or 0.
///
/// Two formulas are equal if their trees are, wherever they were written.
#[derive(Clone, Debug)]
pub struct Expr {
    /// The operation.
    pub node: Node,
    /// The text that it came from.
    pub span: Span,
}

impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

/// One operation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Node {
    /// A constant that fits in 64 bits.
    Number(i64),
    /// A constant that does not.
    Huge(BigInt),
    /// `true` or `false`.
    Truth(bool),
    /// A variable of the scope or of a `for` clause.
    Variable(Variable),
    /// An operation on one operand.
    Unary(Unary, Box<Expr>),
    /// An operation on two. `a < b < c` is two comparisons and an `and`.
    Binary(Binary, Box<[Expr; 2]>),
    /// `if … then … else …`; only the chosen branch is evaluated.
    If(Box<[Expr; 3]>),
    /// `a in {…}`.
    In(Box<Expr>, Vec<Expr>),
    /// `[…][index]`; only the chosen item is evaluated.
    Index(Vec<Expr>, Box<Expr>),
    /// The least non-negative integer that is none of these.
    Mex(Vec<Expr>),
    /// `orbit(n, start, a, b)`: n is `start`, or follows from it by steps u -> a*u + b.
    Orbit(Box<[Expr; 4]>),
    /// A question for the [`Oracle`](crate::Oracle), such as `G(n - 1)`. The slot is the look-up's number.
    Lookup(Variable, Vec<Expr>),
    /// `any(body for …)` and its kin.
    Fold(Fold, Box<Expr>, Vec<Clause>),
}

/// A name, and the slot that holds its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The scope's variables count from 0 in the order they were added; those of `for` clauses follow.
    pub slot: usize,
    /// The name.
    pub name: Arc<str>,
}

/// Operations on one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unary {
    /// `-a`.
    Negate,
    /// `not a`.
    Not,
    /// `abs(a)`.
    Abs,
    /// The square root, rounded down.
    Isqrt,
    /// The largest power of two that divides a.
    Lowbit,
    /// The exponent of two in a.
    V2,
    /// The number of binary digits.
    Bitlength,
    /// The number of binary ones.
    Popcount,
}

/// Operations on two operands. `And`, `Or` and `Implies` evaluate the second only if the first leaves it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the operators")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// `//`, which rounds down.
    FloorDivide,
    /// `/`, for which a remainder is an error.
    ExactDivide,
    /// `%`, with the divisor's sign.
    Modulo,
    Power,
    /// The nim-sum. Like the other bit operations, it refuses negative numbers.
    Xor,
    BitAnd,
    BitOr,
    Min,
    Max,
    Gcd,
    Lcm,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
    Implies,
    Iff,
}

impl Binary {
    /// Whether this compares two numbers.
    pub fn is_comparison(self) -> bool {
        use Binary::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    /// Whether this joins two conditions.
    pub fn is_connective(self) -> bool {
        matches!(self, Binary::And | Binary::Or | Binary::Implies | Binary::Iff)
    }
}

/// What is done with the values of a body over its clauses. `Any` and `All` stop once they are decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names are the functions")]
pub enum Fold {
    Any,
    All,
    Count,
    Sum,
    Min,
    Max,
    Mex,
}

/// One `for` or `if`. Clauses nest from left to right, and the body is innermost.
#[derive(Clone, Debug, PartialEq)]
pub enum Clause {
    /// The variable runs from the first bound to the second, both included.
    Range(Variable, Expr, Expr),
    /// The variable takes each value of a set. A value that is listed twice counts once.
    Among(Variable, Vec<Expr>),
    /// A filter.
    If(Expr),
}

/// A rule of a game: where it leads, under which clauses.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// The coordinates of the position that it leads to, or of each part of a `split(…)`.
    pub parts: Vec<Vec<Expr>>,
    /// Its `for` and `if` clauses.
    pub clauses: Vec<Clause>,
}

/// One item of a set of numbers such as `{1, 4..6, k*k for k < 9}`.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// `a..b`, or `a..` without an end.
    Range(Expr, Option<Expr>),
    /// A number, once for each turn of its clauses.
    Each(Expr, Vec<Clause>),
}

impl Expr {
    /// An integer constant.
    pub fn integer(value: BigInt, span: Span) -> Expr {
        Expr { node: i64::try_from(&value).map_or(Node::Huge(value), Node::Number), span }
    }

    /// An operation on one operand, at the operand's place.
    pub fn unary(operator: Unary, operand: Expr) -> Expr {
        Expr { span: operand.span, node: Node::Unary(operator, Box::new(operand)) }
    }

    /// An operation on two operands, at the place of the first.
    pub fn binary(operator: Binary, left: Expr, right: Expr) -> Expr {
        Expr { span: left.span, node: Node::Binary(operator, Box::new([left, right])) }
    }

    /// Whether this is a condition rather than a number.
    pub fn is_condition(&self) -> bool {
        match &self.node {
            Node::Truth(_) | Node::In(..) | Node::Orbit(_) | Node::Unary(Unary::Not, _) => true,
            Node::Binary(operator, _) => operator.is_comparison() || operator.is_connective(),
            Node::Fold(fold, ..) => matches!(fold, Fold::Any | Fold::All),
            Node::If(parts) => parts[1].is_condition(),
            _ => false,
        }
    }

    /// The operands, those in clauses included.
    pub fn children(&self) -> Vec<&Expr> {
        match &self.node {
            Node::Number(_) | Node::Huge(_) | Node::Truth(_) | Node::Variable(_) => Vec::new(),
            Node::Unary(_, operand) => vec![operand],
            Node::Binary(_, operands) => operands.iter().collect(),
            Node::If(parts) => parts.iter().collect(),
            Node::Orbit(arguments) => arguments.iter().collect(),
            Node::In(one, many) | Node::Index(many, one) => [&**one].into_iter().chain(many).collect(),
            Node::Mex(items) | Node::Lookup(_, items) => items.iter().collect(),
            Node::Fold(_, body, clauses) => {
                clauses.iter().flat_map(Clause::operands).chain([&**body]).collect()
            }
        }
    }

    /// Whether some node of the tree passes a test.
    pub fn contains(&self, test: &impl Fn(&Node) -> bool) -> bool {
        test(&self.node) || self.children().iter().any(|child| child.contains(test))
    }

    /// Whether a variable in one of these slots occurs.
    pub fn mentions(&self, slots: std::ops::Range<usize>) -> bool {
        self.contains(&|node| matches!(node, Node::Variable(variable) if slots.contains(&variable.slot)))
    }

    /// The conditions that `and` joins at the top, from left to right.
    pub fn conjuncts(&self) -> Vec<&Expr> {
        match &self.node {
            Node::Binary(Binary::And, operands) => operands.iter().flat_map(Expr::conjuncts).collect(),
            _ => vec![self],
        }
    }
}

impl Clause {
    /// The formulas in the clause.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Clause::Range(_, low, high) => vec![low, high],
            Clause::Among(_, items) => items.iter().collect(),
            Clause::If(condition) => vec![condition],
        }
    }
}
