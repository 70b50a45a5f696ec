//! Tries one input: the validators first, then the reference, then the solution.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use olymp_base::units::seconds;
use olymp_judge::{Legality, TestRun};

use crate::coverage::Obstacle;
use crate::finding::Failure;
use crate::request::Budget;
use crate::target::{Answers, IsCancelled, Place, Target};
use crate::tokens::{count_tokens, hash_of_tokens};

/// A target, with the limits that hold for the whole of one search.
pub struct Tester<'a> {
    pub target: &'a dyn Target,
    pub budget: Budget,
    pub start: Duration,
    pub secret: Option<&'a HashSet<u64>>,
}

pub enum Tried {
    Passed {
        tokens: usize,
        run: TestRun,
    },
    Failed(Failure),
    /// The user is told of these, with their cause.
    Blocked(Obstacle, String),
    /// The input is a secret, is known to pass or is too large.
    Unwanted,
    Cancelled,
}

impl Tester<'_> {
    pub fn is_over(&self) -> bool {
        let is_late = match self.budget {
            Budget::Time(duration) => self.target.now() - self.start >= duration,
            Budget::Count { .. } => false,
        };
        is_late || self.target.is_interrupted()
    }

    pub fn try_input(&self, place: Place, input: &[u8], is_cancelled: IsCancelled) -> Result<Tried> {
        if self.secret.is_some_and(|secret| secret.contains(&hash_of_tokens(input))) {
            return Ok(Tried::Unwanted);
        }
        let mut trial = self.target.set_up(place, input)?;
        let legality = match trial.validate(is_cancelled) {
            _ if is_cancelled() => return Ok(Tried::Cancelled),
            Ok(Legality::Illegal(reason)) => {
                return Ok(Tried::Blocked(Obstacle::Illegal, format!("the input is not legal: {reason}")));
            }
            legality => legality?,
        };
        if !trial.is_stored_test() && self.target.answers(place) == Answers::FromReference {
            let (start, patience) = (self.target.now(), self.budget.patience());
            let is_late = || place == Place::NewInput && self.target.now() - start > patience;
            if let Err(fault) = trial.run_reference(&|| is_cancelled() || is_late())? {
                return Ok(if is_cancelled() {
                    Tried::Cancelled
                } else if is_late() {
                    let cause = format!("the reference took over {} s", seconds(patience));
                    Tried::Blocked(Obstacle::ReferenceTooSlow, cause)
                } else {
                    Tried::Blocked(Obstacle::ReferenceFailed, fault)
                });
            }
        }
        let run = trial.run_solution(is_cancelled)?;
        Ok(if run.was_cancelled() {
            Tried::Cancelled
        } else if run.verdict.is_failure() {
            Tried::Failed(Failure { input: input.into(), legality, answer: trial.answer()?, run })
        } else {
            Tried::Passed { tokens: count_tokens(input), run }
        })
    }
}
