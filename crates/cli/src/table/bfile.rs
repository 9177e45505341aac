//! A b-file of the OEIS: n, a space and a(n) on each line.

use std::io::{self, Write};

use grundy_checker::Error;
use grundy_solver::Value;

use super::Printer;

pub(super) struct BFile(());

impl BFile {
    pub(super) fn new(names: &[String]) -> Result<Self, Error> {
        if names.len() > 1 {
            let message = format!(
                "a b-file is for a game with one coordinate, and this one has {}: {}",
                names.len(),
                names.join(", ")
            );
            return Err(Error::input(message).with_help("use --format csv"));
        }
        Ok(BFile(()))
    }
}

impl Printer for BFile {
    fn row(&mut self, out: &mut dyn Write, start: &[i64], values: &[Value]) -> io::Result<()> {
        super::write_lines(out, ["", " ", "\n"], start[0], values)
    }
}
