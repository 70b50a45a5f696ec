//! Runs one solution on one test, and has its output checked.

use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;
use olymp_base::text::shell_word;
use olymp_problem::{
    Check, Content, Grade, Grader, Input, Kind, Limits, Points, Problem, Source, Test, TestData, Verdict,
};
use olymp_run::{Allowance, Job, RunFolder, Streams, read_ends};

use crate::ending::{Ending, file_hint};
use crate::evaluator::Evaluator;
use crate::evidence::{Evidence, Preview};
use crate::interactive::Dialogue;
use crate::named_files;
use crate::runner::{Build, Runner, Submission, TestRun};
use crate::test_files::TestFiles;
use crate::tokens;
use crate::transcript::Transcript;

/// A run goes on this far past the time limit, to tell a near miss from a clear one.
const OVERRUN: f64 = 1.5;
/// The clock's limit grows no further for a slow interactor, which by then has passed its own.
const LONGEST_DIALOGUE: Duration = Duration::from_secs(150);

impl Runner for Evaluator<'_> {
    fn problem(&self) -> &Problem {
        &self.problem
    }

    fn build(&self, solution: &Source) -> Build {
        self.build_solution(solution, &self.options)
    }

    fn run(&self, submission: &Submission, test: &Test, is_cancelled: &dyn Fn() -> bool) -> Result<TestRun> {
        let (files, data) = (self.files(test.data)?, &self.problem.data[test.data]);
        let is_checked = self.problem.can_check(test);
        let trial = self.trial(submission, data, &files, is_cancelled);
        let mut run = Trial { is_checked, is_shown: test.is_sample || !is_checked, ..trial }.finish()?;
        if !is_checked && run.verdict == Verdict::Accepted {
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
        Trial { is_checked, ..self.trial(submission, data, files, is_cancelled) }.finish()
    }

    /// Runs an interactive test again, to hear its dialogue. `None` unless it ends in the same `verdict`.
    pub fn transcript(
        &self,
        submission: &Submission,
        test: &Test,
        verdict: Verdict,
    ) -> Result<Option<Transcript>> {
        let (files, transcript) = (self.files(test.data)?, Mutex::default());
        let trial = self.trial(submission, &self.problem.data[test.data], &files, &|| false);
        let run = Trial { transcript: Some(&transcript), ..trial }.run()?;
        Ok(if run.is_some_and(|run| run.verdict == verdict) { transcript.into_inner().ok() } else { None })
    }

    /// The limits of one solution on one test.
    pub(crate) fn limits_for(&self, submission: &Submission, data: &TestData) -> Limits {
        let limits = self.problem.limits.stating(data.time_limit, data.memory_mib);
        Limits { time: limits.time.mul_f64(submission.executable.time_factor.unwrap_or(1.0)), ..limits }
    }

    fn trial<'a>(
        &'a self,
        submission: &'a Submission,
        data: &'a TestData,
        files: &'a TestFiles,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Trial<'a> {
        let limits = self.limits_for(submission, data);
        let wall = 2 * limits.time + Duration::from_secs(1);
        let (is_checked, is_shown, transcript) = (true, false, None);
        Trial {
            evaluator: self,
            submission,
            data,
            files,
            limits,
            wall,
            is_checked,
            is_shown,
            transcript,
            is_cancelled,
        }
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

struct Trial<'a> {
    evaluator: &'a Evaluator<'a>,
    submission: &'a Submission,
    data: &'a TestData,
    files: &'a TestFiles,
    limits: Limits,
    /// The limit by the clock.
    wall: Duration,
    is_checked: bool,
    /// Its files are shown even if it passes.
    is_shown: bool,
    transcript: Option<&'a Mutex<Transcript>>,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Trial<'_> {
    fn finish(mut self) -> Result<TestRun> {
        loop {
            match self.run()? {
                Some(run) => return Ok(run),
                None => self.wall *= 2,
            }
        }
    }

    /// `None` if the solution ran out of clock time while waiting for a slow interactor, and needs more.
    fn run(&self) -> Result<Option<TestRun>> {
        let Trial { evaluator, data, files, limits, .. } = *self;
        let (executor, kind, executable) =
            (evaluator.executor()?, &evaluator.problem.kind, &self.submission.executable);
        let RunFolder { work: folder, stdout, stderr, .. } = &executor.run_folder()?;
        let streams = Streams::to_files(Some(&files.input), stdout, stderr)?;
        let (outcome, dialogue) = match kind {
            Kind::Interactive { interactor, protocol } => {
                let jury = |from, to| evaluator.interact(interactor, *protocol, data, files, (from, to));
                let (outcome, dialogue) = Dialogue::hold(
                    executor,
                    self.job(folder),
                    streams.stderr,
                    jury,
                    self.transcript,
                    self.is_cancelled,
                )?;
                (outcome, Some(dialogue))
            }
            _ => (executor.spawn(self.job(folder), streams)?.wait(self.is_cancelled)?, None),
        };
        if (self.is_cancelled)() {
            return Ok(Some(TestRun::new(Verdict::Skipped, String::new())));
        }
        if self.wall < LONGEST_DIALOGUE
            && dialogue.as_ref().is_some_and(|dialogue| dialogue.has_held_up(&outcome))
        {
            return Ok(None);
        }
        let errors = || read_ends(stderr, 0, 1000).map(|errors| executable.tidy(&errors));
        // A runtime may print a long trace after it has said why it gave up.
        let last_words = || read_ends(stderr, 0, 16_000).map(|errors| executable.tidy(&errors));
        let ending = Ending { outcome: &outcome, limits, executable, is_interactive: kind.is_interactive() };
        let output = named_files::output(&evaluator.problem, folder, stdout);
        let mut run = match (dialogue, ending.failure(last_words)?) {
            (Some(dialogue), failure) => dialogue.settle(&outcome, failure)?,
            (None, Some(failure)) => failure,
            (None, None) if !self.is_checked => Check::accepted().into(),
            // A link could point at the answer.
            (None, None) if !fs::symlink_metadata(&output).is_ok_and(|metadata| metadata.is_file()) => {
                Check::rejected(format!(
                    "the program did not write {}",
                    kind.output_file().unwrap_or("a file")
                ))
                .into()
            }
            (None, None) => evaluator.check(data, files, &output)?.into(),
        };
        if run.verdict.is_failure() || run.points != Points::Full || self.is_shown {
            executor.check_disk()?;
            let mut evidence = self.evidence(run.verdict, &output, errors()?);
            if run.verdict.is_failure() {
                let (hint, fault) = (self.hint(folder, &evidence), executable.fault_in_file(stderr)?);
                // The signal or exit code of a check that stopped the program says nothing.
                if let Some(fault) =
                    fault.as_ref().filter(|_| executable.is_debug && run.verdict == Verdict::RuntimeError)
                {
                    run.message.clone_from(&fault.cause);
                }
                run.message += &hint;
                evidence.set_fault(fault);
            }
            run.evidence = Some(Box::new(evidence));
        }
        Ok(Some(TestRun { outcome: Some(outcome), ..run }))
    }

    fn job<'a>(&'a self, folder: &'a Path) -> Job<'a> {
        let Limits { time, memory_mib, output_mib, .. } = self.limits;
        let allowance = Allowance { cpu: time.mul_f64(OVERRUN), wall: self.wall, memory_mib, output_mib };
        Job {
            arguments: self.data.arguments.iter().map(Into::into).collect(),
            given_files: self.evaluator.files_for_solution(self.data, &self.files.input),
            may_start_processes: self.submission.may_start_processes,
            ..Job::new(&self.submission.executable, folder, allowance)
        }
    }

    fn evidence(&self, verdict: Verdict, output: &Path, errors: String) -> Evidence {
        let mut evidence =
            Evidence { input: Preview::of(&self.files.input, 0), errors, ..Evidence::default() };
        if self.evaluator.problem.kind.is_interactive() {
            return evidence;
        }
        let answer = self.files.answer.as_deref();
        let (in_output, in_answer) = match answer {
            Some(answer) if verdict == Verdict::WrongAnswer => {
                self.evaluator.where_they_differ(self.data, output, answer)
            }
            _ => (0, 0),
        };
        evidence.output = Preview::of(output, in_output);
        evidence.answer = answer.and_then(|answer| Preview::of(answer, in_answer));
        if let (Some(output), Some(answer), Verdict::WrongAnswer) =
            (&evidence.output, &evidence.answer, verdict)
            && (output.skipped_lines, output.skipped_columns)
                == (answer.skipped_lines, answer.skipped_columns)
        {
            let comparison = self.evaluator.comparison(self.data);
            evidence.differing = tokens::differing_places(&comparison, &answer.bytes, &output.bytes);
        }
        evidence
    }

    /// A sentence on a likely cause that lies outside the solution's logic.
    fn hint(&self, folder: &Path, evidence: &Evidence) -> String {
        let has_printed = evidence.output.as_ref().is_none_or(|output| output.size > 0);
        let job = self.job(folder);
        let given = job.given_files.iter().chain(&job.executable.data_files).map(|(name, _)| name.as_path());
        let about_files = if has_printed {
            None
        } else {
            file_hint(&self.evaluator.problem.kind, folder, &given.collect::<Vec<_>>(), &evidence.errors)
        };
        let about_sandbox =
            || self.evaluator.executor().map_or("", |executor| executor.sandbox_hint(&evidence.errors));
        about_files.unwrap_or_else(|| about_sandbox().into())
    }
}
