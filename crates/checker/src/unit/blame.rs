//! Says in words which part of a claim is false.

use std::ops::ControlFlow;

use grundy_formula::{Binary, Clause, Evaluator, Expr, Fold, Node};
use num_bigint::BigInt;

const LONGEST_QUOTE: usize = 300;

/// Goes down to the smallest part that makes a false condition false.
pub(super) fn blame(
    condition: &Expr,
    evaluator: &mut Evaluator<'_, BigInt>,
) -> Result<String, grundy_formula::Error> {
    let quoted = || format!("`{}` is false", abridge(&condition.to_string()));
    let is_telling = |part: &Expr| !matches!(part.node, Node::Truth(_));
    let part = match &condition.node {
        Node::Binary(Binary::Implies, sides) => &sides[1],
        Node::Binary(Binary::And, sides) => &sides[usize::from(evaluator.test(&sides[0])?)],
        Node::If(parts) => &parts[if evaluator.test(&parts[0])? { 1 } else { 2 }],
        Node::Binary(Binary::Iff, sides) => {
            let left = evaluator.test(&sides[0])?;
            return Ok(format!("{}: the left side is {left} and the right side is {}", quoted(), !left));
        }
        Node::Binary(operator, sides) if operator.is_comparison() => {
            let (left, right) = (evaluator.evaluate(&sides[0])?, evaluator.evaluate(&sides[1])?);
            return Ok(format!("{}: the sides are {left} and {right}", quoted()));
        }
        Node::Fold(Fold::All, body, clauses) => {
            let go_on = |passes| if passes { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            evaluator.for_each(clauses, |evaluator| evaluator.test(body).map(go_on))?;
            let mut failure = blame(body, evaluator)?;
            for clause in clauses {
                if let Clause::Range(variable, ..) | Clause::Among(variable, _) = clause {
                    let value = evaluator
                        .evaluate(&Expr { node: Node::Variable(variable.clone()), span: body.span })?;
                    failure += &format!(", for {} = {value}", variable.name);
                }
            }
            return Ok(failure);
        }
        _ => return Ok(quoted()),
    };
    if is_telling(part) { blame(part, evaluator) } else { Ok(quoted()) }
}

pub(super) fn abridge(text: &str) -> String {
    text.char_indices()
        .nth(LONGEST_QUOTE)
        .map_or_else(|| text.into(), |(cut, _)| format!("{}...", &text[..cut]))
}
