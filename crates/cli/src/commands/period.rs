use std::io::Write;
use std::path::{Path, PathBuf};

use grundy_checker::{Error, Verdict};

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
                write_whole(&folder, &path, certificate).map_err(|cause| Error::writing(&path, cause))?;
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

fn write_whole(folder: &Path, path: &Path, text: &str) -> std::io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let draft = path.with_extension(format!("draft-{}", std::process::id()));
    let written = std::fs::File::create(&draft).and_then(|mut file| file.write_all(text.as_bytes()));
    written.and_then(|()| std::fs::rename(&draft, path)).inspect_err(|_| drop(std::fs::remove_file(&draft)))
}
