//! The cells of a picture, which gather positions as they stream by.

use grundy_solver::{Row, Value};

use super::axis::Axis;

/// A chart of values has this many cells above one another.
const LEVELS: usize = 192;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    pub(super) positions: u64,
    pub(super) p_positions: u64,
    sum: u128,
    pub(super) is_marked: bool,
}

impl Cell {
    fn add(&mut self, value: Value) {
        self.positions += 1;
        self.p_positions += u64::from(value == 0);
        self.sum += u128::from(value);
    }

    fn join(self, other: Cell) -> Cell {
        Cell {
            positions: self.positions + other.positions,
            p_positions: self.p_positions + other.p_positions,
            sum: self.sum + other.sum,
            is_marked: self.is_marked || other.is_marked,
        }
    }

    pub(super) fn mean(&self) -> f64 {
        self.sum as f64 / self.positions as f64
    }
}

/// An axis, and the index of the coordinate that runs along it.
pub(super) type Side = (usize, Axis);

/// What runs up the picture.
pub(super) enum Up {
    Coordinate(Side),
    /// The value, with so many values to a cell. That number doubles whenever a value would not fit.
    Values(u32),
    /// Nothing: the picture is a strip.
    Nothing,
}

pub(super) struct Cells {
    pub(super) across: Side,
    pub(super) up: Up,
    /// The coordinate that tells several panels apart.
    pub(super) panels: Option<Side>,
    pub(super) largest_value: Value,
    /// By panel, then by column, and then from the bottom up.
    cells: Vec<Cell>,
    height: usize,
}

impl Cells {
    pub(super) fn new(across: Side, up: Up, panels: Option<Side>) -> Cells {
        let height = match &up {
            Up::Coordinate((_, axis)) => axis.cells(),
            Up::Values(_) => LEVELS,
            Up::Nothing => 1,
        };
        let count = panels.as_ref().map_or(1, |panels| panels.1.cells()) * across.1.cells() * height;
        Cells { across, up, panels, largest_value: 0, cells: vec![Cell::default(); count], height }
    }

    /// The sides that coordinates run along.
    pub(super) fn sides(&self) -> impl Iterator<Item = &Side> {
        let up = if let Up::Coordinate(side) = &self.up { Some(side) } else { None };
        self.panels.iter().chain([&self.across]).chain(up)
    }

    /// The index of a position's cell. In a chart of values, that of the lowest cell of its column.
    fn index(&self, position: &[i64]) -> usize {
        let index = self.sides().fold(0, |index, (at, axis)| index * axis.cells() + axis.cell(position[*at]));
        if matches!(self.up, Up::Values(_)) { index * self.height } else { index }
    }

    pub(super) fn add(&mut self, row: Row<'_>) {
        let (mut position, last, mut done) = (row.start.to_vec(), row.start.len() - 1, 0);
        while done < row.values.len() {
            let along = self.sides().find(|side| side.0 == last);
            let run = along.map_or(1, |(_, axis)| axis.rest_of_cell(position[last]));
            let run = run.min((row.values.len() - done) as i64);
            let index = self.index(&position);
            for value in row.values.slice(done..done + run as usize).iter() {
                self.largest_value = self.largest_value.max(value);
                let level = self.level(value);
                self.cells[index + level].add(value);
            }
            position[last] += run;
            done += run as usize;
        }
    }

    pub(super) fn mark(&mut self, position: &[i64], value: Value) {
        let index = self.index(position) + self.level(value);
        self.cells[index].is_marked = true;
    }

    /// How many cells above the lowest a value lies, once there is room for it.
    fn level(&mut self, value: Value) -> usize {
        let Up::Values(bin) = &mut self.up else { return 0 };
        while (value >> bin.ilog2()) as usize >= LEVELS {
            *bin *= 2;
            for column in self.cells.chunks_mut(LEVELS) {
                for level in 0..LEVELS / 2 {
                    column[level] = column[2 * level].join(column[2 * level + 1]);
                }
                column[LEVELS / 2..].fill(Cell::default());
            }
        }
        (value >> bin.ilog2()) as usize
    }

    /// The cells that hold a position.
    pub(super) fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| cell.positions > 0)
    }

    /// Whether some cell of a map holds no position.
    pub(super) fn has_gaps(&self) -> bool {
        self.filled().count() < self.cells.len()
    }

    /// Those cells of one panel that hold a position, each after its column and its row.
    pub(super) fn of_panel(&self, panel: usize) -> impl Iterator<Item = (i32, i32, &Cell)> {
        let size = self.across.1.cells() * self.height;
        let cells = self.cells[panel * size..][..size].iter().enumerate();
        cells
            .filter(|(_, cell)| cell.positions > 0)
            .map(|(index, cell)| ((index / self.height) as i32, (index % self.height) as i32, cell))
    }
}

#[cfg(test)]
mod tests {
    use grundy_solver::Values;

    use super::*;

    #[test]
    fn a_row_is_shared_out_among_the_cells_that_it_crosses() {
        let side = |at| (at, Axis::with_bin("x", 0..=8, 3, 100));
        let mut cells = Cells::new(side(0), Up::Coordinate(side(1)), None);
        cells.add(Row { start: &[4, 2], values: Values::U8(&[5, 0, 1, 8, 7]) });
        let found = cells.of_panel(0).map(|(column, row, cell)| (column, row, cell.mean(), cell.p_positions));
        assert_eq!(found.collect::<Vec<_>>(), [(1, 0, 5.0, 0), (1, 1, 3.0, 1), (1, 2, 7.0, 0)]);
    }

    #[test]
    fn a_chart_makes_room_for_a_large_value_and_keeps_what_it_has() {
        let mut cells = Cells::new((0, Axis::new("n", 0..=2, 100)), Up::Values(1), None);
        cells.mark(&[0], 191);
        cells.add(Row { start: &[0], values: Values::U32(&[191, 0, 700]) });
        let found = cells.of_panel(0).map(|(column, row, cell)| (column, row, cell.is_marked));
        assert_eq!(found.collect::<Vec<_>>(), [(0, 191 / 4, true), (1, 0, false), (2, 700 / 4, false)]);
    }
}
