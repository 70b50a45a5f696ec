//! A verdict as a page shows it. It always has a label, so that its colour is never the only sign.

use olymp_judge::{GroupResult, SolutionResult, TestResult};
use olymp_problem::Verdict;

use crate::report::texts::Texts;

/// Scores that are closer than this are equal.
const SLACK: f64 = 1e-6;

#[derive(Clone, PartialEq)]
pub(super) struct Badge {
    /// The CSS class that gives the colour.
    pub class: &'static str,
    pub label: String,
    pub meaning: &'static str,
}

impl Badge {
    pub fn new(verdict: Verdict, texts: &Texts) -> Badge {
        Badge { class: verdict.code(), label: verdict.code().into(), meaning: (texts.meaning)(verdict) }
    }

    fn partly(texts: &Texts) -> Badge {
        Badge { class: "PART", label: texts.partly.into(), meaning: texts.partly_accepted }
    }

    pub fn of_solution(result: &SolutionResult, texts: &Texts) -> Badge {
        if result.is_partial() { Badge::partly(texts) } else { Badge::new(result.verdict, texts) }
    }

    pub fn of_group(group: &GroupResult, texts: &Texts) -> Badge {
        let has_passed = group.verdict == Verdict::Accepted && group.tally.passed == group.tally.total;
        if has_passed && is_short(group.score, group.max_score) {
            Badge::partly(texts)
        } else {
            Badge::new(group.verdict, texts)
        }
    }

    /// A test that got a part of its points has that share as its label.
    pub fn of_test(test: &TestResult, texts: &Texts) -> Badge {
        match test.partial {
            Some(partial) => {
                Badge { label: format!("{}%", percent(partial.share(), texts)), ..Badge::partly(texts) }
            }
            None => Badge::new(test.verdict, texts),
        }
    }
}

/// It is rounded down, so that a part never shows as 100.
pub(super) fn percent(share: f64, texts: &Texts) -> String {
    texts.number((share * 1e3 + SLACK).floor() / 10.0)
}

fn is_short(score: Option<f64>, most: Option<f64>) -> bool {
    score.zip(most).is_some_and(|(score, most)| score < most - SLACK)
}
