//! Puts values in for variables, and works out what is then constant.

use num_bigint::BigInt;

use crate::{Binary, Clause, Evaluator, Expr, Move, Node};

/// Finds what replaces the variable in a slot, or a look-up, if anything does.
type Replace<'r> = dyn Fn(&Node) -> Option<Node> + 'r;

fn values_from(first_slot: usize, values: &[i64]) -> impl Fn(&Node) -> Option<Node> {
    move |node| match node {
        Node::Variable(variable) => {
            values.get(variable.slot.checked_sub(first_slot)?).copied().map(Node::Number)
        }
        _ => None,
    }
}

impl Expr {
    /// The formula with `values` in place of the variables from `first_slot` on, and its constant parts worked
    /// out. A part that cannot be worked out stays, and fails only if an evaluation reaches it.
    pub fn bind(&self, first_slot: usize, values: &[i64]) -> Expr {
        self.replace(&values_from(first_slot, values))
    }

    /// As [`bind`](Expr::bind), with a function that gives the replacement of any node.
    pub fn replace(&self, replace: &Replace<'_>) -> Expr {
        let one = |expr: &Expr| Box::new(expr.replace(replace));
        let many = |exprs: &[Expr]| exprs.iter().map(|expr| expr.replace(replace)).collect();
        let node = replace(&self.node).unwrap_or_else(|| match &self.node {
            Node::Number(_) | Node::Huge(_) | Node::Truth(_) | Node::Variable(_) => self.node.clone(),
            Node::Unary(operator, operand) => Node::Unary(*operator, one(operand)),
            Node::Binary(operator, operands) => Node::Binary(*operator, replace_each(operands, replace)),
            Node::If(parts) => Node::If(replace_each(parts, replace)),
            Node::Orbit(arguments) => Node::Orbit(replace_each(arguments, replace)),
            Node::In(member, items) => Node::In(one(member), many(items)),
            Node::Index(items, index) => Node::Index(many(items), one(index)),
            Node::Mex(items) => Node::Mex(many(items)),
            Node::Lookup(lookup, arguments) => Node::Lookup(lookup.clone(), many(arguments)),
            Node::Fold(fold, body, clauses) => {
                Node::Fold(*fold, one(body), clauses.iter().map(|clause| clause.replace(replace)).collect())
            }
        });
        Expr { node, span: self.span }.simplified()
    }

    fn is_constant(&self) -> bool {
        matches!(self.node, Node::Number(_) | Node::Huge(_) | Node::Truth(_))
    }

    /// Works out the top operation, whose operands are as simple as they get.
    fn simplified(self) -> Expr {
        let span = self.span;
        match self.node {
            Node::Number(_)
            | Node::Huge(_)
            | Node::Truth(_)
            | Node::Variable(_)
            | Node::Lookup(..)
            | Node::Fold(..) => self,
            Node::If(parts) if parts[0].is_constant() => {
                let [condition, chosen, otherwise] = *parts;
                if condition.node == Node::Truth(true) { chosen } else { otherwise }
            }
            Node::Binary(operator @ (Binary::And | Binary::Or | Binary::Implies), operands)
                if operands[0].is_constant() =>
            {
                let [left, right] = *operands;
                let is_decided = left.node == Node::Truth(operator == Binary::Or);
                if is_decided { Expr { node: Node::Truth(operator != Binary::And), span } } else { right }
            }
            _ if self.children().iter().all(|child| child.is_constant()) => {
                let narrow = Evaluator::<i64>::new(&[]).evaluate(&self).map(BigInt::from);
                match narrow.or_else(|_| Evaluator::<BigInt>::new(&[]).evaluate(&self)) {
                    Ok(value) if self.is_condition() => {
                        Expr { node: Node::Truth(value != BigInt::ZERO), span }
                    }
                    Ok(value) => Expr::integer(value, span),
                    Err(_) => self,
                }
            }
            _ => self,
        }
    }
}

fn replace_each<const N: usize>(exprs: &[Expr; N], replace: &Replace<'_>) -> Box<[Expr; N]> {
    Box::new(exprs.each_ref().map(|expr| expr.replace(replace)))
}

impl Clause {
    fn replace(&self, replace: &Replace<'_>) -> Clause {
        match self {
            Clause::Range(variable, low, high) => {
                Clause::Range(variable.clone(), low.replace(replace), high.replace(replace))
            }
            Clause::Among(variable, items) => {
                Clause::Among(variable.clone(), items.iter().map(|item| item.replace(replace)).collect())
            }
            Clause::If(condition) => Clause::If(condition.replace(replace)),
        }
    }
}

impl Move {
    /// As [`Expr::bind`].
    pub fn bind(&self, first_slot: usize, values: &[i64]) -> Move {
        let replace = values_from(first_slot, values);
        let position =
            |part: &Vec<Expr>| part.iter().map(|coordinate| coordinate.replace(&replace)).collect();
        Move {
            parts: self.parts.iter().map(position).collect(),
            clauses: self.clauses.iter().map(|clause| clause.replace(&replace)).collect(),
        }
    }
}
