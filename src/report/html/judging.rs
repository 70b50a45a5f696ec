//! The page of `judge`: solutions against groups, and the details of each solution. It is always in English.

use anyhow::Result;
use askama::Template;
use olymp_base::locale::Locale;
use olymp_base::text::{counted, cut, one_line};
use olymp_judge::{Report, SolutionResult};

use super::attempt::lost_tests;
use super::excerpt::Excerpt;
use super::failure::Failure;
use super::plot::Plot;
use super::shown_result::ShownResult;
use crate::report::cells::{group_names, leaf_groups};
use crate::report::texts::{Texts, texts};

const LONGEST_GIST: usize = 200;

pub fn render(report: &Report) -> Result<String> {
    let texts = texts(Locale::En);
    let folder = |solution: &SolutionResult| split_path(&solution.path).0;
    let page = Page {
        texts,
        problem: one_line(&report.problem),
        summary: format!(
            "{} of {} accepted · {}",
            report.solutions.iter().filter(|solution| solution.is_fully_accepted()).count(),
            counted(report.solutions.len(), "solution"),
            texts.limits(&report.limits)
        ),
        is_narrowed: report.narrowed,
        missing_protections: texts.missing_protections(&report.missing_protections),
        is_scored: report.solutions.iter().any(|solution| solution.score.is_some()),
        folders_differ: report.solutions.windows(2).any(|pair| folder(&pair[0]) != folder(&pair[1])),
        groups: group_names(report).into_iter().map(one_line).collect(),
        solutions: report.solutions.iter().map(|solution| Solution::new(report, solution, texts)).collect(),
    };
    Ok(page.render()? + "\n")
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    texts: &'static Texts,
    problem: String,
    summary: String,
    is_narrowed: bool,
    missing_protections: Option<String>,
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
    /// There is one for each of the page's groups.
    groups: Vec<ShownResult>,
    tests: Vec<ShownResult>,
    /// What went wrong, in one line.
    gist: String,
    has_judge_error: bool,
    hint: &'static str,
    /// The compiler's messages, or a fault that belongs to no test.
    message: Option<Excerpt>,
    plots: Vec<Plot>,
    /// The shrunk one is first.
    failures: Vec<Failure>,
}

impl Solution {
    fn new(report: &Report, solution: &SolutionResult, texts: &Texts) -> Solution {
        let (folder, file) = split_path(&solution.path);
        let total = ShownResult::of_solution(solution, texts);
        let own_groups = leaf_groups(solution);
        let group = |name| match own_groups.iter().find(|group| group.name == name) {
            Some(group) => ShownResult::of_group(group, texts),
            None => ShownResult::absent(texts),
        };
        let gist = solution.first_failure().and(solution.gist()).unwrap_or(total.badge.meaning);
        let mut plots = Vec::new();
        if solution.tally().cpu_ms.is_some() {
            plots.push(Plot::of_time(solution, texts));
            plots.push(Plot::of_memory(solution, report.limits.memory_mib, texts));
        }
        Solution {
            folder,
            file,
            language: one_line(&solution.language),
            total,
            groups: group_names(report).into_iter().map(group).collect(),
            tests: solution.tests.iter().map(|test| ShownResult::of_test(test, texts)).collect(),
            gist: cut(&one_line(gist), LONGEST_GIST).into(),
            has_judge_error: solution.has_judge_error(),
            hint: solution.hint.map_or("", texts.hint),
            message: message(solution, texts),
            plots,
            failures: failures(solution, texts),
        }
    }
}

fn message(solution: &SolutionResult, texts: &Texts) -> Option<Excerpt> {
    let failure = solution.first_failure();
    if failure.is_some_and(|test| solution.message == format!("{}: {}", test.name, test.message)) {
        return None;
    }
    Excerpt::of_solution(solution, texts)
}

fn failures(solution: &SolutionResult, texts: &Texts) -> Vec<Failure> {
    let mut failures: Vec<Failure> =
        solution.shrunk.iter().map(|example| Failure::of_example(example, texts)).collect();
    failures.extend(lost_tests(solution).map(|(test, number)| Failure::of_test(test, number, texts)));
    if let Some(first) = failures.first_mut() {
        first.is_open = true;
    }
    failures
}

/// Gives the folder with its slash, and the file.
fn split_path(path: &str) -> (String, String) {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    (one_line(folder), one_line(file))
}
