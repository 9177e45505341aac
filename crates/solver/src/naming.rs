//! Positions and sizes as messages and reports print them.

use std::fmt::Display;

/// A position as a paper prints it: `7`, or `(2, 5)`.
pub fn name_position(position: &[impl Display]) -> String {
    let numbers = position.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if position.len() == 1 { numbers } else { format!("({numbers})") }
}

/// Values with their names: `x = 1, y = 2`.
pub fn name_values(
    names: impl IntoIterator<Item = impl Display>,
    values: impl IntoIterator<Item = impl Display>,
) -> String {
    let pairs = names.into_iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
    pairs.collect::<Vec<_>>().join(", ")
}

/// A size for people: `1.5 GiB`.
pub fn name_bytes(bytes: u128) -> String {
    let mut size = bytes as f64;
    for unit in ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"] {
        if size < 1024.0 {
            return format!("{} {unit}", (size * 10.0).round() / 10.0);
        }
        size /= 1024.0;
    }
    format!("{:.1e} bytes", bytes as f64)
}
