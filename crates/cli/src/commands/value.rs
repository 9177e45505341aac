use grundy_checker::Error;

use crate::arguments::Position;
use crate::exit::Exit;
use crate::machine::Resources;
use crate::terminal::{say, tell};

/// Print the Grundy value of one position
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grundy value 'imark({3}, {4})' 'n=10**100'")]
pub(crate) struct Arguments {
    #[command(flatten)]
    position: Position,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        let (game, position) = self.position.open()?;
        let (value, method) = game.value(&position, &self.resources.claim()?)?;
        if self.resources.verbose {
            tell(format_args!("the method is {method}"));
        }
        say(value).map(|()| Exit::AsExpected)
    }
}
