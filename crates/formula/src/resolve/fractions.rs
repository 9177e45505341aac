//! Inside `floor` and `ceil`, arithmetic is on exact fractions, which are rounded once at the end.

use super::Resolver;
use crate::syntax::{Form, Syntax};
use crate::{Binary, Error, Expr, Node, Span, Unary};

/// A fraction without a denominator is an integer.
struct Fraction {
    numerator: Expr,
    denominator: Option<Expr>,
}

impl Resolver<'_> {
    pub(super) fn rounded(&mut self, syntax: &Syntax, is_up: bool) -> Result<Node, Error> {
        let Fraction { numerator, denominator } =
            self.deeper(2, syntax.span, |this| this.fraction(syntax))?;
        let Some(denominator) = denominator else { return Ok(numerator.node) };
        let negate_if_up = |expr| if is_up { Expr::unary(Unary::Negate, expr) } else { expr };
        let quotient = Expr::binary(Binary::FloorDivide, negate_if_up(numerator), denominator);
        Ok(negate_if_up(Expr { span: syntax.span, ..quotient }).node)
    }

    fn fraction(&mut self, syntax: &Syntax) -> Result<Fraction, Error> {
        use Binary::{Add, ExactDivide, Multiply, Subtract};
        let span = syntax.span;
        self.deeper(2, span, |this| match &syntax.ungrouped().form {
            Form::Infix(operator @ (Add | Subtract | Multiply | ExactDivide), operands) => {
                let (left, right) = (this.fraction(&operands[0])?, this.fraction(&operands[1])?);
                this.combine(*operator, left, right, span)
            }
            Form::Negate(operand) => {
                let Fraction { numerator, denominator } = this.fraction(operand)?;
                Ok(Fraction { numerator: Expr::unary(Unary::Negate, numerator), denominator })
            }
            Form::Call(name, arguments)
                if name == "abs" && arguments.len() == 1 && this.scope.definition(name, true).is_none() =>
            {
                let Fraction { numerator, denominator } = this.fraction(&arguments[0])?;
                let abs = |expr| Expr::unary(Unary::Abs, expr);
                Ok(Fraction { numerator: abs(numerator), denominator: denominator.map(abs) })
            }
            _ => Ok(Fraction { numerator: this.number(syntax)?, denominator: None }),
        })
    }

    /// a/b with c/d.
    fn combine(
        &mut self,
        operator: Binary,
        left: Fraction,
        right: Fraction,
        span: Span,
    ) -> Result<Fraction, Error> {
        let (a, b, c, d) = (left.numerator, left.denominator, right.numerator, right.denominator);
        let apply = |operator, left, right| Expr { span, ..Expr::binary(operator, left, right) };
        let times = |expr: Expr, factor: Option<Expr>| match factor {
            Some(factor) => apply(Binary::Multiply, expr, factor),
            None => expr,
        };
        let product = |b: Option<Expr>, d| match b {
            Some(b) => Some(times(b, d)),
            None => d,
        };
        let mut again = |factor: &Option<Expr>| factor.as_ref().map(|expr| self.copy(expr, span)).transpose();
        Ok(match operator {
            Binary::Multiply => Fraction { numerator: times(a, Some(c)), denominator: product(b, d) },
            Binary::ExactDivide => {
                // d moves to the numerator, where a zero would pass unseen; d / d keeps the error.
                let one = again(&d)?.zip(again(&d)?).map(|(d, same)| apply(Binary::ExactDivide, d, same));
                Fraction { numerator: times(a, d), denominator: Some(times(times(c, b), one)) }
            }
            _ => {
                let numerator = apply(operator, times(a, again(&d)?), times(c, again(&b)?));
                Fraction { numerator, denominator: product(b, d) }
            }
        })
    }
}
