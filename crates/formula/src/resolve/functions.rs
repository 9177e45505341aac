//! Calls: of definitions, of look-ups and of the built-in functions.

use super::{Resolver, join};
use crate::print::{FOLDS, PAIR_FUNCTIONS, UNARY_FUNCTIONS};
use crate::syntax::{Form, Syntax};
use crate::{Error, Expr, Fold, Node, Span, nearest};

const OTHER_FUNCTIONS: [&str; 3] = ["floor", "ceil", "orbit"];

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &str, arguments: &[Syntax], span: Span) -> Result<Node, Error> {
        let takes = |count: usize| {
            let plural = if count == 1 { "" } else { "s" };
            let message = || format!("`{name}` takes {count} argument{plural}, not {}", arguments.len());
            if arguments.len() == count { Ok(()) } else { Err(Error::new(span, message())) }
        };
        if let Some(definition) = self.scope.definition(name, true) {
            takes(definition.arguments.len())?;
            let values = arguments.iter().map(|argument| self.expr(argument)).collect::<Result<_, _>>()?;
            return Ok(self.inside(definition, values, Self::expr)?.node);
        }
        if let Some((lookup, known)) = self.lookup(name) {
            takes(known.arity)?;
            return Ok(Node::Lookup(lookup, self.numbers(arguments)?));
        }
        if let Some(operator) = find(UNARY_FUNCTIONS, name) {
            takes(1)?;
            return Ok(Node::Unary(operator, Box::new(self.number(&arguments[0])?)));
        }
        match name {
            "floor" | "ceil" => {
                takes(1)?;
                self.rounded(&arguments[0], name == "ceil")
            }
            "orbit" => {
                takes(4)?;
                Ok(Node::Orbit(self.numbers(arguments)?.try_into().expect("there are four")))
            }
            _ => self.over_many(name, arguments, span),
        }
    }

    /// Functions of any number of values, which are listed or come from clauses.
    fn over_many(&mut self, name: &str, arguments: &[Syntax], span: Span) -> Result<Node, Error> {
        let arguments = match arguments {
            [Syntax { form: Form::Set(items), .. }] if matches!(name, "mex" | "min" | "max") => items,
            _ => arguments,
        };
        match (find(FOLDS, name), find(PAIR_FUNCTIONS, name), arguments) {
            (Some(fold), _, [each @ Syntax { form: Form::Each(..), .. }]) => {
                let of_conditions = matches!(fold, Fold::Any | Fold::All | Fold::Count);
                let (body, clauses) =
                    self.with_clauses(each, if of_conditions { Self::condition } else { Self::number })?;
                Ok(Node::Fold(fold, Box::new(body), clauses))
            }
            (Some(Fold::Mex), ..) => Ok(Node::Mex(self.numbers(arguments)?)),
            (_, Some(operator), [_, _, ..]) => {
                let values =
                    self.deeper(arguments.len().ilog2() as usize, span, |this| this.numbers(arguments))?;
                Ok(join(operator, values).map(|Expr { node, .. }| node).expect("there are two or more"))
            }
            (_, Some(_), _) => Err(Error::new(span, format!("`{name}` takes two arguments or more"))),
            (Some(_), ..) => Err(Error::new(span, format!("`{name}` takes one formula with a `for` clause"))
                .with_help(format!("write `{name}(… for 1 <= k <= n)`"))),
            (None, None, _) => Err(self.unknown_function(name, span)),
        }
    }

    fn unknown_function(&self, name: &str, span: Span) -> Error {
        let error = Error::new(span, format!("unknown function `{name}`"));
        if self.scope.has_value(name) || self.locals.iter().any(|local| local.0 == name) {
            return error.with_help(format!("a product needs its sign: `{name}*(…)`"));
        }
        if name == "split" {
            return error.with_help("`split(…)` can only be a whole move");
        }
        let known = (self.scope.definitions.keys().map(|key| key.0.as_str()))
            .chain(self.scope.lookups.iter().map(|lookup| &*lookup.name))
            .chain(UNARY_FUNCTIONS.iter().map(|entry| entry.0))
            .chain(PAIR_FUNCTIONS.iter().map(|entry| entry.0))
            .chain(FOLDS.iter().map(|entry| entry.0))
            .chain(OTHER_FUNCTIONS);
        match nearest(name, known) {
            Some(near) => error.with_help(format!("did you mean `{near}`?")),
            None => error.with_help("name a formula of your own in a `[define]` table"),
        }
    }
}
