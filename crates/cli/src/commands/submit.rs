use std::fs;
use std::path::PathBuf;

use grundy_checker::shell::quote;
use grundy_checker::{Error, ErrorKind, Shard};

use crate::arguments::number_in;
use crate::exit::Exit;
use crate::slurm::{Check, Client, DEFAULT_LARGEST_ARRAY, JobId, Submission};
use crate::terminal::{say, tell};

/// Flags of sbatch with which the jobs would not do what `submit` says.
const RESERVED: [&str; 6] = ["--array", "-a", "--wait", "-W", "--wrap", "--test-only"];

/// Run a check on a Slurm cluster, as a job array of shards and a job that merges them
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  grundy submit --shards 8 --sbatch=--time=4:00:00 --dry-run -- search-imark --s 1..20 --dmax 200

Submitting the same command again goes on from where its shards stopped.")]
pub(crate) struct Arguments {
    /// How many tasks share the work
    #[arg(long, value_name = "N")]
    shards: String,
    /// Wait for the merge, print its results and end with its exit code
    #[arg(long)]
    wait: bool,
    /// Print the scripts and the calls of sbatch; submit nothing and write nothing
    #[arg(long)]
    dry_run: bool,
    /// One argument for every call of sbatch, such as --sbatch=--cpus-per-task=8
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// The folder for shards, scripts and logs [default: the report's folder, with .slurm added to its name]
    #[arg(long, value_name = "DIR")]
    work: Option<PathBuf>,
    /// check, check-ns or search-imark, with its arguments
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

/// The arguments of one call of sbatch.
struct Call {
    flags: Vec<String>,
    script: Vec<String>,
}

impl Arguments {
    pub(crate) fn run(self) -> Result<Exit, Error> {
        let shards = number_in("--shards", &self.shards, 1..=u32::MAX.into())? as u32;
        Shard::new(shards, shards)?;
        self.refuse_reserved_flags()?;
        let submission = Submission::new(&Check::read(&self.command)?, shards, self.work.as_deref())?;
        if self.dry_run {
            return self.show(&submission, shards).map(|()| Exit::AsExpected);
        }
        let arrays = self.arrays(&submission, shards, Client::largest_array()?);
        submission.write()?;
        let mut client = Client::default();
        for Call { flags, script } in arrays {
            let (job, mut sbatch) = client.submit(&flags, &script)?;
            tell(format_args!("submitted the job array {}", job.number));
            let _ = sbatch.wait();
        }
        let Call { flags, script } =
            self.merge(&submission, client.submitted().iter().map(|job| job.number.to_string()).collect());
        let (job, mut sbatch) = client.submit(&flags, &script)?;
        tell(format_args!(
            "submitted the merge as job {}\nshards and logs: {}\nreport: {}",
            job.number, submission.work, submission.out
        ));
        // The merge's script keeps a better record of how it ended than sbatch does.
        let _ = sbatch.wait();
        if self.wait { relay(&submission, job) } else { say(job.number).map(|()| Exit::AsExpected) }
    }

    fn refuse_reserved_flags(&self) -> Result<(), Error> {
        let sets = |word: &str, flag: &str| match word.strip_prefix(flag) {
            Some(rest) => !flag.starts_with("--") || rest.is_empty() || rest.starts_with('='),
            None => false,
        };
        match self.sbatch.iter().find(|word| RESERVED.iter().any(|flag| sets(word, flag))) {
            Some(word) => Err(Error::input(format!("`{word}` cannot be passed to sbatch"))
                .with_help("use --shards, --wait and --dry-run of `submit` itself")),
            None => Ok(()),
        }
    }

    /// Of two flags the later counts, so the user can move the log but cannot change `own`.
    fn flags(&self, submission: &Submission, own: impl IntoIterator<Item = String>) -> Vec<String> {
        let first = ["--parsable".into(), format!("--output={}", submission.slurm_log())];
        first.into_iter().chain(self.sbatch.iter().cloned()).chain(own).collect()
    }

    fn arrays(&self, submission: &Submission, shards: u32, largest: u32) -> Vec<Call> {
        let array = |before: u32| Call {
            flags: self.flags(submission, [format!("--array=1-{}", largest.min(shards - before))]),
            script: vec![submission.task.path.clone(), before.to_string()],
        };
        (0..shards).step_by(largest as usize).map(array).collect()
    }

    /// It runs however the tasks ended: a task whose claim broke exits with 1, and the merge names what is missing.
    fn merge(&self, submission: &Submission, arrays: Vec<String>) -> Call {
        let own = [format!("--dependency=afterany:{}", arrays.join(":"))];
        Call {
            flags: self.flags(submission, own.into_iter().chain(self.wait.then(|| "--wait".into()))),
            script: vec![submission.merge.path.clone()],
        }
    }

    fn show(&self, submission: &Submission, shards: u32) -> Result<(), Error> {
        for script in [&submission.task, &submission.merge] {
            say(format_args!("==> {} <==\n{}", script.path, script.text))?;
        }
        let mut calls = self.arrays(submission, shards, DEFAULT_LARGEST_ARRAY);
        calls.push(self.merge(submission, (1..=calls.len()).map(|index| format!("ARRAY{index}")).collect()));
        calls.iter().try_for_each(|Call { flags, script }| {
            let words: Vec<_> = flags.iter().chain(script).map(|word| quote(word)).collect();
            say(format_args!("sbatch {}", words.join(" ")))
        })
    }
}

/// Prints what the merge printed, and returns its exit code.
fn relay(submission: &Submission, job: &JobId) -> Result<Exit, Error> {
    let read = |extension| fs::read_to_string(submission.merge_file(job, extension)).unwrap_or_default();
    read("log").lines().for_each(tell);
    read("out").lines().try_for_each(say)?;
    let code = read("exit").trim().parse::<u8>().ok();
    let exits = [Exit::AsExpected, Exit::Broken, Exit::BadInput, Exit::NoAnswer, Exit::Fault];
    let exit = exits.into_iter().find(|&exit| Some(exit as u8) == code).ok_or_else(|| {
        Error::new(ErrorKind::NoAnswer, format!("the merge, job {}, did not run to its end", job.number))
            .with_help("submit the same command again: finished work is kept")
    })?;
    if exit == Exit::NoAnswer {
        tell(format_args!(
            "submitting the same command again resumes unfinished shards; logs: {}/logs",
            submission.work
        ));
    }
    Ok(exit)
}
