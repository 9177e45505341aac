//! How finished values leave a kernel.

use crate::Value;

/// The values of a run of positions that differ in the last coordinate alone. All of them exist.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    /// The first position. The last coordinate rises by one from each value to the next.
    pub start: &'a [i64],
    /// At least one value.
    pub values: Values<'a>,
}

/// Values, in the width that the kernel had them in.
#[derive(Clone, Copy, Debug)]
pub enum Values<'a> {
    /// One byte each.
    U8(&'a [u8]),
    /// Two bytes each.
    U16(&'a [u16]),
    /// Four bytes each.
    U32(&'a [u32]),
}

/// Runs the same code on the slice of any width.
macro_rules! each_width {
    ($values:expr, $slice:ident => $body:expr) => {
        match $values {
            $crate::Values::U8($slice) => $body,
            $crate::Values::U16($slice) => $body,
            $crate::Values::U32($slice) => $body,
        }
    };
}
pub(crate) use each_width;

impl<'a> Values<'a> {
    /// How many values there are.
    pub fn len(&self) -> usize {
        each_width!(self, values => values.len())
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value at `index`, which must be in range.
    #[inline]
    pub fn at(&self, index: usize) -> Value {
        match self {
            Values::U8(values) => values[index].into(),
            Values::U16(values) => values[index].into(),
            Values::U32(values) => values[index],
        }
    }

    /// Each value in turn.
    pub fn iter(self) -> impl Iterator<Item = Value> + use<'a> {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// A part of the values.
    pub fn slice(self, range: std::ops::Range<usize>) -> Self {
        match self {
            Values::U8(values) => Values::U8(&values[range]),
            Values::U16(values) => Values::U16(&values[range]),
            Values::U32(values) => Values::U32(&values[range]),
        }
    }
}

/// A consumer of rows.
pub trait Sink: Send {
    /// Takes one row.
    fn row(&mut self, row: Row<'_>);
}

impl<F: FnMut(Row<'_>) + Send> Sink for F {
    fn row(&mut self, row: Row<'_>) {
        self(row);
    }
}
