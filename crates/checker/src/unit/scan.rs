//! Checks a claim case by case, a slice at a time, and saves its state between slices.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use grundy_formula::Expr;
use grundy_solver::{Progress, Region, Sink, Sweep, name_position};
use num_bigint::BigInt;

use super::bound::Bound;
use super::confirm::Panel;
use super::judge::{Judge, Suspect, Tally};
use super::{Context, Ending, Notice, grid};
use crate::game::Lookout;
use crate::verdict::Outcome;
use crate::{Counterexample, Error, ErrorKind, Verdict};

/// How often a long unit speaks.
const NOTICE_INTERVAL: Duration = Duration::from_millis(200);
const LEAST_SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Work lasts this many times as long as the last save did, which keeps the cost of saving near 1%.
const WORK_PER_SAVE: u32 = 100;

/// Where the rows come from.
enum Feed<'b> {
    Kernel(Box<dyn Sweep + 'b>),
    /// Every tuple of the box in turn. It serves pure arithmetic, and games of one heap whose claim looks at other
    /// heaps: their table has to be kept in any case.
    Grid,
}

struct Scan<'b> {
    low: Vec<i64>,
    high: Vec<i64>,
    feed: Feed<'b>,
    judges: Vec<Judge<'b>>,
    listed: usize,
    /// What the finished slices add up to: the cases before `frontier`.
    tally: Tally,
    frontier: Vec<i64>,
}

/// Checks every case of the ranges, unless the run is stopped first.
pub(super) fn search(bound: &Bound<'_>, context: &Context<'_>) -> Result<Ending, Error> {
    let (narrowings, corners) = (bound.narrowings(), bound.corners()?);
    let new_scan = || Scan::new(bound, &narrowings, corners.clone(), context);
    let mut scan = new_scan()?;
    if let Some(mut saved) = context.snapshot.open()
        && scan.restore(&mut saved).is_err()
    {
        scan = new_scan()?;
    }
    let mut panel = Panel::new(bound, &context.limits);
    let mut early = None;
    let is_done = scan.go_on(&mut panel, &mut early, context);
    let listed = is_done.and_then(|is_done| {
        let suspects = scan.tally.smallest.iter();
        is_done.then(|| suspects.map(|suspect| confirm(&mut panel, suspect)).collect()).transpose()
    });
    let (cases, failures) = (scan.tally.cases.into(), scan.tally.failures.into());
    let outcome =
        Outcome { cases, failures, ..Outcome::new(Verdict::Unfinished, scan.method(), bound.scope()) };
    match listed {
        Ok(Some(listed)) => {
            let premises = if scan.tally.failures > 0 { 0 } else { scan.tally.premises };
            Ok(Ending::Done(Outcome { premises, listed, ..outcome }.concluded()))
        }
        Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
        _ => Ok(Ending::Paused(Outcome {
            scope: scan.covered(bound),
            listed: Vec::from_iter(early),
            ..outcome
        })),
    }
}

/// The tally of a small box, in one go.
pub(super) fn tally(
    bound: &Bound<'_>,
    corners: (Vec<i64>, Vec<i64>),
    context: &Context<'_>,
) -> Result<Tally, Error> {
    let narrowings = bound.narrowings();
    let mut scan = Scan::new(bound, &narrowings, corners, context)?;
    while !scan.advance()? {}
    Ok(scan.tally)
}

fn confirm(panel: &mut Panel<'_>, suspect: &Suspect) -> Result<Counterexample, Error> {
    panel.confirm(
        &suspect.position.iter().map(|&coordinate| BigInt::from(coordinate)).collect::<Vec<_>>(),
        suspect.value,
    )
}

impl<'b> Scan<'b> {
    fn new(
        bound: &'b Bound<'b>,
        narrowings: &'b [Expr],
        (low, high): (Vec<i64>, Vec<i64>),
        context: &'b Context<'_>,
    ) -> Result<Self, Error> {
        let looks_elsewhere = bound.looks_elsewhere();
        let feed = match bound.games.first() {
            Some(game) if !(looks_elsewhere && low.len() == 1) => {
                let region = Region::new(low.iter().zip(&high).map(|(&low, &high)| low..=high));
                Feed::Kernel(grundy_solver::start(game.game(), &region, &context.limits)?)
            }
            _ => Feed::Grid,
        };
        let threads = if looks_elsewhere || matches!(feed, Feed::Grid) { 1 } else { context.threads };
        let judges = (0..threads)
            .map(|_| Judge::new(bound, narrowings, &high, &context.limits, context.listed))
            .collect();
        Ok(Scan {
            frontier: low.clone(),
            low,
            high,
            feed,
            judges,
            listed: context.listed,
            tally: Tally::default(),
        })
    }

    fn method(&self) -> String {
        match &self.feed {
            Feed::Kernel(sweep) => sweep.method(),
            Feed::Grid => {
                self.judges[0].lookouts.first().map_or_else(|| "evaluation".into(), Lookout::method)
            }
        }
    }

    /// Works until every case is done, which is true, or until the run asks for a pause.
    fn go_on(
        &mut self,
        panel: &mut Panel<'_>,
        early: &mut Option<Counterexample>,
        context: &Context<'_>,
    ) -> Result<bool, Error> {
        let (mut next_notice, mut next_save) =
            (Instant::now() + NOTICE_INTERVAL, Instant::now() + LEAST_SAVE_INTERVAL);
        while !self.advance()? {
            context.admit_listing(self.tally.smallest.len())?;
            let (now, is_paused) = (Instant::now(), context.is_paused());
            if is_paused || now >= next_save {
                context.snapshot.save(|out| self.save(out))?;
                next_save = Instant::now() + LEAST_SAVE_INTERVAL.max(now.elapsed() * WORK_PER_SAVE);
            }
            if is_paused || now >= next_notice {
                next_notice = now + NOTICE_INTERVAL;
                (context.notify)(Notice::Progress(self.fraction()));
                if let (None, Some(suspect)) = (&early, self.tally.smallest.first()) {
                    (context.notify)(Notice::Found(early.insert(confirm(panel, suspect)?).clone()));
                }
            }
            if is_paused {
                return Ok(false);
            }
        }
        context.admit_listing(self.tally.smallest.len()).map(|()| true)
    }

    /// Does one slice, and says whether it was the last. After an error the tally is that of the slices before.
    fn advance(&mut self) -> Result<bool, Error> {
        let progress = match &mut self.feed {
            Feed::Kernel(sweep) => sweep.advance(
                &mut self.judges.iter_mut().map(|judge| judge as &mut dyn Sink).collect::<Vec<_>>(),
            )?,
            Feed::Grid => grid::advance(&mut self.judges[0], (&self.low, &self.high), &self.frontier)?,
        };
        if let Some(error) = self.judges.iter_mut().find_map(|judge| judge.error.take()) {
            return Err(error);
        }
        self.judges.iter_mut().for_each(|judge| self.tally.absorb(&mut judge.tally, self.listed));
        let is_done = progress == Progress::Done;
        self.frontier = match progress {
            Progress::Before(frontier) => frontier,
            Progress::Done => self.high.iter().take(1).map(|high| high.saturating_add(1)).collect(),
        };
        Ok(is_done)
    }

    fn fraction(&self) -> f64 {
        let sides = self.frontier.iter().zip(self.low.iter().zip(&self.high)).rev();
        sides
            .fold(0.0, |inner, (&at, (&low, &high))| {
                (at as f64 - low as f64 + inner) / (high as f64 - low as f64 + 1.0)
            })
            .clamp(0.0, 1.0)
    }

    fn covered(&self, bound: &Bound<'_>) -> String {
        let names = &bound.claim.coordinates[..self.frontier.len()];
        let part = match self.frontier[..] {
            _ if self.tally.cases == 0 => "nothing".into(),
            [next] => format!("{} = {}..{}", names[0], self.low[0], next - 1),
            _ => format!("{} before {}", name_position(names), name_position(&self.frontier)),
        };
        format!("stopped with {part} covered, out of {}", bound.scope())
    }

    fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        let head = serde_json::to_vec(&(&self.tally, &self.frontier))?;
        out.write_all(&(head.len() as u64).to_le_bytes())?;
        out.write_all(&head)?;
        self.judges[0].lookouts.iter().try_for_each(|lookout| lookout.save(out))?;
        if let Feed::Kernel(sweep) = &self.feed { sweep.save(out) } else { Ok(()) }
    }

    fn restore(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let mut length = [0; 8];
        input.read_exact(&mut length)?;
        (self.tally, self.frontier) =
            serde_json::from_reader((&mut *input).take(u64::from_le_bytes(length)))?;
        self.judges[0].lookouts.iter_mut().try_for_each(|lookout| lookout.restore(input))?;
        if let Feed::Kernel(sweep) = &mut self.feed { sweep.restore(input) } else { Ok(()) }
    }
}
