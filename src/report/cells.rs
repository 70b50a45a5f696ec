//! The small pieces of text that all reports share: limits, scores, times, sizes and excerpts.

use olymp_base::text::printable_bytes;
use olymp_base::units::{points, seconds};
use olymp_judge::{GroupResult, Preview, Report, SolutionResult};
use olymp_problem::{Limits, Origin};

/// The groups that get a row or a column: those with no group inside.
pub fn leaf_groups(solution: &SolutionResult) -> Vec<&GroupResult> {
    solution.groups.iter().filter(|group| !group.has_subgroups).collect()
}

pub fn group_names(report: &Report) -> Vec<&str> {
    report.solutions.iter().take(1).flat_map(leaf_groups).map(|group| group.name.as_str()).collect()
}

/// Such as `2 s, 256 MiB`, with a word on any figure that the problem did not state.
pub fn limits(limits: &Limits) -> String {
    let origin = match (limits.time_origin, limits.memory_origin) {
        (Origin::Default, Origin::Default) => " (olymp's defaults)",
        (Origin::Default, _) => " (the time is olymp's default)",
        (Origin::Derived, _) => " (the time is derived)",
        (_, Origin::Default) => " (the memory is olymp's default)",
        _ => "",
    };
    format!("{} s, {} MiB{origin}", seconds(limits.time), limits.memory_mib)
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
    cpu_ms.map_or(String::new(), |cpu_ms| format!("{cpu_ms} ms"))
}

pub fn memory(memory_kib: Option<u64>) -> String {
    memory_kib.map_or(String::new(), |memory_kib| format!("{:.1} MiB", memory_kib as f64 / 1024.0))
}

fn size(bytes: u64) -> String {
    match bytes {
        0..1024 => format!("{bytes} bytes"),
        1024..0x10_0000 => format!("{:.1} KiB", bytes as f64 / 1024.0),
        _ => memory(Some(bytes >> 10)),
    }
}

/// Printable, and without a character that the cut has split.
pub fn preview_text(preview: &Preview) -> String {
    let split = preview.bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    let end = if preview.is_whole() { preview.bytes.len() } else { preview.bytes.len() - split };
    let lead = if preview.skipped_columns > 0 { "..." } else { "" };
    format!("{lead}{}", printable_bytes(&preview.bytes[..end]).replace("\\r\n", "\n"))
}

/// Such as `from line 28; 1.5 KiB in all`, for a file that is not shown whole.
pub fn extent(preview: &Preview) -> String {
    let whole = format!("{} in all", size(preview.size));
    match (preview.skipped_lines, preview.skipped_columns) {
        (0, 0) => whole,
        (lines, 0) => format!("from line {}; {whole}", lines + 1),
        (lines, bytes) => format!("from line {}, byte {}; {whole}", lines + 1, bytes + 1),
    }
}
