//! What is out of reach is said to be, with the reason.

use grundy_prover::{Error, Question, decide, period, value};
use grundy_solver::{Family, Limits};

use crate::{ask, condition, imark, ten_to};

fn obstacle(family: &Family, claim: &str) -> String {
    match ask(family, claim) {
        Err(Error::OutOfReach(why)) => why,
        other => panic!("{claim}: {other:?}"),
    }
}

#[test]
fn the_part_outside_the_fragment_is_quoted() {
    let parts = [
        ("G == 2 implies isqrt(n) > 1", "isqrt(n)"),
        ("G(2*n) == G", "G(2 * n)"),
        ("n*n % 4 == G", "n * n"),
        ("G <= n", "G <= n"),
        ("orbit(n, 1, 2, 0)", "orbit(n, 1, 2, 0)"),
        ("orbit(n, 1, 5, 1)", "orbit(n, 1, 5, 1)"),
        ("any(G == k for k < n)", "any(G == k for 0 <= k <= n - 1)"),
    ];
    for (claim, part) in parts {
        assert_eq!(obstacle(&imark(3, 5), claim), format!("`{part}` is outside the decidable fragment"));
    }
}

#[test]
fn hopeless_questions_are_given_up() {
    let several = Family::Imark { subtract: vec![1], divide: vec![2, 3] };
    let questions = [
        (several, "G < 4", "several divisors"),
        (imark(3, 1_000_000_000), "G < 3", "too large"),
        (imark(i64::MAX, i64::MAX), "G < 3", "too large"),
        (imark(3, 5), "G(n + 10**18) < 3", "too large"),
        (imark(3, 5), "orbit(n, 1, 5, 10**18)", "too large"),
        (imark(3, 5), "n % 10**9 != G", "too many residues"),
        (imark(3, 5), "all(n != k for k < 10**9)", "too many turns"),
        (Family::Subtraction(vec![1, 2]), "n < 10**12 or G(n - 10**12) < 3", "too late"),
        (Family::Subtraction(vec![1_000_000_000]), "G < 2", "no period"),
    ];
    for (family, claim, why) in questions {
        assert!(obstacle(&family, claim).contains(why), "{claim}");
    }
}

#[test]
fn the_stop_signal_and_the_memory_limit_are_obeyed() {
    use grundy_solver::Error::{Stopped, TooLarge};
    let errors = |limits: &Limits| {
        let (family, claim, from) = (&imark(30, 47), &condition("G < 3"), &ten_to(0));
        [
            decide(&Question { family, claim, filter: None, premises: &[], from }, limits).unwrap_err(),
            value(family, &ten_to(50), limits).unwrap_err(),
            period(&Family::Subtraction(vec![5000]), i64::MAX, limits).unwrap_err(),
        ]
    };
    let limits = Limits::default();
    for error in errors(&limits.with_memory(4096)) {
        assert!(matches!(error, Error::Solver(TooLarge { .. })), "{error}");
    }
    limits.stop();
    assert!(errors(&limits).iter().all(|error| *error == Error::Solver(Stopped)));
}
