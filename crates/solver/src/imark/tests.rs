use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::testing::{assert_matches_plain, seeded};
use crate::{Progress, Row, Stats, Table, start};

fn amounts() -> impl Strategy<Value = i64> {
    prop_oneof![6 => 1..8i64, 2 => 8..70i64, 1 => (1..4i64).prop_map(|words| 64 * words), 1 => 60..3000i64]
}

fn divisors() -> impl Strategy<Value = i64> {
    prop_oneof![4 => 2..6i64, 3 => 6..20i64, 1 => 20..3000i64]
}

fn regions() -> impl Strategy<Value = Region> {
    let lows = prop_oneof![3 => Just(0), 1 => 0..3000i64];
    (lows, prop_oneof![1 => 0..130i64, 4 => 0..5000i64])
        .prop_map(|(low, length)| Region::new([low..=low + length]))
}

fn tunings() -> impl Strategy<Value = Tuning> {
    let small =
        (1..12usize, 1..9usize, 1..100usize).prop_map(|(chunk, table, slice)| Tuning { chunk, table, slice });
    prop_oneof![4 => small, 1 => Just(Tuning::FAST)]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn one_subtraction_and_one_divisor_match_the_plain_solver(
        s in amounts(), d in divisors(), region in regions(), tuning in tunings(),
    ) {
        assert_matches_plain(&Imark { tuning, ..Imark::new(&[s], &[d]).unwrap() }, &region);
    }

    #[test]
    fn several_moves_match_the_plain_solver(
        s in vec(amounts(), 1..5), d in vec(divisors(), 1..4), region in regions(), tuning in tunings(),
    ) {
        assert_matches_plain(&Imark { tuning, ..Imark::new(&s, &d).unwrap() }, &region);
    }
}

#[test]
fn full_chunks_and_shared_slices_match_the_plain_solver() {
    for (s, d) in [(&[3][..], &[4][..]), (&[2], &[10_000]), (&[1], &[2, 3]), (&[2, 4], &[2])] {
        let game = Imark { tuning: Tuning { slice: 4000, ..Tuning::FAST }, ..Imark::new(s, d).unwrap() };
        assert_eq!(assert_matches_plain(&game, &Region::new([5..=100_000])), "bit planes");
    }
}

#[test]
fn moves_beyond_the_region_are_no_moves() {
    for (s, d) in [(i64::MAX, 2), (3, i64::MAX), (i64::MAX, i64::MAX)] {
        assert_matches_plain(&Imark::new(&[s], &[d]).unwrap(), &Region::up_to(&[500]));
    }
}

#[test]
fn values_beyond_a_byte_go_to_the_plain_solver() {
    for (most, method) in [(254, "bit planes"), (300, "plain solver")] {
        let game = Imark::new(&(1..=most).collect::<Vec<_>>(), &[2]).unwrap();
        assert_eq!(assert_matches_plain(&game, &Region::up_to(&[700])), method);
    }
}

#[test]
fn the_counterexample_to_conjecture_4_has_the_value_2() {
    let table =
        Table::solve(&Imark::new(&[3], &[4]).unwrap(), &Region::up_to(&[16]), &Limits::default()).unwrap();
    assert_eq!([13, 4, 16].map(|n| table.get(&[n])), [Some(0), Some(1), Some(2)]);
}

#[test]
fn one_divisor_needs_little_memory_for_any_heap() {
    let (limits, region) = (Limits::default().with_memory(20 << 20), Region::up_to(&[i64::MAX]));
    for d in [2, 1 << 40, i64::MAX] {
        let game = Imark::new(&[3], &[d]).unwrap();
        let progress = start(&game, &region, &limits).unwrap().advance(&mut [&mut |_: Row<'_>| ()]);
        assert!(matches!(progress, Ok(Progress::Before(_))));
    }
    for game in [Imark::new(&[1], &[2, 3]), Imark::new(&[i64::MAX], &[2])] {
        assert!(matches!(
            Stats::solve(&game.unwrap(), &region, &limits, |_| ()),
            Err(Error::TooLarge { .. })
        ));
    }
}

#[test]
fn the_sets_are_sorted_and_checked() {
    let family = Imark::new(&[4, 2, 4], &[3, 2]).unwrap().family();
    assert_eq!(family, Some(Family::Imark { subtract: vec![2, 4], divide: vec![2, 3] }));
    let refusal = |s, d| Imark::new(s, d).unwrap_err().to_string();
    assert_eq!(refusal(&[3, 0], &[2]), "a move of i-Mark cannot subtract 0");
    assert_eq!(refusal(&[3], &[1]), "a move of i-Mark cannot divide by 1");
    assert_eq!(refusal(&[], &[2]), "i-Mark needs at least one number to subtract");
    assert_eq!(refusal(&[1], &[]), "i-Mark needs at least one number to divide by");
}
