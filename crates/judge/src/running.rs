//! The ways to run a solution: on a test of the problem, on any files, or to make an answer.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Result, ensure};
use olymp_base::files;
use olymp_base::text::shell_word;
use olymp_problem::{Check, Content, Grade, Grader, Input, Limits, Problem, Source, Test, TestData, Verdict};

use crate::evaluator::Evaluator;
use crate::runner::{Build, Runner, Submission, TestRun};
use crate::test_files::TestFiles;
use crate::transcript::Transcript;
use crate::trial::Trial;

/// For a reference that is run as a solution is, to make an answer.
const GENEROUS_TIME: Duration = Duration::from_secs(60);
const GENEROUS_MIB: u64 = 2048;

impl Runner for Evaluator<'_> {
    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn build(&self, solution: &Source) -> Build {
        self.handed_in_outputs(solution).unwrap_or_else(|| self.build_solution(solution, &self.options))
    }

    fn run(&self, submission: &Submission, test: &Test, is_cancelled: &dyn Fn() -> bool) -> Result<TestRun> {
        let files = self.files(test.data)?;
        let mut trial = Trial::new(self, submission, &self.problem.data[test.data], &files, is_cancelled);
        trial.is_checked = self.problem.can_check(test);
        trial.is_shown = test.is_sample || !trial.is_checked;
        let mut run = match submission.outputs.as_ref().map(|outputs| outputs.get(&test.data)) {
            None => trial.run()?,
            Some(Some(output)) => trial.of_output(output)?,
            Some(None) => Check::rejected("no output was handed in for it").into(),
        };
        if !trial.is_checked && run.verdict == Verdict::Accepted {
            (run.verdict, run.message) =
                (Verdict::Skipped, "it has no answer, so its output is not checked".into());
        }
        if let Some(evidence) = &mut run.evidence {
            evidence.recipe = Some(self.command_that_prints(test));
        }
        Ok(run)
    }

    fn grade(&self, grader: &Grader, children: &[Grade]) -> Result<Grade> {
        self.run_grader(grader, children)
    }
}

impl Evaluator<'_> {
    /// Runs a solution on these files, with the arguments, limits and checking of `data`. Unless it
    /// `is_checked`, any output is accepted.
    pub fn run_on(
        &self,
        submission: &Submission,
        data: &TestData,
        files: &TestFiles,
        is_checked: bool,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<TestRun> {
        ensure!(
            submission.outputs.is_none(),
            "outputs that were handed in answer only the problem's own tests"
        );
        let mut trial = Trial::new(self, submission, data, files, is_cancelled);
        trial.is_checked = is_checked;
        trial.run()
    }

    /// Runs an interactive test again, to hear its dialogue. `None` unless it ends in the same `verdict`.
    pub fn transcript(
        &self,
        submission: &Submission,
        test: &Test,
        verdict: Verdict,
    ) -> Result<Option<Transcript>> {
        let (files, transcript) = (self.files(test.data)?, Mutex::default());
        let mut trial = Trial::new(self, submission, &self.problem.data[test.data], &files, &|| false);
        trial.transcript = Some(&transcript);
        Ok(if trial.run()?.verdict == verdict { transcript.into_inner().ok() } else { None })
    }

    /// Where a solution is run several times, the answer is the last output of the reference.
    pub(crate) fn answer_by_trial(
        &self,
        data: &TestData,
        input: &Path,
        answer: &Path,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<()> {
        let reference = self.reference()?;
        files::write(answer, b"")?;
        let submission = Submission {
            executable: reference.executable.clone(),
            may_start_processes: true,
            ..Submission::default()
        };
        let data =
            TestData { time_limit: Some(GENEROUS_TIME), memory_mib: Some(GENEROUS_MIB), ..data.clone() };
        let files = TestFiles::new(input.into(), None);
        let mut trial = Trial::new(self, &submission, &data, &files, is_cancelled);
        (trial.is_checked, trial.kept_output) = (false, Some(answer));
        let run = trial.run()?;
        ensure!(run.verdict == Verdict::Accepted, "{} got {}: {}", reference.title, run.verdict, run.message);
        Ok(())
    }

    /// The limits of one solution on one test.
    pub fn limits_for(&self, submission: &Submission, data: &TestData) -> Limits {
        submission.limits_within(self.problem.limits.stating(data.time_limit, data.memory_mib))
    }

    /// A shell command that prints the test's input.
    pub fn command_that_prints(&self, test: &Test) -> String {
        let name = shell_word(&self.problem.name);
        match (&self.problem.data[test.data].input, self.problem.builtin) {
            (&Input::Family { family, seed, size, subtask }, Some(builtin)) => {
                let subtask = subtask.map_or(String::new(), |number| format!(" --subtask {number}"));
                format!(
                    "olymp gen {name} {} --seed {seed} --size {size}{subtask}",
                    builtin.families()[family].name
                )
            }
            // An archive's files are unpacked elsewhere, and are gone by the time that anyone reads this.
            (Input::Stored(Content::File(path)), _)
                if path.starts_with(&self.problem.name) && path.to_str().is_some() =>
            {
                format!("cat {}", shell_word(&path.to_string_lossy()))
            }
            _ => format!("olymp gen {name} --test {}", shell_word(&test.name)),
        }
    }
}
