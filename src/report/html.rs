//! Results as one page that needs no network and no script. The templates escape every value.

mod contest;
mod failure;
mod plot;
mod shown_result;
#[cfg(test)]
mod tests;

use anyhow::Result;
use askama::Template;

use super::cells::{group_names, leaf_groups, limits, meaning};
pub use contest::{feedback, standings};
use failure::Failure;
use olymp_base::text::{counted, cut, one_line, printable};
use olymp_judge::{Report, SolutionResult, Tally};
use olymp_problem::Verdict;
use plot::Plot;
use shown_result::ShownResult;

pub fn render(report: &Report) -> Result<String> {
    let folder = |solution: &SolutionResult| split_path(&solution.path).0;
    let page = Page {
        problem: one_line(&report.problem),
        summary: format!(
            "{} of {} accepted · {}",
            report.solutions.iter().filter(|solution| solution.is_fully_accepted()).count(),
            counted(report.solutions.len(), "solution"),
            limits(&report.limits)
        ),
        is_narrowed: report.narrowed,
        missing_protections: report.missing_protections.join(", "),
        is_scored: report.solutions.iter().any(|solution| solution.score.is_some()),
        folders_differ: report.solutions.windows(2).any(|pair| folder(&pair[0]) != folder(&pair[1])),
        groups: group_names(report).into_iter().map(one_line).collect(),
        solutions: report.solutions.iter().map(|solution| Solution::new(report, solution)).collect(),
    };
    Ok(page.render()? + "\n")
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    problem: String,
    summary: String,
    is_narrowed: bool,
    missing_protections: String,
    is_scored: bool,
    folders_differ: bool,
    groups: Vec<String>,
    solutions: Vec<Solution>,
}

struct Solution {
    folder: String,
    file: String,
    language: String,
    total: ShownResult,
    /// One for each of the page's groups.
    groups: Vec<ShownResult>,
    /// What went wrong, in a line.
    gist: String,
    /// The compiler's messages, or a fault that belongs to no test.
    message: String,
    plots: Vec<Plot>,
    /// The shrunk one first.
    failures: Vec<Failure>,
}

impl Solution {
    fn new(report: &Report, solution: &SolutionResult) -> Solution {
        let (folder, file) = split_path(&solution.path);
        let (tally, failure) = (solution.tally(), solution.first_failure());
        let groups = leaf_groups(solution);
        let group = |name| groups.iter().find(|group| group.name == name).map(|group| ShownResult::of(group));
        let absent = || ShownResult::new(Verdict::Skipped, None, None, Tally::default());
        let failed = solution.tests.iter().filter(|test| test.verdict.is_failure());
        let repeats_failure =
            failure.is_some_and(|test| solution.message == format!("{}: {}", test.name, test.message));
        let gist = failure.and(solution.gist());
        Solution {
            folder,
            file,
            language: one_line(&solution.language),
            total: ShownResult::new(solution.verdict, solution.score, solution.max_score, tally),
            groups: group_names(report).into_iter().map(|name| group(name).unwrap_or_else(absent)).collect(),
            gist: cut(&one_line(gist.unwrap_or(meaning(solution))), 200).into(),
            message: if repeats_failure { String::new() } else { printable(&solution.message) },
            plots: tally.cpu_ms.map_or(Vec::new(), |_| {
                vec![Plot::of_time(solution), Plot::of_memory(solution, report.limits.memory_mib)]
            }),
            failures: solution
                .shrunk
                .iter()
                .map(Failure::shrunk)
                .chain(failed.map(Failure::of_test))
                .collect(),
        }
    }
}

/// The folder with its slash, and the file.
fn split_path(path: &str) -> (String, String) {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    (one_line(folder), one_line(file))
}
