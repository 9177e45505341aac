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

fn main() {
    bars();
}
