//! Commands that users paste into a shell.

use std::fmt::Display;

/// One word of a shell command.
pub fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-+=.,/:@%".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

/// The command that explains a position, given as the name and the value of each coordinate.
pub fn explain_command(game: &str, position: &[(impl Display, impl Display)]) -> String {
    let assignments = position.iter().map(|(name, value)| format!(" {}", quote(&format!("{name}={value}"))));
    format!("grundy explain {}{}", quote(game), assignments.collect::<String>())
}
