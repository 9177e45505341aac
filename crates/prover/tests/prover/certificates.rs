//! What certificates look like.

use std::collections::BTreeSet;

use grundy_formula::{Scope, Text};
use grundy_prover::{Question, decide, period};
use grundy_solver::{Family, Limits};

use crate::brute_force::values;
use crate::{ask, conjecture_4, imark, octal};

#[test]
fn the_examples_in_the_docs_are_real() {
    let docs =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/certificates.md")).unwrap();
    let certificates = [
        ask(&imark(3, 5), &conjecture_4(3, 5)).unwrap().certificate(),
        ask(&Family::Subtraction(vec![2, 4, 7]), "n >= 8 implies G == [0, 2, 1][n % 3]")
            .unwrap()
            .certificate(),
        period(&octal("0.77"), 1000, &Limits::default()).unwrap().unwrap().certificate(),
    ];
    for certificate in certificates.map(Result::unwrap) {
        assert!(docs.replace('\r', "").contains(&certificate), "{certificate}");
    }
}

#[test]
fn the_heap_is_called_n_and_definitions_are_written_out() {
    let mut scope = Scope::default();
    scope.add_variable(&Text::new("x")).unwrap();
    scope.add_variable(&Text::new("G")).unwrap();
    scope.add_lookup("G", 1);
    scope.define([(&Text::new("soon(v)"), &Text::new("any(G(x + n) == v for n < 3)"))]).unwrap();
    let claim = &scope.condition(&Text::new("soon(0)")).unwrap().bind(2, &[]);
    let question = Question { family: &imark(1, 3), claim, filter: None, premises: &[], from: &0_u8.into() };
    let certificate = decide(&question, &Limits::default()).unwrap().certificate().unwrap();
    assert!(certificate.contains("\nclaim any(G(n + n_2') == 0 for 0 <= n_2' <= 2)\n"), "{certificate}");
}

/// The prover's windows are whole subtractions long, but those of other programs need not be.
#[test]
fn the_states_that_brute_force_meets_make_a_certificate_for_any_window() {
    let values = values(&imark(4, 6), 50_000);
    for behind in 12..15 {
        let state = |n: usize| {
            let window: String = values[n - behind..=n].iter().map(u32::to_string).collect();
            format!("state {window} {} {}\n", n % 8, behind + 1)
        };
        let states: BTreeSet<_> = (behind + 1..values.len()).map(state).collect();
        let certificate = format!(
            "grundy certificate 1\ngame imark({{4}}, {{6}})\nclaim G == 2 implies n % 2 == 0\nfrom 0\nmodulus 8\ncuts\nstride 1\nbehind {behind}\nahead 0\norbits\n{}end",
            String::from_iter(states)
        );
        assert_eq!(grundy_verify::verify(&certificate).err(), None, "{behind}");
    }
}
