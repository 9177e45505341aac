//! Evaluates a formula on a row of positions at once: each operation is one vector loop.
//!
//! A column holds one value for each lane, and bounds on the values of the *active* lanes, those that the plain
//! evaluator would reach. Where the bounds rule out every error, the loop is unchecked and the other lanes may
//! hold anything. Otherwise the active lanes are computed one by one, with checks.

mod columns;
mod loops;
mod operations;

use columns::{Column, Columns};

use crate::arithmetic::Checked;
use crate::{Binary, Error, Evaluator, Expr, Fold, Node, Oracle};

/// The most positions in one row.
pub const LANES: usize = 1024;

/// The values of one variable along a row.
#[derive(Clone, Copy, Debug)]
pub enum Input<'a> {
    /// The same in every lane.
    Same(i64),
    /// This in the first lane, and one more in each next lane. The last must fit in an `i64`.
    Ramp(i64),
    /// One value for each lane.
    U8(&'a [u8]),
    /// One value for each lane.
    U16(&'a [u16]),
    /// One value for each lane.
    U32(&'a [u32]),
    /// One value for each lane.
    I64(&'a [i64]),
}

/// The values of a formula along a row.
#[derive(Clone, Copy, Debug)]
pub enum Lanes<'a> {
    /// The same in every lane.
    Same(i64),
    /// This in the first lane, and one more in each next lane.
    Ramp(i64),
    /// One value for each lane.
    Many(&'a [i64]),
}

impl Lanes<'_> {
    /// The value in one lane.
    #[inline]
    pub fn at(&self, lane: usize) -> i64 {
        match *self {
            Lanes::Same(value) => value,
            Lanes::Ramp(first) => first + lane as i64,
            Lanes::Many(values) => values[lane],
        }
    }
}

/// An error in one lane.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The lane.
    pub lane: usize,
    /// What the plain evaluator would say there.
    pub error: Error,
}

/// Evaluates formulas on rows of up to [`LANES`] positions.
///
/// [`load`](RowEvaluator::load) a row, [`narrow`](RowEvaluator::narrow) it by any conditions, then evaluate.
#[derive(Default)]
pub struct RowEvaluator {
    columns: Columns,
    variables: Vec<Column>,
    /// 1 in the lanes that still count, and 0 in the others.
    active: Column,
    /// The columns below this belong to the variables and to `active`.
    floor: usize,
    turns: u64,
}

/// One evaluation.
struct Run<'r, 'o> {
    columns: &'r mut Columns,
    variables: &'r mut Vec<Column>,
    oracle: &'r mut Oracle<'o, i64>,
    turns: &'r mut u64,
}

impl RowEvaluator {
    /// Starts a row of `lanes` positions, all active, with one input for each of the first variables.
    ///
    /// # Panics
    /// If `lanes` is not from 1 to [`LANES`], or a slice is shorter.
    #[inline]
    pub fn load<'a>(&mut self, lanes: usize, inputs: impl IntoIterator<Item = Input<'a>>) {
        assert!((1..=LANES).contains(&lanes));
        self.columns.reset(lanes);
        self.variables.clear();
        for input in inputs {
            self.variables.push(self.columns.input(input));
        }
        self.active = Column::same(1);
        self.floor = self.columns.mark();
    }

    /// Leaves only those lanes active in which a condition is true.
    pub fn narrow(&mut self, condition: &Expr, oracle: &mut Oracle<'_, i64>) -> Result<(), Fault> {
        let truth = self.run(condition, oracle)?;
        self.active = self.columns.both(self.active, truth);
        self.floor = self.columns.mark();
        Ok(())
    }

    /// 1 in the active lanes, and 0 in the others.
    pub fn active(&self) -> Lanes<'_> {
        self.columns.lanes(self.active)
    }

    /// How many lanes are active.
    #[inline]
    pub fn count_active(&self) -> usize {
        self.columns.count(self.active)
    }

    /// The values of a formula. Those in lanes that are not active mean nothing.
    pub fn evaluate(&mut self, expr: &Expr, oracle: &mut Oracle<'_, i64>) -> Result<Lanes<'_>, Fault> {
        let column = self.run(expr, oracle)?;
        Ok(self.columns.lanes(column))
    }

    /// In how many active lanes a condition is true.
    pub fn count(&mut self, condition: &Expr, oracle: &mut Oracle<'_, i64>) -> Result<usize, Fault> {
        let truth = self.run(condition, oracle)?;
        let both = self.columns.both(self.active, truth);
        Ok(self.columns.count(both))
    }

    fn run(&mut self, expr: &Expr, oracle: &mut Oracle<'_, i64>) -> Result<Column, Fault> {
        self.columns.release(self.floor);
        self.turns = 0;
        let (given, RowEvaluator { columns, variables, turns, active, .. }) =
            (self.variables.len(), &mut *self);
        let result = Run { columns, variables, oracle, turns }.column(expr, *active);
        self.variables.truncate(given);
        result
    }
}

impl Run<'_, '_> {
    #[inline(always)]
    fn column(&mut self, expr: &Expr, active: Column) -> Result<Column, Fault> {
        match &expr.node {
            Node::Number(number) => Ok(Column::same(*number)),
            Node::Variable(variable) if variable.slot < self.variables.len() => {
                Ok(self.variables[variable.slot])
            }
            _ if active.is(0) => Ok(Column::same(0)),
            _ => {
                let mark = self.columns.mark();
                let result = self.operation(expr, active)?;
                Ok(self.columns.keep(mark, result))
            }
        }
    }

    fn operation(&mut self, expr: &Expr, active: Column) -> Result<Column, Fault> {
        match &expr.node {
            Node::Truth(truth) => Ok(Column::same((*truth).into())),
            Node::Unary(operator, operand) => {
                let operand = self.column(operand, active)?;
                self.columns.unary(*operator, operand, active, expr.span)
            }
            Node::Binary(operator @ (Binary::And | Binary::Or | Binary::Implies), operands) => {
                let left = self.column(&operands[0], active)?;
                let is_open = if *operator == Binary::Or { self.columns.not(left) } else { left };
                let open = self.columns.both(active, is_open);
                let right = self.column(&operands[1], open)?;
                Ok(self.columns.select(is_open, right, Column::same((*operator != Binary::And).into())))
            }
            Node::Binary(operator, operands) => {
                let (left, right) = (self.column(&operands[0], active)?, self.column(&operands[1], active)?);
                self.columns.binary(*operator, left, right, active, expr.span)
            }
            Node::If(parts) => {
                let condition = self.column(&parts[0], active)?;
                let opposite = self.columns.not(condition);
                let (first, second) =
                    (self.columns.both(active, condition), self.columns.both(active, opposite));
                let (chosen, otherwise) = (self.column(&parts[1], first)?, self.column(&parts[2], second)?);
                Ok(self.columns.select(condition, chosen, otherwise))
            }
            Node::In(member, items) => {
                let member = self.column(member, active)?;
                let (mark, mut found) = (self.columns.mark(), Column::same(0));
                for item in items {
                    let item = self.column(item, active)?;
                    let is_equal = self.columns.binary(Binary::Equal, member, item, active, expr.span)?;
                    found = self.columns.select(is_equal, Column::same(1), found);
                    found = self.columns.keep(mark, found);
                }
                Ok(found)
            }
            Node::Orbit(arguments) => {
                let [n, start, a, b] = &**arguments;
                let arguments = [
                    self.column(n, active)?,
                    self.column(start, active)?,
                    self.column(a, active)?,
                    self.column(b, active)?,
                ];
                if let Some(members) = self.columns.orbit(&arguments) {
                    return Ok(members);
                }
                self.columns.by_lane(&arguments, active, |v| Ok(v[0].is_in_orbit(&v[1], &v[2], &v[3]).into()))
            }
            Node::Lookup(lookup, arguments) => {
                let arguments = self.all(arguments, active)?;
                self.columns.by_lane(&arguments, active, |position| {
                    (self.oracle)(lookup.slot, position).map_err(|why| Error::new(expr.span, why))
                })
            }
            Node::Fold(fold @ (Fold::Any | Fold::All | Fold::Count | Fold::Sum), body, clauses) => {
                let empty = Column::same((*fold == Fold::All).into());
                self.fold(&loops::Job { fold: *fold, body, span: expr.span }, clauses, active, empty)
            }
            _ => {
                let mut ask = |lookup: usize, position: &[i64]| (self.oracle)(lookup, position);
                let mut plain = Evaluator::new(&[]).with_oracle(&mut ask);
                self.columns.by_lane(self.variables, active, |values| {
                    values.iter().enumerate().for_each(|(slot, &value)| plain.set(slot, value));
                    plain.evaluate(expr)
                })
            }
        }
    }

    fn all(&mut self, exprs: &[Expr], active: Column) -> Result<Vec<Column>, Fault> {
        exprs.iter().map(|expr| self.column(expr, active)).collect()
    }
}
