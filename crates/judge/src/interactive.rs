//! Joins a solution to the jury's program by pipes, and decides which of them is to blame for a failure.

use std::fs::File;
use std::io;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use olymp_problem::Check;
use olymp_run::{Exceeded, Executor, Job, Outcome, Streams, pipe};

use crate::runner::TestRun;
use crate::transcript::{Speaker, Transcript, relay};

/// A program of the jury that was waiting for the solution ends within this time after it.
const PROMPT_END: Duration = Duration::from_millis(200);
/// After the solution has failed, the jury's program gets this long to end by itself.
pub(crate) const TIME_TO_END: Duration = Duration::from_secs(2);
/// A solution that is this many bytes ahead of the jury's program is not waiting for a reply.
const FLOOD_BYTES: u64 = 16 << 10;

/// How an interactor or a manager ended, and what it said.
pub(crate) struct JuryRun {
    pub outcome: Outcome,
    /// This is an error if the program or its checker broke.
    pub check: Result<Check>,
}

/// A finished dialogue.
pub(crate) struct Dialogue {
    pub jury: JuryRun,
    /// If both sides failed, this one is to blame.
    pub first_to_end: Speaker,
    pub unread: Unread,
}

/// How many bytes each side left in its pipe.
#[derive(Clone, Copy, Default)]
pub(crate) struct Unread {
    /// This is counted only when the solution was stopped by the clock.
    pub by_jury: u64,
    pub by_solution: u64,
}

impl JuryRun {
    pub fn has_accepted(&self) -> bool {
        self.check.as_ref().is_ok_and(|check| check.is_accepted)
    }

    fn was_stopped(&self) -> bool {
        self.outcome.exceeded == Some(Exceeded::Cancelled)
    }
}

impl Dialogue {
    /// Runs the solution's `job` against `jury`, which gets the pipes from the solution and to it, and a function that
    /// tells it to stop. For a `transcript` all passes through olymp, which slows each exchange.
    pub fn hold(
        executor: &Executor,
        job: Job,
        stderr: File,
        jury: impl FnOnce(File, File, &(dyn Fn() -> bool + Sync)) -> Result<JuryRun> + Send,
        transcript: Option<&Mutex<Transcript>>,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(Outcome, Dialogue)> {
        let ((stdin, mut to_solution), (mut from_solution, stdout)) = (pipe()?, pipe()?);
        // Both pipes stay readable to the end, so neither side dies of SIGPIPE because the other has left.
        let (unheard_by_solution, unheard_by_jury) = (stdin.try_clone()?, from_solution.try_clone()?);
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
        let (finished, failed_at, mut unread) = (OnceLock::new(), OnceLock::new(), Unread::default());
        let must_stop = || failed_at.get().is_some_and(|moment: &Instant| moment.elapsed() > TIME_TO_END);
        let outcome = std::thread::scope(|scope| {
            for (speaker, from, to, transcript) in relays {
                scope.spawn(move || relay(speaker, from, to, transcript));
            }
            scope.spawn(|| {
                finished.get_or_init(|| jury(from_solution, to_solution, &must_stop));
                drain(&unheard_by_jury);
            });
            let is_lost = |jury: &Result<JuryRun>| !jury.as_ref().is_ok_and(JuryRun::has_accepted);
            let outcome = solution.wait(&|| finished.get().is_some_and(is_lost) || is_cancelled());
            if !outcome.as_ref().is_ok_and(|outcome| outcome.exit_code() == Some(0)) {
                failed_at.get_or_init(Instant::now);
            }
            if outcome.as_ref().is_ok_and(|outcome| outcome.exceeded == Some(Exceeded::Wall)) {
                unread.by_jury = drain(&unheard_by_jury);
            }
            unread.by_solution = drain(&unheard_by_solution);
            outcome
        })?;
        let jury = finished.into_inner().context("the interactor did not run")??;
        // A program's standard streams close only after its end is noted, so this order is exact.
        let first_to_end =
            if jury.outcome.ended_at < outcome.ended_at { Speaker::Jury } else { Speaker::Solution };
        Ok((outcome, Dialogue { jury, first_to_end, unread }))
    }

    /// Whether the solution was stopped by the clock while the jury was at work, and not waiting for it.
    pub fn has_kept_waiting(&self, solution: &Outcome) -> bool {
        let jury = &self.jury.outcome;
        let was_at_work = jury.cpu > solution.wall / 4 || jury.ended_at > solution.ended_at + PROMPT_END;
        let kept_its_limits = jury.exceeded.is_none() || self.jury.was_stopped();
        let ignores_replies = self.is_flooded() && self.unread.by_solution > 0;
        solution.exceeded == Some(Exceeded::Wall) && kept_its_limits && was_at_work && !ignores_replies
    }

    pub fn is_flooded(&self) -> bool {
        self.unread.by_jury >= FLOOD_BYTES
    }

    /// Whether the jury neither spoke nor ended, even after the solution had gone.
    pub fn is_jury_stuck(&self) -> bool {
        self.jury.was_stopped() && self.unread.by_solution == 0 && !self.is_flooded()
    }

    /// Whoever failed first is to blame. `failure` is what the solution's own ending says.
    pub fn settle(self, failure: Option<TestRun>) -> Result<TestRun> {
        let jury_broke_limit = self.jury.outcome.exceeded.is_some() && !self.jury.was_stopped();
        let solution_failed_first = self.first_to_end == Speaker::Solution && !jury_broke_limit;
        match failure {
            Some(failure) if self.jury.has_accepted() || solution_failed_first => Ok(failure),
            _ => self.jury.check.map(TestRun::from),
        }
    }
}

/// Reads a pipe to its end, and returns how many bytes that was.
fn drain(mut pipe: &File) -> u64 {
    io::copy(&mut pipe, &mut io::sink()).unwrap_or(0)
}
