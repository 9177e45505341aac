//! The test that every kernel has to pass.

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngSeed};

use crate::{Game, Limits, PlainSolver, Progress, Region, Row, Sink, Sweep, Value, start};

/// A seeded proptest run of so many cases.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1935), failure_persistence: None, ..Config::default() }
}

/// The fresh sweep, with the state that the other one saves.
pub(crate) fn resumed<S: Sweep + ?Sized>(sweep: &S, mut fresh: Box<S>) -> Box<S> {
    let mut saved = Vec::new();
    sweep.save(&mut saved).unwrap();
    fresh.restore(&mut saved.as_slice()).unwrap();
    fresh
}

#[derive(Clone, Default)]
struct Collected(Vec<(Vec<i64>, Value)>);

impl Sink for Collected {
    fn row(&mut self, row: Row<'_>) {
        assert!(!row.values.is_empty(), "an empty row at {:?}", row.start);
        let mut position = row.start.to_vec();
        for value in row.values.iter() {
            self.0.push((position.clone(), value));
            *position.last_mut().unwrap() += 1;
        }
    }
}

/// Checks the whole contract of `Sweep` against the plain solver: on one thread straight through, and again
/// with a change of threads and a save and restore after every slice. Returns the kernel's name.
pub(crate) fn assert_matches_plain(game: &dyn Game, region: &Region) -> String {
    let limits = Limits::default();
    let mut expected = BTreeMap::new();
    let tight = if region.is_empty() { region.clone() } else { game.tighten(region).unwrap() };
    if !tight.is_empty() {
        let mut plain = PlainSolver::new(game, tight.high(), &limits);
        let mut position = tight.low().to_vec();
        loop {
            expected.extend(plain.value(&position).unwrap().map(|value| (position.clone(), value)));
            if !tight.step(&mut position) {
                break;
            }
        }
    }
    for is_interrupted in [false, true] {
        let mut sweep = start(game, region, &limits).unwrap();
        let mut delivered = BTreeMap::new();
        for slice in 0.. {
            let mut parts = vec![Collected::default(); if is_interrupted { 3 - slice % 3 } else { 1 }];
            let mut sinks: Vec<_> = parts.iter_mut().map(|part| part as &mut dyn Sink).collect();
            let progress = sweep.advance(&mut sinks).unwrap();
            for (position, value) in parts.into_iter().flat_map(|part| part.0) {
                assert_eq!(Some(&value), expected.get(&position), "the value of {position:?}");
                assert!(delivered.insert(position.clone(), value).is_none(), "{position:?} came twice");
            }
            let Progress::Before(frontier) = progress else { break };
            assert!(delivered.last_key_value().is_none_or(|(last, _)| *last < frontier));
            assert_eq!(delivered.len(), expected.range(..frontier).count(), "positions before the frontier");
            if is_interrupted {
                sweep = resumed(&*sweep, start(game, region, &limits).unwrap());
            }
        }
        assert_eq!(delivered.len(), expected.len(), "the number of positions");
    }
    start(game, region, &limits).unwrap().method()
}
