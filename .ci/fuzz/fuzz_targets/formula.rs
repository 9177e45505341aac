//! Any text is an error or a formula, and a formula keeps its value when it is printed and read again.
#![no_main]

use grundy_formula::{Evaluator, Expr, Node, Scope, Text};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut scope = Scope::default();
    for name in ["n", "G", "s", "d", "x", "y", "z"] {
        scope.add_variable(&Text::new(name)).unwrap();
    }
    let text = Text::new(text);
    let _ = (scope.game_move(&text, 2), scope.sets(&text));
    let Ok(formula) = scope.condition(&text).or_else(|_| scope.number(&text)) else { return };
    // A loop may rightly take seconds.
    if formula.contains(&|node| matches!(node, Node::Fold(..))) {
        return;
    }
    let value = |formula: &Expr| Evaluator::<i64>::new(&[12, 1, 3, 4, 0, i64::MAX, -7]).evaluate(formula).ok();
    let printed = Text::new(&formula.to_string());
    match scope.condition(&printed).or_else(|_| scope.number(&printed)) {
        Ok(again) => assert_eq!(value(&again), value(&formula), "{formula}"),
        // Parentheses that the printer adds can take a formula past a limit.
        Err(error) => assert!(error.to_string().contains("deep"), "{formula}: {error}"),
    }
    assert!(value(&formula).is_none() || value(&formula.bind(0, &[12, 1])) == value(&formula));
});
