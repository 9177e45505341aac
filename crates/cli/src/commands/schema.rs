use grundy_checker::Error;

use crate::exit::Exit;
use crate::terminal::say;

/// Print the JSON Schema of claim files, with which an editor completes and checks their keys
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grundy schema > claim.schema.json")]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        say(include_str!("../../assets/claim.schema.json").trim_end()).map(|()| Exit::AsExpected)
    }
}
