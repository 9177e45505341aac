//! A check as a Slurm job array, and a job that merges its shards.

mod client;
mod command;
mod scripts;

pub(crate) use client::{Client, DEFAULT_LARGEST_ARRAY, JobId};
pub(crate) use command::Check;
pub(crate) use scripts::Submission;
