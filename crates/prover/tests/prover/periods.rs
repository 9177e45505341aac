//! Least periods and preperiods.

use grundy_prover::{Error, Period, period};
use grundy_solver::{Family, Limits};
use proptest::prelude::*;

use crate::brute_force::{apparent_period, values};
use crate::{ask, imark, octal, seeded};

fn within(family: &Family, max: i64) -> Option<Period> {
    period(family, max, &Limits::default()).unwrap()
}

/// The preperiod and the period, after checking the certificate and that one heap less proves nothing.
fn proved(family: &Family, max: i64) -> Option<(i64, i64)> {
    let found = within(family, max)?;
    let established = grundy_verify::verify(&found.certificate().unwrap()).unwrap();
    assert_eq!(established.period, Some((found.preperiod() as u64, found.period() as u64)));
    assert_eq!(within(family, found.heaps_used() - 1).as_ref(), Some(&found));
    assert_eq!(within(family, found.heaps_used() - 2), None);
    Some((found.preperiod(), found.period()))
}

#[test]
fn published_periods_are_found_however_large_the_bound() {
    for (set, expected) in
        [(vec![2, 4, 7], (8, 3)), (vec![2], (0, 4)), (vec![2, 3], (0, 5)), (vec![1000], (0, 2000))]
    {
        assert_eq!(proved(&Family::Subtraction(set), i64::MAX), Some(expected));
    }
    let codes = [
        ("0.77", (71, 12)),
        ("0.137", (52, 34)),
        ("0.07", (53, 34)),
        ("0.4", (54, 34)),
        ("0.17", (33, 34)),
        ("4.7", (1, 2)),
        ("0.45", (498, 20)),
        ("0.156", (3479, 349)),
        ("0.356", (7315, 142)),
        ("0.644", (3256, 442)),
        ("0.165", (5181, 1550)),
    ];
    for (code, expected) in codes {
        assert_eq!(proved(&octal(code), 10_i64.pow(18)), Some(expected), "{code}");
    }
}

#[test]
fn a_run_of_repeats_that_the_theorem_does_not_cover_is_no_period() {
    assert_eq!(within(&octal("0.4"), 2), None);
    assert_eq!(within(&Family::Subtraction(vec![1, 1000]), 999), None);
    assert_eq!(within(&Family::Subtraction(vec![i64::MAX]), 999), None);
    assert_eq!(within(&octal("0.77"), -1), None);
    assert!(matches!(period(&imark(1, 2), 100, &Limits::default()), Err(Error::OutOfReach(_))));
}

#[test]
fn what_guy_and_smith_prove_lasts_also_when_a_move_may_take_nothing() {
    let mut periodic = 0;
    for code in (1..128).map(|code| format!("{}.{:02o}", code / 64 * 4, code % 64)) {
        let family = octal(code.trim_end_matches('0'));
        if let Some(found) = proved(&family, 200) {
            assert_eq!(Some(found), apparent_period(&values(&family, 700)), "{code}");
            periodic += usize::from(code.starts_with('4'));
        }
    }
    assert!(periodic > 30);
}

#[test]
fn a_claim_about_an_octal_game_is_decided_by_its_period() {
    let decision = ask(&octal("0.77"), "G(n + 12) == G").unwrap();
    assert_eq!(decision.method(), "periodicity");
    assert_eq!(decision.counterexamples(100).last(), Some(&70_u8.into()));
    ask(&octal("0.77"), "G == 0 iff n == 0").unwrap().certificate().unwrap();
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn periods_of_subtraction_games_match_brute_force(set in proptest::collection::btree_set(1..16_i64, 1..5)) {
        let family = Family::Subtraction(set.into_iter().collect());
        prop_assert_eq!(proved(&family, 100_000), apparent_period(&values(&family, 4000)));
    }
}
