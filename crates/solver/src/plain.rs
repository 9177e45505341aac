//! The plain solver: the mex of the options' values, and nothing clever.
//!
//! Every kernel is tested against it, and it confirms counterexamples.

use std::io::{self, Read, Write};

use crate::memo::{Entry, Memo};
use crate::{Error, Game, Limits, Options, Play, Progress, Region, Row, Sink, Sweep, Value, Values};
use crate::{name_position, snapshot};

/// A line of play that has left the box for good is given up once it has passed this many options.
const ESCAPE_LIMIT: usize = 1 << 25;
/// What one more position on such a line counts for, beside its options.
const ESCAPE_STEP: usize = 63;

/// Solves positions on demand, from [`Game::options`] alone. Its search keeps its own stack, so a long game
/// cannot overflow the thread's.
pub struct PlainSolver<'g, G: Game + ?Sized = dyn Game + 'g> {
    game: &'g G,
    corner: Vec<i64>,
    limits: Limits,
    memo: Memo,
    options: Options,
    seen: Vec<bool>,
    /// In a game of one heap, every heap below this has had its turn.
    heaps_done: i64,
}

/// The line of play that the search is on.
#[derive(Default)]
struct Path {
    positions: Vec<i64>,
    /// For each position: how many of its options are known to be solved, and its share of `escape`.
    frames: Vec<(usize, usize)>,
    escape: usize,
}

impl<'g, G: Game + ?Sized> PlainSolver<'g, G> {
    /// A solver that will mostly be asked about positions between the origin and `corner`.
    pub fn new(game: &'g G, corner: &[i64], limits: &Limits) -> Self {
        PlainSolver {
            game,
            corner: corner.to_vec(),
            limits: limits.clone(),
            memo: Memo::new(corner, limits),
            options: Options::default(),
            seen: Vec::new(),
            heaps_done: 0,
        }
    }

    /// The value of a position, or `None` if the game has no such position.
    pub fn value(&mut self, position: &[i64]) -> Result<Option<Value>, Error> {
        if position.iter().any(|&coordinate| coordinate < 0) || !self.game.contains(position)? {
            return Ok(None);
        }
        if let [heap] = *position
            && self.memo.is_near(position)
        {
            self.solve_smaller_heaps(heap);
        }
        self.solve(position).map(Some)
    }

    /// Going upwards keeps the path short. A fault on the way is reported only if the real search meets it.
    fn solve_smaller_heaps(&mut self, heap: i64) {
        let mut path = Path::default();
        while self.heaps_done < heap {
            let smaller = [self.heaps_done];
            self.heaps_done += 1;
            if self.game.contains(&smaller) == Ok(true) && self.solve_on(&mut path, &smaller).is_err() {
                self.heaps_done = i64::MAX;
            }
        }
    }

    fn solve(&mut self, position: &[i64]) -> Result<Value, Error> {
        self.solve_on(&mut Path::default(), position)
    }

    fn solve_on(&mut self, path: &mut Path, position: &[i64]) -> Result<Value, Error> {
        if let Entry::Solved(value) = self.memo.get(position) {
            return Ok(value);
        }
        path.positions.extend_from_slice(position);
        path.frames.push((0, 0));
        self.memo.set(position, Entry::OnPath);
        let outcome = self.search(path);
        for abandoned in path.positions.chunks(position.len()) {
            self.memo.set(abandoned, Entry::Unknown);
        }
        outcome
    }

    fn search(&mut self, path: &mut Path) -> Result<Value, Error> {
        let dimensions = self.corner.len();
        loop {
            self.limits.go_on()?;
            let top = path.positions.len() - dimensions;
            // Listing the options again after each descent costs time, but keeps the path's memory linear.
            self.options.clear();
            self.game.options(&path.positions[top..], &mut self.options)?;
            if let Some(unsolved) = self.first_unsolved(path) {
                self.descend(path, &unsolved)?;
                continue;
            }
            let value = self.mex(&path.positions[top..])?;
            self.memo.set(&path.positions[top..], Entry::Solved(value));
            path.positions.truncate(top);
            path.escape -= path.frames.pop().map_or(0, |(_, escape)| escape);
            if path.frames.is_empty() {
                return Ok(value);
            }
        }
    }

    fn first_unsolved(&self, path: &mut Path) -> Option<Vec<i64>> {
        let (solved, _) = path.frames.last_mut()?;
        while *solved < self.options.len() {
            let mut parts = self.options.get(*solved).chunks(self.corner.len());
            if let Some(part) = parts.find(|part| !matches!(self.memo.get(part), Entry::Solved(_))) {
                return Some(part.to_vec());
            }
            *solved += 1;
        }
        None
    }

    fn descend(&mut self, path: &mut Path, option: &[i64]) -> Result<(), Error> {
        if self.memo.get(option) == Entry::OnPath {
            return Err(self.cycle(path, option));
        }
        let has_escaped = option.iter().zip(&self.corner).any(|(coordinate, bound)| coordinate > bound);
        let escape = if has_escaped { self.options.len() + ESCAPE_STEP } else { 0 };
        path.escape += escape;
        if path.escape > ESCAPE_LIMIT {
            return Err(self.runaway(path, option));
        }
        let on_path = 2 * (size_of_val(path.positions.as_slice()) + size_of_val(path.frames.as_slice()));
        self.limits.admit(self.memo.footprint(option.len()) + on_path as u128)?;
        path.positions.extend_from_slice(option);
        path.frames.push((0, escape));
        self.memo.set(option, Entry::OnPath);
        Ok(())
    }

    /// The value of `position`, whose options are listed and solved.
    fn mex(&mut self, position: &[i64]) -> Result<Value, Error> {
        let is_misere = self.game.play() == Play::Misere;
        if is_misere && self.options.is_empty() {
            return Ok(1);
        }
        self.seen.clear();
        self.seen.resize(self.options.len() + 1, false);
        for option in self.options.iter() {
            if is_misere && option.len() != position.len() {
                return Err(Error::rules(
                    format!(
                        "a move splits {} in misère play, where values do not add",
                        name_position(position)
                    ),
                    "write the whole sum as one position",
                ));
            }
            let mut nim_sum = 0;
            for part in option.chunks(position.len()) {
                let Entry::Solved(value) = self.memo.get(part) else { unreachable!("the search solved it") };
                nim_sum ^= value;
            }
            if let Some(seen) = self.seen.get_mut(nim_sum as usize) {
                *seen = true;
            }
        }
        Ok(self.seen.iter().take_while(|&&seen| seen).count() as Value)
    }

    fn cycle(&self, path: &Path, repeated: &[i64]) -> Error {
        let positions = path.positions.chunks(repeated.len());
        let cycle: Vec<_> =
            positions.skip_while(|&position| position != repeated).chain([repeated]).collect();
        // A cycle cannot do without a move that fails to go down, so that one is to blame.
        let step = cycle.windows(2).find(|step| step[1] >= step[0]).expect("a cycle cannot only descend");
        Error::rules(
            format!("the game has a cycle: {}{}", name_line(&cycle), self.blame(step[0], step[1])),
            "a game must end: add an `if` to the move that leads back",
        )
    }

    fn runaway(&self, path: &Path, next: &[i64]) -> Error {
        let line: Vec<_> = path.positions.chunks(next.len()).chain([next]).collect();
        let rises = |step: &&[&[i64]]| step[1].iter().zip(step[0]).any(|(to, from)| to > from);
        let blame = line.windows(2).rfind(rises).map(|step| self.blame(step[0], step[1])).unwrap_or_default();
        Error::rules(
            format!(
                "the game does not seem to end: it grows without bound along {}{blame}",
                name_line(&line)
            ),
            "bound the move with an `if`, or the positions with `where`; if the game does end, widen the range to hold it",
        )
    }

    fn blame(&self, from: &[i64], to: &[i64]) -> String {
        self.game.name_move(from, to).map_or_else(String::new, |name| {
            format!("; the move `{name}` leads from {} to {}", name_position(from), name_position(to))
        })
    }
}

fn name_line(line: &[&[i64]]) -> String {
    const SHOWN: usize = 6;
    let join = |part: &[&[i64]]| part.iter().map(|p| name_position(p)).collect::<Vec<_>>().join(" -> ");
    if line.len() <= 3 * SHOWN {
        return join(line);
    }
    format!("{} -> ... -> {} ({} moves)", join(&line[..SHOWN]), join(&line[line.len() - 2..]), line.len() - 1)
}

/// The plain solver as a kernel, for games that have no other.
pub(crate) struct PlainSweep<'g, G: Game + ?Sized> {
    solver: PlainSolver<'g, G>,
    region: Region,
    next: Vec<i64>,
}

impl<'g, G: Game + ?Sized> PlainSweep<'g, G> {
    pub(crate) fn new(game: &'g G, region: &Region, limits: &Limits) -> Self {
        let solver = PlainSolver::new(game, region.high(), limits);
        PlainSweep { solver, region: region.clone(), next: region.low().to_vec() }
    }
}

impl<G: Game + ?Sized> Sweep for PlainSweep<'_, G> {
    fn method(&self) -> String {
        "plain solver".into()
    }

    fn advance(&mut self, sinks: &mut [&mut dyn Sink]) -> Result<Progress, Error> {
        const SLICE: usize = 256;
        for _ in 0..SLICE {
            if let Some(value) = self.solver.value(&self.next)? {
                sinks[0].row(Row { start: &self.next, values: Values::U32(&[value]) });
            }
            if !self.region.step(&mut self.next) {
                return Ok(Progress::Done);
            }
        }
        Ok(Progress::Before(self.next.clone()))
    }

    /// The solver works out again what it needs, so the place is all there is to save.
    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        snapshot::write(out, &self.next)
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        snapshot::read_into(input, &mut self.next)
    }
}
