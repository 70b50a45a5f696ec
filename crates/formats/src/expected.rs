//! This module has what a jury may declare about a solution on a group of a task with points, as demands of the model.

use olymp_problem::Verdict::{
    self, Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use olymp_problem::{Demand, Group, Scope};

/// This is less than any difference in points that counts.
const STEP: f64 = 1e-5;

#[derive(Clone, Copy, PartialEq)]
pub enum Expected {
    Right,
    /// The solution gets some of the points.
    Partial,
    /// The solution gets anything but all the points.
    NotRight,
    Points(f64),
    /// The solution gets one of these verdicts on some test.
    Gets(&'static [Verdict]),
}

impl Expected {
    pub const FAILS: Expected =
        Expected::Gets(&[WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError]);

    pub fn of(self, group: &Group) -> Vec<Demand> {
        let scope = || Scope(Some(group.tests().iter().map(|test| test.name.clone()).collect()));
        let score = |low, high| Demand::Score { group: group.name.clone(), low, high };
        let most = group.max_score.unwrap_or(0.0);
        match self {
            Expected::Right => vec![Demand::Permitted(scope(), vec![Accepted]), score(most, most)],
            // Without points, a part of them cannot be told from all.
            Expected::Partial | Expected::NotRight if most == 0.0 => Vec::new(),
            Expected::Partial => vec![score(STEP, most - STEP)],
            Expected::NotRight => vec![score(f64::NEG_INFINITY, most - STEP)],
            Expected::Points(points) => vec![score(points, points)],
            Expected::Gets(verdicts) => vec![Demand::Required(scope(), verdicts.into())],
        }
    }
}
