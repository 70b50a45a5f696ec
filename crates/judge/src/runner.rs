//! What scheduling and scoring need from whatever runs programs.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use olymp_problem::{
    Check, Grade, Grader, LanguageLimits, Limits, Phrase, Points, Problem, Source, Test, TestData, Verdict,
};
use olymp_run::{Executable, MissingTool, Outcome};
use serde::{Deserialize, Serialize};

use crate::evidence::Evidence;
use crate::hint::Hint;
use crate::prompts::Prompts;

/// Runs the solutions of one problem. An error is the fault of the jury, the machine or olymp.
pub trait Runner: Sync {
    fn problem(&self) -> &Problem;

    fn build(&self, solution: &Source) -> Build;

    /// A run that `is_cancelled` ends has the verdict `Skipped`.
    fn run(&self, submission: &Submission, test: &Test, is_cancelled: &dyn Fn() -> bool) -> Result<TestRun>;

    fn grade(&self, grader: &Grader, children: &[Grade]) -> Result<Grade>;
}

/// The result of building a solution.
pub struct Build {
    pub language: String,
    /// If there is nothing to run, the error is CE or JE with its message.
    pub submission: Result<Submission, (Verdict, String)>,
    /// Its language is unknown or not installed.
    pub lacks_tool: bool,
    /// Why it does not compile, if the reason is a usual one.
    pub hint: Option<Hint>,
}

impl Build {
    pub(crate) fn ready(language: String, submission: Submission) -> Build {
        Build { language, submission: Ok(submission), lacks_tool: false, hint: None }
    }

    /// The fault is not the solution's, so the verdict is JE.
    pub(crate) fn failed(language: String, error: &anyhow::Error) -> Build {
        let submission = Err((Verdict::JudgeError, format!("{error:#}")));
        Build { language, submission, lacks_tool: error.is::<MissingTool>(), hint: None }
    }
}

/// A solution that is ready to run.
#[derive(Clone, Default)]
pub struct Submission {
    pub executable: Executable,
    pub may_start_processes: bool,
    /// What the problem gives its language.
    pub limits: LanguageLimits,
    /// These files were handed in instead of a program. The key is the index of a test's data.
    pub outputs: Option<HashMap<usize, PathBuf>>,
    pub prompts: Prompts,
    /// Its source is not Unicode, so the letters that it prints may be in another encoding than the answer's.
    pub has_old_encoding: bool,
}

impl Submission {
    /// The same solution for a search: see [`Executable::forked`].
    pub fn forked(&self) -> Submission {
        Submission { executable: self.executable.forked(), ..self.clone() }
    }

    /// Its limits on one test of a problem.
    pub fn limits_on(&self, problem: &Problem, data: &TestData) -> Limits {
        let mut limits = self.limits_within(problem.limits.stating(data.time_limit, data.memory_mib));
        if problem.judge_rules.has_language_rates {
            if let (Some(_), Some(own)) = (self.limits.time, data.time_limit) {
                limits.time = limits.time.mul_f64(own.div_duration_f64(problem.limits.time));
            }
            if let (Some(_), Some(own)) = (self.limits.memory_mib, data.memory_mib) {
                limits.memory_mib = (limits.memory_mib * own).div_ceil(problem.limits.memory_mib);
            }
        }
        limits
    }

    /// Returns this solution's limits, where other solutions have the `usual` ones.
    pub(crate) fn limits_within(&self, usual: Limits) -> Limits {
        let limits = usual.stating(self.limits.time, self.limits.memory_mib);
        Limits { time: limits.time.mul_f64(self.executable.time_factor.unwrap_or(1.0)), ..limits }
    }
}

/// One solution on one test.
#[derive(Clone, Serialize, Deserialize)]
pub struct TestRun {
    pub verdict: Verdict,
    pub message: String,
    /// The parts of `message` that are olymp's own words.
    pub phrases: Vec<Phrase>,
    /// All that the checker wrote, where `message` is only a part of it.
    pub whole_message: Option<String>,
    pub points: Points,
    pub outcome: Option<Outcome>,
    /// It is kept for a sample, for a test without an answer, and for any run that loses points.
    pub evidence: Option<Box<Evidence>>,
    /// A time verdict that a busy machine may have caused.
    pub is_doubtful: bool,
}

impl TestRun {
    pub fn new(verdict: Verdict, message: String) -> TestRun {
        let (whole_message, outcome, evidence) = (None, None, None);
        TestRun {
            verdict,
            message,
            phrases: Vec::new(),
            whole_message,
            points: Points::Full,
            outcome,
            evidence,
            is_doubtful: false,
        }
    }

    pub fn saying(verdict: Verdict, phrase: Phrase) -> TestRun {
        let mut run = TestRun::new(verdict, String::new());
        run.add_phrase("", phrase);
        run
    }

    /// Adds the phrase to the end of the message, after `separator`.
    pub fn add_phrase(&mut self, separator: &str, phrase: Phrase) {
        self.message += &format!("{separator}{phrase}");
        self.phrases.push(phrase);
    }

    pub fn was_cancelled(&self) -> bool {
        self.verdict == Verdict::Skipped
    }

    /// Where a part of the points does not count, it is a wrong answer.
    pub fn all_or_nothing(mut self) -> TestRun {
        match self.points {
            Points::Share(share) if self.verdict == Verdict::Accepted && share < 1.0 => {
                let phrase = Phrase::AllPointsNeeded { percent: 100.0 * share };
                let message = format!("{phrase}: {}", self.message);
                self.phrases.push(phrase);
                TestRun {
                    verdict: Verdict::WrongAnswer,
                    message: message.trim_end_matches([':', ' ']).into(),
                    ..self
                }
            }
            _ => self,
        }
    }
}

impl From<Check> for TestRun {
    fn from(check: Check) -> TestRun {
        let verdict = if check.is_accepted { Verdict::Accepted } else { Verdict::WrongAnswer };
        TestRun {
            points: check.points,
            phrases: check.phrases,
            whole_message: check.whole_message,
            ..TestRun::new(verdict, check.message)
        }
    }
}
