use std::path::PathBuf;

use grundy_checker::{Error, Verdict, write_whole};

use crate::arguments::{self, default_folder};
use crate::exit::Exit;
use crate::machine::Resources;
use crate::terminal::{say, tell};

/// Find the least period and preperiod of a subtraction game or an octal game, with a certificate
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grundy period 'subtraction({2, 4, 7})'")]
pub(crate) struct Arguments {
    #[command(flatten)]
    game: arguments::Game,
    /// The largest heap to solve
    #[arg(long, value_name = "N", default_value = "10**6")]
    max: String,
    /// The certificate's folder [default: one under reports/ that is named after the game]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        const HEADER: &str = "preperiod,period,verdict";
        let (game, max) = (self.game.open()?, arguments::max(&self.max)?);
        let Some(found) = game.period(max, &self.resources.claim()?).map_err(|error| game.locate(error))?
        else {
            tell(format_args!("the heaps 0..{max} establish no period; try a larger --max"));
            say(format_args!("{HEADER}\n,,{}", Verdict::Unfinished.as_str()))?;
            return Ok(Exit::NoAnswer);
        };
        match &found.certificate {
            Ok(certificate) => {
                let folder =
                    self.out.unwrap_or_else(|| default_folder("period", &[game.expression().into()]));
                let path = folder.join("period.cert");
                write_whole(&path, certificate.as_bytes())?;
                tell(format_args!("certificate: {}", path.display()));
            }
            Err(why) => tell(format_args!(
                "the period rests on the kernel's values for the heaps 0..{}; no certificate: {why}",
                found.last_heap
            )),
        }
        say(format_args!("{HEADER}\n{},{},{}", found.preperiod, found.period, found.verdict().as_str()))?;
        Ok(Exit::AsExpected)
    }
}
