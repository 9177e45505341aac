//! The plain evaluator: one position, one walk of the tree.

use std::ops::ControlFlow;

use crate::arithmetic::{binary, overflow, truth, unary};
use crate::{Binary, Clause, Error, Expr, Fold, Integer, Node, Span};

/// The most turns that the `for` clauses of one formula may take at one position.
pub(crate) const MOST_TURNS: u64 = 1 << 26;

/// Answers a look-up, given its number and its arguments, or says why it cannot.
pub type Oracle<'o, N> = dyn FnMut(usize, &[N]) -> Result<i64, String> + 'o;

/// Evaluates formulas at one position.
pub struct Evaluator<'o, N> {
    slots: Vec<N>,
    oracle: Option<&'o mut Oracle<'o, N>>,
    turns: u64,
}

impl<'o, N: Integer> Evaluator<'o, N> {
    /// An evaluator with values for the scope's first variables. A formula must use no other of them.
    pub fn new(variables: &[N]) -> Self {
        Evaluator { slots: variables.to_vec(), oracle: None, turns: 0 }
    }

    /// The same, with someone to answer look-ups.
    pub fn with_oracle(self, oracle: &'o mut Oracle<'o, N>) -> Self {
        Evaluator { oracle: Some(oracle), ..self }
    }

    /// Gives one variable a value.
    #[inline]
    pub fn set(&mut self, slot: usize, value: N) {
        if slot >= self.slots.len() {
            self.slots.resize(slot + 1, N::zero());
        }
        self.slots[slot] = value;
    }

    /// The value of a formula.
    #[inline]
    pub fn evaluate(&mut self, expr: &Expr) -> Result<N, Error> {
        self.turns = 0;
        self.value(expr)
    }

    /// Whether a condition is true.
    pub fn test(&mut self, condition: &Expr) -> Result<bool, Error> {
        Ok(!self.evaluate(condition)?.is_zero())
    }

    /// Runs `visit` once for each turn of the clauses, with their variables set, until it breaks.
    pub fn for_each(
        &mut self,
        clauses: &[Clause],
        mut visit: impl FnMut(&mut Self) -> Result<ControlFlow<()>, Error>,
    ) -> Result<(), Error> {
        self.turns = 0;
        // The visitor's own evaluations must not set the count back.
        let mut counted = |this: &mut Self| {
            let turns = this.turns;
            let flow = visit(this);
            this.turns = turns;
            flow
        };
        self.turn(clauses, &mut counted).map(|_| ())
    }

    #[inline(always)]
    fn value(&mut self, expr: &Expr) -> Result<N, Error> {
        match &expr.node {
            Node::Number(number) => Ok(N::from(*number)),
            Node::Variable(variable) if variable.slot < self.slots.len() => {
                Ok(self.slots[variable.slot].clone())
            }
            Node::Binary(operator, operands) => self.operation(*operator, operands, expr.span),
            _ => self.other(expr),
        }
    }

    fn operation(&mut self, operator: Binary, operands: &[Expr; 2], span: Span) -> Result<N, Error> {
        let left = self.value(&operands[0])?;
        match operator {
            Binary::And if left.is_zero() => Ok(left),
            Binary::Or if !left.is_zero() => Ok(left),
            Binary::Implies if left.is_zero() => Ok(N::one()),
            _ => binary(operator, &left, &self.value(&operands[1])?, span),
        }
    }

    fn values(&mut self, exprs: &[Expr]) -> Result<Vec<N>, Error> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn other(&mut self, expr: &Expr) -> Result<N, Error> {
        let span = expr.span;
        match &expr.node {
            Node::Number(_) | Node::Binary(..) => self.value(expr),
            Node::Variable(variable) => {
                Err(Error::new(span, format!("`{}` has no value here", variable.name)))
            }
            Node::Huge(huge) => N::from_huge(huge).ok_or_else(|| overflow::<N>(huge, span)),
            Node::Truth(value) => Ok(truth(*value)),
            Node::Unary(operator, operand) => unary(*operator, &self.value(operand)?, span),
            Node::If(parts) => {
                let branch = if self.value(&parts[0])?.is_zero() { 2 } else { 1 };
                self.value(&parts[branch])
            }
            Node::In(member, items) => {
                let member = self.value(member)?;
                Ok(truth(self.values(items)?.contains(&member)))
            }
            Node::Index(items, index) => {
                let index = self.value(index)?;
                let item = index.to_usize().and_then(|index| items.get(index)).ok_or_else(|| {
                    Error::new(
                        span,
                        format!("the index {index} is outside this list of {} items", items.len()),
                    )
                    .with_help("the first item has the index 0")
                })?;
                self.value(item)
            }
            Node::Mex(items) => Ok(mex(self.values(items)?)),
            Node::Orbit(arguments) => {
                let values = self.values(&**arguments)?;
                Ok(truth(values[0].is_in_orbit(&values[1], &values[2], &values[3])))
            }
            Node::Lookup(lookup, arguments) => {
                let arguments = self.values(arguments)?;
                let oracle =
                    self.oracle.as_mut().ok_or_else(|| format!("`{}` has no value here", lookup.name));
                let answer = oracle.and_then(|oracle| oracle(lookup.slot, &arguments));
                answer.map(N::from).map_err(|why| Error::new(span, why))
            }
            Node::Fold(fold, body, clauses) => self.fold(*fold, body, clauses, span),
        }
    }

    fn fold(&mut self, fold: Fold, body: &Expr, clauses: &[Clause], span: Span) -> Result<N, Error> {
        let (mut total, mut listed) = (None, Vec::new());
        let flow = self.turn(clauses, &mut |this: &mut Self| {
            let value = this.value(body)?;
            let operator = match fold {
                Fold::Any | Fold::All => {
                    let is_decided = value.is_zero() == (fold == Fold::All);
                    return Ok(if is_decided { ControlFlow::Break(()) } else { ControlFlow::Continue(()) });
                }
                Fold::Mex => {
                    // A larger value cannot matter to a mex of at most this many.
                    listed.extend(value.to_u32().filter(|&value| u64::from(value) <= MOST_TURNS));
                    return Ok(ControlFlow::Continue(()));
                }
                Fold::Count | Fold::Sum => Binary::Add,
                Fold::Min => Binary::Min,
                Fold::Max => Binary::Max,
            };
            total = Some(match &total {
                Some(total) => binary(operator, total, &value, span)?,
                None => value,
            });
            Ok(ControlFlow::Continue(()))
        })?;
        match fold {
            Fold::Any => Ok(truth(flow.is_break())),
            Fold::All => Ok(truth(flow.is_continue())),
            Fold::Count | Fold::Sum => Ok(total.unwrap_or_else(N::zero)),
            Fold::Min | Fold::Max => {
                total.ok_or_else(|| Error::new(span, "there are no values to choose from"))
            }
            Fold::Mex => Ok(N::from(mex(listed).into())),
        }
    }

    fn turn(
        &mut self,
        clauses: &[Clause],
        visit: &mut impl FnMut(&mut Self) -> Result<ControlFlow<()>, Error>,
    ) -> Result<ControlFlow<()>, Error> {
        let Some((clause, inner)) = clauses.split_first() else { return visit(self) };
        match clause {
            Clause::If(condition) if self.value(condition)?.is_zero() => {}
            Clause::If(_) => return self.turn(inner, visit),
            Clause::Range(variable, low, high) => {
                let (first, last) = (self.value(low)?, self.value(high)?);
                let count = count_turns(&first, &last, high.span)?;
                for offset in 0..count {
                    spend_turn(&mut self.turns, high.span)?;
                    self.set(variable.slot, first.clone() + N::from(offset as i64));
                    if self.turn(inner, visit)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
            Clause::Among(variable, items) => {
                let values = self.values(items)?;
                let ascends = values.is_sorted_by(|a, b| a < b);
                for (index, value) in values.iter().enumerate() {
                    if !ascends && values[..index].contains(value) {
                        continue;
                    }
                    spend_turn(&mut self.turns, items[index].span)?;
                    self.set(variable.slot, value.clone());
                    if self.turn(inner, visit)?.is_break() {
                        return Ok(ControlFlow::Break(()));
                    }
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// How many values lie from `first` to `last`, unless they are too many to go through.
pub(crate) fn count_turns<N: Integer>(first: &N, last: &N, span: Span) -> Result<u64, Error> {
    if last < first {
        return Ok(0);
    }
    let steps = last.checked_sub(first).and_then(|steps| steps.to_u64());
    steps.filter(|&steps| steps < MOST_TURNS).map(|steps| steps + 1).ok_or_else(|| too_many_turns(span))
}

#[inline]
pub(crate) fn spend_turn(turns: &mut u64, span: Span) -> Result<(), Error> {
    *turns += 1;
    if *turns > MOST_TURNS { Err(too_many_turns(span)) } else { Ok(()) }
}

#[cold]
fn too_many_turns(span: Span) -> Error {
    Error::new(span, format!("this `for` is too long: it takes more than {MOST_TURNS} turns"))
        .with_help("tighten its bounds")
}

fn mex<N: num_integer::Integer + Clone>(mut values: Vec<N>) -> N {
    values.sort_unstable();
    values.into_iter().fold(N::zero(), |least, value| if value == least { least + N::one() } else { least })
}
