//! The jury's own solutions, and what is declared about them.

use std::collections::BTreeSet;

use crate::source::Source;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct JurySolution {
    pub name: String,
    pub source: Source,
    /// The tests whose times a derived time limit must leave room for.
    pub timed_tests: Vec<String>,
    /// The declaration in a word or two, such as `wrong_answer`.
    pub declared: String,
    /// It may give the answers to the problem's tests.
    pub is_reference: bool,
    /// All of them must hold.
    pub demands: Vec<Demand>,
}

impl JurySolution {
    /// The least and the most that it is declared to get in all.
    pub fn points(&self) -> Option<(f64, f64)> {
        self.demands.iter().find_map(|demand| match demand {
            Demand::Score { group, low, high } if group.is_empty() => Some((*low, *high)),
            _ => None,
        })
    }
}

#[derive(Clone)]
pub enum Demand {
    /// The verdict of the first failed test, or AC if none fails, is one of these.
    First(Vec<Verdict>),
    /// The verdict, as the root group's own rule gives it, is one of these.
    Graded(Vec<Verdict>),
    /// Every test in scope that runs gets one of these.
    Permitted(Scope, Vec<Verdict>),
    /// Some test in scope gets one of these.
    Required(Scope, Vec<Verdict>),
    /// Some test in scope gets a message with this text.
    Message(Scope, String),
    /// The points of the named group are in this range. An empty name means the whole solution.
    Score { group: String, low: f64, high: f64 },
}

impl Demand {
    /// Whether a solution that passes every test breaks it, whatever its points.
    pub fn needs_failure(&self) -> bool {
        matches!(self, Demand::First(verdicts) | Demand::Graded(verdicts) | Demand::Required(_, verdicts)
            if !verdicts.is_empty() && !verdicts.contains(&Verdict::Accepted))
    }
}

/// A scope is the names of some tests. `None` means all the tests.
#[derive(Clone, Default)]
pub struct Scope(pub Option<BTreeSet<String>>);

impl Scope {
    pub fn covers(&self, test: &str) -> bool {
        self.0.as_ref().is_none_or(|tests| tests.contains(test))
    }
}
