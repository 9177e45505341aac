//! Chocolate bars and i-Mark against their textbook loops.

use std::hint::black_box;

use grundy_bench::textbook::bar as textbook;
use grundy_bench::{Race, Runner, solve};
use grundy_solver::Region;
use grundy_solver::bar::Bar;
use grundy_solver::imark::Imark;

/// The sum of a bar's values, with each of its axes up to `max`.
fn solve_bar(axes: usize, max: i64, height: fn(&[i64]) -> i64) -> u128 {
    let bar = Bar::new((1..=axes).map(|axis| format!("x{axis}")).collect(), height);
    solve(&bar, &Region::new(vec![0..=max; axes].into_iter().chain([0..=i64::MAX])))
}

fn half_of_max(column: &[i64]) -> i64 {
    column[0].max(column[1]) / 2
}

fn third_of_sum(column: &[i64]) -> i64 {
    column.iter().sum::<i64>() / 3
}

fn bars() {
    Race { name: "bar(x, z -> max(x, z) // 2) to 255", checksum: 761_943_424, target: 250.0 }.run(
        Runner::new("textbook", || textbook::two_axes(black_box(255), |x, z| x.max(z) / 2)),
        Runner::new("kernel", || solve_bar(2, 255, half_of_max)),
    );
    Race { name: "bar(x, z -> (x + z) // 3) to 255", checksum: 846_095_520, target: 250.0 }.run(
        Runner::new("textbook", || textbook::two_axes(black_box(255), |x, z| (x + z) / 3)),
        Runner::new("kernel", || solve_bar(2, 255, third_of_sum)),
    );
    Race { name: "bar(z -> z // 3) to 2047", checksum: 951_860_723, target: 250.0 }.run(
        Runner::new("textbook", || textbook::one_axis(black_box(2047), |z| z / 3)),
        Runner::new("kernel", || solve_bar(1, 2047, third_of_sum)),
    );
    Race { name: "bar(u, v, w -> (u + v + w) // 4) to 63", checksum: 241_317_264, target: 40.0 }.run(
        Runner::new("textbook", || textbook::three_axes(black_box(63), |u, v, w| (u + v + w) / 4)),
        Runner::new("kernel", || solve_bar(3, 63, |column| column.iter().sum::<i64>() / 4)),
    );
}

/// At 1023 a bar has 64 times the positions that it has at 255, and each may take four times as long.
fn growth(name: &str, height: fn(&[i64]) -> i64, sum_to_255: u128, checksum: u128) {
    let small = move || {
        (0..64).for_each(|_| assert_eq!(solve_bar(2, 255, height), sum_to_255));
        checksum
    };
    Race { name, checksum, target: 0.25 }
        .run(Runner::new("64 times to 255", small), Runner::new("kernel", || solve_bar(2, 1023, height)));
}

fn large_bars() {
    growth("bar(x, z -> max(x, z) // 2) to 1023", half_of_max, 761_943_424, 194_794_313_216);
    growth("bar(x, z -> (x + z) // 3) to 1023", third_of_sum, 846_095_520, 216_933_942_784);
    let work = || solve_bar(2, 511, third_of_sum);
    Race { name: "two threads: bar(x, z -> (x + z) // 3) to 511", checksum: 13_554_464_183, target: 1.8 }
        .run_closely(Runner::new("one", work), Runner::new("two", work).on_threads(2));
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
    large_bars();
    imarks();
}
