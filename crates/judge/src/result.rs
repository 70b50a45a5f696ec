//! What judging found. The serialised form is the contract of `judge --json`.

use std::time::Duration;

use olymp_base::units::{round_points, whole};
use olymp_problem::{Limits, Origin, Phrase, Test, Verdict};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::doubt::Doubt;
use crate::evidence::Evidence;
use crate::hint::Hint;
use crate::runner::TestRun;

#[derive(Serialize)]
pub struct Report {
    pub schema: u32,
    pub problem: String,
    #[serde(flatten, serialize_with = "limits")]
    pub limits: Limits,
    /// The settings that only the statement gave, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from_statement: Vec<String>,
    pub missing_protections: Vec<&'static str>,
    /// Whether `--test` or `--skip` left tests out.
    pub narrowed: bool,
    pub solutions: Vec<SolutionResult>,
}

impl Report {
    /// One report for solutions of several problems. The limits at its top stay the first one's.
    pub fn join(mut self, other: Report) -> Report {
        self.problem += &format!(", {}", other.problem);
        self.narrowed |= other.narrowed;
        self.solutions.extend(other.solutions);
        self
    }
}

#[derive(Serialize)]
pub struct SolutionResult {
    pub path: String,
    pub language: String,
    pub verdict: Verdict,
    #[serde(serialize_with = "points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "points")]
    pub max_score: Option<f64>,
    pub message: String,
    /// It is written as its sentence.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "hint")]
    pub hint: Option<Hint>,
    /// This includes the language's factor.
    #[serde(rename = "time_limit_ms", serialize_with = "milliseconds")]
    pub time_limit: Duration,
    pub groups: Vec<GroupResult>,
    pub tests: Vec<TestResult>,
    /// The verdict by the rule of the problem's root group, which may call a partial score accepted.
    #[serde(skip)]
    pub grade: Verdict,
    #[serde(skip)]
    pub finding: Finding,
    /// The first failed test, made small.
    #[serde(skip)]
    pub shrunk: Option<Counterexample>,
    /// The program could print the source of the problem's grader.
    #[serde(skip)]
    pub can_read_grader: bool,
}

/// How a result compares with what was declared about the solution.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    AsDeclared,
    Differs(String),
    /// Its language is not here.
    Skipped(String),
}

#[derive(Serialize, Deserialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    pub message: String,
    pub phrases: Vec<Phrase>,
    /// The tokens of its input.
    pub numbers: usize,
    pub evidence: Evidence,
    /// With any of these the example is undecided, and its verdict must not be shown.
    pub doubts: Vec<Doubt>,
}

#[derive(Clone, Serialize)]
pub struct GroupResult {
    pub name: String,
    pub verdict: Verdict,
    #[serde(serialize_with = "points")]
    pub score: Option<f64>,
    #[serde(serialize_with = "points")]
    pub max_score: Option<f64>,
    pub message: String,
    /// The group that this one needs, and that failed.
    #[serde(skip)]
    pub failed_need: Option<String>,
    #[serde(skip)]
    pub has_subgroups: bool,
    #[serde(skip)]
    pub tally: Tally,
}

#[derive(Clone, Serialize)]
pub struct TestResult {
    pub name: String,
    pub verdict: Verdict,
    pub cpu_ms: Option<u64>,
    pub wall_ms: Option<u64>,
    pub memory_kib: Option<u64>,
    pub message: String,
    /// The parts of `message` that are olymp's own words.
    #[serde(skip)]
    pub phrases: Vec<Phrase>,
    /// The test is accepted, but it did not get all of its points.
    #[serde(skip)]
    pub partial: Option<Partial>,
    /// What a failed test is after.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(rename = "fault", skip_serializing_if = "has_no_fault", serialize_with = "fault")]
    pub evidence: Option<Box<Evidence>>,
    /// All that the checker wrote, where `message` is only a part of it.
    #[serde(skip)]
    pub whole_message: Option<String>,
    #[serde(skip)]
    pub is_sample: bool,
}

/// Why an accepted test lost points, with the share of them that it got, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Partial {
    ByChecker(f64),
    /// The problem takes points from a run that uses over half of the time limit.
    ByTime(f64),
}

impl Partial {
    pub fn share(self) -> f64 {
        let (Partial::ByChecker(share) | Partial::ByTime(share)) = self;
        share
    }
}

impl TestResult {
    pub(crate) fn new(test: &Test, run: TestRun) -> TestResult {
        let outcome = run.outcome.as_ref();
        TestResult {
            name: test.name.clone(),
            verdict: run.verdict,
            cpu_ms: outcome.map(|outcome| outcome.cpu.as_millis() as u64),
            wall_ms: outcome.map(|outcome| outcome.wall.as_millis() as u64),
            memory_kib: outcome.map(|outcome| outcome.memory_kib),
            message: run.message,
            phrases: run.phrases,
            partial: None,
            purpose: if run.verdict.is_failure() { test.purpose.clone() } else { None },
            evidence: run.evidence,
            whole_message: run.whole_message,
            is_sample: test.is_sample,
        }
    }

    /// Makes a result that tells nothing but its verdict.
    pub fn bare(name: String, verdict: Verdict) -> TestResult {
        TestResult::new(&Test { name, ..Test::default() }, TestRun::new(verdict, String::new()))
    }

    pub fn has_lost_points(&self) -> bool {
        self.verdict.is_failure() || self.partial.is_some()
    }

    /// It ran well, but has no answer to compare with.
    pub fn is_unchecked(&self) -> bool {
        self.verdict == Verdict::Skipped && self.evidence.is_some()
    }
}

/// A summary of some tests.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub passed: usize,
    pub total: usize,
    pub cpu_ms: Option<u64>,
    pub memory_kib: Option<u64>,
}

impl Tally {
    pub fn of(tests: &[TestResult]) -> Tally {
        Tally {
            passed: tests.iter().filter(|test| test.verdict == Verdict::Accepted).count(),
            total: tests.len(),
            cpu_ms: tests.iter().filter_map(|test| test.cpu_ms).max(),
            memory_kib: tests.iter().filter_map(|test| test.memory_kib).max(),
        }
    }
}

impl SolutionResult {
    pub fn tally(&self) -> Tally {
        Tally::of(&self.tests)
    }

    pub fn first_failure(&self) -> Option<&TestResult> {
        self.tests.iter().find(|test| test.verdict.is_failure())
    }

    /// The line of `message` that names the cause. Compilers put headings before it, and linkers a summary after.
    pub fn gist(&self) -> Option<&str> {
        let names_cause = |line: &&str| {
            ["rror", "undefined reference", "multiple definition"].iter().any(|word| line.contains(word))
        };
        let mut lines = self.message.lines();
        lines.clone().find(names_cause).or_else(|| lines.find(|line| !line.starts_with("# ")))
    }

    /// No test failed, yet it has fewer points than there are to win.
    pub fn is_partial(&self) -> bool {
        let is_short = self.score.zip(self.max_score).is_some_and(|(score, most)| score < most - 1e-6);
        // A test that did not run may explain the missing points, unless another test has lost some.
        let has_lost_points = self.tests.iter().any(TestResult::has_lost_points);
        let has_run_all = self.tests.iter().all(|test| test.verdict != Verdict::Skipped);
        self.verdict == Verdict::Accepted && is_short && (has_lost_points || has_run_all)
    }

    pub fn is_fully_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted && !self.is_partial()
    }

    /// Makes sure that the result does not show the grader's source, so that a pupil may see it.
    pub fn hide_grader(&mut self) {
        if !self.can_read_grader {
            return;
        }
        for test in &mut self.tests {
            (test.message, test.whole_message) = (String::new(), None);
            test.phrases.clear();
            test.evidence =
                test.evidence.as_ref().map(|evidence| Box::new(evidence.without_what_it_printed()));
        }
        if let Some(example) = &mut self.shrunk {
            example.message.clear();
            example.phrases.clear();
            example.evidence = example.evidence.without_what_it_printed();
        }
        self.message.clear();
        if !self.is_fully_accepted() {
            self.hint.get_or_insert(Hint::OutputHidden);
        }
    }

    pub fn has_judge_error(&self) -> bool {
        let verdicts = self.tests.iter().map(|test| test.verdict);
        verdicts.chain([self.verdict]).any(|verdict| verdict == Verdict::JudgeError)
    }
}

fn has_no_fault(evidence: &Option<Box<Evidence>>) -> bool {
    evidence.as_ref().is_none_or(|evidence| evidence.fault.is_none())
}

fn fault<S: Serializer>(evidence: &Option<Box<Evidence>>, serializer: S) -> Result<S::Ok, S::Error> {
    evidence.as_ref().map(|evidence| &evidence.fault).serialize(serializer)
}

fn hint<S: Serializer>(hint: &Option<Hint>, serializer: S) -> Result<S::Ok, S::Error> {
    hint.map(Hint::sentence).serialize(serializer)
}

fn milliseconds<S: Serializer>(duration: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u64(duration.as_millis() as u64)
}

fn limits<S: Serializer>(limits: &Limits, serializer: S) -> Result<S::Ok, S::Error> {
    let name = |origin| match origin {
        Origin::Stated => "stated",
        Origin::Derived => "derived",
        Origin::Default => "default",
    };
    let mut keys = serializer.serialize_struct("Limits", 4)?;
    keys.serialize_field("time_limit_ms", &(limits.time.as_millis() as u64))?;
    keys.serialize_field("time_limit_origin", name(limits.time_origin))?;
    keys.serialize_field("memory_limit_mib", &limits.memory_mib)?;
    keys.serialize_field("memory_limit_origin", name(limits.memory_origin))?;
    keys.end()
}

/// A whole number is written without a decimal point.
fn points<S: Serializer>(points: &Option<f64>, serializer: S) -> Result<S::Ok, S::Error> {
    let points = points.map(round_points);
    match points.and_then(whole) {
        Some(whole) => serializer.serialize_i64(whole),
        None => points.serialize(serializer),
    }
}
