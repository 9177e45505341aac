//! Looks for the first step at which a height function breaks the NS property.
//!
//! Definition 3.6 of Miyadera and Manabe comes to h(t - 1) xor h(t) < lowbit(t) for every t >= 1, on every line.

use grundy_solver::bar::Bar;
use grundy_solver::{Game, Region, name_values};

/// The search goes beyond the position, in a cube of at most this many columns.
const CUBE: u128 = 1 << 16;
/// It takes in the position too, unless that makes the window larger than this.
const LARGEST_WINDOW: u128 = 1 << 22;

/// The step along `axis` that ends at `column`.
struct Step {
    column: Vec<i64>,
    axis: usize,
    before: i64,
    height: i64,
}

impl Step {
    fn lowbit(&self) -> i64 {
        1 << self.column[self.axis].trailing_zeros()
    }

    fn breaks_ns(&self) -> bool {
        self.height < self.before || self.before ^ self.height >= self.lowbit()
    }

    fn describe(&self, axes: &[String]) -> String {
        let Step { before, height, .. } = self;
        let (place, axis) = (name_values(axes, &self.column), &axes[self.axis]);
        if height < before {
            return format!(
                "the height descends from {before} to {height} along {axis} at {place}: the bar cannot go that far"
            );
        }
        format!(
            "NS first breaks at {place}: the height steps from {before} to {height} along {axis}, \
             and {before} xor {height} = {} is not below lowbit({}) = {}",
            before ^ height,
            self.column[self.axis],
            self.lowbit()
        )
    }
}

/// The break whose coordinates have the least sum, or the window in which there is none.
pub(crate) fn describe_ns(bar: &Bar, column: &[i64]) -> String {
    let (axes, window) = (bar.coordinates(), window(bar, column));
    let (mut first, mut has_gaps) = (None::<Step>, false);
    let mut column = window.low().to_vec();
    loop {
        let sum = |column: &[i64]| column.iter().sum::<i64>();
        if first.as_ref().is_none_or(|first| sum(&column) < sum(&first.column)) {
            match bar.height(&column) {
                Ok(height) => first = break_at(bar, &column, height).or(first),
                Err(_) => has_gaps = true,
            }
        }
        if !window.step(&mut column) {
            break;
        }
    }
    if let Some(first) = first {
        return first.describe(&axes);
    }
    let sides: Vec<_> =
        axes.iter().zip(window.high()).map(|(axis, high)| format!("{axis} = 0..{high}")).collect();
    let gaps = if has_gaps { ", where the height is defined" } else { "" };
    format!("NS does not break within {}{gaps}", sides.join(", "))
}

fn break_at(bar: &Bar, column: &[i64], height: i64) -> Option<Step> {
    (0..column.len()).filter(|&axis| column[axis] > 0).find_map(|axis| {
        let mut previous = column.to_vec();
        previous[axis] -= 1;
        let before = bar.height(&previous).ok()?;
        Some(Step { column: column.to_vec(), axis, before, height }).filter(Step::breaks_ns)
    })
}

/// The window ends early where the height does, as one that is given by a list will.
fn window(bar: &Bar, column: &[i64]) -> Region {
    let side = (1 << (CUBE.ilog2() as usize / column.len())) - 1;
    let mut target: Vec<_> = column.iter().map(|&at| at.max(side)).collect();
    if Region::up_to(&target).volume() > LARGEST_WINDOW {
        target.fill(side);
    }
    let mut corner: Vec<_> = column.iter().zip(&target).map(|(&at, &far)| at.min(far)).collect();
    for (axis, &far) in target.iter().enumerate() {
        while corner[axis] < far {
            corner[axis] += 1;
            if bar.height(&corner).is_err() {
                corner[axis] -= 1;
                break;
            }
        }
    }
    Region::up_to(&corner)
}
