use proptest::prelude::*;

use super::space::Space;
use super::*;
use crate::testing::{assert_matches_plain, seeded};
use crate::{Progress, Row, Stats, Table, Value, snapshot, start};

/// A take-and-break game whose kernel works in slices of any size.
#[derive(Debug)]
struct Sliced {
    rules: Breaking,
    effort: usize,
}

impl Game for Sliced {
    fn coordinates(&self) -> Vec<String> {
        vec!["n".into()]
    }

    fn options(&self, position: &[i64], options: &mut Options) -> Result<(), Error> {
        let n = position[0];
        if self.rules.whole.contains(&n) {
            options.push(&[0]);
        }
        self.rules.leave_one.iter().filter(|&&k| k < n).for_each(|k| options.push(&[n - k]));
        for (list, may_be_equal) in [(&self.rules.leave_two, true), (&self.rules.leave_two_unequal, false)] {
            for left in list.iter().map(|k| n - k) {
                for part in (1..=left / 2).filter(|part| may_be_equal || 2 * part != left) {
                    options.push_sum(&[part, left - part]);
                }
            }
        }
        Ok(())
    }

    fn sweep(&self, region: &Region, limits: &Limits) -> Result<Box<dyn Sweep + '_>, Error> {
        self.rules.sweep_in_slices(region, limits, self.effort)
    }
}

fn codes() -> impl Strategy<Value = Octal> {
    (any::<bool>(), prop::collection::vec(0..8u8, 0..4), 1..8u8).prop_map(|(splits, digits, last)| {
        Octal::from_digits(&[&[4 * u8::from(splits)], digits.as_slice(), &[last]].concat()).unwrap()
    })
}

fn rules() -> impl Strategy<Value = Breaking> {
    let list = |least: i64| prop::collection::vec(prop_oneof![4 => least..5, 1 => least..20], 0..3);
    (list(1), list(1), list(0), list(0)).prop_map(|(whole, leave_one, leave_two, leave_two_unequal)| {
        Breaking { whole, leave_one, leave_two, leave_two_unequal }
    })
}

fn values(game: &dyn Game, max: i64) -> Vec<Value> {
    let table = Table::solve(game, &Region::up_to(&[max]), &Limits::default()).unwrap();
    (0..=max).map(|n| table.get(&[n]).unwrap()).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn octal_games_match_the_plain_solver(game in codes(), low in 0..20i64, high in 0..400i64) {
        assert_matches_plain(&game, &Region::new([low..=high]));
    }

    #[test]
    fn take_and_break_games_match_the_plain_solver(rules in rules(), effort in 1..20_000usize, high in 0..600i64) {
        assert_matches_plain(&Sliced { rules, effort }, &Region::up_to(&[high]));
    }

    #[test]
    fn longer_tables_pass_the_audit(game in codes()) {
        prop_assert_eq!(game.audited_values(2000, &Limits::default()), Ok(values(&game, 2000)));
    }

    #[test]
    fn the_audit_names_the_heap_with_a_wrong_value(game in codes(), heap in 0..300usize, change in 1..8u32) {
        let mut table = values(&game, 300);
        table[heap] ^= change;
        let fault = game.audit(&table, &Limits::default());
        assert!(matches!(fault, Err(Error::Disagreement(fault)) if fault.contains(&format!("heap {heap} "))));
    }
}

/// Where many of the first heaps have one value, a split of a recent rare heap has a pivot on one side only.
#[test]
fn games_that_start_late_match_the_plain_solver() {
    for code in ["0.0000124", "0.00000126"] {
        let game = Octal::parse(code).unwrap();
        assert_eq!(game.coordinates(), ["n"]);
        assert_matches_plain(&game, &Region::up_to(&[700]));
    }
}

#[test]
fn the_audit_catches_a_wrong_value_of_any_width_far_into_a_table() {
    let game = Octal::parse("0.56").unwrap();
    let mut table = values(&game, 4500);
    let right = table[4500];
    for wrong in [0, right - 1, right + 1, right + 256, right + 65_536] {
        table[4500] = wrong;
        assert!(matches!(game.audit(&table, &Limits::default()), Err(Error::Disagreement(_))), "{wrong}");
    }
}

#[test]
fn the_audit_can_be_stopped_and_refuses_what_cannot_fit() {
    let (game, limits) = (Octal::parse("0.77").unwrap(), Limits::default());
    assert_eq!(game.audited_values(-1, &limits), Ok(vec![]));
    assert!(matches!(game.audited_values(i64::MAX, &limits), Err(Error::TooLarge { .. })));
    limits.stop();
    assert_eq!(game.audit(&[0, 1, 2], &limits), Err(Error::Stopped));
}

#[test]
fn kayles_and_0_16_have_their_published_values_at_100_000() {
    for (code, value) in [("0.77", 1), ("0.16", 5)] {
        assert_eq!(values(&Octal::parse(code).unwrap(), 100_000)[100_000], value);
    }
}

/// OEIS A036685.
#[test]
fn grundys_game_has_42_p_positions_and_the_last_is_1222() {
    let rules = Breaking { leave_two_unequal: vec![0], ..Breaking::default() };
    let values = values(&Sliced { rules, effort: 1 << 20 }, 20_000);
    assert_eq!(values.iter().filter(|&&value| value == 0).count(), 42);
    assert_eq!(values.iter().rposition(|&value| value == 0), Some(1222));
}

#[test]
fn the_space_mixes_in_the_parity_of_the_heap_only_where_the_splits_allow() {
    let alternating: Vec<u8> = (0..100).map(|n| n % 2).collect();
    let rare_heaps = |leave_two: &[i64]| {
        let rules = Breaking { leave_two: leave_two.to_vec(), ..Breaking::default() };
        Space::sparsest(&alternating, 2, &rules.moves_up_to(100).splits).1
    };
    assert_eq!(rare_heaps(&[1, 3]), 0);
    assert_eq!(rare_heaps(&[1, 2]), 49);
}

#[test]
fn values_above_255_match_the_plain_solver() {
    let rules = Breaking { leave_one: (1..=300).collect(), leave_two: vec![0, 2], ..Breaking::default() };
    let game = Sliced { rules, effort: 20_000 };
    assert_matches_plain(&game, &Region::up_to(&[1200]));
    assert!(values(&game, 1200).into_iter().max() > Some(255));
}

fn saved<W: snapshot::Word>(values: &[W]) -> Vec<u8> {
    let mut bytes = Vec::new();
    snapshot::write(&mut bytes, &[size_of::<W>() as u8]).unwrap();
    snapshot::write(&mut bytes, values).unwrap();
    bytes
}

/// Splits add nothing to Nim, since a nim-sum is at most the sum. The table starts late to save time.
#[test]
fn values_above_65535_are_right() {
    let every: Vec<_> = (1..=70_000).collect();
    let nim = Breaking { whole: every.clone(), leave_one: every, leave_two: vec![1], ..Breaking::default() };
    let new_sweep = || nim.sweep(&Region::up_to(&[65_600]), &Limits::default()).unwrap();
    let (mut state, mut found) = (saved(&Vec::from_iter(0..65_500u16)), Vec::new());
    loop {
        let mut sweep = new_sweep();
        sweep.restore(&mut state.as_slice()).unwrap();
        if sweep.advance(&mut [&mut |row: Row<'_>| found.extend(row.values.iter())]) == Ok(Progress::Done) {
            break;
        }
        state.clear();
        sweep.save(&mut state).unwrap();
    }
    assert_eq!(found, Vec::from_iter(65_500..=65_600));
}

#[test]
fn a_saved_table_that_no_game_could_have_is_refused() {
    let game = Octal::parse("0.77").unwrap();
    for state in [saved(&[0, 1, u32::MAX]), saved(&[0u8; 12]), saved(&[0u64])] {
        let mut sweep = start(&game, &Region::up_to(&[10]), &Limits::default()).unwrap();
        assert!(sweep.restore(&mut state.as_slice()).is_err());
    }
}

#[test]
fn too_many_heaps_are_refused_at_once() {
    let (game, region) = (Octal::parse("0.6").unwrap(), Region::up_to(&[i64::MAX]));
    assert!(matches!(Stats::solve(&game, &region, &Limits::default(), |_| ()), Err(Error::TooLarge { .. })));
}
