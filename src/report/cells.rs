//! The small pieces of text that all reports share: limits, scores, times, sizes and excerpts.

use olymp_base::locale::Locale;
use olymp_base::text::printable_bytes;
use olymp_base::units::points;
use olymp_judge::{GroupResult, Preview, Report, SolutionResult};
use olymp_problem::Limits;

use super::texts::texts;

/// The groups that get a row or a column: those with no group inside.
pub fn leaf_groups(solution: &SolutionResult) -> Vec<&GroupResult> {
    solution.groups.iter().filter(|group| !group.has_subgroups).collect()
}

pub fn group_names(report: &Report) -> Vec<&str> {
    report.solutions.iter().take(1).flat_map(leaf_groups).map(|group| group.name.as_str()).collect()
}

/// Such as `2 s, 256 MiB`, with a word on any figure that the problem did not state.
pub fn limits(limits: &Limits) -> String {
    texts(Locale::En).limits(limits)
}

/// The verdict in words. Fewer points than there are to win are never called a plain acceptance.
pub fn meaning(solution: &SolutionResult) -> &'static str {
    if solution.is_partial() { "partly accepted" } else { solution.verdict.meaning() }
}

/// Such as `40/100`.
pub fn score(score: Option<f64>, max_score: Option<f64>) -> String {
    score.into_iter().chain(max_score).map(points).collect::<Vec<_>>().join("/")
}

pub fn time(cpu_ms: Option<u64>) -> String {
    cpu_ms.map_or(String::new(), |cpu_ms| texts(Locale::En).time(cpu_ms))
}

pub fn memory(memory_kib: Option<u64>) -> String {
    memory_kib.map_or(String::new(), |memory_kib| texts(Locale::En).memory(memory_kib))
}

/// Printable, and without a character that the cut has split.
pub fn preview_text(preview: &Preview) -> String {
    let lead = if preview.skipped_columns > 0 { "..." } else { "" };
    format!("{lead}{}", printable_bytes(preview.whole_characters()).replace("\\r\n", "\n"))
}

/// Such as `from line 28; 1.5 KiB in all`, for a file that is not shown whole.
pub fn extent(preview: &Preview) -> String {
    texts(Locale::En).extent(preview)
}
