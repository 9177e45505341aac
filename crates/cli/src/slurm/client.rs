//! Slurm's own commands.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use grundy_checker::{Error, ErrorKind};

/// Slurm's default MaxArraySize is 1001, and an index must be below it.
pub(crate) const DEFAULT_LARGEST_ARRAY: u32 = 1000;

/// A job that is submitted from within another would inherit these, and take them for its own allocation.
const ALLOCATION: [&str; 4] =
    ["SLURM_CPUS_PER_TASK", "SLURM_CPUS_ON_NODE", "SLURM_MEM_PER_CPU", "SLURM_MEM_PER_NODE"];

pub(crate) struct JobId {
    pub(crate) number: u64,
    cluster: Option<String>,
}

impl JobId {
    /// `123` or `123;cluster`, as `sbatch --parsable` prints it.
    fn parse(line: &str) -> Option<JobId> {
        let mut fields = line.trim().splitn(2, ';');
        Some(JobId { number: fields.next()?.parse().ok()?, cluster: fields.next().map(String::from) })
    }
}

/// Submits jobs, all to the cluster that took the first.
#[derive(Default)]
pub(crate) struct Client {
    submitted: Vec<JobId>,
}

impl Client {
    /// The most tasks, numbered from 1, that an array can have.
    pub(crate) fn largest_array() -> Result<u32, Error> {
        let config = Command::new("scontrol").args(["show", "config"]).stderr(Stdio::null()).output();
        let config =
            config.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
        let setting = |name: &str| {
            let words =
                config.split(|c: char| c.is_whitespace() || "=,".contains(c)).filter(|word| !word.is_empty());
            words.skip_while(|word| *word != name).nth(1)?.parse::<u32>().ok()
        };
        let by_index = setting("MaxArraySize").map_or(DEFAULT_LARGEST_ARRAY, |size| size.saturating_sub(1));
        match by_index.min(setting("max_array_tasks").unwrap_or(u32::MAX)) {
            0 => Err(Error::new(ErrorKind::Fault, "this cluster allows no job arrays")),
            largest => Ok(largest),
        }
    }

    pub(crate) fn submitted(&self) -> &[JobId] {
        &self.submitted
    }

    /// Starts `sbatch` with these flags and this script, and returns once it has named the job. Under `--wait`
    /// it is still running then. If it fails, the jobs before it are cancelled.
    pub(crate) fn submit(&mut self, flags: &[String], script: &[String]) -> Result<(&JobId, Child), Error> {
        let (job, sbatch) = self.start(flags, script).inspect_err(|_| self.cancel())?;
        self.submitted.push(job);
        Ok((&self.submitted[self.submitted.len() - 1], sbatch))
    }

    fn start(&self, flags: &[String], script: &[String]) -> Result<(JobId, Child), Error> {
        let mut command = Command::new("sbatch");
        command
            .args(flags)
            .args(self.cluster_flag())
            .args(script)
            .stdin(Stdio::null())
            .stdout(Stdio::piped());
        for name in ALLOCATION {
            command.env_remove(name);
        }
        let mut sbatch = command.spawn().map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => Error::new(ErrorKind::Fault, "there is no `sbatch` on the PATH")
                .with_help("run this on a login node of a Slurm cluster; --dry-run prints the scripts"),
            _ => Error::new(ErrorKind::Fault, format!("cannot start sbatch: {cause}")),
        })?;
        // A site's wrapper may print lines of its own.
        let output = BufReader::new(sbatch.stdout.as_mut().expect("it is piped"));
        let job = output.lines().map_while(Result::ok).find_map(|line| JobId::parse(&line));
        if let Some(job) = job {
            return Ok((job, sbatch));
        }
        Err(match sbatch.wait() {
            Ok(status) if !status.success() => Error::input(format!("sbatch refused the job ({status})"))
                .with_help("give what the cluster asks for with --sbatch, as in --sbatch=--partition=NAME"),
            _ => Error::new(ErrorKind::Fault, "sbatch printed no job number"),
        })
    }

    fn cluster_flag(&self) -> Option<String> {
        Some(format!("--clusters={}", self.submitted.first()?.cluster.as_ref()?))
    }

    fn cancel(&self) {
        if self.submitted.is_empty() {
            return;
        }
        let numbers: Vec<_> = self.submitted.iter().map(|job| job.number.to_string()).collect();
        let status = Command::new("scancel").args(self.cluster_flag()).args(&numbers).status();
        let outcome =
            if status.is_ok_and(|status| status.success()) { "cancelled" } else { "could not cancel" };
        crate::terminal::tell(format_args!("{outcome} what was already submitted: {}", numbers.join(" ")));
    }
}
