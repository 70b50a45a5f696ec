//! How a solution or a group did, as a page shows it.

use olymp_base::text::one_line;
use olymp_base::units::points;
use olymp_judge::{GroupResult, Tally};
use olymp_problem::Verdict;

use crate::report::cells::{memory, score, time};

pub(super) struct ShownResult {
    pub name: String,
    pub verdict: Verdict,
    /// What its cell of the table says: the points where there are some to win, or else the verdict.
    pub mark: String,
    pub score: String,
    pub passed: String,
    pub time: String,
    pub memory: String,
    pub note: String,
}

impl ShownResult {
    pub fn new(verdict: Verdict, earned: Option<f64>, most: Option<f64>, tally: Tally) -> ShownResult {
        let earned_here = if most == Some(0.0) { None } else { earned };
        ShownResult {
            name: String::new(),
            verdict,
            mark: match (verdict, earned_here) {
                (Verdict::Skipped, _) => "–".into(),
                (Verdict::Accepted, Some(earned)) => points(earned),
                (_, Some(earned)) if earned != 0.0 => format!("{verdict} {}", points(earned)),
                _ => verdict.code().into(),
            },
            score: score(earned, most),
            passed: format!("{}/{}", tally.passed, tally.total),
            time: time(tally.cpu_ms),
            memory: memory(tally.memory_kib),
            note: String::new(),
        }
    }

    pub fn of(group: &GroupResult) -> ShownResult {
        let shown = ShownResult::new(group.verdict, group.score, group.max_score, group.tally);
        ShownResult { name: one_line(&group.name), note: one_line(&group.message), ..shown }
    }
}
