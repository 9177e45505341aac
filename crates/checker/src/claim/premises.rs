//! The premises of a claim. One that is true nowhere means that its conclusion was never tested.

use grundy_formula::{Binary, Expr, Fold, Node, Unary};

/// A set of premises is the bits of one word.
const MOST_PREMISES: usize = 64;

/// For each conclusion that the claim draws, the condition under which it is tested. That is `true` for one
/// that has no premise.
pub(super) fn premises(claim: &Expr) -> Vec<Expr> {
    let mut distinct = Vec::new();
    for premise in collect(claim) {
        if distinct.len() < MOST_PREMISES && !distinct.contains(&premise) {
            distinct.push(premise);
        }
    }
    distinct
}

fn collect(claim: &Expr) -> Vec<Expr> {
    let always = Expr { node: Node::Truth(true), span: claim.span };
    let under = |condition: &Expr, conclusion: &Expr| -> Vec<_> {
        let both = |inner| {
            if inner == always {
                condition.clone()
            } else {
                Expr::binary(Binary::And, condition.clone(), inner)
            }
        };
        premises(conclusion).into_iter().map(both).collect()
    };
    match &claim.node {
        Node::Binary(Binary::Implies, sides) => under(&sides[0], &sides[1]),
        Node::Binary(Binary::And, sides) => sides.iter().flat_map(premises).collect(),
        // An implication whose premise is never true makes the whole disjunction true, untested.
        Node::Binary(Binary::Or, sides) => {
            let (left, right) = (premises(&sides[0]), premises(&sides[1]));
            let guarded = |inner| Expr::binary(Binary::And, Expr::unary(Unary::Not, sides[0].clone()), inner);
            let is_real = |premise: &Expr| *premise != always;
            let real: Vec<_> = left
                .into_iter()
                .filter(is_real)
                .chain(right.into_iter().filter(is_real).map(guarded))
                .collect();
            if real.is_empty() { vec![always] } else { real }
        }
        // Only one branch applies at a position, so it is enough that either is tested.
        Node::If(parts) => {
            let mut either = parts[1..].iter().map(|branch| {
                premises(branch)
                    .into_iter()
                    .reduce(|a, b| Expr::binary(Binary::Or, a, b))
                    .unwrap_or(always.clone())
            });
            match (either.next(), either.next()) {
                (Some(chosen), Some(otherwise)) if chosen != always || otherwise != always => {
                    vec![Expr {
                        node: Node::If(Box::new([parts[0].clone(), chosen, otherwise])),
                        span: claim.span,
                    }]
                }
                _ => vec![always],
            }
        }
        Node::Fold(fold @ (Fold::All | Fold::Any), body, clauses) => {
            let inner = premises(body);
            if *fold == Fold::Any && inner == [always.clone()] {
                return inner;
            }
            let somewhere = |inner| Expr {
                node: Node::Fold(Fold::Any, Box::new(inner), clauses.clone()),
                span: claim.span,
            };
            inner.into_iter().map(somewhere).collect()
        }
        _ => vec![always],
    }
}
