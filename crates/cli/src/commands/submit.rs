use grundy_checker::Error;

use crate::exit::Exit;

/// Not built yet
#[derive(clap::Args)]
pub(crate) struct Arguments {}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        Err(Error::input("`submit` is not built yet"))
    }
}
