//! Runs one solution on one test, and has its output checked.
//!
//! A trial of a batch or an interactive problem is one launch. The kinds that need several are in the modules below.

mod evidence;
mod managed;
mod named_pipes;
mod stages;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use olymp_problem::{Check, Kind, Limits, Phrase, Points, TestData, Verdict};
use olymp_run::{Allowance, Job, Outcome, RunFolder, Streams, read_ends};

use crate::decider::Decider;
use crate::ending::Ending;
use crate::interactive::Dialogue;
use crate::named_files;
use crate::runner::{Submission, TestRun};
use crate::test_files::TestFiles;
use crate::transcript::Transcript;

/// A run goes on this far past the time limit, to tell a near miss from a clear one.
pub const OVERRUN: f64 = 1.5;
/// A solution that ran out of clock time while the jury was at work is run again, with this much more each time.
const EXTRA_TIMES: [Duration; 2] = [Duration::from_secs(3), Duration::from_secs(20)];

#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    decider: Decider<'a>,
    submission: &'a Submission,
    kind: &'a Kind,
    data: &'a TestData,
    files: &'a TestFiles,
    limits: Limits,
    /// The limit by the clock.
    wall: Duration,
    is_cancelled: &'a dyn Fn() -> bool,
    /// If not, any output is accepted.
    pub is_checked: bool,
    /// Its files are shown even if it passes.
    pub is_shown: bool,
    /// Where to copy its output, and where to note its dialogue.
    pub kept_output: Option<&'a Path>,
    pub transcript: Option<&'a Mutex<Transcript>>,
}

/// A program that has ended, with its files.
pub(crate) struct Launch<'a> {
    folder: RunFolder<'a>,
    outcome: Outcome,
    dialogue: Option<Dialogue>,
}

impl<'a> Trial<'a> {
    pub fn new(
        decider: Decider<'a>,
        submission: &'a Submission,
        data: &'a TestData,
        files: &'a TestFiles,
        is_cancelled: &'a dyn Fn() -> bool,
    ) -> Trial<'a> {
        let limits = submission.limits_on(decider.programs.problem, data);
        Trial {
            decider,
            submission,
            kind: &decider.programs.problem.kind,
            data,
            files,
            limits,
            wall: 2 * limits.time + Duration::from_secs(1),
            is_cancelled,
            is_checked: true,
            is_shown: false,
            kept_output: None,
            transcript: None,
        }
    }

    pub fn run(mut self) -> Result<TestRun> {
        let (usual_wall, mut reruns) = (self.wall, 0);
        loop {
            let launch = match self.kind {
                Kind::TwoSteps => return self.in_two_steps(),
                Kind::Passes { most, each, ends_in_batch } => {
                    return self.in_passes(*most, each, *ends_in_batch);
                }
                Kind::Managed { manager, processes, pipes } => {
                    self.launch_managed(manager, *processes, *pipes)?
                }
                Kind::Batch { .. } | Kind::Interactive { .. } | Kind::OutputOnly => self.launch()?,
            };
            let kept_waiting =
                launch.dialogue.as_ref().filter(|dialogue| dialogue.has_kept_waiting(&launch.outcome));
            let Some(dialogue) = kept_waiting.filter(|_| !(self.is_cancelled)()) else {
                return self.conclude(launch);
            };
            if reruns == EXTRA_TIMES.len() || (reruns > 0 && dialogue.is_flooded()) {
                ensure!(
                    !dialogue.is_jury_stuck(),
                    "the {} kept the solution waiting for {:.0} s, and did not end",
                    self.kind.partner().map_or("jury", |partner| partner.name()),
                    self.wall.as_secs_f64()
                );
                return self.conclude(launch);
            }
            self.wall = usual_wall + EXTRA_TIMES[reruns];
            reruns += 1;
        }
    }

    /// The trial of an output that was handed in.
    pub fn of_output(&self, output: &Path) -> Result<TestRun> {
        let mut run = TestRun::from(self.decider.check(self.data, self.files, output)?);
        run.evidence = Some(Box::new(self.previews(run.verdict, output)));
        Ok(run)
    }

    fn launch(&self) -> Result<Launch<'a>> {
        let Trial { decider, data, files, kept_output, .. } = *self;
        let executor = decider.programs.executor()?;
        let folder = executor.run_folder()?;
        let is_hidden =
            decider.programs.problem.judge_rules.hides_standard_input && self.kind.input_file().is_some();
        let stdin = (!is_hidden).then_some(files.input.as_path());
        let (job, streams) =
            (self.job(&folder.work), Streams::to_files(stdin, &folder.stdout, &folder.stderr)?);
        let (outcome, dialogue) = if let Kind::Interactive { interactor, protocol } = self.kind {
            let jury = |from, to, must_stop: &(dyn Fn() -> bool + Sync)| {
                decider.interact((interactor, *protocol), data, files, (from, to), kept_output, must_stop)
            };
            let (outcome, dialogue) =
                Dialogue::hold(executor, job, streams.stderr, jury, self.transcript, self.is_cancelled)?;
            (outcome, Some(dialogue))
        } else {
            (executor.spawn(job, streams)?.wait(self.is_cancelled)?, None)
        };
        Ok(Launch { folder, outcome, dialogue })
    }

    fn job<'b>(&'b self, folder: &'b Path) -> Job<'b> {
        let Limits { time, memory_mib, output_mib, .. } = self.limits;
        let allowance = Allowance { cpu: time.mul_f64(OVERRUN), wall: self.wall, memory_mib, output_mib };
        Job {
            arguments: self.data.arguments.iter().map(Into::into).collect(),
            given_files: named_files::for_solution(
                self.decider.programs.problem,
                self.data,
                &self.files.input,
            ),
            stack_mib: self.decider.programs.problem.judge_rules.stack_mib,
            may_start_processes: self.submission.may_start_processes,
            ..Job::new(&self.submission.executable, folder, allowance)
        }
    }

    fn conclude(&self, Launch { folder, outcome, dialogue }: Launch) -> Result<TestRun> {
        if (self.is_cancelled)() {
            return Ok(TestRun::new(Verdict::Skipped, String::new()));
        }
        let executable = &self.submission.executable;
        self.decider.programs.executor()?.check_runtime(executable, &outcome)?;
        // A runtime may print a long trace after it has said why it gave up.
        let last_words = || read_ends(&folder.stderr, 0, 16_000).map(|errors| executable.tidy(&errors));
        let ending =
            Ending { outcome: &outcome, limits: self.limits, executable, is_interactive: dialogue.is_some() };
        let is_excused = self.decider.programs.problem.judge_rules.ignores_exit_code
            && outcome.exit_code().is_some()
            && outcome.exceeded.is_none();
        let failure = ending.failure(last_words)?;
        let failure = failure.filter(|run| !is_excused || run.verdict != Verdict::RuntimeError);
        let mut run = match (dialogue, failure) {
            (Some(dialogue), failure) => dialogue.settle(failure)?,
            (None, Some(failure)) => failure,
            (None, None) => self.check(&self.output_in(&folder))?.into(),
        };
        if run.verdict == Verdict::WrongAnswer && self.is_only_the_encoding_wrong(&self.output_in(&folder)) {
            let message = "the output has the right words in another encoding; save the source as UTF-8";
            run = TestRun::new(Verdict::JudgeError, message.to_string());
        }
        if run.verdict.is_failure() || run.points != Points::Full || self.is_shown {
            self.decider.programs.executor()?.check_disk()?;
            self.add_evidence(&mut run, &folder)?;
        }
        Ok(TestRun { outcome: Some(outcome), ..run })
    }

    fn is_only_the_encoding_wrong(&self, output: &Path) -> bool {
        let Some(answer) = self.files.answer.as_deref().filter(|_| self.submission.has_old_encoding) else {
            return false;
        };
        match (olymp_base::files::read(output), olymp_base::files::read(answer)) {
            (Ok(output), Ok(answer)) => olymp_base::source_text::is_answer_in_old_encoding(&output, &answer),
            _ => false,
        }
    }

    fn output_in(&self, folder: &RunFolder) -> PathBuf {
        named_files::output(self.decider.programs.problem, self.kind, &folder.work, &folder.stdout)
    }

    fn check(&self, output: &Path) -> Result<Check> {
        // A link could point at the answer.
        let is_written = fs::symlink_metadata(output).is_ok_and(|metadata| metadata.is_file());
        if let (Some(kept), true) = (self.kept_output, is_written) {
            fs::copy(output, kept).context("cannot keep an output")?;
        }
        match (self.is_checked, is_written) {
            (false, _) => Ok(Check::accepted()),
            (true, false) => {
                let name = self.kind.output_file().map(String::from);
                Ok(Check::rejected_for(Phrase::NoOutputFile { name }))
            }
            (true, true) => self.decider.check(self.data, self.files, output),
        }
    }
}
