//! A kernel for one heap that keeps every value and lists every option.

use std::io::{self, Read, Write};

use crate::{Error, Progress, Region, Row, Sink, Sweep, Value, Values, snapshot};

/// `list` gets the values so far, and adds those of the next heap's options.
pub(crate) fn sweep(
    region: &Region,
    list: impl Fn(&[Value], &mut Vec<Value>) + Send + 'static,
) -> Box<dyn Sweep> {
    Box::new(Listing { region: region.clone(), values: Vec::new(), list })
}

struct Listing<F> {
    region: Region,
    values: Vec<Value>,
    list: F,
}

impl<F: Fn(&[Value], &mut Vec<Value>) + Send> Sweep for Listing<F> {
    fn method(&self) -> String {
        "every option".into()
    }

    fn advance(&mut self, sinks: &mut [&mut dyn Sink]) -> Result<Progress, Error> {
        let mut options = Vec::new();
        for _ in 0..256 {
            options.clear();
            (self.list)(&self.values, &mut options);
            let mut seen = vec![false; options.len() + 1];
            options.iter().for_each(|&value| seen[options.len().min(value as usize)] = true);
            let value = seen.iter().take_while(|&&seen| seen).count().min(options.len()) as Value;
            let heap = [self.values.len() as i64];
            self.values.push(value);
            if self.region.contains(&heap) {
                sinks[0].row(Row { start: &heap, values: Values::U32(&[value]) });
            }
            if heap == self.region.high() {
                return Ok(Progress::Done);
            }
        }
        Ok(Progress::Before(vec![self.values.len() as i64]))
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        snapshot::write(out, &self.values)
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        self.values = snapshot::read(input)?;
        Ok(())
    }
}
