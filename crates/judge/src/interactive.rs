//! Joins a solution to the jury's program by pipes, and decides which of them is to blame for a failure.

use std::fs::File;
use std::io;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result};
use olymp_problem::Check;
use olymp_run::{Exceeded, Executor, Job, Outcome, Streams, pipe};

use crate::runner::TestRun;
use crate::transcript::{Speaker, Transcript, relay};

/// An interactor that was waiting for the solution ends within this time after it.
const PROMPT_END: Duration = Duration::from_millis(200);

/// The jury's side of a finished dialogue.
pub(crate) struct Dialogue {
    pub outcome: Outcome,
    /// An error if the interactor or its checker broke.
    pub check: Result<Check>,
}

impl Dialogue {
    /// Runs the solution's `job` against `jury`, which gets the pipes from the solution and to it.
    /// For a `transcript` all passes through olymp, which slows each exchange.
    pub fn hold(
        executor: &Executor,
        job: Job,
        stderr: File,
        jury: impl FnOnce(File, File) -> Result<Dialogue> + Send,
        transcript: Option<&Mutex<Transcript>>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(Outcome, Dialogue)> {
        let ((stdin, mut to_solution), (mut from_solution, stdout)) = (pipe()?, pipe()?);
        // Both pipes stay readable to the end, so neither side dies of SIGPIPE because the other has left.
        let (mut unheard_by_solution, mut unheard_by_jury) = (stdin.try_clone()?, from_solution.try_clone()?);
        let mut relays = Vec::new();
        if let Some(transcript) = transcript {
            let ((heard, to_jury), (from_jury, said)) = (pipe()?, pipe()?);
            relays.push((
                Speaker::Solution,
                std::mem::replace(&mut from_solution, heard),
                to_jury,
                transcript,
            ));
            relays.push((Speaker::Jury, from_jury, std::mem::replace(&mut to_solution, said), transcript));
        }
        let solution = executor.spawn(job, Streams { stdin, stdout, stderr })?;
        let finished = OnceLock::new();
        let outcome = std::thread::scope(|scope| {
            for (speaker, from, to, transcript) in relays {
                scope.spawn(move || relay(speaker, from, to, transcript));
            }
            scope.spawn(|| {
                finished.get_or_init(|| jury(from_solution, to_solution));
                io::copy(&mut unheard_by_jury, &mut io::sink())
            });
            let is_lost = |dialogue: &Result<Dialogue>| !dialogue.as_ref().is_ok_and(Dialogue::has_accepted);
            let outcome = solution.wait(&|| finished.get().is_some_and(is_lost) || is_cancelled());
            let _ = io::copy(&mut unheard_by_solution, &mut io::sink());
            outcome
        })?;
        Ok((outcome, finished.into_inner().context("the interactor did not run")??))
    }

    pub fn has_accepted(&self) -> bool {
        self.check.as_ref().is_ok_and(|check| check.is_accepted)
    }

    /// Whether the solution was stopped as idle while the interactor was at work, and not waiting for it.
    pub fn has_held_up(&self, solution: &Outcome) -> bool {
        let was_at_work =
            self.outcome.cpu > solution.wall / 4 || self.outcome.ended_at > solution.ended_at + PROMPT_END;
        solution.exceeded == Some(Exceeded::Wall) && self.outcome.exceeded.is_none() && was_at_work
    }

    /// Whoever failed first is to blame. `failure` is what the solution's own ending says.
    pub fn settle(self, solution: &Outcome, failure: Option<TestRun>) -> Result<TestRun> {
        let jury_ended_first = self.outcome.ended_at < solution.ended_at;
        let jury_was_stopped = self.outcome.exceeded.is_some();
        match failure {
            Some(failure) if self.has_accepted() || !(jury_ended_first || jury_was_stopped) => Ok(failure),
            _ => self.check.map(TestRun::from),
        }
    }
}
