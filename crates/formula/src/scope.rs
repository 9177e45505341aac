//! The names that a formula may use.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::parse::{parse, parse_list};
use crate::resolve::Resolver;
use crate::syntax::{Form, Syntax};
use crate::token::{Token, tokenize};
use crate::{Error, Expr, Item, Move, Text};

/// Variables, look-ups and definitions. A name given here hides a built-in function of the same name.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub(crate) variables: Vec<Arc<str>>,
    pub(crate) lookups: Vec<Lookup>,
    /// By name and by whether they take arguments, so that `P` and `P(x, y)` can both exist.
    pub(crate) definitions: Arc<BTreeMap<(String, bool), Definition>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Lookup {
    pub(crate) name: Arc<str>,
    pub(crate) arity: usize,
    pub(crate) may_stand_alone: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) arguments: Vec<String>,
    pub(crate) body: Syntax,
}

impl Scope {
    /// Adds a variable, and returns its slot.
    pub fn add_variable(&mut self, name: &Text) -> Result<usize, Error> {
        let word = self.fresh_name(name)?;
        self.variables.push(word.into());
        Ok(self.variables.len() - 1)
    }

    /// Adds a question for the [`Oracle`](crate::Oracle), and returns its number. Written without arguments,
    /// it takes the first `arity` variables, unless a variable or a definition has the same name.
    pub fn add_lookup(&mut self, name: &str, arity: usize) -> usize {
        self.lookups.push(Lookup {
            name: name.into(),
            arity,
            may_stand_alone: arity <= self.variables.len(),
        });
        self.lookups.len() - 1
    }

    /// As [`add_lookup`](Scope::add_lookup), for a question whose arguments must be written out.
    pub fn add_function(&mut self, name: &str, arity: usize) -> usize {
        self.lookups.push(Lookup { name: name.into(), arity, may_stand_alone: false });
        self.lookups.len() - 1
    }

    /// Checks that a text is a name, and that no variable or definition has it.
    pub fn fresh_name(&self, name: &Text) -> Result<String, Error> {
        let refuse = |why: &str| Error::new(name.span(), format!("`{}` {why}", name.as_str()));
        match tokenize(name).as_deref() {
            Ok([(Token::Name(word), _), _]) if self.has_value(word) => {
                Err(refuse("already names something else"))
            }
            Ok([(Token::Name(word), _), _]) => Ok(word.clone()),
            _ => Err(refuse("cannot be a name").with_help(
                "a name is a letter, then letters, digits or `_`, and is no keyword such as `in` or `mod`",
            )),
        }
    }

    /// Adds definitions, each a head such as `lower(k)` and a body. They may use one another, but not in a circle.
    pub fn define<'t>(
        &mut self,
        definitions: impl IntoIterator<Item = (&'t Text, &'t Text)>,
    ) -> Result<(), Error> {
        for (head, body) in definitions {
            let (name, arguments) = read_head(head)?;
            let key = (name, !arguments.is_empty());
            if self.definitions.contains_key(&key) || (arguments.is_empty() && self.has_value(&key.0)) {
                return Err(Error::new(head.span(), format!("`{}` already names something else", key.0)));
            }
            Arc::make_mut(&mut self.definitions).insert(key, Definition { arguments, body: parse(body)? });
        }
        self.refuse_recursion()
    }

    /// Reads a formula whose value is a number.
    pub fn number(&self, text: &Text) -> Result<Expr, Error> {
        Resolver::new(self).number(&parse(text)?)
    }

    /// Reads a formula that is true or false.
    pub fn condition(&self, text: &Text) -> Result<Expr, Error> {
        Resolver::new(self).condition(&parse(text)?)
    }

    /// Reads a move of a game whose positions have so many coordinates.
    pub fn game_move(&self, text: &Text, coordinates: usize) -> Result<Move, Error> {
        Resolver::new(self).game_move(&parse(text)?, coordinates)
    }

    /// Reads sets with commas between them. A number or a range is a set, too.
    pub fn sets(&self, text: &Text) -> Result<Vec<Vec<Item>>, Error> {
        let mut resolver = Resolver::new(self);
        parse_list(text)?.iter().map(|set| resolver.set(set)).collect()
    }

    pub(crate) fn has_value(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| **variable == *name) || self.definition(name, false).is_some()
    }

    pub(crate) fn definition(&self, name: &str, has_arguments: bool) -> Option<&Definition> {
        self.definitions.get(&(name.into(), has_arguments))
    }

    /// A depth-first search with its own stack, since a file may chain any number of definitions.
    fn refuse_recursion(&self) -> Result<(), Error> {
        let mut is_finished = BTreeMap::new();
        for root in self.definitions.keys() {
            let mut path = vec![(root, self.used_by(root))];
            is_finished.entry(root).or_insert(false);
            while let Some((key, unvisited)) = path.last_mut() {
                let Some((used, place)) = unvisited.pop() else {
                    is_finished.insert(*key, true);
                    path.pop();
                    continue;
                };
                match is_finished.get(used) {
                    Some(true) => {}
                    Some(false) => {
                        let circle =
                            path.iter().map(|step| step.0).skip_while(|&key| key != used).chain([used]);
                        let circle: Vec<_> = circle.map(|key| key.0.as_str()).collect();
                        let message =
                            format!("the definition of `{}` is recursive: {}", used.0, circle.join(" -> "));
                        return Err(Error::new(place.span, message).with_help(
                            "write it with `sum`, `any` or `all`, or state the recurrence with `G(…)`",
                        ));
                    }
                    None => {
                        is_finished.insert(used, false);
                        path.push((used, self.used_by(used)));
                    }
                }
            }
        }
        Ok(())
    }

    fn used_by(&self, key: &(String, bool)) -> Vec<(&(String, bool), &Syntax)> {
        let definition = &self.definitions[key];
        let (mut used, mut pending) = (Vec::new(), vec![&definition.body]);
        while let Some(syntax) = pending.pop() {
            let key = match &syntax.form {
                Form::Name(name) if !definition.arguments.contains(name) => Some((name.clone(), false)),
                Form::Call(name, _) => Some((name.clone(), true)),
                _ => None,
            };
            used.extend(
                key.and_then(|key| self.definitions.get_key_value(&key)).map(|found| (found.0, syntax)),
            );
            pending.extend(syntax.form.children());
        }
        used
    }
}

fn read_head(head: &Text) -> Result<(String, Vec<String>), Error> {
    let malformed = || {
        Error::new(head.span(), format!("`{}` cannot be defined", head.as_str()))
            .with_help("define a name, or a name with distinct arguments, such as \"lower(k)\"")
    };
    match parse(head).map_err(|_| malformed())?.form {
        Form::Name(name) => Ok((name, Vec::new())),
        Form::Call(name, arguments) if !arguments.is_empty() => {
            let names: Option<Vec<_>> =
                arguments.iter().map(|argument| argument.name().map(String::from)).collect();
            let names = names.ok_or_else(malformed)?;
            let distinct: std::collections::BTreeSet<_> = names.iter().collect();
            if distinct.len() == names.len() { Ok((name, names)) } else { Err(malformed()) }
        }
        _ => Err(malformed()),
    }
}

/// The candidate that is most like `word`, if one is close enough to be what was meant.
pub fn nearest<'c>(word: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let length = word.chars().count();
    let candidates = candidates.into_iter().filter(|candidate| length <= 64 && candidate.len() <= 256);
    let distance = |candidate: &str| strsim::osa_distance(&word.to_lowercase(), &candidate.to_lowercase());
    let (distance, candidate) = candidates.map(|candidate| (distance(candidate), candidate)).min()?;
    (distance <= length.div_ceil(3) && distance < length).then_some(candidate)
}
