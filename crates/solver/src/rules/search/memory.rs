//! What a search remembers.

use std::io::{self, Read, Write};

use rustc_hash::FxHashMap;

use crate::rules::grid::{Code, Grid, Marks, UNKNOWN};
use crate::snapshot;

/// The bytes of one position in the map, with room for the map to double.
pub(in crate::rules) fn far_bytes(dimensions: usize) -> usize {
    96 + dimensions * size_of::<i64>()
}

/// The codes of the tuples in the grid, and of the positions beyond it that have been met.
pub(super) struct Memory {
    pub(super) grid: Grid,
    far: FxHashMap<Box<[i64]>, Code>,
}

impl Memory {
    pub(super) fn new(grid: Grid) -> Memory {
        Memory { grid, far: FxHashMap::default() }
    }

    #[inline]
    pub(super) fn get(&self, tuple: &[i64]) -> Code {
        match self.grid.cell(tuple) {
            Some(cell) => self.grid.codes[cell],
            None => self.far.get(tuple).copied().unwrap_or(UNKNOWN),
        }
    }

    pub(super) fn set(&mut self, tuple: &[i64], code: Code) {
        if let Some(cell) = self.grid.cell(tuple) {
            self.grid.codes[cell] = code;
        } else if let Some(known) = self.far.get_mut(tuple) {
            *known = code;
        } else {
            self.far.insert(tuple.into(), code);
        }
    }

    /// The bytes in use.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.grid.codes.as_slice()) + self.far.len() * far_bytes(self.grid.sides.len())
    }

    pub(super) fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        let tuples: Vec<_> = self.far.keys().flatten().copied().collect();
        snapshot::write(out, &self.grid.sides)?;
        snapshot::write(out, &self.grid.codes)?;
        snapshot::write(out, &tuples)?;
        snapshot::write(out, &self.far.values().copied().collect::<Vec<_>>())
    }

    /// Takes the grid as it was saved, whatever this one's size, and makes room in `marks` for its values.
    pub(super) fn restore(&mut self, input: &mut dyn Read, marks: &mut Marks) -> io::Result<()> {
        let Grid { sides, codes } = &mut self.grid;
        snapshot::read_into(input, sides)?;
        *codes = snapshot::read(input)?;
        let (tuples, far_codes) = (snapshot::read::<i64>(input)?, snapshot::read::<Code>(input)?);
        let volume = sides.iter().try_fold(1usize, |volume, &side| volume.checked_mul(side.try_into().ok()?));
        let is_whole = volume.is_some_and(|volume| Some(volume) == codes.len().checked_sub(2));
        if !is_whole || tuples.len() != far_codes.len() * sides.len() {
            return Err(snapshot::mismatch());
        }
        marks.admit_saved(codes)?;
        marks.admit_saved(&far_codes)?;
        self.far = tuples.chunks(sides.len()).map(Box::from).zip(far_codes).collect();
        Ok(())
    }
}
