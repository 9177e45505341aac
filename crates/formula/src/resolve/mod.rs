//! From syntax to the typed tree: looks names up, writes definitions out and checks types.

mod clauses;
mod fractions;
mod functions;
mod sets;

use crate::parse::{GREATEST_HEIGHT, too_high};
use crate::scope::{Definition, Lookup};
use crate::syntax::{Form, Syntax};
use crate::{Binary, Error, Expr, Move, Node, Scope, Span, Unary, Variable, nearest};

/// Definitions that use one another twice double in size at each step; this stops them early.
const MOST_NODES: usize = 1 << 20;

pub(crate) struct Resolver<'s> {
    scope: &'s Scope,
    /// The arguments of the definition being written out, and the variables of the open `for` clauses.
    locals: Vec<(String, Expr)>,
    is_in_definition: bool,
    next_slot: usize,
    nodes: usize,
    depth: usize,
}

impl<'s> Resolver<'s> {
    pub(crate) fn new(scope: &'s Scope) -> Self {
        let next_slot = scope.variables.len();
        Resolver { scope, locals: Vec::new(), is_in_definition: false, next_slot, nodes: 0, depth: 0 }
    }

    pub(crate) fn number(&mut self, syntax: &Syntax) -> Result<Expr, Error> {
        let expr = self.expr(syntax)?;
        expect_type(expr, false, syntax.span)
    }

    pub(crate) fn condition(&mut self, syntax: &Syntax) -> Result<Expr, Error> {
        let expr = self.expr(syntax)?;
        expect_type(expr, true, syntax.span)
    }

    pub(crate) fn game_move(&mut self, syntax: &Syntax, coordinates: usize) -> Result<Move, Error> {
        let (parts, clauses) = self.with_clauses(syntax, |this, target| match &target.ungrouped().form {
            Form::Call(name, parts) if name == "split" && !parts.is_empty() => {
                parts.iter().map(|part| this.position(part, coordinates)).collect()
            }
            _ => Ok(vec![this.position(target, coordinates)?]),
        })?;
        Ok(Move { parts, clauses })
    }

    fn position(&mut self, syntax: &Syntax, coordinates: usize) -> Result<Vec<Expr>, Error> {
        let items = match &syntax.ungrouped().form {
            Form::Round(items) => items.as_slice(),
            _ => std::slice::from_ref(syntax),
        };
        if items.len() != coordinates {
            let names = self.scope.variables[..coordinates.min(self.scope.variables.len())].join(", ");
            let message = format!(
                "this move has the wrong number of coordinates: {}, where a position ({names}) has {coordinates}",
                items.len()
            );
            return Err(Error::new(syntax.span, message).with_help(
                "list every coordinate, also those that stay; write a sum of positions as `split(a, b)`",
            ));
        }
        self.numbers(items)
    }

    fn numbers(&mut self, items: &[Syntax]) -> Result<Vec<Expr>, Error> {
        items.iter().map(|item| self.number(item)).collect()
    }

    fn expr(&mut self, syntax: &Syntax) -> Result<Expr, Error> {
        self.deeper(1, syntax.span, |this| Ok(Expr { node: this.node(syntax)?, span: syntax.span }))
    }

    /// Builds something that lies `levels` further from the root.
    fn deeper<T>(
        &mut self,
        levels: usize,
        span: Span,
        build: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.charge(1, levels, span)?;
        self.depth += levels;
        let built = build(self);
        self.depth -= levels;
        built
    }

    fn charge(&mut self, nodes: usize, height: usize, span: Span) -> Result<(), Error> {
        self.nodes += nodes;
        if self.nodes > MOST_NODES {
            let message =
                format!("this formula is too large: written out, it has more than {MOST_NODES} parts");
            return Err(Error::new(span, message));
        }
        if self.depth + height > GREATEST_HEIGHT { Err(too_high(span)) } else { Ok(()) }
    }

    /// A second use of a tree, which counts towards the limits like the first.
    fn copy(&mut self, expr: &Expr, span: Span) -> Result<Expr, Error> {
        fn measure(expr: &Expr) -> (usize, usize) {
            let own = if let Node::Fold(_, _, clauses) = &expr.node { clauses.len() } else { 1 };
            let children = expr.children().into_iter().map(measure);
            children.fold((1, own), |total, child| (total.0 + child.0, total.1.max(child.1 + own)))
        }
        let (nodes, height) = measure(expr);
        self.charge(nodes, height, span)?;
        Ok(expr.clone())
    }

    fn node(&mut self, syntax: &Syntax) -> Result<Node, Error> {
        let span = syntax.span;
        let misplaced = |what: &str, help: &str| {
            Err(Error::new(span, format!("{what} cannot stand here")).with_help(help))
        };
        Ok(match &syntax.form {
            Form::Number(number) => Expr::integer(number.clone(), span).node,
            Form::Truth(truth) => Node::Truth(*truth),
            Form::Name(name) => self.name(name, span)?,
            Form::Negate(operand) => Node::Unary(Unary::Negate, Box::new(self.number(operand)?)),
            Form::Not(operand) => Node::Unary(Unary::Not, Box::new(self.condition(operand)?)),
            Form::Infix(operator, operands) => self.infix(*operator, operands)?,
            Form::Chain(comparisons, operands) => {
                self.deeper(comparisons.len() - 1, span, |this| this.chain(comparisons, operands))?
            }
            Form::In(operands) => self.membership(&operands[0], &operands[1])?,
            Form::If(parts) => {
                let (condition, chosen) = (self.condition(&parts[0])?, self.expr(&parts[1])?);
                let otherwise = expect_type(self.expr(&parts[2])?, chosen.is_condition(), parts[2].span)
                    .map_err(|error| {
                        error.with_help("`else` reaches as far as it can: put the `if` in parentheses")
                    })?;
                Node::If(Box::new([condition, chosen, otherwise]))
            }
            Form::Call(name, arguments) => self.call(name, arguments, span)?,
            Form::Index(_) => self.index(syntax, &[])?.node,
            Form::Round(items) if items.len() == 1 => self.expr(&items[0])?.node,
            Form::Round(_) => return misplaced("a position", "compare positions one coordinate at a time"),
            Form::List(_) => return misplaced("a list", "pick one item, as in `[0, 0, 1][n]`"),
            Form::Set(_) | Form::Range(..) => {
                return misplaced("a set", "test for a member, as in `n in {1, 2}`");
            }
            Form::Each(..) => {
                return misplaced(
                    "a `for` or `if` clause",
                    "wrap it in `any(…)`, `all(…)`, `count(…)` or `sum(…)`",
                );
            }
        })
    }

    fn infix(&mut self, operator: Binary, operands: &[Syntax; 2]) -> Result<Node, Error> {
        let left = self.expr(&operands[0])?;
        let on_conditions = operator.is_connective() || (operator == Binary::Xor && left.is_condition());
        let left = expect_type(left, on_conditions, operands[0].span)?;
        let right = expect_type(self.expr(&operands[1])?, on_conditions, operands[1].span)?;
        let operator = if operator == Binary::Xor && on_conditions { Binary::NotEqual } else { operator };
        Ok(compare(operator, left, right).node)
    }

    fn chain(&mut self, comparisons: &[Binary], operands: &[Syntax]) -> Result<Node, Error> {
        let first = self.expr(&operands[0])?;
        // `P == (x == y)` is plain enough, but `P == x == y` is not.
        let on_conditions = first.is_condition() && matches!(comparisons, [Binary::Equal | Binary::NotEqual]);
        let mut left = expect_type(first, on_conditions, operands[0].span)?;
        let mut tests = Vec::new();
        for (&comparison, pair) in comparisons.iter().zip(operands.windows(2)) {
            let right = expect_type(self.expr(&pair[1])?, on_conditions, pair[1].span)?;
            let span = pair[0].span.to(pair[1].span);
            if tests.len() + 1 == comparisons.len() {
                tests.push(Expr { span, ..compare(comparison, left, right) });
                break;
            }
            tests.push(Expr { span, ..compare(comparison, left, self.copy(&right, span)?) });
            left = right;
        }
        Ok(join(Binary::And, tests).expect("a chain has a comparison").node)
    }

    fn name(&mut self, name: &str, span: Span) -> Result<Node, Error> {
        let scope = self.scope;
        if let Some(index) = self.locals.iter().rposition(|local| local.0 == name) {
            return Ok(self.copy(&self.locals[index].1.clone(), span)?.node);
        }
        let variable = |slot: usize| Node::Variable(Variable { slot, name: scope.variables[slot].clone() });
        if let Some(slot) = scope.variables.iter().position(|variable| **variable == *name) {
            return Ok(variable(slot));
        }
        if let Some(definition) = scope.definition(name, false) {
            return Ok(self.inside(definition, Vec::new(), Self::expr)?.node);
        }
        let (lookup, known) = self.lookup(name).ok_or_else(|| self.unknown_name(name, span))?;
        if !known.may_stand_alone {
            return Err(Error::new(span, format!("`{name}` needs its arguments here: write `{name}(…)`")));
        }
        Ok(Node::Lookup(lookup, (0..known.arity).map(|slot| Expr { node: variable(slot), span }).collect()))
    }

    fn lookup(&self, name: &str) -> Option<(Variable, &'s Lookup)> {
        let (slot, lookup) =
            self.scope.lookups.iter().enumerate().rfind(|(_, lookup)| *lookup.name == *name)?;
        Some((Variable { slot, name: lookup.name.clone() }, lookup))
    }

    /// Reads a definition's body, which sees its own arguments and none of the caller's locals.
    fn inside<T>(
        &mut self,
        definition: &Definition,
        arguments: Vec<Expr>,
        read: impl FnOnce(&mut Self, &Syntax) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let own = definition.arguments.iter().cloned().zip(arguments).collect();
        let outer =
            (std::mem::replace(&mut self.locals, own), std::mem::replace(&mut self.is_in_definition, true));
        let result = self.deeper(1, definition.body.span, |this| read(this, &definition.body));
        (self.locals, self.is_in_definition) = outer;
        result
    }

    fn unknown_name(&self, name: &str, span: Span) -> Error {
        let scope = self.scope;
        let mut known: Vec<&str> = scope.variables.iter().map(|variable| &**variable).collect();
        known.extend(self.locals.iter().map(|local| local.0.as_str()));
        known.extend(scope.definitions.keys().filter(|key| !key.1).map(|key| key.0.as_str()));
        let letters: Vec<String> = name.chars().map(String::from).collect();
        let lookups = scope.lookups.iter().map(|lookup| &*lookup.name);
        let help = if letters.iter().all(|letter| known.contains(&letter.as_str())) {
            format!("did you mean `{}`?", letters.join("*"))
        } else if let Some(near) = nearest(name, known.iter().copied().chain(lookups)) {
            format!("did you mean `{near}`?")
        } else if known.is_empty() {
            "only numbers can be used here".into()
        } else {
            format!("the names here are {}", known[..known.len().min(20)].join(", "))
        };
        Error::new(span, format!("unknown name `{name}`")).with_help(help)
    }
}

fn expect_type(expr: Expr, wants_condition: bool, span: Span) -> Result<Expr, Error> {
    match (wants_condition, expr.is_condition()) {
        (true, false) => Err(Error::new(span, "this is a number, where a condition is needed")
            .with_help("compare it with something, as in `… == 0`")),
        (false, true) => Err(Error::new(span, "this is a condition, where a number is needed")
            .with_help("write `if … then 1 else 0` for its value, or `iff` to compare conditions")),
        _ => Ok(expr),
    }
}

/// An operation in which `==` and `!=` between conditions become `iff`.
fn compare(operator: Binary, left: Expr, right: Expr) -> Expr {
    match operator {
        Binary::Equal if left.is_condition() => Expr::binary(Binary::Iff, left, right),
        Binary::NotEqual if left.is_condition() => {
            Expr::unary(Unary::Not, Expr::binary(Binary::Iff, left, right))
        }
        _ => Expr::binary(operator, left, right),
    }
}

/// Joins operands by an associative operator, in a tree of the least height.
fn join(operator: Binary, mut operands: Vec<Expr>) -> Option<Expr> {
    if operands.len() <= 1 {
        return operands.pop();
    }
    let right = operands.split_off(operands.len().div_ceil(2));
    Some(Expr::binary(operator, join(operator, operands)?, join(operator, right)?))
}
