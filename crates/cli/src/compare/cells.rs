//! Cuts lines into cells.

/// In the order in which they are tried. A space stands for any run of white space.
pub(super) const DELIMITERS: [char; 5] = [',', ';', '\t', '|', ' '];

/// What a spreadsheet leaves in a cell that it could not compute.
const SPREADSHEET_ERRORS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"];

/// The text of a line that is a comment.
pub(super) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let is_error = SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
    // A spreadsheet that has saved a comment may have put it in quotes.
    line.strip_prefix('"').unwrap_or(line).strip_prefix('#').filter(|_| !is_error)
}

/// The trimmed cells of a record, without empty ones at its end. Where a quote is open at the end of the line,
/// the record goes on in `following`; if it is never closed, there is no record.
pub(super) fn split<'t>(
    line: &'t str,
    delimiter: char,
    following: &mut dyn Iterator<Item = &'t str>,
) -> Option<Vec<String>> {
    if delimiter == ' ' {
        let words = line.split_whitespace().take_while(|word| comment(word).is_none());
        return Some(words.map(|word| word.trim_matches('"').into()).collect());
    }
    let (mut cells, mut cell, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut characters = line.chars().peekable();
    loop {
        match characters.next() {
            Some('"') if is_quoted && characters.next_if_eq(&'"').is_some() => cell.push('"'),
            Some('"') if is_quoted || cell.trim().is_empty() => is_quoted = !is_quoted,
            Some(c) if c == delimiter && !is_quoted => {
                cells.push(std::mem::take(&mut cell).trim().to_owned())
            }
            Some(c) => cell.push(c),
            None if is_quoted => {
                cell.push(' ');
                characters = following.next()?.chars().peekable();
            }
            None => break,
        }
    }
    cells.push(cell.trim().to_owned());
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    Some(cells)
}

/// The digits of a whole number, with their sign. `3.0` is one; `3.000` could also be 3000, and is not.
pub(super) fn whole_number(cell: &str) -> Option<String> {
    let number = match cell.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => expand(mantissa, exponent.parse().ok()?)?,
        None => [".0", ",0", ".00", ",00"]
            .iter()
            .find_map(|zeros| cell.strip_suffix(zeros))
            .unwrap_or(cell)
            .into(),
    };
    let digits = number.strip_prefix(['+', '-']).unwrap_or(&number);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(number)
}

/// NumPy saves 12 as `1.200000000000000000e+01`. Every digit has to be there: `1.2E+06` may have been rounded.
fn expand(mantissa: &str, exponent: usize) -> Option<String> {
    let (first, others) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (whole, fraction) = others.split_at_checked(exponent)?;
    fraction.bytes().all(|digit| digit == b'0').then(|| format!("{first}{whole}"))
}
