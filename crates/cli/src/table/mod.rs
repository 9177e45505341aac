//! Streams a table to standard output, in lexicographic order.

mod csv;
mod text;

use std::io::{self, BufWriter, Write};

use grundy_checker::{Error, Instance};
use grundy_solver::{Limits, Progress, Region, Row, Sink, Value};

use crate::terminal::finish_output;

#[derive(clap::ValueEnum, Clone, Copy)]
pub(crate) enum Format {
    /// A grid, with the last coordinate across
    Text,
    /// The coordinates, then `grundy`
    Csv,
}

/// One format. Its rows come in order, and a line of the table may come as several.
trait Printer {
    fn begin(&mut self, out: &mut dyn Write) -> io::Result<()>;
    fn row(&mut self, out: &mut dyn Write, start: &[i64], values: &[Value]) -> io::Result<()>;
    fn end(&mut self, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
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
    let mut sweep = grundy_solver::start(game.game(), region, limits).map_err(|error| game.locate(error))?;
    let names = game.game().coordinates();
    let mut printer: Box<dyn Printer> = match format {
        Format::Text => Box::new(text::Text::new(
            names,
            &game.game().tighten(region).map_err(|error| game.locate(error))?,
        )),
        Format::Csv => Box::new(csv::Csv { names }),
    };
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
