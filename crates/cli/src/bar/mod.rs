//! What `explain` adds for a chocolate bar.

mod drawing;
mod ns;

pub(crate) use drawing::draw;
pub(crate) use ns::describe_ns;

/// `x = 1, z = 2`.
fn name_column(axes: &[String], column: &[i64]) -> String {
    axes.iter().zip(column).map(|(axis, at)| format!("{axis} = {at}")).collect::<Vec<_>>().join(", ")
}
