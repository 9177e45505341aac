use std::path::PathBuf;

use clap::CommandFactory;
use grundy_checker::Error;

use crate::Cli;
use crate::exit::Exit;
use crate::terminal::finish_output;

/// Print a man page, or write them all to a folder
#[derive(clap::Args)]
#[command(after_help = "Example:\n  grundy man check > grundy-check.1\n  grundy man --out man1")]
pub(crate) struct Arguments {
    /// The command whose page to print [default: the page of grundy itself]
    command: Option<String>,
    /// Write grundy.1 and a page for each command here
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        let mut grundy = Cli::command().disable_help_subcommand(true);
        if let Some(out) = &self.out {
            let written = std::fs::create_dir_all(out).and_then(|()| clap_mangen::generate_to(grundy, out));
            return written.map(|()| Exit::AsExpected).map_err(|cause| Error::writing(out, cause));
        }
        grundy.build();
        let page = match &self.command {
            None => &grundy,
            Some(name) => grundy.find_subcommand(name).ok_or_else(|| {
                let known: Vec<_> = grundy.get_subcommands().map(clap::Command::get_name).collect();
                Error::input(format!("there is no command `{name}`")).suggesting(name, &known)
            })?,
        };
        finish_output(clap_mangen::Man::new(page.clone()).render(&mut std::io::stdout()))
            .map(|()| Exit::AsExpected)
    }
}
