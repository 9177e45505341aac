//! Sets and lists, which are not values: they are taken apart where they are used.

use super::{Resolver, join};
use crate::scope::Definition;
use crate::syntax::{Form, Syntax};
use crate::{Binary, Error, Expr, Fold, Item, Node};

impl<'s> Resolver<'s> {
    /// The definition that `syntax` names, so that a set or a list can have a name.
    fn named(&self, syntax: &Syntax) -> Option<&'s Definition> {
        let name = syntax.name().filter(|&name| self.locals.iter().all(|local| local.0 != name))?;
        self.scope.definition(name, false)
    }

    /// A set, a range, or a number that stands for the set of itself.
    pub(crate) fn set(&mut self, syntax: &Syntax) -> Result<Vec<Item>, Error> {
        let syntax = syntax.ungrouped();
        if let Some(definition) = self.named(syntax) {
            return self.inside(definition, Vec::new(), Self::set);
        }
        match &syntax.form {
            Form::Set(items) | Form::List(items) => items.iter().map(|item| self.item(item)).collect(),
            _ => Ok(vec![self.item(syntax)?]),
        }
    }

    /// What follows `in`: a lone number is a slip there.
    pub(super) fn written_set(&mut self, syntax: &Syntax) -> Result<Vec<Item>, Error> {
        let inner = syntax.ungrouped();
        if let Some(definition) = self.named(inner) {
            return self.inside(definition, Vec::new(), Self::written_set);
        }
        match inner.form {
            Form::Set(_) | Form::Range(..) => self.set(inner),
            // In a paper `[1, 5]` is an interval, and in Python it is two numbers.
            _ => Err(Error::new(syntax.span, "`in` needs a set in braces, or a range")
                .with_help("write `{1, 5}` for two numbers, or `1..5` for all from one to the other")),
        }
    }

    fn item(&mut self, syntax: &Syntax) -> Result<Item, Error> {
        if let Form::Range(low, high) = &syntax.form {
            return Ok(Item::Range(
                self.number(low)?,
                high.as_ref().map(|high| self.number(high)).transpose()?,
            ));
        }
        let (value, clauses) = self.with_clauses(syntax, Self::number)?;
        Ok(Item::Each(value, clauses))
    }

    pub(super) fn membership(&mut self, member: &Syntax, set: &Syntax) -> Result<Node, Error> {
        // Room for the tests of a mixed set to be joined.
        const JOINING: usize = 20;
        self.deeper(JOINING, set.span, |this| {
            let (member, span) = (this.number(member)?, set.span);
            let (mut listed, mut tests) = (Vec::new(), Vec::new());
            for item in this.written_set(set)? {
                let mut compare = |comparison, other| {
                    Ok::<_, Error>(Expr::binary(comparison, this.copy(&member, span)?, other))
                };
                match item {
                    Item::Each(value, clauses) if clauses.is_empty() => listed.push(value),
                    Item::Each(value, clauses) => {
                        let node = Node::Fold(Fold::Any, Box::new(compare(Binary::Equal, value)?), clauses);
                        tests.push(Expr { node, span });
                    }
                    Item::Range(low, None) => tests.push(compare(Binary::GreaterOrEqual, low)?),
                    Item::Range(low, Some(high)) => {
                        let (above, below) =
                            (compare(Binary::GreaterOrEqual, low)?, compare(Binary::LessOrEqual, high)?);
                        tests.push(Expr::binary(Binary::And, above, below));
                    }
                }
            }
            if !listed.is_empty() || tests.is_empty() {
                tests.push(Expr { node: Node::In(Box::new(member), listed), span });
            }
            Ok(join(Binary::Or, tests).expect("there is a test").node)
        })
    }

    /// `syntax[indices[0]][indices[1]]…`. The inner indices of a table are applied to each of its rows.
    pub(super) fn index(&mut self, syntax: &Syntax, indices: &[Expr]) -> Result<Expr, Error> {
        let (syntax, span) = (syntax.ungrouped(), syntax.span);
        self.deeper(1, span, |this| match (&syntax.form, indices.split_first(), this.named(syntax)) {
            (Form::Index(operands), ..) => {
                let mut all = vec![this.number(&operands[1])?];
                for index in indices {
                    all.push(this.copy(index, span)?);
                }
                this.index(&operands[0], &all)
            }
            (_, None, _) => this.number(syntax),
            (_, _, Some(definition)) => {
                this.inside(definition, Vec::new(), |this, body| this.index(body, indices))
            }
            (Form::List(items), Some((first, rest)), _) => {
                let items = items.iter().map(|item| this.index(item, rest)).collect::<Result<_, _>>()?;
                Ok(Expr { node: Node::Index(items, Box::new(this.copy(first, span)?)), span })
            }
            _ => Err(Error::new(span, "only a list can have an index").with_help("write `[0, 0, 1][n]`")),
        })
    }
}
