//! Claims about every chocolate bar at once: a condition on the steps of its height, and a formula for its values.

mod census;
mod confirm;
mod reduction;
mod samples;
mod shape;
mod tables;
#[cfg(test)]
mod tests;
mod windows;

use std::sync::Arc;

use grundy_formula::{Expr, Text};
use num_bigint::BigUint;
use num_traits::Zero;

use crate::claim::Replacement;
use crate::input::{Entry, Names, NumberSet, one_line};
use crate::unit::Context;
use crate::verdict::Outcome;
use crate::{Counterexample, Error, Source, Verdict};

const EVERY_BAR_KEYS: &[&str] = &["axes", "max", "step", "value", "direction"];
const LARGEST_MAX: usize = 1024;
const MOST_AXES: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct EveryBar {
    /// `None` for any number.
    axes: Option<usize>,
    max: usize,
    /// Over a, b and t.
    step: Expr,
    /// Over X and y.
    value: Expr,
    direction: Direction,
    written_step: String,
    written_value: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Direction {
    Sufficient,
    Necessary,
    Iff,
}

/// One way to check the claim, and one row of its results.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Method {
    Census,
    Reduction,
    /// Every function on a closed window: each axis's largest coordinate, and the largest height.
    Window(Vec<usize>, usize),
    Samples {
        axes: usize,
        max: usize,
        are_ns: bool,
    },
}

/// Functions, by whether they meet the condition and whether the formula gives their values.
#[derive(Clone, Debug, Default)]
struct Classes {
    both: BigUint,
    condition_only: BigUint,
    formula_only: BigUint,
    neither: BigUint,
}

impl Classes {
    fn of(&mut self, condition: bool, formula: bool) -> &mut BigUint {
        match (condition, formula) {
            (true, true) => &mut self.both,
            (true, false) => &mut self.condition_only,
            (false, true) => &mut self.formula_only,
            (false, false) => &mut self.neither,
        }
    }

    fn total(&self) -> BigUint {
        &self.both + &self.condition_only + &self.formula_only + &self.neither
    }
}

impl Direction {
    /// Whether a function of this class is a counterexample.
    fn is_broken_by(self, condition: bool, formula: bool) -> bool {
        condition != formula && self != if condition { Direction::Necessary } else { Direction::Sufficient }
    }
}

impl EveryBar {
    pub(crate) fn read(
        table: &Entry,
        names: &Names,
        source: &Arc<Source>,
        replacement: &Replacement<'_>,
    ) -> Result<Self, Error> {
        table.table()?.entries.iter().try_for_each(crate::claim::refuse_stray_key)?;
        table.table()?.allow_only(EVERY_BAR_KEYS)?;
        let scope = names.scope(&[])?;
        let number = |set: NumberSet, name: &str, least: usize, most: usize| {
            let number =
                usize::try_from(set.single(&[])?).ok().filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| set.blame(Error::input(format!("`{name}` must be from {least} to {most}"))))
        };
        let axes = table.require("axes")?;
        let axes = match axes.formula()?.as_str() {
            "any" => None,
            _ => Some(number(NumberSet::entry(axes, &scope, source)?, "axes", 1, MOST_AXES)?),
        };
        let own_max = NumberSet::entry(table.require("max")?, &scope, source)?;
        let max = number(replacement(("max", &scope)).unwrap_or(Ok(own_max))?, "max", 0, LARGEST_MAX)?;
        let (step, value) = (table.require("step")?.text()?, table.require("value")?.formula()?);
        let directions = [
            ("sufficient", Direction::Sufficient),
            ("necessary", Direction::Necessary),
            ("iff", Direction::Iff),
        ];
        Ok(EveryBar {
            axes,
            max,
            step: names.scope(&["a", "b", "t"].map(Text::new))?.condition(step)?.bind(0, &[]),
            value: names.scope(&["X", "y"].map(Text::new))?.number(value)?.bind(0, &[]),
            direction: table
                .table()?
                .get("direction")
                .map_or(Ok(Direction::Iff), |entry| entry.choice(&directions))?,
            written_step: one_line(step.as_str()),
            written_value: one_line(value.as_str()),
        })
    }

    pub(crate) fn statement(&self) -> String {
        let link = match self.direction {
            Direction::Sufficient => "if",
            Direction::Necessary => "only if",
            Direction::Iff => "if and only if",
        };
        format!(
            "G == {} on the whole window {link} {} at every step of every line",
            self.written_value, self.written_step
        )
    }

    pub(crate) fn written_scope(&self) -> String {
        format!("{}, coordinates and heights in 0..{}", name_axes(self.axes), self.max)
    }

    pub(crate) fn methods(&self) -> Vec<Method> {
        let real_axes = match self.axes {
            Some(1) => return vec![Method::Census],
            Some(axes) => vec![axes],
            None => vec![2, 3, 4],
        };
        let real_tables = real_axes.into_iter().flat_map(|axes| {
            let max = samples::size(axes, self.max);
            let windows = windows::sizes(axes, self.max)
                .into_iter()
                .map(|(maxima, height)| Method::Window(maxima, height));
            windows.chain([true, false].map(|are_ns| Method::Samples { axes, max, are_ns }))
        });
        let census = self.axes.is_none().then_some(Method::Census);
        [Method::Reduction].into_iter().chain(census).chain(real_tables).collect()
    }

    /// The columns `axes` and `max` of a method's row.
    pub(crate) fn parameters(&self, method: &Method) -> Vec<String> {
        let (axes, max) = match method {
            Method::Census => (Some(1), self.max),
            Method::Reduction => (self.axes, self.max),
            Method::Window(maxima, _) => (Some(maxima.len()), maxima[0]),
            Method::Samples { axes, max, .. } => (Some(*axes), *max),
        };
        vec![axes.map_or_else(|| "any".into(), |axes| axes.to_string()), max.to_string()]
    }

    /// About how many steps a method takes.
    pub(crate) fn cost(&self, method: &Method) -> f64 {
        match method {
            Method::Census | Method::Reduction => 10.0 * (self.max as f64).powi(3),
            Method::Window(maxima, _) => 1e4 * 2f64.powi(maxima.iter().sum::<usize>() as i32 * 2),
            Method::Samples { axes, max, .. } => 10.0 * (*max as f64).powi(*axes as i32 + 1),
        }
    }

    pub(crate) fn check(&self, method: &Method, context: &Context<'_>) -> Result<Outcome, Error> {
        match method {
            Method::Census => census::check(self, context),
            Method::Reduction => reduction::check(self, context),
            Method::Window(maxima, height) => windows::check(self, maxima, *height, context),
            Method::Samples { axes, max, are_ns } => samples::check(self, *axes, *max, *are_ns, context),
        }
    }

    /// The row of a method that counted functions.
    fn outcome(
        &self,
        method: &str,
        scope: String,
        classes: &Classes,
        listed: Vec<Counterexample>,
    ) -> Outcome {
        let Classes { both, condition_only, formula_only, neither } = classes;
        let (failures, under_premise) = match self.direction {
            Direction::Sufficient => (condition_only.clone(), both + condition_only),
            Direction::Necessary => (formula_only.clone(), both + formula_only),
            Direction::Iff => (condition_only + formula_only, classes.total()),
        };
        let premises = u64::from(!under_premise.is_zero());
        let outcome = Outcome {
            cases: classes.total(),
            failures,
            // These samples are meant to fail both sides, which tests the claim in its contrapositive form.
            premises: premises | u64::from(method == samples::NEAR_NS),
            listed,
            classes: Some([both, condition_only, formula_only, neither].map(BigUint::to_string)),
            ..Outcome::new(Verdict::Vacuous, method, scope)
        };
        Outcome { premises, ..outcome.concluded() }
    }
}

fn name_axes(axes: Option<usize>) -> String {
    match axes {
        None => "any number of axes".into(),
        Some(1) => "1 axis".into(),
        Some(axes) => format!("{axes} axes"),
    }
}
