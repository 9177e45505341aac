//! Finds the header of a file, or makes sure that it has none.

use super::cells::{DELIMITERS, comment, split, whole_number};
use crate::table::VALUE_COLUMN;

/// Where no column is called `grundy`: other names, as `simplify` leaves them.
const VALUE_NAMES: [&str; 11] = [
    "g",
    "value",
    "grundyvalue",
    "grundynumber",
    "gvalue",
    "sg",
    "sgvalue",
    "spraguegrundy",
    "nimber",
    "nimvalue",
    "an",
];

/// Where a file keeps its numbers.
pub(super) struct Layout {
    pub(super) delimiter: char,
    /// The column of each coordinate, and then that of the value.
    pub(super) columns: Vec<usize>,
    /// No row has more cells.
    pub(super) width: usize,
    /// Empty if the file has none.
    pub(super) header: Vec<String>,
    /// How many lines there are up to a header that is no comment.
    pub(super) skipped: usize,
}

impl Layout {
    /// Any text may stand above a header. Without a header, the columns are those of the game in its order, and
    /// every line that is no comment is data.
    pub(super) fn find(text: &str, names: &[String]) -> Layout {
        let mut commented = None;
        let plain = Layout {
            delimiter: ' ',
            columns: (0..=names.len()).collect(),
            width: names.len() + 1,
            header: Vec::new(),
            skipped: 0,
        };
        for (index, line) in text.lines().enumerate() {
            let remark = comment(line);
            let readings = DELIMITERS.into_iter().filter_map(|delimiter| {
                Some((delimiter, split(remark.unwrap_or(line), delimiter, &mut std::iter::empty())?))
            });
            for (delimiter, cells) in readings {
                let filled: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).collect();
                if remark.is_none()
                    && filled.len() > 1
                    && filled.iter().all(|cell| whole_number(cell).is_some())
                {
                    return Layout { delimiter, ..commented.unwrap_or(plain) };
                }
                // A sentence can mention every name, so words only make a header if they are nothing else.
                let is_prose = (remark.is_some() || delimiter == ' ') && filled.len() != plain.width;
                let Some(columns) = find_columns(&cells, names).filter(|_| !is_prose) else { continue };
                let header =
                    Layout { delimiter, columns, width: cells.len(), header: cells, skipped: index + 1 };
                if remark.is_none() {
                    return header;
                }
                commented = Some(Layout { skipped: 0, ..header });
            }
        }
        commented.unwrap_or(plain)
    }
}

/// The column of each coordinate and of the value, if the cells name each of them just once.
fn find_columns(cells: &[String], names: &[String]) -> Option<Vec<usize>> {
    let mut columns = Vec::new();
    for name in names {
        let exact = |cell: &str| cell == name;
        let caseless = |cell: &str| cell.to_lowercase() == name.to_lowercase();
        columns.push(only_match(cells, &columns, [&exact, &caseless])?);
    }
    let at_position = simplify(&format!("g{}", names.concat()));
    let own = |cell: &str| simplify(cell) == VALUE_COLUMN;
    let other = |cell: &str| VALUE_NAMES.contains(&simplify(cell).as_str()) || simplify(cell) == at_position;
    columns.push(only_match(cells, &columns, [&own, &other])?);
    Some(columns)
}

/// The one free column that passes the first test which any passes.
fn only_match(cells: &[String], taken: &[usize], tests: [&dyn Fn(&str) -> bool; 2]) -> Option<usize> {
    let passing = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..cells.len()).filter(|column| !taken.contains(column) && test(&cells[*column])).collect()
    };
    let found = tests.into_iter().map(passing).find(|found| !found.is_empty())?;
    (found.len() == 1).then(|| found[0])
}

fn simplify(cell: &str) -> String {
    cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}
