//! The second build of a solution, whose checks find undefined behaviour even where the output is right.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use olymp_judge::{Checking, Jury, Submission, TestFiles, TestRun};
use olymp_problem::{Source, TestData, Verdict};
use olymp_run::{BuildOptions, Debugging};
use olymp_search::{IsCancelled, Start};

use super::pauses::Pauses;

pub struct CheckedBuild<'a> {
    jury: &'a Jury<'a>,
    source: &'a Source,
    pauses: &'a Pauses,
    /// It is built at its first run, and is kept in its cold and its forked form.
    built: OnceLock<Option<(Submission, Submission)>>,
    is_broken: AtomicBool,
}

impl<'a> CheckedBuild<'a> {
    /// Gives `None` if the language has no undefined behaviour to find, or if the user chose for or against checks.
    pub fn new(
        jury: &'a Jury<'a>,
        source: &'a Source,
        normal: &Submission,
        pauses: &'a Pauses,
    ) -> Option<CheckedBuild<'a>> {
        let is_wanted = jury.options().debug == Debugging::AfterCrash
            && normal.executable.may_have_undefined_behaviour()
            && jury.programs().has_checks(source);
        is_wanted.then(|| CheckedBuild {
            jury,
            source,
            pauses,
            built: OnceLock::new(),
            is_broken: false.into(),
        })
    }

    /// Gives `None` if the run shows nothing, as when the checks themselves make it too slow or too large.
    pub fn run(
        &self,
        data: &TestData,
        files: &TestFiles,
        start: Start,
        stop: IsCancelled,
    ) -> Option<TestRun> {
        let (cold, forked) = self.built.get_or_init(|| self.pauses.during(|| self.build())).as_ref()?;
        if self.is_broken.load(Ordering::Relaxed) {
            return None;
        }
        let submission = if start == Start::Cold { cold } else { forked };
        let run = match self.jury.run_on(submission, data, files, Checking::Ending, stop) {
            Ok(run) => run,
            Err(_) if stop() => return None,
            Err(error) => {
                self.give_up(&format!("{error:#}"));
                return None;
            }
        };
        let fault = run.evidence.as_ref().and_then(|evidence| evidence.fault.as_ref());
        let is_undefined =
            run.verdict == Verdict::RuntimeError && fault.is_some_and(|fault| fault.is_undefined);
        (is_undefined || run.verdict == Verdict::Accepted).then_some(run)
    }

    fn build(&self) -> Option<(Submission, Submission)> {
        self.jury.host().begin("compiling with checks for undefined behaviour");
        let options = BuildOptions { debug: Debugging::Always, ..self.jury.options().clone() };
        match self.jury.programs().build_solution(self.source, &options).submission {
            Ok(cold) => Some((cold.clone(), cold.forked())),
            Err(_) => {
                self.give_up("the solution does not compile with --debug");
                None
            }
        }
    }

    fn give_up(&self, cause: &str) {
        if !self.is_broken.swap(true, Ordering::Relaxed) {
            self.jury.host().warn(&format!("olymp does not look for undefined behaviour: {cause}"));
        }
    }
}
