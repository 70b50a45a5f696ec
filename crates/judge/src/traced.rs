//! Builds a program so that it tells which of its code a run reached, and runs that build. It decides no verdict.

use std::fs;

use anyhow::Result;
use olymp_base::files;
use olymp_problem::{Kind, Source};
use olymp_run::{Allowance, BuildOptions, Debugging, Job, Streams, TRACE_FILE};

use crate::named_files;
use crate::programs::Programs;
use crate::runner::Submission;

/// A traced run may take this many times the time limit.
const TIME_FACTOR: u32 = 2;
const MOST_TRACE_MIB: u64 = 4;

impl Programs<'_> {
    /// Whether the language has a traced build, and the program needs nothing but an input to run.
    pub fn can_trace(&self, source: &Source) -> bool {
        let language = self.language_of_solution(source, source.path());
        matches!(self.problem.kind, Kind::Batch { .. })
            && language.is_ok_and(|language| language.is_some_and(|language| language.can_trace()))
    }

    /// Gives `None` if there is no such build, for whatever reason.
    pub fn build_traced(&self, source: &Source, options: &BuildOptions) -> Option<Submission> {
        if !self.can_trace(source) {
            return None;
        }
        let options = BuildOptions { debug: Debugging::Never, is_traced: true, ..options.clone() };
        self.build_solution(source, &options).submission.ok()
    }

    /// Gives the text of the trace, or `None` if the run did not end well.
    pub fn run_traced(
        &self,
        traced: &Submission,
        input: &[u8],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<u8>>> {
        let (executor, data) = (self.executor()?, self.problem.data_for_new_input());
        let (folder, input_folder) = (executor.run_folder()?, executor.run_folder()?);
        // A run folder is quicker to get than a new one.
        let input_file = &input_folder.work.join("input");
        files::write_scratch(input_file, input)?;
        let limits = traced.limits_on(self.problem, &data);
        let cpu = limits.time * TIME_FACTOR;
        let allowance =
            Allowance { cpu, wall: 2 * cpu, memory_mib: limits.memory_mib, output_mib: limits.output_mib };
        let job = Job {
            arguments: data.arguments.iter().map(Into::into).collect(),
            given_files: named_files::for_solution(self.problem, &data, input_file),
            may_start_processes: traced.may_start_processes,
            ..Job::new(&traced.executable, &folder.work, allowance)
        };
        let streams = Streams::to_files(Some(input_file), &folder.stdout, &folder.stderr)?;
        let outcome = executor.spawn(job, streams)?.wait(is_cancelled)?;
        let file = folder.work.join(TRACE_FILE);
        if outcome.exit_code() != Some(0) || !fs::symlink_metadata(&file).is_ok_and(|file| file.is_file()) {
            return Ok(None);
        }
        Ok(files::read_at_most(&file, MOST_TRACE_MIB).ok())
    }
}
