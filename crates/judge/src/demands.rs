//! Holds the result of a jury's solution to what is declared about it.

use olymp_base::units::points;
use olymp_problem::{Demand, Scope, Verdict};

use crate::result::{Finding, SolutionResult, TestResult};
use crate::runner::Build;

pub fn finding(demands: &[Demand], build: &Build, result: &SolutionResult) -> Finding {
    let is_expected =
        |demand: &Demand| matches!(demand, Demand::Graded(verdicts) if verdicts.contains(&result.verdict));
    if build.lacks_tool && build.language.is_empty() {
        Finding::Skipped("solutions in languages that olymp's table lacks".into())
    } else if build.lacks_tool {
        Finding::Skipped(result.message.clone())
    } else if result.verdict >= Verdict::CompileError && !demands.iter().any(is_expected) {
        Finding::Differs(result.message.clone())
    } else {
        demands.iter().find_map(|demand| breach(demand, result)).map_or(Finding::AsDeclared, Finding::Differs)
    }
}

/// Whether what is required of the solution may lie among the tests that a failure skipped.
pub fn may_be_met_by_skipped_tests(demands: &[Demand], result: &SolutionResult) -> bool {
    let first_unmet = demands.iter().find(|demand| breach(demand, result).is_some());
    matches!(first_unmet, Some(Demand::Required(..) | Demand::Message(..)))
        && result.tests.iter().any(|test| test.verdict == Verdict::Skipped)
}

fn breach(demand: &Demand, result: &SolutionResult) -> Option<String> {
    let ran = |scope: &Scope| {
        let tests =
            result.tests.iter().filter(|test| test.verdict != Verdict::Skipped && scope.covers(&test.name));
        tests.collect::<Vec<_>>().into_iter()
    };
    let either =
        |verdicts: &[Verdict]| verdicts.iter().map(|verdict| verdict.code()).collect::<Vec<_>>().join(" or ");
    let said = |test: &TestResult| test.whole_message.clone().unwrap_or_else(|| test.message.clone());
    let why = if result.message.is_empty() { String::new() } else { format!(" ({})", result.message) };
    match demand {
        Demand::First(verdicts) => (!verdicts.contains(&result.verdict))
            .then(|| format!("expected {}, got {}{why}", either(verdicts), result.verdict)),
        Demand::Graded(verdicts) => (!verdicts.contains(&result.grade))
            .then(|| format!("expected {}, got {}{why}", either(verdicts), result.grade)),
        Demand::Permitted(scope, verdicts) => {
            ran(scope).find(|test| !verdicts.contains(&test.verdict)).map(|test| {
                format!(
                    "{} on {}, where only {} is permitted ({})",
                    test.verdict,
                    test.name,
                    either(verdicts),
                    test.message
                )
            })
        }
        Demand::Required(scope, verdicts) => (!ran(scope).any(|test| verdicts.contains(&test.verdict)))
            .then(|| format!("no test got {}", either(verdicts))),
        Demand::Message(scope, text) => (!ran(scope).any(|test| said(test).contains(text)))
            .then(|| format!("no test got the message `{text}`")),
        Demand::Score { group, low, high } => {
            let of_group = result.groups.iter().find(|known| known.name == *group);
            let score = of_group.map_or(result.score, |group| group.score).unwrap_or(0.0);
            let expected = match (low.is_finite(), high.is_finite()) {
                _ if low == high => points(*low),
                // A bound that is itself left out.
                _ if points(*high) == points(score) => format!("under {}", points(*high)),
                _ if points(*low) == points(score) => format!("over {}", points(*low)),
                (true, true) => format!("{} to {}", points(*low), points(*high)),
                (true, false) => format!("over {}", points(*low)),
                (false, _) => format!("under {}", points(*high)),
            };
            let place = if group.is_empty() { String::new() } else { format!(" in {group}") };
            (!(low - 1e-6..=high + 1e-6).contains(&score))
                .then(|| format!("expected {expected} points{place}, got {}{why}", points(score)))
        }
    }
}
