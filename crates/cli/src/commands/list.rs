use grundy_checker::{Claim, Error, Overrides};

use crate::bundled;
use crate::exit::Exit;
use crate::terminal::say;

/// Show the bundled claims, with their status and source
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grundy list")]
pub(crate) struct Arguments {
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    /// One line for each claim
    Text,
    /// A table that also has each statement and scope
    Markdown,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        let read = |deep| {
            bundled::all()
                .into_iter()
                .map(move |file| Claim::read(file, &Overrides { deep, sets: Vec::new() }))
        };
        let claims = read(false).collect::<Result<Vec<_>, _>>()?;
        match self.format {
            Format::Text => {
                let width = claims.iter().map(|claim| claim.name().len()).max().unwrap_or(0);
                for claim in &claims {
                    say(format_args!(
                        "{:width$}  {:10}  {} [{}]",
                        claim.name(),
                        claim.status().as_str(),
                        claim.title(),
                        claim.citation()
                    ))?;
                }
            }
            Format::Markdown => {
                say("| claim | statement | source | status | scope |\n|---|---|---|---|---|")?;
                for (claim, deep) in claims.iter().zip(read(true)) {
                    say(markdown_row(claim, &deep?))?;
                }
            }
        }
        Ok(Exit::AsExpected)
    }
}

fn markdown_row(claim: &Claim, deep: &Claim) -> String {
    let prose = |text: &str| text.replace('*', "\\*").replace('|', "\\|").replace('<', "&lt;");
    let scope = match (claim.scope(), deep.scope()) {
        (_, deep) if claim.is_deep_only() => format!("deep only: `{deep}`"),
        (scope, deep) if scope == deep => format!("`{scope}`"),
        (scope, deep) => format!("`{scope}`; deep: `{deep}`"),
    };
    let link = format!("[{}](../{})", claim.name(), claim.file().name());
    format!(
        "| {link} | {} | {} | {} | {scope} |",
        prose(claim.title()),
        prose(claim.citation()),
        claim.status().as_str()
    )
}
