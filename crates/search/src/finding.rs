//! What a search gives back.

use std::time::Duration;

use olymp_judge::{Counterexample, Doubt, Legality, TestRun};
use olymp_problem::Verdict;

use crate::coverage::Coverage;
use crate::target::Start;
use crate::tokens::count_tokens;

const READABLE_TOKENS: usize = 30;
const LARGE_BYTES: usize = 1000;

pub struct Search {
    pub coverage: Coverage,
    /// This is a failure that is proved.
    pub finding: Option<Finding>,
    /// This is a failure with doubts. Beside a proved one, it is a smaller form of that.
    pub undecided: Option<Finding>,
}

pub struct Finding {
    pub failure: Failure,
    pub origin: String,
    pub purpose: Option<String>,
    /// The input is not one of the problem's tests.
    pub is_new: bool,
    /// This says how many tokens the input had before it was shrunk.
    pub found_tokens: usize,
    pub shrinking: Shrinking,
    /// For a slow solution, these are its times at rising sizes.
    pub growth: Vec<Growth>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shrinking {
    NotTried,
    /// The budget ran out, or some steps were given up.
    Unfinished,
    /// Smaller inputs fail too, but they may be illegal.
    HeldBack,
    /// No step makes the input smaller.
    Finished,
}

pub struct Growth {
    pub size: u32,
    pub cpu: Duration,
    pub was_stopped: bool,
}

/// This is an input, and how the solution failed on it.
#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    pub legality: Legality,
    pub answer: Option<Vec<u8>>,
    pub run: TestRun,
    /// The failure is proved only if there are none. The likeliest comes first.
    pub doubts: Vec<Doubt>,
    pub showing: Showing,
    pub(crate) start: Start,
}

/// This says how a failure shows. The most convincing way comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Showing {
    Plainly,
    /// The run is a little over the time limit, so it may pass on another machine.
    NearTheLimit,
    /// The checks of `--debug` find undefined behaviour, and the normal build does not fail.
    OnlyWithChecks,
}

impl Failure {
    pub fn counterexample(&self) -> Counterexample {
        let (verdict, message) = (self.run.verdict, self.run.message.clone());
        let evidence = self.run.evidence.as_deref().cloned().unwrap_or_default();
        Counterexample {
            verdict,
            message,
            phrases: self.run.phrases.clone(),
            numbers: count_tokens(&self.input),
            evidence,
            doubts: self.doubts.clone(),
        }
    }

    pub(crate) fn is_plain_proof(&self) -> bool {
        self.doubts.is_empty() && self.showing == Showing::Plainly
    }

    pub(crate) fn is_large(&self) -> bool {
        self.input.len() > LARGE_BYTES
    }

    pub(crate) fn may_be_illegal(&self) -> bool {
        self.doubts.iter().any(Doubt::is_about_the_input)
    }

    pub(crate) fn has_a_doubt_beyond(&self, other: &Failure) -> bool {
        self.doubts.iter().any(|doubt| !other.doubts.contains(doubt))
    }

    /// Says whether a person can follow the input by hand.
    pub(crate) fn is_readable(&self) -> bool {
        count_tokens(&self.input) <= READABLE_TOKENS
    }

    /// Says whether the other run has the same verdict, and for a crash the same signal or exit code at the same line.
    pub(crate) fn is_like(&self, other: &Failure) -> bool {
        let other = &other.run;
        let status = |run: &TestRun| run.outcome.as_ref().map(|outcome| outcome.status.clone());
        let place = |run: &TestRun| run.evidence.as_ref()?.fault.as_ref()?.place.clone();
        let is_same_crash = || status(other) == status(&self.run) && place(other) == place(&self.run);
        other.verdict == self.run.verdict && (other.verdict != Verdict::RuntimeError || is_same_crash())
    }
}
