//! The `grundy` command.

mod arguments;
mod bar;
mod bundled;
mod checking;
mod commands;
mod compare;
mod exit;
mod github;
mod machine;
mod progress;
mod slurm;
mod table;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use grundy_checker::Error;

use exit::Exit;

/// Checks claims about impartial games: the smallest counterexample, the exact scope, or a certificate.
#[derive(Parser)]
#[command(
    name = "grundy",
    version,
    after_help = "\
Example:
  grundy search-imark --s 3 --dmax 200

Exit codes: 0 as expected, 1 a claim broke, 2 bad input, 3 no answer, 4 a fault of the program or the machine."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// The commands that check claims, which `submit` can also run. A doc comment would become the help of `grundy`.
#[derive(Subcommand)]
enum Checking {
    Check(commands::check::Arguments),
    CheckNs(commands::check_ns::Arguments),
    SearchImark(commands::search_imark::Arguments),
}

impl Checking {
    fn job(self) -> Result<checking::Job, Error> {
        match self {
            Checking::Check(arguments) => arguments.job(),
            Checking::CheckNs(arguments) => arguments.job(),
            Checking::SearchImark(arguments) => arguments.job(),
        }
    }
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Checking(Checking),
    New(commands::new::Arguments),
    List(commands::list::Arguments),
    Table(commands::table::Arguments),
    Value(commands::value::Arguments),
    Explain(commands::explain::Arguments),
    Compare(commands::compare::Arguments),
    Period(commands::period::Arguments),
    Verify(commands::verify::Arguments),
    Plot(commands::plot::Arguments),
    Report(commands::report::Arguments),
    Merge(commands::merge::Arguments),
    Submit(commands::submit::Arguments),
    Completions(commands::completions::Arguments),
    Man(commands::man::Arguments),
    Schema(commands::schema::Arguments),
}

impl Command {
    fn run(self) -> Result<Exit, Error> {
        match self {
            Command::Checking(command) => command.job()?.run(),
            Command::New(arguments) => arguments.run(),
            Command::List(arguments) => arguments.run(),
            Command::Table(arguments) => arguments.run(),
            Command::Value(arguments) => arguments.run(),
            Command::Explain(arguments) => arguments.run(),
            Command::Compare(arguments) => arguments.run(),
            Command::Period(arguments) => arguments.run(),
            Command::Verify(arguments) => arguments.run(),
            Command::Plot(arguments) => arguments.run(),
            Command::Report(arguments) => arguments.run(),
            Command::Merge(arguments) => arguments.run(),
            Command::Submit(arguments) => arguments.run(),
            Command::Completions(arguments) => arguments.run(),
            Command::Man(arguments) => arguments.run(),
            Command::Schema(arguments) => arguments.run(),
        }
    }
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    // A thread of our own has the same stack on every system, and turns a panic into an exit code.
    let thread = std::thread::Builder::new().stack_size(machine::STACK).spawn(|| command.run());
    let exit = match thread.map(std::thread::JoinHandle::join) {
        Ok(Ok(Ok(exit))) => exit,
        Ok(Ok(Err(error))) => exit::report(&error),
        Ok(Err(_)) | Err(_) => Exit::Fault,
    };
    ExitCode::from(exit as u8)
}
