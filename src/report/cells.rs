//! The small pieces of text that all reports share: limits, scores, times and sizes.

use olymp_base::locale::Locale;
use olymp_base::units::points;
use olymp_judge::{GroupResult, Report, SolutionResult};
use olymp_problem::Limits;

use super::texts::texts;

/// Lists the groups that get a row or a column: those with no group inside.
pub fn leaf_groups(solution: &SolutionResult) -> Vec<&GroupResult> {
    solution.groups.iter().filter(|group| !group.has_subgroups).collect()
}

pub fn group_names(report: &Report) -> Vec<&str> {
    report.solutions.iter().take(1).flat_map(leaf_groups).map(|group| group.name.as_str()).collect()
}

/// Gives a text such as `2 s, 256 MiB`, with a remark on any figure that the problem did not state.
pub fn limits(limits: &Limits) -> String {
    texts(Locale::En).limits(limits)
}

/// Gives the verdict in words. A solution with only a part of the points is never called simply accepted.
pub fn meaning(solution: &SolutionResult) -> &'static str {
    if solution.is_partial() { "partly accepted" } else { solution.verdict.meaning() }
}

/// Gives a text such as `40/100`.
pub fn score(score: Option<f64>, max_score: Option<f64>) -> String {
    score.into_iter().chain(max_score).map(points).collect::<Vec<_>>().join("/")
}

pub fn time(cpu_ms: Option<u64>) -> String {
    cpu_ms.map_or(String::new(), |cpu_ms| texts(Locale::En).time(cpu_ms))
}

pub fn memory(memory_kib: Option<u64>) -> String {
    memory_kib.map_or(String::new(), |memory_kib| texts(Locale::En).memory(memory_kib))
}
