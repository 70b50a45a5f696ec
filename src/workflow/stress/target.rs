//! The solution under test, with all that is needed to try it on any input and to shrink one on which it fails.

use std::time::Instant;

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_judge::{Counterexample, Evaluator, Legality, Submission, TestFiles, TestRun};
use olymp_problem::{InputRules, Test, TestData, Verdict};

use super::outline;
use super::shrink::{self, Reaction};

pub struct Target<'a> {
    pub evaluator: &'a Evaluator<'a>,
    submission: &'a Submission,
    deadline: Instant,
    /// The user named the validator, so it does not get the arguments of the problem's own.
    has_own_validator: bool,
}

/// The place in a problem at which an input is tried.
pub struct Place {
    rules: InputRules,
    data: TestData,
    takes_partial: bool,
    /// The index of the data of the test that the input began as.
    test: Option<usize>,
}

/// An input, and how the solution failed on it.
pub struct Failure {
    pub input: Vec<u8>,
    pub run: TestRun,
}

pub enum Tried {
    Illegal(String),
    Ran(TestRun),
}

impl Failure {
    pub fn counterexample(&self) -> Counterexample {
        let (verdict, message) = (self.run.verdict, self.run.message.clone());
        let evidence = self.run.evidence.as_deref().cloned().unwrap_or_default();
        Counterexample { verdict, message, numbers: count_tokens(&self.input), evidence }
    }

    /// The same verdict, and for a crash the same signal or exit code.
    pub fn is_like(&self, other: &TestRun) -> bool {
        let status = |run: &TestRun| run.outcome.as_ref().map(|outcome| outcome.status.clone());
        other.verdict == self.run.verdict
            && (other.verdict != Verdict::RuntimeError || status(other) == status(&self.run))
    }
}

pub fn count_tokens(input: &[u8]) -> usize {
    outline::tokens(input).count()
}

impl<'a> Target<'a> {
    pub fn new(
        evaluator: &'a Evaluator<'a>,
        submission: &'a Submission,
        deadline: Instant,
        has_own_validator: bool,
    ) -> Target<'a> {
        Target { evaluator, submission, deadline, has_own_validator }
    }

    pub fn is_over(&self) -> bool {
        interrupt::is_requested() || Instant::now() >= self.deadline
    }

    /// The place of one of the problem's tests, or else of a new input.
    pub fn place(&self, test: Option<&Test>) -> Place {
        let problem = &self.evaluator.problem;
        let mut rules = InputRules::clone(test.map_or(&problem.root.rules, |test| &test.rules));
        if self.has_own_validator {
            rules.arguments.clear();
        }
        let data = test.map_or_else(|| problem.data_for_new_input(), |test| problem.data[test.data].clone());
        Place { rules, data, takes_partial: problem.is_scored, test: test.map(|test| test.data) }
    }

    pub fn try_input(
        &self,
        place: &Place,
        input: &[u8],
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Tried> {
        let (evaluator, scratch) = (self.evaluator, self.evaluator.executor()?.scratch()?);
        let input_file = scratch.path().join("input");
        files::write(&input_file, input)?;
        if let Legality::Illegal(reason) = evaluator.validate(&place.rules, &input_file, is_cancelled)? {
            return Ok(Tried::Illegal(reason));
        }
        let own = place.test.map(|data| evaluator.files(data)).transpose()?;
        let answer = match own.filter(|own| files::read(&own.input).is_ok_and(|own| own == input)) {
            Some(own) => own.answer,
            None if self.can_answer() && !evaluator.problem.kind.is_interactive() => {
                let answer = scratch.path().join("answer");
                evaluator.solve(&place.data, &input_file, &answer, is_cancelled)?;
                Some(answer)
            }
            None => None,
        };
        let run = evaluator.run_on(
            self.submission,
            &place.data,
            &TestFiles { input: input_file, answer },
            is_cancelled,
        )?;
        Ok(Tried::Ran(if place.takes_partial { run } else { run.all_or_nothing() }))
    }

    fn can_answer(&self) -> bool {
        self.evaluator.problem.builtin.is_some() || self.evaluator.problem.references().next().is_some()
    }

    /// Whether anything here can tell a legal input from another, and what is right for one that is no test.
    pub fn can_shrink(&self, place: &Place, input: &[u8]) -> bool {
        if place.test.is_some() && !self.can_answer() && !self.evaluator.problem.kind.is_interactive() {
            return false;
        }
        matches!(
            self.evaluator.validate_stream(&place.rules, &mut &input[..]),
            Ok(Legality::Legal | Legality::LegalInPart(_))
        )
    }

    /// The smallest like failure found in the time left, and whether no step could shrink it further.
    pub fn shrink(&self, place: &Place, mut best: Failure) -> (Failure, bool) {
        let is_finished =
            shrink::shrink(best.input.clone(), &mut |input| match self
                .try_input(place, input, &|| self.is_over())
            {
                Ok(Tried::Ran(run)) if best.is_like(&run) && !run.is_doubtful => {
                    best = Failure { input: input.into(), run };
                    Reaction::Fails
                }
                _ if self.is_over() => Reaction::OutOfTime,
                Ok(Tried::Ran(_)) => Reaction::Passes,
                // An input that breaks the reference or the checker proves nothing.
                Ok(Tried::Illegal(_)) | Err(_) => Reaction::Illegal,
            });
        (best, is_finished)
    }

    /// `None` if the test does not fail again, or nothing smaller does.
    pub fn shrink_test(&self, test: &Test) -> Result<Option<Failure>> {
        let (place, input) = (self.place(Some(test)), files::read(&self.evaluator.input(test.data)?)?);
        Ok(match self.try_input(&place, &input, &|| self.is_over())? {
            Tried::Ran(run) if run.verdict.is_failure() => {
                let (shrunk, _) = self.shrink(&place, Failure { input: input.clone(), run });
                Some(shrunk).filter(|shrunk| shrunk.input != input)
            }
            _ => None,
        })
    }
}
