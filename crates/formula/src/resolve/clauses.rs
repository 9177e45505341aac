//! `for` and `if` clauses.

use super::Resolver;
use crate::syntax::{Form, Keyword, Syntax};
use crate::{Binary, Clause, Error, Expr, Item, Node, Span, Variable};

impl Resolver<'_> {
    /// Reads the clauses of `syntax`, if it has any, and then its body with their variables in scope.
    pub(super) fn with_clauses<T>(
        &mut self,
        syntax: &Syntax,
        read: impl FnOnce(&mut Self, &Syntax) -> Result<T, Error>,
    ) -> Result<(T, Vec<Clause>), Error> {
        let Form::Each(body, written) = &syntax.form else { return Ok((read(self, syntax)?, Vec::new())) };
        self.deeper(written.len() + 1, syntax.span, |this| {
            let outer = this.locals.len();
            let mut clauses = Vec::new();
            for (keyword, clause) in written {
                clauses.push(match keyword {
                    Keyword::If => Clause::If(this.condition(clause)?),
                    Keyword::For => this.for_clause(clause)?,
                });
            }
            let body = read(this, body)?;
            this.locals.truncate(outer);
            Ok((body, clauses))
        })
    }

    fn for_clause(&mut self, header: &Syntax) -> Result<Clause, Error> {
        let malformed = || {
            Error::new(header.span, "this `for` does not say which values its variable takes")
                .with_help("write `for k < n`, `for 1 <= k <= n` or `for k in {2, 5, 7}`")
        };
        match &header.form {
            Form::In(operands) if operands[0].name().is_some() => self.for_in(&operands[0], &operands[1]),
            Form::Chain(comparisons, operands) => {
                let (strict, operands) = ascending(comparisons, operands).ok_or_else(malformed)?;
                match operands[..] {
                    [low, name, high] if name.name().is_some() => {
                        let (low, high) = (
                            self.bound(low, strict[0], Binary::Add)?,
                            self.bound(high, strict[1], Binary::Subtract)?,
                        );
                        Ok(Clause::Range(self.introduce(name)?, low, high))
                    }
                    [other, name] if self.is_free(name) && !self.is_free(other) => {
                        Err(unbounded(header.span))
                    }
                    [name, high] if name.name().is_some() => {
                        let high = self.bound(high, strict[0], Binary::Subtract)?;
                        Ok(Clause::Range(
                            self.introduce(name)?,
                            Expr { node: Node::Number(0), span: name.span },
                            high,
                        ))
                    }
                    _ => Err(malformed()),
                }
            }
            Form::Name(_) => Err(unbounded(header.span)),
            _ => Err(malformed()),
        }
    }

    fn for_in(&mut self, name: &Syntax, set: &Syntax) -> Result<Clause, Error> {
        let items = self.written_set(set)?;
        let variable = self.introduce(name)?;
        let is_alone = items.len() == 1;
        let mut values = Vec::new();
        for item in items {
            match item {
                Item::Range(_, None) => return Err(unbounded(set.span)),
                Item::Range(low, Some(high)) if is_alone => return Ok(Clause::Range(variable, low, high)),
                Item::Each(value, clauses) if clauses.is_empty() => values.push(value),
                _ => {
                    return Err(Error::new(set.span, "a `for` runs over one range, or over listed numbers")
                        .with_help("use a range, and pick from it with `if`"));
                }
            }
        }
        Ok(Clause::Among(variable, values))
    }

    /// A bound that is included: a strict one moves inwards by one.
    fn bound(&mut self, syntax: &Syntax, is_strict: bool, inwards: Binary) -> Result<Expr, Error> {
        let bound = self.number(syntax)?;
        let one = Expr { node: Node::Number(1), span: syntax.span };
        Ok(if is_strict { Expr::binary(inwards, bound, one) } else { bound })
    }

    fn is_free(&self, syntax: &Syntax) -> bool {
        let is_local = |name| self.locals.iter().any(|local| local.0 == name);
        syntax.name().is_some_and(|name| !is_local(name) && !self.scope.has_value(name))
    }

    fn introduce(&mut self, syntax: &Syntax) -> Result<Variable, Error> {
        let name = syntax.name().expect("the caller saw a name");
        // A definition is written without knowing its callers, so its loops may reuse their names.
        if !self.is_free(syntax)
            && (!self.is_in_definition || self.locals.iter().any(|local| local.0 == name))
        {
            return Err(Error::new(syntax.span, format!("`{name}` already names something else"))
                .with_help("give the variable of this `for` a new name"));
        }
        let slot = self.next_slot;
        self.next_slot += 1;
        // Printed with the definition written out, it must not capture one of those names.
        let printed = if self.is_in_definition { format!("{name}_{slot}'") } else { name.into() };
        let variable = Variable { slot, name: printed.into() };
        self.locals.push((name.into(), Expr { node: Node::Variable(variable.clone()), span: syntax.span }));
        Ok(variable)
    }
}

/// A chain of comparisons in one direction, turned so that it ascends: which steps are strict, and the operands.
fn ascending<'a>(comparisons: &[Binary], operands: &'a [Syntax]) -> Option<(Vec<bool>, Vec<&'a Syntax>)> {
    let mut strict: Vec<_> =
        comparisons.iter().map(|c| matches!(c, Binary::Less | Binary::Greater)).collect();
    let mut operands: Vec<_> = operands.iter().collect();
    if comparisons.iter().all(|c| matches!(c, Binary::Greater | Binary::GreaterOrEqual)) {
        strict.reverse();
        operands.reverse();
    } else if !comparisons.iter().all(|c| matches!(c, Binary::Less | Binary::LessOrEqual)) {
        return None;
    }
    Some((strict, operands))
}

fn unbounded(span: Span) -> Error {
    Error::new(span, "this `for` is unbounded: its variable has no upper bound")
        .with_help("bound it on both sides, as in `for 1 <= k <= n`")
}
