//! A bar with an estimate on a terminal, and a few plain lines elsewhere.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::terminal::tell;

const STEPS: u64 = 10_000;
/// Work that is over sooner needs no progress.
const QUIET: Duration = Duration::from_millis(400);
const FIRST_LINE: Duration = Duration::from_secs(3);
const LONGEST_SILENCE: Duration = Duration::from_secs(600);

pub(crate) struct Progress {
    bar: ProgressBar,
    begun: Instant,
    next_line: Duration,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% done, about {eta} left");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is fixed"));
        Progress { bar, begun: Instant::now(), next_line: FIRST_LINE }
    }

    pub(crate) fn is_slow(&self) -> bool {
        self.begun.elapsed() >= QUIET
    }

    pub(crate) fn show(&mut self, what: &str, fraction: f64) {
        let elapsed = self.begun.elapsed();
        if !self.bar.is_hidden() && self.is_slow() {
            self.bar.set_message(what.to_owned());
            self.bar.set_position((fraction * STEPS as f64) as u64);
        } else if elapsed >= self.next_line {
            self.next_line = elapsed + elapsed.min(LONGEST_SILENCE);
            let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 - fraction) / fraction);
            let left = left.map(|left| {
                format!(", about {} left", HumanDuration(left.min(Duration::from_secs(1 << 40))))
            });
            tell(format_args!("{what}: {:.0}% done{}", (100.0 * fraction).floor(), left.unwrap_or_default()));
        }
    }

    /// Shows how far a sweep has come along its first coordinate.
    pub(crate) fn show_frontier(&mut self, frontier: &[i64], max: i64) {
        self.show("solving", frontier.first().map_or(0.0, |&first| first as f64 / (max as f64 + 1.0)));
    }

    /// Writes a line above the bar.
    pub(crate) fn tell(&self, line: &str) {
        if self.is_slow() { self.bar.suspend(|| tell(line)) } else { tell(line) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.bar.position() > 0 || !self.bar.message().is_empty() {
            self.bar.finish_and_clear();
        }
    }
}
