//! Streams a table to standard output, in lexicographic order.

mod bfile;
mod csv;
mod json;
mod latex;
mod npy;
mod text;

use std::io::{self, BufWriter, Write};

use grundy_checker::{Error, Instance};
use grundy_solver::{Limits, Progress, Region, Row, Sink, Value};

use crate::terminal::finish_output;

/// What the values are called beside the coordinates.
pub(crate) const VALUE_COLUMN: &str = "grundy";

#[derive(clap::ValueEnum, Clone, Copy)]
pub(crate) enum Format {
    /// A grid, with the last coordinate across
    Text,
    /// The coordinates, then `grundy`
    Csv,
    /// An OEIS b-file, for a game with one coordinate
    Bfile,
    /// A document that compiles as it is
    Latex,
    /// An array with one object for each position
    Json,
    /// A NumPy array, with -1 where there is no position
    Npy,
}

/// One format. Its rows come in order, and a line of the table may come as several.
trait Printer {
    fn begin(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
    fn row(&mut self, out: &mut dyn Write, start: &[i64], values: &[Value]) -> io::Result<()>;
    fn end(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}

impl Format {
    fn printer(self, game: &Instance, region: &Region) -> Result<Box<dyn Printer>, Error> {
        let names = game.game().coordinates();
        let tight = || game.game().tighten(region).map_err(|error| game.locate(error));
        Ok(match self {
            Format::Csv | Format::Json if names.iter().any(|name| name == VALUE_COLUMN) => {
                return Err(Error::input(format!("`{VALUE_COLUMN}` names the column of the values"))
                    .with_help("give the coordinate another name"));
            }
            Format::Text => Box::new(text::Text::new(names, &tight()?)),
            Format::Csv => Box::new(csv::Csv { names }),
            Format::Bfile => Box::new(bfile::BFile::new(&names)?),
            Format::Latex => Box::new(latex::Latex::new(game.expression(), &names, &tight()?)),
            Format::Json => Box::new(json::Json::new(names)),
            Format::Npy => Box::new(npy::Npy::new(&tight()?)?),
        })
    }
}

/// Writes each value with its last coordinate, which counts up from `first`, and fixed text around the two.
fn write_lines(
    out: &mut dyn Write,
    [before, between, after]: [&str; 3],
    first: i64,
    values: &[Value],
) -> io::Result<()> {
    let (mut lines, mut last, mut value) = (String::new(), itoa::Buffer::new(), itoa::Buffer::new());
    for (at, &grundy) in (first..).zip(values) {
        lines.extend([before, last.format(at), between, value.format(grundy), after]);
    }
    out.write_all(lines.as_bytes())
}

/// The rows of one slice, which a kernel delivers in any order.
#[derive(Clone, Default)]
struct Slice(Vec<(Vec<i64>, Vec<Value>)>);

impl Sink for Slice {
    fn row(&mut self, row: Row<'_>) {
        self.0.push((row.start.to_vec(), row.values.iter().collect()));
    }
}

pub(crate) fn print(game: &Instance, region: &Region, limits: &Limits, format: Format) -> Result<(), Error> {
    let mut printer = format.printer(game, region)?;
    let mut sweep = grundy_solver::start(game.game(), region, limits).map_err(|error| game.locate(error))?;
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut slices = vec![Slice::default(); rayon::current_num_threads()];
    let mut is_first = true;
    loop {
        let mut sinks: Vec<_> = slices.iter_mut().map(|slice| slice as &mut dyn Sink).collect();
        let is_done = sweep.advance(&mut sinks).map_err(|error| game.locate(error))? == Progress::Done;
        let mut rows: Vec<_> = slices.iter_mut().flat_map(|slice| slice.0.drain(..)).collect();
        rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        // The header waits for the first slice, so that a bad game prints nothing.
        let written = if std::mem::take(&mut is_first) { printer.begin(&mut out) } else { Ok(()) };
        let written = written
            .and_then(|()| rows.iter().try_for_each(|(start, values)| printer.row(&mut out, start, values)));
        if is_done || written.is_err() {
            return finish_output(written.and_then(|()| printer.end(&mut out)).and_then(|()| out.flush()));
        }
    }
}
