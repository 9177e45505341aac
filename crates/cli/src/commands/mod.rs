//! One file for each command.

pub(crate) mod check;
pub(crate) mod check_ns;
pub(crate) mod compare;
pub(crate) mod completions;
pub(crate) mod explain;
pub(crate) mod list;
pub(crate) mod man;
pub(crate) mod merge;
pub(crate) mod new;
pub(crate) mod period;
pub(crate) mod plot;
pub(crate) mod report;
pub(crate) mod schema;
pub(crate) mod search_imark;
pub(crate) mod submit;
pub(crate) mod table;
pub(crate) mod value;
pub(crate) mod verify;
