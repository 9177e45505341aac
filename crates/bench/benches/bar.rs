//! Chocolate bars and i-Mark against their textbook loops.

use std::hint::black_box;

use grundy_bench::textbook::bar as textbook;
use grundy_bench::{Race, Runner, solve};
use grundy_solver::Region;
use grundy_solver::bar::Bar;
use grundy_solver::imark::Imark;

/// A bar and the region with each of its axes up to `max`.
fn bar(axes: usize, max: i64, height: impl Fn(&[i64]) -> i64 + Send + Sync + 'static) -> (Bar, Region) {
    let names = (1..=axes).map(|axis| format!("x{axis}")).collect();
    (Bar::new(names, height), Region::new(vec![0..=max; axes].into_iter().chain([0..=i64::MAX])))
}

fn kernel((bar, region): &(Bar, Region)) -> Runner<'_> {
    Runner::new("kernel", move || solve(bar, region))
}

fn bars() {
    Race { name: "bar(x, z -> max(x, z) // 2) to 255", checksum: 761_943_424, target: 250.0 }.run(
        Runner::new("textbook", || textbook::two_axes(black_box(255), |x, z| x.max(z) / 2)),
        kernel(&bar(2, 255, |c| c[0].max(c[1]) / 2)),
    );
    Race { name: "bar(x, z -> (x + z) // 3) to 255", checksum: 846_095_520, target: 250.0 }.run(
        Runner::new("textbook", || textbook::two_axes(black_box(255), |x, z| (x + z) / 3)),
        kernel(&bar(2, 255, |c| (c[0] + c[1]) / 3)),
    );
}

/// Races i-Mark with sets that the textbook loop has as constants.
macro_rules! imark {
    ($name:literal, $subtract:expr, $divide:expr, $max:literal, $checksum:literal, $target:literal) => {
        let game = Imark::new(&$subtract, &$divide).expect("the sets are valid");
        Race { name: $name, checksum: $checksum, target: $target }.run(
            Runner::new("textbook", || textbook::imark($subtract, $divide, black_box($max))),
            Runner::new("kernel", || solve(&game, &Region::up_to(&[$max]))),
        );
    };
}

fn imarks() {
    imark!("imark({3}, {4}) to 1e9", [3], [4], 1_000_000_000, 600_000_003, 10.0);
    imark!("imark({3}, {100}) to 2e8", [3], [100], 200_000_000, 100_990_101, 10.0);
    imark!("imark({1}, {2, 3}) to 1.5e8", [1], [2, 3], 150_000_000, 129_881_042, 4.0);
    imark!("imark({2, 4}, {2}) to 2e8", [2, 4], [2], 200_000_000, 211_111_112, 2.0);
}

fn main() {
    bars();
    imarks();
}
