use proptest::prelude::*;

use super::*;
use crate::testing::{assert_matches_plain, seeded};
use crate::{PlainSolver, Progress, Row, Stats, Table, start};

const UP: i64 = i64::MAX;

fn bar(axes: usize, height: impl Fn(&[i64]) -> i64 + Send + Sync + 'static) -> Bar {
    Bar::new(["u", "v", "w", "x", "z"][5 - axes..].iter().map(|&axis| axis.into()).collect(), height)
}

fn stats(bar: &Bar, corner: &[i64]) -> Result<(u64, u128, Value, u64), Error> {
    let stats = Stats::solve(bar, &Region::up_to(corner), &Limits::default(), |_| ())?;
    Ok((stats.positions, stats.sum_of_values, stats.largest_value, stats.p_positions))
}

fn tunings() -> impl Strategy<Value = Tuning> {
    let strips = prop_oneof![1..12usize, Just(Tuning::FAST.strip)];
    (strips, 1..4usize, 0..18u32).prop_map(|(strip, band, slice)| Tuning {
        strip,
        band,
        slice: 1 << slice,
        shared: 0,
    })
}

/// A bar with a slope and some cliffs within `corner`, and a region of it.
fn bars(corner: &'static [i64], rise: i64) -> impl Strategy<Value = (Vec<(Vec<i64>, i64)>, i64, Region)> {
    let column = || corner.iter().map(|&high| 0..=high).collect::<Vec<_>>();
    let side = |high: i64| (prop_oneof![3 => Just(0), 1 => 0..=high], high / 2..=high);
    let sides: Vec<_> = corner.iter().map(|&high| side(high)).collect();
    let y = prop_oneof![3 => Just((0, UP)), 1 => (0..rise, Just(UP)), 1 => side(rise)];
    let region = (sides, y)
        .prop_map(|(sides, y)| Region::new(sides.into_iter().chain([y]).map(|(low, high)| low..=high)));
    (prop::collection::vec((column(), 0..=rise / 2), 0..4), 0..=rise, region)
}

fn check(corner: &'static [i64], rise: i64, cases: u32) {
    proptest!(seeded(cases), |((cliffs, slope, region) in bars(corner, rise), tuning in tunings())| {
        let height = move |column: &[i64]| {
            let passed = cliffs.iter().filter(|(cliff, _)| cliff.iter().zip(column).all(|(at, to)| at <= to));
            let ramp = slope * column.iter().sum::<i64>() / corner.iter().sum::<i64>();
            ramp + passed.map(|cliff| cliff.1).sum::<i64>()
        };
        assert_matches_plain(&Bar { tuning, ..bar(corner.len(), height) }, &region);
    });
}

#[test]
fn bars_of_one_axis_match_the_plain_solver() {
    check(&[50], 40, 100);
    check(&[150], 100, 10);
}

#[test]
fn bars_of_two_axes_match_the_plain_solver() {
    check(&[14, 20], 20, 60);
    check(&[40, 40], 30, 3);
}

#[test]
fn bars_of_more_axes_match_the_plain_solver() {
    check(&[4, 4, 18], 10, 25);
    check(&[2, 3, 2, 10], 8, 20);
    check(&[1, 2, 1, 2, 3], 5, 10);
}

#[test]
fn tall_bars_keep_the_right_window_of_values() {
    check(&[10], 200, 15);
    check(&[2, 3], 200, 15);
    check(&[2, 1, 2], 150, 8);
}

#[test]
fn long_bars_keep_the_right_window_of_values() {
    check(&[300], 4, 10);
    check(&[150, 2], 4, 10);
    check(&[2, 200], 4, 10);
    check(&[1, 130, 1], 3, 10);
    check(&[1, 1, 250], 2, 4);
    check(&[200, 1, 1], 2, 4);
}

#[test]
fn tables_have_the_reference_totals() {
    assert_eq!(stats(&bar(1, |c| c[0] / 2), &[128, UP]), Ok((4225, 340096, 192, 1)));
    assert_eq!(stats(&bar(1, |c| c[0] / 3), &[128, UP]), Ok((2838, 240557, 149, 1)));
    assert_eq!(stats(&bar(1, |c| c[0]), &[128, UP]), Ok((8385, 672896, 192, 1)));
    assert_eq!(stats(&bar(2, |c| c[0].max(c[1]) / 2), &[32, 32, UP]), Ok((12529, 239896, 63, 315)));
    assert_eq!(stats(&bar(2, |c| (c[0] + c[1]) / 3), &[32, 32, UP]), Ok((12342, 236108, 63, 343)));
    assert_eq!(stats(&bar(3, |c| (c[0] + c[1] + c[2]) / 4), &[12, 12, 12, UP]), Ok((11260, 91119, 24, 672)));
}

#[test]
fn large_tables_have_the_sums_of_the_textbook_loop() {
    assert_eq!(
        stats(&bar(2, |c| c[0].max(c[1]) / 2), &[255, 255, UP]),
        Ok((5_625_088, 761_943_424, 255, 19_242))
    );
    assert_eq!(stats(&bar(2, |c| (c[0] + c[1]) / 3), &[255, 255, UP]).unwrap().1, 846_095_520);
}

#[test]
fn a_flat_bar_is_nim_beyond_sixteen_bits() {
    for corner in [&[70_000, 3][..], &[3, 70_000], &[2, 70_000, 1]] {
        let top = corner[corner.len() - 1];
        let (bar, region) = (bar(corner.len() - 1, move |_| top), Region::up_to(corner));
        let table = Table::solve(&bar, &region, &Limits::default()).unwrap();
        let mut position = region.low().to_vec();
        while region.step(&mut position) {
            assert_eq!(table.get(&position), Some(position.iter().fold(0, |sum, heap| sum ^ heap) as Value));
        }
    }
}

#[test]
fn a_low_bound_on_y_saves_the_work_above_it() {
    assert_matches_plain(&bar(1, |_| i64::MAX), &Region::up_to(&[20, 5]));
}

#[test]
fn the_first_descent_is_named_whatever_the_region() {
    let bar = bar(2, |c| if c[0] >= 2 && c[1] >= 3 { 4 - c[0] - c[1] } else { 5 });
    let limits = Limits::default();
    for region in [Region::up_to(&[9, 9, UP]), Region::at(&[4, 4, 3]), Region::new([5..=9, 5..=9, 7..=UP])] {
        let Err(Error::Rules { message, help }) = Table::solve(&bar, &region, &limits) else {
            panic!("{region:?}")
        };
        assert_eq!(message, "the height descends from 5 at x = 2, z = 2 to -1 at x = 2, z = 3");
        assert!(help.unwrap().contains("running maximum"));
    }
}

#[test]
fn a_descent_along_any_axis_stops_both_solvers() {
    for axis in 0..3 {
        let bar = bar(3, move |c| if c[axis] == 1 && c.iter().sum::<i64>() == 1 { 1 } else { 2 });
        assert!(
            stats(&bar, &[2, 2, 2, UP]).unwrap_err().to_string().contains("descends from 2 at w = 0, x = 0")
        );
        let plain = PlainSolver::new(&bar, &[2; 4], &Limits::default()).value(&[2, 2, 2, 0]);
        assert!(plain.unwrap_err().to_string().contains("descends"));
    }
    let plain = PlainSolver::new(&bar(1, |c| [1, 2, 4, 3][c[0] as usize]), &[3, 0], &Limits::default())
        .value(&[3, 0]);
    assert_eq!(plain.unwrap_err().to_string(), "the height descends from 4 at z = 2 to 3 at z = 3");
    let late = stats(&bar(1, |c| i64::from(c[0] != 1024)), &[3000, UP]).unwrap_err();
    assert_eq!(late.to_string(), "the height descends from 1 at z = 1023 to 0 at z = 1024");
}

#[test]
fn no_height_beyond_the_region_is_asked_for() {
    let listed = bar(1, |c| [0; 1501][c[0] as usize]);
    assert_eq!(stats(&listed, &[1500, UP]).unwrap().0, 1501);
}

#[test]
fn a_negative_height_is_refused() {
    let error = stats(&bar(1, |c| c[0] - 2), &[5, UP]).unwrap_err();
    assert_eq!(error.to_string(), "the height is negative: -2 at z = 0");
}

#[test]
fn a_huge_region_is_refused_at_once() {
    for axes in 1..=5 {
        for (high, top) in [(10i64.pow(18), 0), (UP, UP), (0, UP)] {
            let corner: Vec<_> = vec![high; axes].into_iter().chain([UP]).collect();
            assert!(matches!(stats(&bar(axes, move |_| top), &corner), Err(Error::TooLarge { .. })));
        }
    }
}

#[test]
fn a_huge_list_of_options_is_refused() {
    let error = bar(1, |_| 0).options(&[10i64.pow(18), 0], &mut Options::default()).unwrap_err();
    assert_eq!(error.to_string(), "(1000000000000000000, 0) has too many options to list");
}

#[test]
fn values_beyond_32_bits_are_refused() {
    let limits = Limits::default().with_memory(u64::MAX);
    let error = start(&bar(1, |_| 0), &Region::up_to(&[1 << 32, UP]), &limits).err().unwrap();
    assert!(error.to_string().contains("can pass 4294967295"));
}

#[test]
fn a_height_that_fails_in_one_band_ends_all_threads() {
    use std::sync::atomic::{AtomicBool, Ordering};

    /// Passes the check of the heights, and fails when the kernel asks again.
    struct Failing(AtomicBool);
    impl Height for Failing {
        fn at(&self, column: &[i64]) -> Result<i64, Error> {
            let fails = column == [2, 1, 5] && self.0.swap(true, Ordering::Relaxed);
            if fails { Err(Error::Stopped) } else { Ok(3) }
        }
    }
    let tuning = Tuning { band: 1, shared: 0, ..Tuning::FAST };
    let bar = Bar { tuning, ..Bar::new(vec!["a".into(); 3], Failing(false.into())) };
    let mut sweep = start(&bar, &Region::up_to(&[20, 3, 20, UP]), &Limits::default()).unwrap();
    let outcome: Result<Progress, _> = sweep.advance(&mut [&mut |_: Row<'_>| (), &mut |_: Row<'_>| ()]);
    assert_eq!(outcome, Err(Error::Stopped));
}
