//! The jury: a problem with the user's flags applied, which cannot change once it is open.
//!
//! Each of its parts answers one question:
//!
//! | Question | Part |
//! |---|---|
//! | Where do inputs come from? | [`Sources`] |
//! | Is this input legal? | [`Validators`] |
//! | Who gives the answer? | [`Reference`] |
//! | Is this output right? | [`Decider`] |
//! | Within what limits? | [`Submission::limits_on`] |

mod keys;
mod marking;
mod opening;
mod origin;
mod saved_inputs;
mod stated;
mod time_limit;
mod unsettled;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, ensure};
pub use marking::FULL_MARKS;
use olymp_base::files;
use olymp_problem::{Answer, Check, Grade, Grader, Limits, Phrase, Problem, Source, Test, TestData, Verdict};
use olymp_run::{BuildOptions, Executor};
pub use opening::{Flags, Purpose};
pub use unsettled::Examples;

use crate::decider::{Decider, TriedProtocols};
use crate::host::Host;
use crate::once::Once;
use crate::outputs;
use crate::programs::{Helpers, Programs};
use crate::reference::{Reference, Solver};
use crate::runner::{Build, Runner, Submission, TestRun};
use crate::sources::{InputMakers, Sources};
use crate::test_files::TestFiles;
use crate::transcript::Transcript;
use crate::trial::Trial;
use crate::validators::Validators;

/// [`Jury::open`] is the only way to get one.
pub struct Jury<'a> {
    problem: Problem,
    host: &'a Host<'a>,
    options: BuildOptions,
    from_statement: Vec<String>,
    solver: Solver,
    input_makers: InputMakers,
    named_validator: Option<olymp_problem::Validator>,
    helpers: Helpers,
    tried_protocols: TriedProtocols,
    /// The files of the tests, by the index of a test's data.
    inputs: Vec<Once<PathBuf>>,
    answers: Vec<Once<Option<PathBuf>>>,
}

impl<'a> Jury<'a> {
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    pub fn host(&self) -> &'a Host<'a> {
        self.host
    }

    pub fn executor(&self) -> Result<&'a Executor> {
        self.host.executor()
    }

    /// These are for the solutions under test, and never for the jury's own programs.
    pub fn options(&self) -> &BuildOptions {
        &self.options
    }

    /// The settings that only the statement gave, in words.
    pub fn settings_from_statement(&self) -> &[String] {
        &self.from_statement
    }

    pub fn jobs(&self) -> usize {
        self.problem.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    pub fn programs(&self) -> Programs<'_> {
        Programs::new(&self.problem, self.host, &self.helpers)
    }

    pub fn sources(&self) -> Sources<'_> {
        Sources::new(self.programs(), &self.input_makers, &self.inputs)
    }

    pub fn validators(&self) -> Validators<'_> {
        Validators::new(self.programs(), self.named_validator.as_ref())
    }

    pub fn reference(&self) -> Reference<'_> {
        Reference::new(self.decider(), &self.solver)
    }

    pub fn decider(&self) -> Decider<'_> {
        Decider::new(self.programs(), &self.tried_protocols)
    }

    /// The limits of one solution on one test.
    pub fn limits_for(&self, submission: &Submission, data: &TestData) -> Limits {
        submission.limits_on(&self.problem, data)
    }

    /// The input and the answer of a test. `data` is an index into the problem's data.
    pub fn files(&self, data: usize) -> Result<TestFiles> {
        let input = self.sources().input(data)?;
        let own = &self.problem.data[data];
        let answer = self.answers[data].get(|| match &own.answer {
            Answer::Absent => Ok(None),
            Answer::Stored(content) => self.sources().plain_file(content).map(Some),
            Answer::FromReference => self.reference().kept_answer(own, &input).map(Some),
        })?;
        Ok(TestFiles::new(input, answer))
    }

    /// The same as `files`, but no file is made where no program has to run.
    pub fn test_bytes(&self, data: usize) -> Result<(Vec<u8>, Option<Vec<u8>>)> {
        let input = self.sources().input_bytes(data)?;
        let answer = match (&self.problem.data[data].answer, self.reference().builtin()) {
            (Answer::Stored(content), _) => Some(self.sources().plain_bytes(content)?),
            (Answer::FromReference, Some(builtin)) => {
                let mut answer = Vec::new();
                builtin.solve(&mut &input[..], &mut answer)?;
                Some(answer)
            }
            _ => self.files(data)?.answer.as_deref().map(files::read).transpose()?,
        };
        Ok((input, answer))
    }

    /// Runs a solution on these files, with the arguments, limits and checking of `data`.
    pub fn run_on(
        &self,
        submission: &Submission,
        data: &TestData,
        files: &TestFiles,
        checking: Checking,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<TestRun> {
        ensure!(
            submission.outputs.is_none(),
            "outputs that were handed in answer only the problem's own tests"
        );
        let mut trial = Trial::new(self.decider(), submission, data, files, is_cancelled);
        trial.is_checked = checking == Checking::Output;
        if let Checking::Later(kept) = checking {
            trial.kept_output = Some(kept);
        }
        trial.run()
    }

    /// Runs an interactive test again, to record its dialogue. Returns `None` unless it ends in the same `verdict`.
    pub fn transcript(
        &self,
        submission: &Submission,
        data: &TestData,
        files: &TestFiles,
        verdict: Verdict,
    ) -> Result<Option<Transcript>> {
        let transcript = Mutex::default();
        let mut trial = Trial::new(self.decider(), submission, data, files, &|| false);
        trial.transcript = Some(&transcript);
        Ok(if trial.run()?.verdict == verdict { transcript.into_inner().ok() } else { None })
    }
}

/// What can make a run fail.
#[derive(Clone, Copy, PartialEq)]
pub enum Checking<'a> {
    /// Only a crash or a broken limit can. Any output is accepted.
    Ending,
    /// A wrong output can too.
    Output,
    /// The same as `Ending`, but the output is copied to this file.
    Later(&'a Path),
}

impl Runner for Jury<'_> {
    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn build(&self, solution: &Source) -> Build {
        let programs = self.programs();
        outputs::handed_in(programs, solution)
            .unwrap_or_else(|| programs.build_solution(solution, &self.options))
    }

    fn run(&self, submission: &Submission, test: &Test, is_cancelled: &dyn Fn() -> bool) -> Result<TestRun> {
        let (data, files) = (&self.problem.data[test.data], self.files(test.data)?);
        let mut trial = Trial::new(self.decider(), submission, data, &files, is_cancelled);
        trial.is_checked = self.problem.can_check(test);
        trial.is_shown = test.is_sample || !trial.is_checked;
        let mut run = match submission.outputs.as_ref().map(|outputs| outputs.get(&test.data)) {
            None => trial.run()?,
            Some(Some(output)) => trial.of_output(output)?,
            Some(None) => Check::rejected_for(Phrase::NoOutputHandedIn).into(),
        };
        if !trial.is_checked && run.verdict == Verdict::Accepted {
            run.verdict = Verdict::Skipped;
            run.message = "it has no answer, so its output is not checked".into();
        }
        if let Some(evidence) = &mut run.evidence {
            evidence.recipe = Some(self.sources().command_that_prints(test));
        }
        Ok(run)
    }

    fn grade(&self, grader: &Grader, children: &[Grade]) -> Result<Grade> {
        self.decider().run_grader(grader, children)
    }
}
