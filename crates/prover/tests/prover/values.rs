//! Values of single heaps.

use grundy_prover::{Error, value};
use grundy_solver::{Family, Limits};
use num_bigint::BigUint;
use proptest::collection::btree_set;
use proptest::prelude::*;

use crate::{ask, brute_force, imark, octal, seeded, ten_to};

fn value_of(family: &Family, heap: impl Into<BigUint>) -> Result<u32, Error> {
    value(family, &heap.into(), &Limits::default())
}

#[test]
fn huge_heaps_have_the_values_that_another_program_found() {
    let two_to_64 = BigUint::from(1_u128 << 64);
    let heaps = [
        ten_to(18),
        two_to_64.clone(),
        two_to_64 + 1_u8,
        ten_to(40) + 8_u8,
        BigUint::from(6_u8).pow(50),
        ten_to(100),
    ];
    let expected = [
        (3, 4, [1, 2, 0, 2, 1, 2]),
        (1, 2, [2, 2, 0, 1, 2, 2]),
        (3, 5, [1, 1, 1, 0, 0, 1]),
        (5, 6, [1, 1, 0, 1, 2, 1]),
    ];
    for (s, d, values) in expected {
        assert_eq!(heaps.clone().map(|heap| value_of(&imark(s, d), heap).unwrap()), values);
    }
}

#[test]
fn windows_and_automaton_agree_whether_or_not_s_and_d_are_coprime() {
    for (s, d) in (1..=6).flat_map(|s| (2..=9).map(move |d| (s, d))) {
        let heap = ten_to(25) * 9_u8;
        let value = value_of(&imark(s, d), heap.clone()).unwrap();
        let decision = ask(&imark(s, d), &format!("n == {heap} implies G != {value}")).unwrap();
        assert_eq!(decision.counterexamples(2), [heap]);
    }
}

#[test]
fn huge_heaps_with_two_divisors_are_the_mex_of_their_options() {
    let family = Family::Imark { subtract: vec![1], divide: vec![2, 3] };
    let heap = 6_u64.pow(23);
    let options = [heap - 1, heap / 2, heap / 3].map(|option| value_of(&family, option).unwrap());
    assert_eq!(value_of(&family, heap).ok(), (0..).find(|value| !options.contains(value)));
}

#[test]
fn values_that_do_not_forget_are_known_at_small_heaps_and_not_guessed_at_large_ones() {
    let family = Family::Imark { subtract: vec![1, 2], divide: vec![3] };
    assert_eq!(value_of(&family, 9000_u32), Ok(brute_force::values(&family, 9001)[9000]));
    assert!(matches!(value_of(&family, ten_to(18)), Err(Error::OutOfReach(why)) if why.contains("certain")));
}

#[test]
fn a_game_with_very_many_moves_is_solved_at_small_heaps() {
    let family = Family::Imark { subtract: (1..40).collect(), divide: vec![2] };
    assert_eq!(value_of(&family, 500_u32), Ok(brute_force::values(&family, 501)[500]));
    assert!(matches!(value_of(&family, ten_to(18)), Err(Error::OutOfReach(_))));
}

#[test]
fn periodic_games_have_a_value_at_any_heap() {
    // 10^100 is 4 modulo 12, and so is 76.
    assert_eq!(value_of(&octal("0.77"), ten_to(100)), Ok(brute_force::values(&octal("0.77"), 77)[76]));
    assert_eq!(value_of(&Family::Subtraction(vec![1, 2]), ten_to(100)), Ok(1));
    assert_eq!(value_of(&octal("0.6"), 300_u32), Ok(brute_force::values(&octal("0.6"), 301)[300]));
    assert_eq!(value_of(&Family::Subtraction(vec![1, i64::MAX]), 7_u8), Ok(1));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn windows_match_brute_force(
        subtract in btree_set(1..7_i64, 1..3),
        unit in 1..3_i64,
        divide in btree_set(2..8_i64, 1..3),
        heap in prop_oneof![0..80_usize, 0..20_000_usize],
    ) {
        let subtract = subtract.into_iter().map(|s| s * unit).collect();
        let family = Family::Imark { subtract, divide: divide.into_iter().collect() };
        prop_assert_eq!(value_of(&family, heap), Ok(brute_force::values(&family, heap + 1)[heap]));
    }
}
