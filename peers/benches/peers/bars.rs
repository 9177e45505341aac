//! Chocolate bars.

use std::hint::black_box;

use grundy_bench::textbook::bar as textbook;
use grundy_solver::Region;
use grundy_solver::bar::Bar;

use crate::igs_table::Numbered;
use crate::row::Row;

/// Which of the textbook loop and `igs` can finish a bar.
#[derive(Clone, Copy)]
enum Rivals {
    Both,
    Textbook,
    Neither,
}

pub fn all() {
    let ns = |[x, z]: [usize; 2]| x.max(z) / 2;
    let not_ns = |[x, z]: [usize; 2]| (x + z) / 3;
    two_axes("max(x, z) // 2", ns, 128, 50_893_408, Rivals::Both);
    two_axes("(x + z) // 3", not_ns, 128, 54_575_451, Rivals::Both);
    two_axes("max(x, z) // 2", ns, 255, 761_943_424, Rivals::Both);
    two_axes("(x + z) // 3", not_ns, 255, 846_095_520, Rivals::Textbook);
    two_axes("max(x, z) // 2", ns, 1023, 194_794_313_216, Rivals::Neither);
    two_axes("(x + z) // 3", not_ns, 1023, 216_933_942_784, Rivals::Neither);

    let (height, max) = (|[u, v, w]: [usize; 3]| (u + v + w) / 4, 48);
    let row = Row::new("bar(u, v, w -> (u + v + w) // 4) to 48", 64_497_041, 10.0)
        .textbook(|| textbook::three_axes(black_box(max), |u, v, w| height([u, v, w])))
        .igs(NumberedBar::new(height, max));
    run(row, height, max);
}

fn two_axes(
    formula: &str,
    height: impl Fn([usize; 2]) -> usize + Copy + Send + Sync + 'static,
    max: usize,
    checksum: u128,
    rivals: Rivals,
) {
    let name = format!("bar(x, z -> {formula}) to {max}");
    let row = Row::new(&name, checksum, 10.0);
    let row = match rivals {
        Rivals::Both if max > 128 => row.igs_lvb(NumberedBar::new(height, max)),
        Rivals::Both => row.igs(NumberedBar::new(height, max)),
        _ => row.skip("igs", "its values end at 255"),
    };
    let row = match rivals {
        Rivals::Neither => row.skip("textbook", "it would take many minutes"),
        _ => row.textbook(|| textbook::two_axes(black_box(max), |x, z| height([x, z]))),
    };
    run(row, height, max);
}

fn run<const AXES: usize>(
    row: Row<'_>,
    height: impl Fn([usize; AXES]) -> usize + Send + Sync + 'static,
    max: usize,
) {
    let names = (1..=AXES).map(|axis| format!("x{axis}")).collect();
    let bar = Bar::new(names, move |column: &[i64]| {
        height(std::array::from_fn(|axis| column[axis] as usize)) as i64
    });
    let region = Region::new(vec![0..=max as i64; AXES].into_iter().chain([0..=i64::MAX]));
    row.run(&bar, &region);
}

#[derive(Clone, Copy)]
struct NumberedBar<F, const AXES: usize> {
    height: F,
    side: usize,
    rows: usize,
}

impl<F: Fn([usize; AXES]) -> usize, const AXES: usize> NumberedBar<F, AXES> {
    fn new(height: F, max: usize) -> Self {
        NumberedBar { side: max + 1, rows: height([max; AXES]) + 1, height }
    }

    #[inline]
    fn cell(&self, column: [usize; AXES], y: usize) -> usize {
        column.iter().fold(0, |cell, x| cell * self.side + x) * self.rows + y
    }
}

impl<F: Fn([usize; AXES]) -> usize, const AXES: usize> Numbered for NumberedBar<F, AXES> {
    type Coordinates = ([usize; AXES], usize);
    type Values = [u64; 4];

    fn cells(&self) -> usize {
        self.side.pow(AXES as u32) * self.rows
    }

    fn coordinates(&self, cell: usize) -> Option<Self::Coordinates> {
        let (index, y) = (cell / self.rows, cell % self.rows);
        let column = std::array::from_fn(|axis| index / self.side.pow((AXES - 1 - axis) as u32) % self.side);
        (y <= (self.height)(column)).then_some((column, y))
    }

    fn moves(&self, (column, y): Self::Coordinates) -> usize {
        column.iter().sum::<usize>() + y
    }

    #[inline]
    fn option(&self, (mut column, y): Self::Coordinates, mut number: usize) -> usize {
        for axis in 0..AXES {
            if number < column[axis] {
                column[axis] = number;
                return self.cell(column, y.min((self.height)(column)));
            }
            number -= column[axis];
        }
        self.cell(column, number)
    }
}
