//! The solution under test, with all that is needed to try it on any input and to shrink one on which it fails.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use olymp_base::units::seconds;
use olymp_base::{files, interrupt};
use olymp_judge::{Checking, Counterexample, Jury, Legality, Submission, TestFiles, TestRun};
use olymp_problem::{Answer, Checker, Group, InputRules, Points, Test, TestData, Verdict};
use olymp_spec::{Reaction, Spec};

use super::coverage::Obstacle;
use super::supply::{Attempt, Origin};
use super::{outline, shrink};

/// The share of the search's time that the reference may spend on one input of olymp's own choosing.
const REFERENCE_SHARE: u32 = 10;
/// Without a deadline, shrinking ends after this many tries. A large input and a time-out count as several.
const SHRINKING_TRIES: usize = 2000;
const BYTES_PER_TRY: usize = 100_000;
const TRIES_PER_TIME_OUT: usize = 100;

pub struct Target<'a> {
    pub jury: &'a Jury<'a>,
    submission: &'a Submission,
    deadline: Option<Instant>,
    pub patience: Duration,
    /// The subtask to whose rules and limits new inputs keep, in place of the whole problem's.
    pub subtask: Option<&'a Group>,
    /// An inferred spec guides shrinking, but has no say on whether a test is legal.
    pub draft: Option<&'a Spec>,
    /// An input that must not be tried.
    pub is_barred: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

/// The place in a problem at which an input is tried.
pub struct Place {
    rules: Arc<InputRules>,
    data: TestData,
    /// The index of the data of the test that the input began as.
    test: Option<usize>,
    /// How long the reference may take.
    patience: Option<Duration>,
}

/// An input, and how the solution failed on it.
pub struct Failure {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
    pub run: TestRun,
}

pub enum Tried {
    Passed { tokens: usize, run: TestRun },
    Failed(Failure),
    PassedOver(Obstacle, String),
    Skipped,
}

impl Failure {
    pub fn counterexample(&self) -> Counterexample {
        let (verdict, message) = (self.run.verdict, self.run.message.clone());
        let evidence = self.run.evidence.as_deref().cloned().unwrap_or_default();
        Counterexample { verdict, message, numbers: count_tokens(&self.input), evidence }
    }

    /// The same verdict, and for a crash the same signal or exit code at the same line.
    pub fn is_like(&self, other: &TestRun) -> bool {
        let status = |run: &TestRun| run.outcome.as_ref().map(|outcome| outcome.status.clone());
        let place = |run: &TestRun| run.evidence.as_ref()?.fault.as_ref()?.place.clone();
        let is_same_crash = || status(other) == status(&self.run) && place(other) == place(&self.run);
        other.verdict == self.run.verdict && (other.verdict != Verdict::RuntimeError || is_same_crash())
    }
}

pub fn count_tokens(input: &[u8]) -> usize {
    outline::tokens(input).count()
}

/// A reference that gets a sample wrong would blame a right solution.
pub fn hold_reference_to_samples(jury: &Jury, patience: Duration) -> Result<()> {
    let problem = jury.problem();
    let Some(reference) =
        jury.reference().candidates().into_iter().next().filter(|_| !problem.kind.has_dialogue())
    else {
        return Ok(());
    };
    let output = jury.host().keep("output", b"")?;
    for test in problem.samples() {
        let (files, data) = (jury.files(test.data)?, &problem.data[test.data]);
        let start = Instant::now();
        if files.answer.is_some()
            && jury.reference().solve(data, &files.input, &output, &|| start.elapsed() > patience).is_ok()
        {
            let check = jury.decider().check(data, &files, &output)?;
            let (name, reason) = (reference.content.file_name(), check.message);
            ensure!(check.is_accepted, "{name}: the reference is wrong on test {}: {reason}", test.name);
        }
    }
    Ok(())
}

impl<'a> Target<'a> {
    pub fn new(jury: &'a Jury<'a>, submission: &'a Submission, duration: Duration) -> Target<'a> {
        let patience = (duration / REFERENCE_SHARE).max(Duration::from_secs(1));
        Target { deadline: Some(Instant::now() + duration), ..Target::untimed(jury, submission, patience) }
    }

    /// One that is searched until its inputs run out, and shrunk for a number of tries.
    pub fn untimed(jury: &'a Jury<'a>, submission: &'a Submission, patience: Duration) -> Target<'a> {
        Target {
            jury,
            submission,
            deadline: None,
            patience,
            subtask: None,
            draft: None,
            is_barred: &|_| false,
        }
    }

    pub fn is_timed(&self) -> bool {
        self.deadline.is_some()
    }

    pub fn is_over(&self) -> bool {
        interrupt::is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn place(&self, attempt: &Attempt) -> Place {
        let (problem, test) = (self.jury.problem(), attempt.test());
        let group = self.subtask.unwrap_or(&problem.root);
        let rules = Arc::clone(test.map_or(&group.rules, |test| &test.rules));
        let model = test.or_else(|| self.subtask?.tests().pop());
        let data = model.map_or_else(|| problem.data_for_new_input(), |test| problem.data[test.data].clone());
        let patience = attempt.is_own_idea().then_some(self.patience);
        Place { rules, data, test: test.map(|test| test.data), patience }
    }

    pub fn try_input(
        &self,
        place: &Place,
        input: Vec<u8>,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Tried> {
        if (self.is_barred)(&input) {
            return Ok(Tried::Skipped);
        }
        let (jury, scratch) = (self.jury, self.jury.executor()?.scratch()?);
        let [input_file, answer_file] = &["input", "answer"].map(|name| scratch.path().join(name));
        files::write(input_file, &input)?;
        match jury.validators().validate(&place.rules, input_file, is_cancelled) {
            _ if is_cancelled() => return Ok(Tried::Skipped),
            Ok(Legality::Illegal(reason)) => {
                return Ok(Tried::PassedOver(Obstacle::Illegal, format!("the input is not legal: {reason}")));
            }
            legality => legality?,
        };
        let own = place.test.map(|data| jury.files(data)).transpose()?;
        let answer = match own.filter(|own| files::read(&own.input).is_ok_and(|own| own == input)) {
            Some(own) => own.answer,
            None if self.can_answer() && !jury.problem().kind.has_dialogue() => {
                if let Some(tried) = self.ask_reference(place, input_file, answer_file, is_cancelled)? {
                    return Ok(tried);
                }
                Some(answer_file.clone())
            }
            None => None,
        };
        let files = TestFiles::new(input_file.clone(), answer);
        let is_checked = files.answer.is_some() || self.needs_no_answer(place);
        let checking = if is_checked { Checking::Output } else { Checking::Ending };
        let run = jury.run_on(self.submission, &place.data, &files, checking, is_cancelled)?;
        let run = self.held_to_the_answer(run, place, &files)?;
        Ok(match run.verdict {
            _ if run.was_cancelled() => Tried::Skipped,
            verdict if verdict.is_failure() => Tried::Failed(Failure {
                input,
                answer: files.answer.as_deref().map(files::read).transpose()?,
                run,
            }),
            _ => Tried::Passed { tokens: count_tokens(&input), run },
        })
    }

    /// `None` once the answer is written.
    fn ask_reference(
        &self,
        place: &Place,
        input: &Path,
        answer: &Path,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Tried>> {
        let start = Instant::now();
        let is_late = || place.patience.is_some_and(|patience| start.elapsed() > patience);
        let solved = self.jury.reference().solve(&place.data, input, answer, &|| is_cancelled() || is_late());
        self.jury.executor()?.check_disk()?;
        Ok(solved.err().map(|error| match place.patience {
            _ if is_cancelled() => Tried::Skipped,
            Some(patience) if is_late() => Tried::PassedOver(
                Obstacle::ReferenceTooSlow,
                format!("the reference took over {} s", seconds(patience)),
            ),
            _ => Tried::PassedOver(Obstacle::ReferenceFailed, format!("{error:#}")),
        }))
    }

    /// Fewer points than the answer gets are a failure too.
    fn held_to_the_answer(&self, run: TestRun, place: &Place, files: &TestFiles) -> Result<TestRun> {
        let (Points::Share(got) | Points::Absolute(got), Some(answer), true) =
            (run.points, &files.answer, self.jury.problem().is_scored)
        else {
            return Ok(if self.jury.problem().is_scored { run } else { run.all_or_nothing() });
        };
        let best = match (self.jury.decider().check(&place.data, files, answer), run.points) {
            (Ok(check), Points::Share(_)) if check.is_accepted && check.points == Points::Full => 1.0,
            (Ok(olymp_problem::Check { points: Points::Share(best) | Points::Absolute(best), .. }), _) => {
                best
            }
            // An answer file need not be an output.
            _ => return Ok(run),
        };
        if run.verdict != Verdict::Accepted || got >= best {
            return Ok(run);
        }
        let message = format!("the checker gives it {got}, and the answer {best}");
        Ok(TestRun { verdict: Verdict::WrongAnswer, message, ..run })
    }

    fn can_answer(&self) -> bool {
        self.jury.reference().exists()
    }

    /// A checker is taken to read the answer if the tests have one, unless the user chose to do without.
    fn needs_no_answer(&self, place: &Place) -> bool {
        let problem = self.jury.problem();
        let is_unanswered = matches!(place.data.answer, Answer::Absent);
        let is_users_input = place.patience.is_none() && place.test.is_none();
        problem.kind.has_dialogue()
            || (matches!(problem.checker, Checker::Programs(..)) && (is_unanswered || is_users_input))
    }

    /// Whether the output is looked at, and not only how the run ends.
    pub fn is_checked(&self, place: &Place) -> bool {
        place.test.is_some() || self.can_answer() || self.needs_no_answer(place)
    }

    fn spec_of<'s>(&'s self, place: &'s Place, input: &[u8]) -> Option<&'s Spec> {
        place
            .rules
            .spec
            .as_ref()
            .or(self.draft)
            .filter(|spec| matches!(spec.validate(&mut &input[..]), Ok(None)))
    }

    /// Whether anything here can tell a legal input from another, and a failure on one that is no test.
    pub fn can_shrink(&self, place: &Place, failure: &Failure) -> bool {
        let is_validated = || {
            let legality = self.jury.validators().validate_stream(&place.rules, &mut &failure.input[..]);
            matches!(legality, Ok(Legality::Legal | Legality::LegalInPart(_)))
        };
        (failure.run.verdict != Verdict::WrongAnswer || self.can_answer() || self.needs_no_answer(place))
            && (self.spec_of(place, &failure.input).is_some() || is_validated())
    }

    /// The smallest like failure found in the time left, and whether no step could shrink it further.
    pub fn shrink(&self, place: &Place, mut best: Failure) -> (Failure, bool) {
        let start = best.input.clone();
        let spec = self.spec_of(place, &start);
        // A spec offers only what it has validated itself.
        let rules = InputRules {
            spec: place.rules.spec.clone().filter(|_| spec.is_none()),
            ..(*place.rules).clone()
        };
        let place = &Place { rules: Arc::new(rules), data: place.data.clone(), ..*place };
        let mut tries = 0;
        let mut try_input = |input: &[u8]| {
            if !self.is_timed() && tries >= SHRINKING_TRIES {
                return None;
            }
            let tried = self.try_input(place, input.into(), &|| self.is_over());
            tries += match &tried {
                Ok(Tried::Failed(failure)) if failure.run.verdict == Verdict::TimeLimit => TRIES_PER_TIME_OUT,
                Ok(Tried::PassedOver(Obstacle::ReferenceTooSlow, _)) => TRIES_PER_TIME_OUT,
                _ => 1 + input.len() / BYTES_PER_TRY,
            };
            Some(tried)
        };
        let mut react = |input: &[u8]| match try_input(input) {
            None => Reaction::OutOfTime,
            Some(Ok(Tried::Failed(failure))) if best.is_like(&failure.run) && !failure.run.is_doubtful => {
                best = failure;
                Reaction::Fails
            }
            _ if self.is_over() => Reaction::OutOfTime,
            Some(Ok(Tried::Passed { .. } | Tried::Failed(_))) => Reaction::Passes,
            // An input that breaks the reference or the checker proves nothing.
            Some(Ok(Tried::PassedOver(..) | Tried::Skipped) | Err(_)) => Reaction::Illegal,
        };
        let is_finished = match spec {
            Some(spec) => spec.shrink(&start, &mut react),
            None => shrink::shrink(start, &mut react),
        };
        (best, is_finished)
    }

    /// `None` if the test does not fail again, or nothing smaller does.
    pub fn shrink_test(&self, test: &Test) -> Result<Option<Failure>> {
        let place = self.place(&Attempt { origin: Origin::Test(test), seed: 0, size: 0 });
        let input = files::read(&self.jury.sources().input(test.data)?)?;
        Ok(match self.try_input(&place, input.clone(), &|| self.is_over())? {
            Tried::Failed(failure) => {
                Some(self.shrink(&place, failure).0).filter(|shrunk| shrunk.input != input)
            }
            _ => None,
        })
    }
}
