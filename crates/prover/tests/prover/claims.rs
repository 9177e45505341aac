//! Random claims, and claims whose answers lie far out.

use grundy_prover::{Counts, Error, value};
use grundy_solver::{Family, Limits};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::sample::select;

use crate::brute_force::{is_true, values};
use crate::{ask, ask_with, condition, imark, octal, seeded, ten_to};

const HEAPS: usize = 1200;

fn comparison() -> impl Strategy<Value = &'static str> {
    select(&["==", "!=", "<", "<=", ">", ">="][..])
}

/// A number with few values. Its distances are multiples of `unit`.
fn number(unit: i64) -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        3 => Just("G".to_string()),
        2 => (0..3).prop_map(|c| format!("{c}")),
        2 => (1..4_i64).prop_map(move |c| format!("G(n + {})", c * unit)),
        1 => (1..4_i64).prop_map(move |c| format!("(if n < {0} then 0 else G(n - {0}))", c * unit)),
        1 => (-2..3, -5..5, select(&[2, 3, 4, -3][..])).prop_map(|(a, b, m)| format!("({a}*n + {b}) % {m}")),
        1 => (select(&[2, 3, -2][..]), 2..4).prop_map(|(a, m)| format!("(n // {a}) % {m}")),
        1 => Just("(n + G) % 2".to_string()),
        1 => Just("[0, 2, 1][n % 3]".to_string()),
        1 => select(&["sum", "min", "max", "mex"][..])
            .prop_map(move |fold| format!("{fold}(G(n + k*{unit}) for k in {{2, 0, 1, 2}} if k != 1 or k == 1 and G < 9)")),
    ];
    leaf.prop_recursive(1, 3, 2, |inner| {
        let forms = [
            "(A) + (B)",
            "(A) - (B)",
            "(A) * (B)",
            "abs(A) xor abs(B)",
            "min(A, B)",
            "mex(A, B)",
            "(A) ** 2",
        ];
        (select(forms.to_vec()), inner.clone(), inner)
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b))
    })
}

fn claim(unit: i64, divisor: Option<i64>) -> impl Strategy<Value = String> {
    let orbit = move |(start, c): (i64, i64)| match divisor {
        Some(d) => format!("orbit(n, {start}, {d}, {})", d * c * unit),
        None => format!("n == {start}"),
    };
    let leaf = prop_oneof![
        5 => (number(unit), comparison(), number(unit)).prop_map(|(a, is, b)| format!("{a} {is} {b}")),
        1 => (-3..4, comparison(), -900..900).prop_map(|(a, is, c)| format!("{a}*n + 1 {is} {c}")),
        1 => (select(&[3, -2][..]), comparison(), -300..300).prop_map(|(a, is, c)| format!("(7 - n) // {a} {is} {c}")),
        1 => (0..40, 0..900).prop_map(|(a, b)| format!("n in {{{a}, {b}}}")),
        2 => (prop_oneof![-9..20_i64, 0..600_i64], -2..3_i64).prop_map(orbit),
        1 => Just(format!("count(G(n + k*{unit}) == 0 for 0 <= k < 3) == 1")),
        1 => (0..300).prop_map(|c| format!("any(n == {c} + 3**k for 0 <= k <= 5 if k != G)")),
    ];
    leaf.prop_recursive(2, 6, 2, |inner| {
        (inner.clone(), select(&["and", "or", "implies", "iff", "or not"][..]), inner)
            .prop_map(|(a, joint, b)| format!("({a}) {joint} ({b})"))
    })
}

#[derive(Clone, Debug)]
struct Asked {
    family: Family,
    claim: String,
    filter: Option<String>,
    premise: String,
    from: usize,
}

fn asked(family: Family, unit: i64, divisor: Option<i64>) -> impl Strategy<Value = Asked> {
    let claim = || claim(unit, divisor);
    (claim(), proptest::option::weighted(0.3, claim()), claim(), prop_oneof![Just(0), 0..700_usize]).prop_map(
        move |(claim, filter, premise, from)| Asked { family: family.clone(), claim, filter, premise, from },
    )
}

fn assert_matches_brute_force(Asked { family, claim, filter, premise, from }: &Asked) {
    let ask = |claim: &str| ask_with(family, claim, filter.as_deref(), &[premise], &(*from).into()).unwrap();
    let values = values(family, HEAPS + 100);
    let among = |heaps: &[usize], text: &str| -> Vec<_> {
        let condition = condition(text);
        heaps.iter().copied().filter(|&n| is_true(&condition, &values, n).unwrap()).collect()
    };
    let cases = among(&Vec::from_iter(*from..HEAPS), filter.as_deref().unwrap_or("true"));
    let failures = among(&cases, &format!("not ({claim})"));
    let small = |heap: &BigUint| usize::try_from(heap).ok().filter(|&heap| heap < HEAPS);

    let decision = ask(claim);
    let listed = decision.counterexamples(failures.len() + 2);
    assert!(listed.is_sorted_by(|a, b| a < b));
    assert_eq!(listed.iter().filter_map(small).collect::<Vec<_>>(), failures);
    assert_eq!(decision.first_case().as_ref().and_then(small), cases.first().copied());
    assert_eq!(decision.first_premise(0).as_ref().and_then(small), among(&cases, premise).first().copied());
    for to in (0..HEAPS).step_by(97) {
        let count = |heaps: &[usize]| heaps.partition_point(|&n| n <= to).into();
        assert_eq!(
            decision.count(&to.into()),
            Counts { cases: count(&cases), counterexamples: count(&failures) }
        );
    }
    assert_eq!(decision.certificate().is_ok(), listed.is_empty());

    // The verifier evaluates every part of this true claim, and must not be led to accept the false one.
    let tautology = format!("({claim}) iff not not ({claim})");
    let certificate = ask(&tautology).certificate().unwrap();
    let swapped = certificate.replacen(&condition(&tautology).to_string(), &condition(claim).to_string(), 1);
    assert_eq!(grundy_verify::verify(&swapped).is_ok(), listed.is_empty());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn claims_about_imark_match_brute_force(
        asked in (1..7_i64, 2..8_i64, any::<bool>())
            .prop_flat_map(|(s, d, is_on_chain)| asked(imark(s, d), if is_on_chain { s } else { 1 }, Some(d))),
    ) {
        assert_matches_brute_force(&asked);
    }

    #[test]
    fn claims_about_subtraction_games_match_brute_force(
        asked in proptest::collection::btree_set(1..12_i64, 1..5)
            .prop_flat_map(|set| asked(Family::Subtraction(set.into_iter().collect()), 1, None)),
    ) {
        assert_matches_brute_force(&asked);
    }
}

#[test]
fn a_counterexample_far_out_is_the_smallest() {
    for (family, exponent) in [(imark(3, 4), 12), (imark(5, 2), 30), (imark(4, 6), 30), (octal("0.77"), 40)] {
        let decision = ask(&family, &format!("G == 2 implies n <= 10**{exponent}")).unwrap();
        let heaps = (1_u32..).map(|above| ten_to(exponent) + above);
        let twos = heaps.filter(|heap| value(&family, heap, &Limits::default()).unwrap() == 2);
        assert_eq!(decision.counterexamples(3), twos.take(3).collect::<Vec<_>>());
        assert_eq!(decision.count(&ten_to(exponent)).counterexamples, BigUint::ZERO);
        assert!(decision.certificate().is_err());
    }
}

#[test]
fn a_single_counterexample_is_found_and_a_lower_bound_leaves_it_out() {
    for family in [imark(3, 5), Family::Subtraction(vec![2, 4, 7])] {
        let decision = ask(&family, "n != 10**30").unwrap();
        assert_eq!(decision.counterexamples(5), [ten_to(30)]);
        let decision = ask_with(&family, "n != 10**30", None, &[], &(ten_to(30) + 1_u8)).unwrap();
        assert_eq!(decision.count(&(ten_to(30) * 2_u8)).cases, ten_to(30));
        assert!(decision.certificate().unwrap().contains("from 1000000000000000000000000000001\n"));
    }
}

#[test]
fn an_orbit_may_start_anywhere() {
    let decision = ask(&imark(3, 5), "not orbit(n, 10**20, 5, 15)").unwrap();
    let terms = std::iter::successors(Some(ten_to(20)), |term| Some(term * 5_u8 + 15_u8));
    assert_eq!(decision.counterexamples(40), terms.take(40).collect::<Vec<_>>());
    let claim = "orbit(n, 10**20, 5, 15) iff n == 10**20 or orbit(n, 5*10**20 + 15, 5, 15)";
    ask(&imark(3, 5), claim).unwrap().certificate().unwrap();
}

#[test]
fn a_premise_that_is_never_true_has_no_first_case() {
    let premises = ["G == 3", "G(n - 1) == 2"];
    let decision = ask_with(&imark(3, 5), "G == 3 implies n < 0", None, &premises, &BigUint::ZERO).unwrap();
    assert_eq!(decision.first_premise(0), None);
    let first_two = values(&imark(3, 5), 100).iter().position(|&value| value == 2).unwrap();
    assert_eq!(decision.first_premise(1), Some((first_two + 1).into()));
}

#[test]
fn the_verifier_knows_every_function_of_the_language() {
    let claim =
        "gcd(G + 2, 6) <= lcm(G + 1, 2) + v2(G + 1) + lowbit(G + 1) + isqrt(G) + bitlength(G) + popcount(G)
                 + bitand(G, 1) + bitor(G, 1) + max(G, -G) and all((n - n % 2) / 2 % 2 != k for 2 <= k <= 3)";
    ask(&imark(1, 2), claim).unwrap().certificate().unwrap();
}

#[test]
fn a_claim_that_is_an_error_in_some_case_is_left_undecided() {
    for family in [imark(3, 5), Family::Subtraction(vec![1, 2])] {
        for claim in ["G(n - 1) < 9", "n > 10**15 implies 1 // G < 9", "[0, 1][n % 3] < 9", "n % 0 == 0"] {
            assert!(
                matches!(ask(&family, claim), Err(Error::OutOfReach(why)) if why.contains("no value at n ="))
            );
        }
        ask(&family, "n >= 1 implies G(n - 1) < 9").unwrap().certificate().unwrap();
        ask_with(&family, "1 // G < 9", Some("G > 0"), &[], &BigUint::ZERO).unwrap().certificate().unwrap();
    }
}
