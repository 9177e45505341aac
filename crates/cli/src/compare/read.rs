//! Reads a b-file or a CSV file. Every row of data is either understood or an error.

use std::io::Read;
use std::path::Path;

use grundy_checker::{Error, Source};
use grundy_solver::Limits;

use super::cells::{DELIMITERS, comment, split, whole_number};
use super::layout::Layout;
use super::{Entry, Place};
use crate::table::VALUE_COLUMN;

/// About how many copies of a file are in memory while it is decoded.
const COPIES: u64 = 4;
/// What an entry takes apart from its coordinates, with its share of the comparison.
const ENTRY_BYTES: usize = 128;
const LONGEST_QUOTE: usize = 40;

pub(crate) fn read(path: &Path, names: &[String], limits: &Limits) -> Result<Vec<Entry>, Error> {
    let source = load(path, limits)?;
    limits.admit(source.text().lines().count() as u128 * (ENTRY_BYTES + 8 * names.len()) as u128)?;
    let layout = Layout::find(source.text(), names);
    let mut lines = (1..).zip(source.text().lines());
    // What stands above the header is a title, unless it reads as a row, as it may in a file that was sorted.
    let above = lines.by_ref().take(layout.skipped).filter(|(_, text)| comment(text).is_none());
    let as_row = |(line, text)| {
        read_row(line, &split(text, layout.delimiter, &mut std::iter::empty())?, &layout, names).ok()
    };
    let mut entries: Vec<_> = above.filter_map(as_row).collect();
    while let Some((line, text)) = lines.next() {
        if comment(text).is_some()
            || text.chars().all(|c| c.is_whitespace() || c == '"' || DELIMITERS.contains(&c))
        {
            continue;
        }
        let entry = match split(text, layout.delimiter, &mut lines.by_ref().map(|(_, text)| text)) {
            None => Err("a quote is never closed".into()),
            // Files that were joined end to end repeat their header.
            Some(cells) if cells == layout.header => continue,
            Some(cells) => read_row(line, &cells, &layout, names),
        };
        entries.push(entry.map_err(|why| {
            let error = Error::input(format!("{}, line {line}: {why}", path.display()));
            if !layout.header.is_empty() {
                return error;
            }
            error.with_help(format!(
                "no header names each of the columns {}, {VALUE_COLUMN} once, so every line must have just these \
                 numbers, or start with #",
                names.join(", ")
            ))
        })?);
    }
    Ok(entries)
}

fn load(path: &Path, limits: &Limits) -> Result<Source, Error> {
    let (mut bytes, most) = (Vec::new(), limits.memory() / COPIES);
    std::fs::File::open(path)
        .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::reading(path, cause))?;
    if bytes.len() as u64 > most {
        return Err(Error::reading(path, "it is too large to hold").with_help("split it, or raise --memory"));
    }
    Ok(Source::new("", &grundy_checker::decode(&bytes).map_err(|cause| Error::reading(path, cause))?))
}

fn read_row(line: usize, cells: &[String], layout: &Layout, names: &[String]) -> Result<Entry, String> {
    if cells.len() > layout.width {
        return Err(format!("there are {} cells, where {} are expected", cells.len(), layout.width));
    }
    let name = |index: usize| names.get(index).map_or(VALUE_COLUMN, String::as_str);
    let digits = |index: usize| {
        let cell = cells.get(layout.columns[index]).filter(|cell| !cell.is_empty());
        let cell = cell.ok_or_else(|| format!("{} is missing", name(index)))?;
        whole_number(cell).ok_or_else(|| {
            let shown: String = cell.chars().take(LONGEST_QUOTE).flat_map(char::escape_debug).collect();
            format!("{} is `{shown}`, which is not a whole number in plain digits", name(index))
        })
    };
    let number = |index: usize| {
        let number = digits(index)?.parse().ok().filter(|&number| number < i64::MAX);
        number.ok_or_else(|| format!("{} is too large: it does not fit in 64 bits", name(index)))
    };
    let place = match (0..names.len()).map(number).collect::<Result<_, String>>() {
        Ok(position) => Place::Near(position),
        Err(why) if names.len() == 1 => Place::Far(digits(0)?.parse().map_err(|_| why)?),
        Err(why) => return Err(why),
    };
    Ok(Entry { line, place, value: number(names.len())? })
}
