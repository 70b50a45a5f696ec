//! Tries one input: the validators first, then the reference, then the solution.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, anyhow};
use olymp_base::units::seconds;
use olymp_infer::Draft;
use olymp_judge::{Doubt, Legality, TestRun};

use crate::coverage::Obstacle;
use crate::finding::Failure;
use crate::request::Budget;
use crate::source::Trust;
use crate::target::{Answers, IsCancelled, Place, Target};
use crate::tokens::{count_tokens, hash_of_tokens, shown};

/// A target, with the limits that hold for the whole of one search.
pub struct Tester<'a> {
    pub target: &'a dyn Target,
    pub budget: Budget,
    pub start: Duration,
    pub draft: Option<&'a Draft>,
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
        self.has_used(1.0)
    }

    /// Whether this share of the time has passed, or the user has pressed Ctrl-C.
    pub fn has_used(&self, share: f64) -> bool {
        let is_late = match self.budget {
            Budget::Time(duration) => self.target.now().saturating_sub(self.start) >= duration.mul_f64(share),
            Budget::Count { .. } => false,
        };
        is_late || self.target.is_interrupted()
    }

    /// An error is a fault of the jury or the machine, and shows the input.
    pub fn try_input(
        &self,
        place: Place,
        trust: Trust,
        input: &[u8],
        is_cancelled: IsCancelled,
    ) -> Result<Tried> {
        self.run_programs(place, trust, input, is_cancelled)
            .map_err(|fault| anyhow!("{fault:#}\n{}", shown(input)))
    }

    fn run_programs(
        &self,
        place: Place,
        trust: Trust,
        input: &[u8],
        is_cancelled: IsCancelled,
    ) -> Result<Tried> {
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
            let is_late = || place == Place::NewInput && self.target.now().saturating_sub(start) > patience;
            if let Err(fault) = trial.run_reference(&|| is_cancelled() || is_late())? {
                return Ok(if is_cancelled() {
                    Tried::Cancelled
                } else if is_late() {
                    let cause = format!("the reference took over {} s", seconds(patience));
                    Tried::Blocked(Obstacle::ReferenceTooSlow, cause)
                } else {
                    Tried::Blocked(Obstacle::ReferenceFailed, format!("{fault}\n{}", shown(input)))
                });
            }
        }
        let run = trial.run_solution(is_cancelled)?;
        if run.was_cancelled() {
            return Ok(Tried::Cancelled);
        }
        if !run.verdict.is_failure() {
            return Ok(Tried::Passed { tokens: count_tokens(input), run });
        }
        let mut doubts =
            if trust == Trust::Promised { Vec::new() } else { self.doubts_about(input, &legality) };
        match trial.doubt(&run, is_cancelled) {
            Err(_) if is_cancelled() => return Ok(Tried::Cancelled),
            doubt => doubts.extend(doubt?),
        }
        Ok(Tried::Failed(Failure { input: input.into(), legality, answer: trial.answer()?, run, doubts }))
    }

    /// Why an input that nobody has promised to be legal may be illegal.
    fn doubts_about(&self, input: &[u8], legality: &Legality) -> Vec<Doubt> {
        match (legality, self.draft) {
            (Legality::Legal, _) => Vec::new(),
            (Legality::Unchecked(_), Some(draft)) if draft.spec.allows(input) => {
                draft.doubts_about(input).iter().map(|doubt| Doubt::Draft(doubt.to_string())).collect()
            }
            (Legality::Unchecked(why) | Legality::LegalInPart(why) | Legality::Illegal(why), _) => {
                vec![Doubt::Unvalidated(format!("the input was not validated: {why}"))]
            }
        }
    }
}
