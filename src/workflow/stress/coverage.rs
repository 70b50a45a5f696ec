//! The account of a search: what was tried, and what was passed over and why.

use std::collections::BTreeMap;
use std::time::Duration;

use olymp_judge::TestRun;

use super::supply::Attempt;

#[derive(Default)]
pub struct Coverage {
    /// How many inputs were tried, by where they came from.
    pub sources: BTreeMap<&'static str, usize>,
    /// How many of them were new, and not the problem's tests.
    pub new: usize,
    /// How many of them had no answer, so that only a crash or a limit could fail them.
    pub unchecked: usize,
    /// The most tokens in one.
    pub largest: usize,
    pub slowest: Option<(Duration, String)>,
    /// How many for each reason, and the first of them with its cause.
    pub passed_over: BTreeMap<Obstacle, (usize, String)>,
}

/// Why an input says nothing about the solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    ReferenceFailed,
    NotMade,
    Illegal,
    ReferenceTooSlow,
}

impl Coverage {
    pub fn tried(&self) -> usize {
        self.sources.values().sum()
    }

    pub fn count_passed_over(&self) -> usize {
        self.passed_over.values().map(|(count, _)| count).sum()
    }

    pub(super) fn add(&mut self, attempt: &Attempt, tokens: usize, run: &TestRun, is_checked: bool) {
        *self.sources.entry(attempt.source()).or_default() += 1;
        self.new += usize::from(attempt.test().is_none());
        self.unchecked += usize::from(!is_checked);
        self.largest = self.largest.max(tokens);
        if let Some(outcome) = &run.outcome
            && self.slowest.as_ref().is_none_or(|(cpu, _)| outcome.cpu > *cpu)
        {
            self.slowest = Some((outcome.cpu, attempt.describe()));
        }
    }

    pub(super) fn pass_over(&mut self, attempt: &Attempt, obstacle: Obstacle, cause: &str) {
        self.passed_over
            .entry(obstacle)
            .or_insert_with(|| (0, format!("{}: {cause}", attempt.describe())))
            .0 += 1;
    }
}
