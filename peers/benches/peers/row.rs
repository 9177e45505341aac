//! One piece of work, and everyone who attempts it.

use std::time::{Duration, Instant};

use grundy_bench::{Race, Runner, solve};
use grundy_solver::{Game, Region};

type Work<'a> = Box<dyn FnMut() -> u128 + Send + 'a>;

/// Every entrant returns the sum of the values, which must be the race's checksum.
pub struct Row<'a> {
    race: Race<'a>,
    textbook: Option<Work<'a>>,
    peers: Vec<(&'a str, Work<'a>)>,
    skipped: Vec<(&'a str, &'a str)>,
}

impl<'a> Row<'a> {
    /// `target` is the speed to reach as a multiple of the fastest peer's.
    pub fn new(name: &'a str, checksum: u128, target: f64) -> Self {
        Row { race: Race { name, checksum, target }, textbook: None, peers: Vec::new(), skipped: Vec::new() }
    }

    pub fn textbook(mut self, work: impl FnMut() -> u128 + Send + 'a) -> Self {
        self.textbook = Some(Box::new(work));
        self
    }

    pub fn peer(mut self, name: &'a str, work: impl FnMut() -> u128 + Send + 'a) -> Self {
        self.peers.push((name, Box::new(work)));
        self
    }

    pub fn skip(mut self, name: &'a str, reason: &'a str) -> Self {
        self.skipped.push((name, reason));
        self
    }

    /// Races the game's kernel against the fastest peer, and then against the textbook loop.
    pub fn run(mut self, game: &dyn Game, region: &Region) {
        if !self.race.is_wanted() {
            return;
        }
        println!("\n{}", self.race.name);
        for (name, reason) in &self.skipped {
            println!("  {name}: SKIPPED, {reason}");
        }
        let kernel = || solve(game, region);
        let fastest = self.fastest_peer();
        if fastest.is_none() && self.textbook.is_none() {
            heat("grundy", self.race.checksum, kernel);
        }
        if let Some((name, work)) = fastest {
            self.race.run(Runner::new(name, work), Runner::new("grundy", kernel));
        }
        if let Some(work) = self.textbook {
            Race { target: 1.0, ..self.race }
                .run(Runner::new("textbook", work), Runner::new("grundy", kernel));
        }
    }

    fn fastest_peer(&mut self) -> Option<(&'a str, Work<'a>)> {
        if self.peers.len() < 2 {
            return self.peers.pop();
        }
        let checksum = self.race.checksum;
        let timed =
            self.peers.drain(..).map(|(name, mut work)| (heat(name, checksum, &mut work), (name, work)));
        timed.min_by_key(|(time, _)| *time).map(|(_, peer)| peer)
    }
}

/// Runs one entrant once, checks its sum and prints its time.
fn heat(name: &str, checksum: u128, work: impl FnOnce() -> u128) -> Duration {
    let begun = Instant::now();
    let sum = work();
    let time = begun.elapsed();
    assert_eq!(sum, checksum, "the checksum of {name}");
    println!("  {name}: {time:.2?}");
    time
}
