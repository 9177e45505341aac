use proptest::prelude::*;

use super::*;
use crate::testing::{assert_matches_plain, seeded};
use crate::{PlainSolver, Progress, Row, Stats, Table, Value, start};

/// A subtraction game with either ending, whose kernel works in slices of any size.
#[derive(Debug)]
struct Sliced {
    set: Vec<i64>,
    play: Play,
    effort: usize,
}

impl Game for Sliced {
    fn coordinates(&self) -> Vec<String> {
        vec!["n".into()]
    }

    fn options(&self, position: &[i64], options: &mut Options) -> Result<(), Error> {
        let left = self.set.iter().map(|taken| position[0] - taken);
        left.filter(|&left| left >= 0).for_each(|left| options.push(&[left]));
        Ok(())
    }

    fn play(&self) -> Play {
        self.play
    }

    fn sweep(&self, region: &Region, limits: &Limits) -> Result<Box<dyn Sweep + '_>, Error> {
        sweep_in_slices(self.set.clone(), self.play, region, limits, self.effort)
    }
}

fn games(sets: impl Strategy<Value = Vec<i64>>) -> impl Strategy<Value = Sliced> {
    let plays = prop_oneof![Just(Play::Normal), Just(Play::Misere)];
    (sets, plays, 1..3000usize).prop_map(|(set, play, effort)| Sliced { set, play, effort })
}

fn moves(largest: i64, most: usize) -> impl Strategy<Value = Vec<i64>> {
    prop::collection::vec(1..=largest, 0..=most)
}

fn long_runs() -> impl Strategy<Value = Vec<i64>> {
    let run = (1..120i64, 20..100i64).prop_map(|(start, length)| start..start + length);
    prop::collection::vec(run, 1..4).prop_map(|runs| runs.into_iter().flatten().collect())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn short_moves_match_the_plain_solver(
        game in games(prop_oneof![moves(9, 6), moves(64, 5), moves(64, 60)]), low in 0..40i64, high in 0..400i64,
    ) {
        assert_matches_plain(&game, &Region::new([low..=high]));
    }

    #[test]
    fn scattered_moves_match_the_plain_solver(game in games(prop_oneof![moves(150, 30), moves(2000, 12)]), low in 0..40i64, high in 0..3000i64) {
        assert_matches_plain(&game, &Region::new([low..=high]));
    }

    /// The look-ups would cover for planes that always gave up.
    #[test]
    fn planes_alone_match_the_plain_solver(set in prop::collection::btree_set(1..2500usize, 1..20), first in 0..2000usize) {
        const HEAPS: usize = 4000;
        let (set, mut values) = (Vec::from_iter(set), vec![0u8; HEAPS]);
        let game = Subtraction::new(&Vec::from_iter(set.iter().map(|&taken| taken as i64))).unwrap();
        let mut planes = planes::Planes::new(&set, HEAPS);
        prop_assert!(planes.solve(&mut values[..first], 0, 0).is_ok() && planes.solve(&mut values, first, 0).is_ok());
        let mut plain = PlainSolver::new(&game, &[HEAPS as i64], &Limits::default());
        prop_assert!((0..).zip(values).all(|(n, value)| plain.value(&[n]) == Ok(Some(value.into()))));
    }

    #[test]
    fn runs_of_moves_match_the_plain_solver(game in games(long_runs()), low in 0..40i64, high in 0..600i64) {
        assert_matches_plain(&game, &Region::new([low..=high]));
    }
}

#[test]
fn sets_at_the_borders_between_kernels_and_widths_match_the_plain_solver() {
    let scattered = (0..60).map(|step| 310 + 3 * step);
    let mut sets = vec![
        vec![64],
        vec![959, 960, 961],
        vec![65],
        vec![1, 8, 64],
        vec![1, 7, 8, 9, 65],
        (1..=300).chain(scattered).collect(),
    ];
    sets.extend([64, 65, 127, 128, 255, 256].map(|largest| (1..=largest).collect()));
    for set in sets {
        for play in [Play::Normal, Play::Misere] {
            assert_matches_plain(&Sliced { set: set.clone(), play, effort: 999 }, &Region::up_to(&[2000]));
        }
    }
}

#[test]
fn the_window_slides_without_losing_a_value() {
    let outgrows_planes = (1..=260).chain((0..35).map(|step| 270 + 3 * step)).collect();
    for set in [vec![3, 11, 70, 501], vec![1, 961, 9001], (57..=67).collect(), outgrows_planes] {
        assert_matches_plain(
            &Sliced { set, play: Play::Misere, effort: 300_000 },
            &Region::new([60_000..=90_000]),
        );
    }
}

#[test]
fn values_above_65535_are_right() {
    let game = Subtraction::new(&Vec::from_iter(1..=70_000)).unwrap();
    let table = Table::solve(&game, &Region::up_to(&[200_000]), &Limits::default()).unwrap();
    assert!((0..=200_000).all(|n| table.get(&[n]) == Some((n % 70_001) as Value)));
}

#[test]
fn a_small_set_takes_constant_memory_however_far_the_region_goes() {
    let limits = Limits::default().with_memory(1 << 20);
    for set in [[2, 5, 7], [2, 5, 700]] {
        let game = Subtraction::new(&set).unwrap();
        let mut sweep = start(&game, &Region::up_to(&[i64::MAX]), &limits).unwrap();
        assert!(matches!(sweep.advance(&mut [&mut |_: Row<'_>| ()]), Ok(Progress::Before(_))));
    }
}

#[test]
fn a_huge_move_costs_nothing_until_the_region_reaches_it() {
    let (game, limits) = (Subtraction::new(&[1, i64::MAX]).unwrap(), Limits::default());
    assert_eq!(Stats::solve(&game, &Region::up_to(&[99]), &limits, |_| ()).unwrap().sum_of_values, 50);
    assert!(matches!(start(&game, &Region::up_to(&[i64::MAX]), &limits), Err(Error::TooLarge { .. })));
}

#[test]
fn a_saved_window_with_an_impossible_value_is_refused() {
    let (game, region) = (Subtraction::new(&[1, 100]).unwrap(), Region::up_to(&[100_000]));
    let new_sweep = || start(&game, &region, &Limits::default()).unwrap();
    let (mut sweep, mut saved) = (new_sweep(), Vec::new());
    sweep.advance(&mut [&mut |_: Row<'_>| ()]).unwrap();
    sweep.save(&mut saved).unwrap();
    *saved.last_mut().unwrap() = 3;
    assert!(new_sweep().restore(&mut saved.as_slice()).is_err());
}

#[test]
fn a_set_is_sorted_and_must_hold_positive_moves() {
    let game = Subtraction::new(&[7, 2, 5, 2]).unwrap();
    assert_eq!(game.family(), Some(Family::Subtraction(vec![2, 5, 7])));
    assert_eq!(assert_matches_plain(&game, &Region::up_to(&[100])), "sliding window");
    assert!(Subtraction::new(&[]).unwrap_err().to_string().contains("empty"));
    assert!(Subtraction::new(&[3, 0]).unwrap_err().to_string().contains("holds 0"));
}
