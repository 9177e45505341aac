//! What certificates look like.

use grundy_formula::{Scope, Text};
use grundy_prover::{Question, decide, period};
use grundy_solver::{Family, Limits};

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
