//! Tries one input: the validators first, then the reference, then the solution.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Result, anyhow};
use olymp_infer::Draft;
use olymp_judge::{Doubt, Legality, TestRun};
use olymp_problem::Verdict;
use olymp_spec::Spec;

use crate::coverage::Obstacle;
use crate::finding::{Failure, Showing};
use crate::patience::{Patience, ReferenceRun, SizeClass};
use crate::request::Budget;
use crate::source::Trust;
use crate::target::{Answers, IsCancelled, Place, Start, Target, Trial, Validation};
use crate::tokens::{count_tokens, hash_of_tokens, shown};

/// On an input of this many bytes, starting the programs is a small part of the time.
const COLD_BYTES: usize = 100_000;
/// A brute force may have small arrays. So on a longer input its crash does not hint that the input is illegal.
const BRUTE_FORCE_BYTES: usize = 1000;

/// This is a target, with the limits that hold for the whole of one search.
pub struct Tester<'a> {
    pub target: &'a dyn Target,
    pub budget: Budget,
    pub start: Duration,
    pub draft: Option<&'a Draft>,
    pub secret: Option<&'a HashSet<u64>>,
    pub patience: Patience,
}

/// This says which programs are run on an input. After a failure, the reference is always asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Run {
    /// The solution's output is compared with the reference's.
    Compared,
    /// Only the solution runs, to see if it crashes or breaks a limit.
    Alone,
    /// The solution runs with the checks of `--debug`.
    Checked,
}

/// This is all that is said about an input, beside its text.
#[derive(Clone, Copy)]
pub struct Settings {
    pub place: Place,
    pub trust: Trust,
    pub validation: Validation,
    pub size_class: SizeClass,
    pub run: Run,
    pub start: Start,
    /// A long run of the solution may go on after the end of the search.
    pub may_overrun: bool,
}

pub enum Tried {
    Passed {
        tokens: usize,
        run: TestRun,
        reference_run: ReferenceRun,
    },
    Failed(Box<Failure>),
    /// The user is told of these, with their cause.
    Blocked(Obstacle, String),
    /// The input is a secret, is known to pass or is too large, or the checks could not finish on it.
    Unwanted,
    Cancelled,
}

impl Tester<'_> {
    pub fn is_over(&self) -> bool {
        self.has_used(1.0)
    }

    /// Says whether this share of the time has passed, or the user has pressed Ctrl-C.
    pub fn has_used(&self, share: f64) -> bool {
        self.used_share() >= share || self.target.is_interrupted()
    }

    pub fn used_share(&self) -> f64 {
        match self.budget {
            Budget::Time(duration) if duration.is_zero() => 1.0,
            Budget::Time(duration) => self.since(self.start).div_duration_f64(duration),
            Budget::Count { .. } => 0.0,
        }
    }

    /// Some conditions of a spec make a large input very slow to draw.
    pub fn is_late_to_make(&self, start: Duration) -> bool {
        matches!(self.budget, Budget::Time(_)) && self.since(start) > 2 * self.budget.patience()
    }

    pub fn since(&self, start: Duration) -> Duration {
        self.target.now().saturating_sub(start)
    }

    /// An input that the problem's own spec has made or shrunk need not be checked against that spec again.
    pub fn validation(&self, place: Place, made_by: Option<&Spec>) -> Validation {
        match (made_by, self.target.spec(place)) {
            (Some(made_by), Some(own)) if std::ptr::eq(made_by, own) => Validation::OnlyPrograms,
            _ => Validation::SpecAndPrograms,
        }
    }

    /// An error is a fault of the jury or the machine, and shows the input.
    pub fn try_input(
        &self,
        mut settings: Settings,
        input: &[u8],
        is_cancelled: IsCancelled,
    ) -> Result<Tried> {
        if input.len() >= COLD_BYTES {
            settings.start = Start::Cold;
        }
        self.run_programs(settings, input, is_cancelled)
            .map_err(|fault| anyhow!("{fault:#}\n{}", shown(input)))
    }

    fn run_programs(&self, settings: Settings, input: &[u8], is_cancelled: IsCancelled) -> Result<Tried> {
        if self.secret.is_some_and(|secret| secret.contains(&hash_of_tokens(input))) {
            return Ok(Tried::Unwanted);
        }
        let mut trial = self.target.set_up(settings.place, input, settings.start)?;
        let legality = match trial.validate(settings.validation, is_cancelled) {
            _ if is_cancelled() => return Ok(Tried::Cancelled),
            Ok(Legality::Illegal(reason)) => {
                return Ok(Tried::Blocked(Obstacle::Illegal, format!("the input is not legal: {reason}")));
            }
            legality => legality?,
        };
        let passed =
            |run, reference_run| Ok(Tried::Passed { tokens: count_tokens(input), run, reference_run });
        let first_run = match settings.run {
            Run::Compared => None,
            Run::Alone => Some(self.run_solution(&*trial, settings, is_cancelled)?),
            Run::Checked => match self.run_checked(&*trial, is_cancelled) {
                None if is_cancelled() => return Ok(Tried::Cancelled),
                None => return Ok(Tried::Unwanted),
                run => run,
            },
        };
        let first_run = match first_run {
            Some(run) if run.was_cancelled() => return Ok(Tried::Cancelled),
            Some(run) if !run.verdict.is_failure() => return passed(run, ReferenceRun::NotNeeded),
            failed => failed,
        };
        let answered = self.answer(&mut *trial, settings, is_cancelled)?;
        let reference_failed =
            |fault| Ok(Tried::Blocked(Obstacle::ReferenceFailed, format!("{fault}\n{}", shown(input))));
        match &answered {
            Err(_) if is_cancelled() && settings.run == Run::Alone && legality == Legality::Legal => {}
            Err(_) if is_cancelled() => return Ok(Tried::Cancelled),
            Err(fault) if legality != Legality::Legal || input.len() < BRUTE_FORCE_BYTES => {
                return reference_failed(fault);
            }
            _ => {}
        }
        let (run, showing) = match (settings.run, first_run) {
            (Run::Alone, Some(run)) => (run, Showing::Plainly),
            (_, checked) => match (self.run_solution(&*trial, settings, is_cancelled)?, checked) {
                (run, Some(checked)) if run.verdict == Verdict::Accepted => {
                    (checked, Showing::OnlyWithChecks)
                }
                (run, _) => (run, Showing::Plainly),
            },
        };
        if run.was_cancelled() {
            return Ok(Tried::Cancelled);
        }
        // A counted search looks for tests, and an input cannot be one without its answer.
        let lacks_answer = !matches!(answered, Ok(ReferenceRun::NotNeeded | ReferenceRun::Took(_)));
        if !run.verdict.is_failure() || lacks_answer && matches!(self.budget, Budget::Count { .. }) {
            return match &answered {
                Ok(reference_run) => passed(run, *reference_run),
                Err(fault) => reference_failed(fault),
            };
        }
        let answer = trial.answer()?;
        let failure = Failure {
            input: input.into(),
            legality,
            answer,
            run,
            doubts: Vec::new(),
            showing,
            start: settings.start,
        };
        self.with_doubts(failure, &*trial, settings.trust, is_cancelled)
    }

    /// Adds the reasons why the solution may not be to blame.
    fn with_doubts(
        &self,
        mut failure: Failure,
        trial: &dyn Trial,
        trust: Trust,
        is_cancelled: IsCancelled,
    ) -> Result<Tried> {
        if trust == Trust::Guessed {
            failure.doubts = self.doubts_about(&failure.input, &failure.legality);
        }
        // The reference has no part in these two failures. A doubt about it costs only the answer.
        let stands_alone =
            failure.run.verdict == Verdict::TimeLimit || failure.showing == Showing::OnlyWithChecks;
        if stands_alone && failure.legality == Legality::Legal {
            let (start, patience) = (self.target.now(), 2 * self.budget.patience());
            let is_late = || self.since(start) > patience || self.target.is_interrupted();
            if !matches!(trial.doubt(&failure.run, &is_late), Ok(None)) {
                failure.answer = None;
            }
        } else {
            match trial.doubt(&failure.run, is_cancelled) {
                Err(_) if is_cancelled() => return Ok(Tried::Cancelled),
                doubt => failure.doubts.extend(doubt?),
            }
        }
        if failure.run.is_doubtful {
            failure.showing = Showing::NearTheLimit;
        }
        Ok(Tried::Failed(Box::new(failure)))
    }

    /// A time limit of several seconds would hardly ever be passed within a search. So a run that is already long when
    /// the time ends goes on to its own end.
    fn run_solution(
        &self,
        trial: &dyn Trial,
        settings: Settings,
        is_cancelled: IsCancelled,
    ) -> Result<TestRun> {
        let start = self.target.now();
        let is_overrunning = || {
            let is_long = self.since(start) > self.budget.patience();
            settings.may_overrun && is_long && self.used_share() >= 1.0 && !self.target.is_interrupted()
        };
        trial.run_solution(&|| is_cancelled() && !is_overrunning())
    }

    fn run_checked(&self, trial: &dyn Trial, is_cancelled: IsCancelled) -> Option<TestRun> {
        let (start, patience) = (self.target.now(), self.budget.patience().mul_f64(1.5));
        trial.run_checked(&|| is_cancelled() || self.since(start) > patience)
    }

    /// The inner error says how the reference failed.
    fn answer(
        &self,
        trial: &mut dyn Trial,
        settings: Settings,
        is_cancelled: IsCancelled,
    ) -> Result<Result<ReferenceRun, String>> {
        if trial.is_stored_test() || self.target.answers(settings.place) != Answers::FromReference {
            return Ok(Ok(ReferenceRun::NotNeeded));
        }
        let patience = match (settings.place, self.patience.time_for(settings.size_class)) {
            (Place::NewInput, Some(time)) => time,
            (Place::NewInput, None) => return Ok(Ok(ReferenceRun::Spared)),
            (Place::Test(_) | Place::UsersInput, _) => Duration::MAX,
        };
        let start = self.target.now();
        let reference_run = match trial.run_reference(&|| is_cancelled() || self.since(start) > patience)? {
            Ok(()) => ReferenceRun::Took(self.since(start)),
            Err(_) if self.since(start) > patience => ReferenceRun::TooSlow,
            Err(fault) => return Ok(Err(fault)),
        };
        // A counted search notes this in the order of its inputs, so that it does not depend on which run ends first.
        if matches!(self.budget, Budget::Time(_)) {
            self.patience.note(settings.size_class, reference_run);
        }
        Ok(Ok(reference_run))
    }

    /// Says why an input that nobody has promised to be legal may be illegal.
    fn doubts_about(&self, input: &[u8], legality: &Legality) -> Vec<Doubt> {
        match (legality, self.draft) {
            (Legality::Legal, _) => Vec::from_iter(self.target.doubt_about_spec(input)),
            (Legality::Unchecked(_), Some(draft)) if draft.spec.allows(input) => {
                draft.doubts_about(input).iter().map(|doubt| Doubt::Draft(doubt.to_string())).collect()
            }
            (Legality::Unchecked(why) | Legality::LegalInPart(why) | Legality::Illegal(why), _) => {
                vec![Doubt::Unvalidated(format!("the input was not validated: {why}"))]
            }
        }
    }
}
