//! Each reason for a rejection, on certificates written by hand.

use grundy_verify::{Rejection, verify};

const PERIOD: &str = "grundy certificate 1\ngame subtraction({2, 4, 7})\npreperiod 8\nperiod 3\nend\n";

/// A certificate about the game whose values are n % 3.
fn about_thirds(claim: &str, cuts: &str) -> String {
    format!(
        "grundy certificate 1\ngame subtraction({{1, 2}})\nclaim {claim}\nfrom 0\nmodulus 3\ncuts {cuts}\n\
         preperiod 0\nperiod 3\ndirect 0\nend\n"
    )
}

/// A certificate about i-Mark without states.
fn about_imark(game: &str, stride: &str, behind: &str, orbits: &str) -> String {
    format!(
        "grundy certificate 1\ngame imark({game})\nclaim G < 3\nfrom 0\nmodulus 1\ncuts\n\
         stride {stride}\nbehind {behind}\nahead 0\norbits {orbits}\nend\n"
    )
}

fn rejection(text: &str) -> Rejection {
    verify(text).unwrap_err()
}

#[test]
fn it_says_what_it_established() {
    let least = "the least period is 3 and the least preperiod is";
    assert_eq!(verify(PERIOD).unwrap().to_string(), format!("in subtraction({{2, 4, 7}}), {least} 8"));
    assert_eq!(
        verify(&about_thirds("G == n % 3\nwhere G > 0", "")).unwrap().to_string(),
        format!("in subtraction({{1, 2}}), {least} 0, and for every n >= 0 where G > 0: G == n % 3")
    );
}

#[test]
fn a_bom_and_crlf_read_like_a_clean_file() {
    assert_eq!(
        verify(&format!("\u{feff}{}", PERIOD.replace('\n', "\r\n"))).unwrap(),
        verify(PERIOD).unwrap()
    );
}

#[test]
fn an_unknown_version_is_named() {
    assert_eq!(rejection("grundy certificate 2\nanything"), Rejection::UnknownVersion("2".into()));
    assert_eq!(rejection(""), Rejection::Malformed(1, "grundy certificate"));
    assert_eq!(rejection(&PERIOD.repeat(2)), Rejection::Malformed(5, "end"));
}

#[test]
fn a_period_must_hold_and_be_the_least() {
    let changed = |old, new| rejection(&PERIOD.replace(old, new));
    assert_eq!(changed("preperiod 8", "preperiod 7"), Rejection::NotPeriodic(7));
    assert_eq!(changed("preperiod 8", "preperiod 9"), Rejection::Unmet("the preperiod is the least"));
    assert_eq!(changed("period 3", "period 6"), Rejection::Unmet("the period is the least"));
    // The first three values of 0.4 are all 0.
    let early = "grundy certificate 1\ngame octal(0.4)\npreperiod 0\nperiod 1\nend";
    assert_eq!(rejection(early), Rejection::NotPeriodic(2));
}

#[test]
fn a_claim_must_be_true_on_the_whole_of_each_class() {
    let undecided = |part: &str| Rejection::Undecided(part.into(), 0.into());
    assert_eq!(rejection(&about_thirds("G < 2", "")), Rejection::False(2.into()));
    assert_eq!(rejection(&about_thirds("n != 100", "")), undecided("!="));
    assert_eq!(rejection(&about_thirds("n != 100", "100 101")), Rejection::False(100.into()));
    assert_eq!(rejection(&about_thirds("n % 6 < 3", "")), undecided("%"));
    assert_eq!(rejection(&about_thirds("G(n - 3) == G", "")), undecided("G"));
    assert_eq!(rejection(&about_thirds("G(0) == G(n - G)", "")), undecided("G"));
    let too_coarse = about_thirds("G == 0", "").replace("modulus 3", "modulus 1");
    assert_eq!(rejection(&too_coarse), Rejection::Unmet("the period divides the modulus"));
}

#[test]
fn a_formula_that_could_be_misread_is_malformed() {
    let deep = [format!("{}G", "(".repeat(100_000)), format!("G{} < 9", " + 0".repeat(100_000))];
    let claims =
        ["3 > G > -1", "true implies true implies true", "G", "true or x > 0", "all(n == 0 for n in {0})"];
    for claim in claims.into_iter().chain(deep.iter().map(String::as_str)) {
        assert_eq!(rejection(&about_thirds(claim, "")), Rejection::Malformed(3, "claim"));
    }
    verify(&about_thirds(&format!("G{} < 9", " + 0".repeat(510)), "")).unwrap();
}

#[test]
fn an_automaton_needs_its_states_and_a_stride_that_fits() {
    assert_eq!(rejection(&about_imark("{3}, {5}", "3", "3", "")), Rejection::MissingState(10));
    assert!(matches!(rejection(&about_imark("{3}, {5}", "2", "3", "")), Rejection::Unmet(_)));
    assert!(matches!(rejection(&about_imark("{3}, {6}", "3", "3", "")), Rejection::Unmet(_)));
    assert_eq!(rejection(&about_imark("{3}, {6}", "1", "3", "")), Rejection::Unmet("2s divides the modulus"));
    let too_short =
        about_imark("{3}, {5}", "3", "0", "").replace("end", "state 0 0 1\nstate 1 0 1\nstate 2 0 1\nend");
    assert!(matches!(rejection(&too_short), Rejection::NotClosed(..)));
}

#[test]
fn absurd_work_is_refused() {
    let huge = &"9".repeat(40);
    let texts = [
        PERIOD.replace("period 3", &format!("period {huge}")),
        PERIOD.replace('7', huge),
        "grundy certificate 1\ngame octal(0.16)\npreperiod 105351\nperiod 149459\nend".into(),
        about_thirds("all(true for 0 <= k <= 10**18)", ""),
        about_thirds("all(true for 0 <= j <= 100000 for 0 <= k <= 100000)", ""),
        about_thirds("9**(9**9) > 0", ""),
        about_thirds("true", "").replace("modulus 3", "modulus 300000000"),
        about_thirds("true", "").replace("direct 0", &format!("direct {huge}")),
        about_imark(&format!("{{3}}, {{{huge}}}"), "3", "3", ""),
        about_imark(&format!("{{{huge}}}, {{5}}"), "1", "3", ""),
        about_imark("{3}, {5}", "3", huge, ""),
        about_imark("{3}, {5}", "3", "3", "1:15000000000000"),
    ];
    for text in texts {
        assert!(rejection(&text).is_refusal(), "{text}");
    }
}

/// The prover takes a refusal for a limit, and any other rejection for a fault of its own.
#[test]
fn a_wrong_certificate_is_no_refusal() {
    for text in [about_thirds("G < 2", ""), PERIOD.replace("preperiod 8", "preperiod 7"), String::new()] {
        assert!(!rejection(&text).is_refusal(), "{text}");
    }
}
