//! What `explain` adds for a chocolate bar.

mod drawing;
mod ns;

pub(crate) use drawing::draw;
pub(crate) use ns::describe_ns;
