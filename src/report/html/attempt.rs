//! The version that counts for one pupil and one problem, as the coach's page and the pupil's page show it.

use olymp_base::text::one_line;
use olymp_judge::{SolutionResult, TestResult};
use olymp_problem::Verdict;

use super::badge::Badge;
use super::excerpt::{Excerpt, Listing};
use super::failure::{Failure, why_partial};
use super::shown_result::ShownResult;
use crate::report::cells::leaf_groups;
use crate::report::texts::Texts;
use crate::workflow::contest::Judged;

/// The coach sees this many failed secret tests of one attempt, so that a large class makes no huge page.
const SHOWN_SECRET_FAILURES: usize = 3;

/// Who reads the page. This only chooses the sentences: a pupil's result already lacks all that is secret.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reader {
    Coach,
    Pupil,
}

pub(super) struct Attempt {
    pub hint: &'static str,
    /// The compiler's messages, or a fault that belongs to no test.
    pub message: Option<Excerpt>,
    pub groups: Vec<ShownResult>,
    pub total: ShownResult,
    pub tests: Vec<TestBox>,
    /// A sentence for each test that got only a part of its points.
    pub partial_tests: Vec<String>,
    pub failures: Vec<Failure>,
    /// These sentences say what is not shown.
    pub left_out: Vec<String>,
    pub language: String,
    pub source: Vec<Listing>,
}

pub(super) struct TestBox {
    pub badge: Badge,
    pub tip: String,
}

impl Attempt {
    pub fn new(Judged { result, source, .. }: &Judged, reader: Reader, texts: &Texts) -> Attempt {
        let mut attempt = Attempt {
            hint: result.hint.map_or("", texts.hint),
            message: None,
            groups: Vec::new(),
            total: ShownResult::of_solution(result, texts),
            tests: Vec::new(),
            partial_tests: Vec::new(),
            failures: Vec::new(),
            left_out: Vec::new(),
            language: one_line(&result.language),
            source: Listing::all(source, texts),
        };
        if result.tests.iter().all(|test| test.verdict == Verdict::Skipped) {
            attempt.message = Excerpt::of_solution(result, texts);
            return attempt;
        }
        attempt.groups =
            leaf_groups(result).iter().map(|group| ShownResult::of_group(group, texts)).collect();
        for (test, number) in result.tests.iter().zip(1..) {
            attempt.tests.push(TestBox::new(test, texts));
            if let Some(partial) = test.partial {
                attempt.partial_tests.push(format!(
                    "{} {number}: {}",
                    texts.test,
                    why_partial(test, partial, texts)
                ));
            }
        }
        match reader {
            Reader::Coach => attempt.add_failures_for_coach(result, texts),
            Reader::Pupil => attempt.add_failures_for_pupil(result, texts),
        }
        attempt
    }

    fn add_failures_for_coach(&mut self, result: &SolutionResult, texts: &Texts) {
        let (mut secret, mut left_out) = (0, 0);
        for (test, number) in lost_tests(result) {
            secret += usize::from(!test.is_sample);
            if test.is_sample || secret <= SHOWN_SECRET_FAILURES {
                let is_open = self.failures.is_empty();
                self.failures.push(Failure { is_open, ..Failure::of_test(test, number, texts) });
            } else if test.verdict.is_failure() {
                left_out += 1;
            }
        }
        if left_out > 0 {
            self.left_out.push((texts.more_failures)(left_out));
        }
    }

    fn add_failures_for_pupil(&mut self, result: &SolutionResult, texts: &Texts) {
        if let Some(example) = &result.shrunk {
            let mut failure = Failure { is_open: true, ..Failure::of_example(example, texts) };
            if example.doubts.is_empty() {
                failure.preface = texts.example_is_no_test;
            }
            self.failures.push(failure);
        }
        let is_own_fault =
            |test: &TestResult| test.verdict.is_failure() && test.verdict != Verdict::JudgeError;
        for (test, number) in lost_tests(result) {
            if test.is_sample {
                self.failures.push(Failure { is_open: true, ..Failure::of_test(test, number, texts) });
            } else if is_own_fault(test) && self.left_out.is_empty() {
                self.left_out.push((texts.failed_secret_test)(number, (texts.meaning)(test.verdict)));
            }
        }
        let has_example =
            result.shrunk.is_some() || result.tests.iter().any(|test| test.is_sample && is_own_fault(test));
        if matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) && !has_example {
            self.left_out.push(texts.no_example.into());
        }
    }
}

impl TestBox {
    fn new(test: &TestResult, texts: &Texts) -> TestBox {
        let badge = Badge::of_test(test, texts);
        let tip =
            format!("{} {}: {}, {}", texts.test, one_line(&test.name), badge.meaning, texts.usage(test));
        TestBox { badge, tip: tip.trim_end_matches(", ").into() }
    }
}

/// Gives each test that failed or lost points, with its number.
pub(super) fn lost_tests(result: &SolutionResult) -> impl Iterator<Item = (&TestResult, usize)> {
    result.tests.iter().zip(1..).filter(|(test, _)| test.has_lost_points())
}
