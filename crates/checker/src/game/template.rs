//! A game whose parameters have no values yet.

use std::sync::Arc;

use grundy_formula::{Expr, Span, Text};
use grundy_solver::bar::Bar;
use grundy_solver::imark::Imark;
use grundy_solver::octal::Octal;
use grundy_solver::subtraction::Subtraction;
use grundy_solver::{Game, rules};

use super::height::FormulaHeight;
use super::table::RuleTable;
use super::{Instance, Rules, expression};
use crate::input::{Entry, Names, NumberSet};
use crate::{Error, Source};

#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub(super) kind: Kind,
    pub(crate) coordinates: Vec<Text>,
    /// As the user wrote it, on one line.
    pub(crate) written: String,
    pub(super) source: Arc<Source>,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Bar(Expr),
    Imark(NumberSet, NumberSet),
    Subtraction(NumberSet),
    Octal(Octal),
    Nim(usize),
    Wythoff,
    Table(RuleTable),
}

impl Template {
    pub(crate) fn read(entry: &Entry, names: &Names, source: &Arc<Source>) -> Result<Template, Error> {
        if entry.is_table() {
            RuleTable::read(entry, names, source)
        } else {
            expression::read(entry.text()?, names, source)
        }
    }

    pub(crate) fn coordinate_names(&self) -> Vec<String> {
        self.coordinates.iter().map(|name| name.as_str().into()).collect()
    }

    /// Whether the game itself may bound a coordinate, which then needs no range.
    pub(crate) fn may_bound(&self, coordinate: usize) -> bool {
        match &self.kind {
            Kind::Bar(_) => coordinate + 1 == self.coordinates.len(),
            Kind::Table(table) => {
                table.exists.as_ref().is_some_and(|exists| exists.mentions(coordinate..coordinate + 1))
            }
            _ => false,
        }
    }

    /// About how many options a kernel looks at for one position, where the longest side is as given.
    pub(crate) fn work_per_position(&self, longest_side: f64) -> f64 {
        match self.kind {
            Kind::Imark(..) | Kind::Subtraction(_) | Kind::Nim(_) | Kind::Wythoff => 1.0,
            Kind::Bar(_) | Kind::Octal(_) | Kind::Table(_) => longest_side,
        }
    }

    pub(crate) fn instantiate(&self, parameters: &[i64]) -> Result<Instance, Error> {
        let (rules, expression) =
            self.build(parameters).map_err(|error| error.or_at(self.span).or_in(&self.source))?;
        Ok(Instance { rules, expression, source: Arc::clone(&self.source) })
    }

    fn build(&self, parameters: &[i64]) -> Result<(Rules, String), Error> {
        fn other(game: impl Game + 'static, expression: String) -> (Rules, String) {
            (Rules::Other(Box::new(game)), expression)
        }
        Ok(match &self.kind {
            Kind::Bar(height) => {
                let mut axes = self.coordinate_names();
                axes.pop();
                let height = height.bind(axes.len(), parameters);
                let expression = format!("bar({} -> {height})", axes.join(", "));
                (Rules::Bar(Bar::new(axes.clone(), FormulaHeight { height, axes })), expression)
            }
            Kind::Imark(subtract, divide) => {
                let (subtract, divide) = (subtract.members(parameters)?, divide.members(parameters)?);
                other(
                    Imark::new(&subtract, &divide)?,
                    format!("imark({}, {})", name_set(&subtract), name_set(&divide)),
                )
            }
            Kind::Subtraction(set) => {
                let set = set.members(parameters)?;
                other(Subtraction::new(&set)?, format!("subtraction({})", name_set(&set)))
            }
            Kind::Octal(octal) => other(octal.clone(), format!("octal({octal})")),
            Kind::Nim(heaps) => other(rules::Rules::nim(*heaps)?, format!("nim({heaps})")),
            Kind::Wythoff => other(rules::Rules::wythoff(), "wythoff".into()),
            Kind::Table(table) => {
                other(table.rules(self.coordinate_names(), parameters)?, table.expression(parameters))
            }
        })
    }
}

/// `{2, 5, 7}`, with long runs as ranges.
fn name_set(ascending: &[i64]) -> String {
    let runs = ascending.chunk_by(|a, b| b - 1 == *a).flat_map(|run| match run {
        [first, _, _, _, .., last] => vec![format!("{first}..{last}")],
        _ => run.iter().map(i64::to_string).collect(),
    });
    format!("{{{}}}", runs.collect::<Vec<_>>().join(", "))
}
