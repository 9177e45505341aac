//! Conjecture 4 of Friman and Nivasch, "Some i-Mark games" (2021).

use num_integer::Integer;

use crate::{ask, conjecture_4, imark, ten_to};

/// For s = 3, from another program: d, the first counterexample, and how many there are up to 10^6, 10^8 and 10^30.
const REFUTED: [(i64, u32, [u128; 3]); 9] = [
    (2, 16, [166665, 16666667, 166666666666666666666666666665]),
    (4, 16, [99997, 9999999, 99999999999999999999999999997]),
    (8, 32, [55555, 5555554, 55555555555555555555555555555]),
    (10, 40, [45454, 4545454, 45454545454545454545454545454]),
    (14, 56, [33332, 3333331, 33333333333333333333333333332]),
    (16, 64, [29411, 2941177, 29411764705882352941176470586]),
    (64, 256, [7689, 769230, 7692307692307692307692307690]),
    (100, 400, [4949, 495049, 4950495049504950495049504949]),
    (200, 800, [2487, 248755, 2487562189054726368159203979]),
];

#[test]
fn counterexamples_are_counted_exactly() {
    for (d, first, counts) in REFUTED {
        let decision = ask(&imark(3, d), &conjecture_4(3, d)).unwrap();
        assert_eq!(decision.counterexamples(1), [first.into()]);
        for (exponent, count) in [6, 8, 30].into_iter().zip(counts) {
            let counts = decision.count(&ten_to(exponent));
            assert_eq!(
                (counts.cases, counts.counterexamples),
                (ten_to(exponent) + 1_u8, count.into()),
                "d = {d}"
            );
        }
    }
}

#[test]
fn it_is_proved_for_odd_d_and_refuted_for_even_d() {
    let pairs = (2..=200).map(|d| (3, d)).chain((1..=12).flat_map(|s| (2..=15).map(move |d| (s, d))));
    for (s, d) in pairs.chain([(97, 299), (100, 3), (99, 2)]).filter(|(s, d)| s.gcd(d) == 1) {
        let decision = ask(&imark(s, d), &conjecture_4(s, d)).unwrap();
        assert_eq!(decision.method(), "automaton");
        assert_eq!(decision.counterexamples(1).is_empty(), d % 2 == 1, "s = {s}, d = {d}");
        assert_eq!(decision.certificate().is_ok(), d % 2 == 1, "s = {s}, d = {d}");
    }
}
