use std::io::Read;
use std::path::{Path, PathBuf};

use grundy_checker::{Error, Standing};
use rayon::prelude::*;

use crate::exit::Exit;
use crate::machine::Resources;
use crate::terminal::{say, style};

/// Far above any certificate that the verifier would have the time for.
const LARGEST_FILE: u64 = 64 << 20;

/// Re-check certificates with the independent verifier, and say what each establishes
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  grundy period 'octal(0.77)' --out kayles
  grundy verify kayles/period.cert")]
pub(crate) struct Arguments {
    /// Certificates
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        let mut worst = Standing::AsExpected;
        self.resources.claim()?;
        let findings: Vec<_> = self.files.par_iter().map(|path| verify(path)).collect();
        for (path, finding) in self.files.iter().zip(findings) {
            let (standing, word, finding) = match finding? {
                Ok(established) => (Standing::AsExpected, "valid", established),
                Err(reason) => (Standing::Broken, "rejected", reason),
            };
            let style = style(standing);
            say(format_args!("{}: {style}{word}{style:#}: {finding}", path.display()))?;
            worst = worst.max(standing);
        }
        Ok(worst.into())
    }
}

/// What a file establishes, or why it does not.
fn verify(path: &Path) -> Result<Result<String, String>, Error> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| Error::reading(path, cause))? as u64 > LARGEST_FILE {
        return Ok(Err("it is larger than the limit of 64 MiB".into()));
    }
    let text = grundy_checker::decode(&bytes).map_err(String::from);
    Ok(text.and_then(|text| {
        grundy_verify::verify(&text).map(|found| found.to_string()).map_err(|why| why.to_string())
    }))
}
