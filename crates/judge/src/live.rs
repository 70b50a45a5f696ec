//! Runs a solution once on streams that a person watches. Its output is not checked.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use olymp_base::files;
use olymp_problem::{Check, Limits, TestData};
use olymp_run::{Allowance, Job, Outcome, Streams};

use crate::ending::Ending;
use crate::jury::Jury;
use crate::named_files;
use crate::runner::{Submission, TestRun};

/// The program may wait for a person.
const WALL: Duration = Duration::from_secs(24 * 60 * 60);

pub struct LiveRun {
    pub outcome: Outcome,
    pub limits: Limits,
    /// The problem's output file, if it has one and the program wrote it.
    pub written: Option<Vec<u8>>,
}

impl Jury<'_> {
    /// `input` is for a problem with an input file. The run is stopped only after `patience`, if that is longer than
    /// the time limit, or when it `must_stop`.
    pub fn run_live(
        &self,
        submission: &Submission,
        streams: Streams,
        input: Option<&Path>,
        patience: Duration,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<LiveRun> {
        let (executor, data) = (self.executor()?, TestData::default());
        let (limits, folder) = (self.limits_for(submission, &data), executor.run_folder()?);
        let Limits { time, memory_mib, output_mib, .. } = limits;
        let allowance = Allowance { cpu: time.max(patience), wall: WALL, memory_mib, output_mib };
        let job = Job {
            given_files: input
                .map(|input| named_files::for_solution(self.problem(), &data, input))
                .unwrap_or_default(),
            may_start_processes: submission.may_start_processes,
            ..Job::new(&submission.executable, &folder.work, allowance)
        };
        let outcome = executor.spawn(job, streams)?.wait(must_stop)?;
        executor.check_runtime(&submission.executable, &outcome)?;
        let named = self.problem().kind.output_file().map(|name| folder.work.join(name));
        let written = named.filter(|file| fs::symlink_metadata(file).is_ok_and(|file| file.is_file()));
        Ok(LiveRun { outcome, limits, written: written.as_deref().map(files::read).transpose()? })
    }
}

impl LiveRun {
    /// The verdict is AC if the run ended well. `errors` is the end of its standard error.
    pub fn ending(&self, submission: &Submission, errors: &str) -> Result<TestRun> {
        let (outcome, executable) = (&self.outcome, &submission.executable);
        let ending = Ending { outcome, limits: self.limits, executable, is_interactive: false };
        let run = ending.failure(|| Ok(executable.tidy(errors)))?.unwrap_or(Check::accepted().into());
        Ok(TestRun { outcome: Some(outcome.clone()), ..run })
    }
}
