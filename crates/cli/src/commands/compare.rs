use std::path::PathBuf;

use grundy_checker::shell::explain_command;
use grundy_checker::{Error, ErrorKind, Instance, Standing};
use grundy_solver::{Value, name_values};

use crate::arguments;
use crate::compare::{self, Entry};
use crate::exit::Exit;
use crate::machine::Resources;
use crate::terminal::{say, style};

/// Check your own Grundy values, in a b-file or a CSV file, and show the first difference
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  grundy table 'octal(0.77)' --max 100 --format bfile > kayles.txt
  grundy compare 'octal(0.77)' kayles.txt")]
pub(crate) struct Arguments {
    #[command(flatten)]
    game: arguments::Game,
    /// Rows of coordinates and a value, in that order or under a header that names them and `grundy`
    file: PathBuf,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        let (game, limits) = (self.game.open()?, self.resources.claim()?);
        let entries = compare::read(&self.file, &game.game().coordinates(), &limits)?;
        if entries.is_empty() {
            let message = format!("{} has no rows of data, so nothing was compared", self.file.display());
            return Err(Error::new(ErrorKind::NoAnswer, message));
        }
        let values = compare::solve(&game, &entries, &limits)?;
        let mut differences =
            entries.iter().zip(values).filter(|(entry, value)| value.map(i64::from) != Some(entry.value));
        let (total, first) = (entries.len(), differences.next());
        let Some((entry, value)) = first else {
            let style = style(Standing::AsExpected);
            say(format_args!("{style}no difference{style:#}: {total} of {total} positions agree"))?;
            return Ok(Exit::AsExpected);
        };
        let (style, agreeing) = (style(Standing::Broken), total - 1 - differences.count());
        say(format_args!(
            "{style}first difference{style:#} on line {}, {}",
            entry.line,
            describe(&game, entry, value)
        ))?;
        say(format_args!("{agreeing} of {total} positions agree")).map(|()| Exit::Broken)
    }
}

fn describe(game: &Instance, entry: &Entry, value: Option<Value>) -> String {
    let (names, position) = (game.game().coordinates(), entry.position());
    let finding = value.map_or("the game has no such position".into(), |value| {
        let pairs: Vec<_> = names.iter().zip(&position).collect();
        format!("G = {value}\n    {}", explain_command(game.expression(), &pairs))
    });
    format!("at {}: the file has {}, but {finding}", name_values(&names, &position), entry.value)
}
