//! The account of a search: what was tried, and what was skipped and why.

use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Default)]
pub struct Coverage {
    /// This says how many inputs were tried, by where they came from.
    pub sources: BTreeMap<&'static str, usize>,
    /// This says how many of them were new, and not the problem's tests.
    pub new: usize,
    /// This says how many of them had no answer, so that only a crash or a limit could fail them.
    pub unchecked: usize,
    /// This says how many of them had no answer because the reference was too slow.
    pub unanswered: usize,
    /// This says how many of them were also run with the checks of `--debug`.
    pub with_checks: usize,
    /// This is the most tokens in one of them.
    pub largest: usize,
    pub slowest: Option<(Duration, String)>,
    /// For each reason, this says how many were skipped, and names the first of them with its cause.
    pub skipped: BTreeMap<Obstacle, (usize, String)>,
}

/// This says why an input says nothing about the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstacle {
    ReferenceFailed,
    NotMade,
    Illegal,
}

impl Coverage {
    pub fn tried(&self) -> usize {
        self.sources.values().sum()
    }

    pub fn count_skipped(&self) -> usize {
        self.skipped.values().map(|(count, _)| count).sum()
    }
}
