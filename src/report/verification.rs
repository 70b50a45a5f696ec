//! `verify-problem` for a terminal: a row for each solution as soon as it is judged, and then the findings.

mod audit;
pub mod json;

use std::collections::{BTreeMap, BTreeSet};

use olymp_base::text::{counted, cut, one_line};
use olymp_base::units::points;
use olymp_judge::{Event, Finding, SolutionResult};
use olymp_problem::{JurySolution, Problem, Verdict};
use textwrap::core::display_width;

use super::cells::{limits, time};
use super::style::{BOLD, code, coloured, heading, paragraph};
use crate::workflow::verify::{SelfTestResult, Validation, Verification, Weakness};

const SHOWN_TESTS: usize = 5;
const SHOWN_WARNINGS: usize = 20;

/// Gives the text to print at once for an event, if there is any.
pub fn on_event(event: &Event) -> Option<String> {
    match *event {
        Event::Judging(problem) => {
            let title = format!("{BOLD}{}{BOLD:#}: {}\n\n", one_line(&problem.name), limits(&problem.limits));
            let titles = heading(&["solution", "declared", "got", "points", "time"]);
            Some(if problem.solutions.is_empty() { title } else { title + &row(problem, &titles) })
        }
        Event::Judged { entry, problem, result, .. } => {
            Some(row(problem, &cells(&problem.solutions[entry], result)))
        }
        _ => None,
    }
}

fn cells(solution: &JurySolution, result: &SolutionResult) -> Vec<String> {
    let (verdict, score, mark) = match result.finding {
        Finding::AsDeclared => (result.verdict, result.score, coloured(Verdict::Accepted, "ok")),
        Finding::Differs(_) => (result.verdict, result.score, coloured(Verdict::WrongAnswer, "DIFFERS")),
        Finding::Skipped(_) => (Verdict::Skipped, None, coloured(Verdict::Skipped, "skipped")),
    };
    let (score, time) = (score.map(points).unwrap_or_default(), time(result.tally().cpu_ms));
    vec![one_line(&solution.name), one_line(&solution.declared), code(verdict), score, time, mark]
}

/// The widths are fixed before any result is known. A column of width 0 is left out.
fn row(problem: &Problem, cells: &[String]) -> String {
    let widest = |cell: fn(&JurySolution) -> &String| {
        problem
            .solutions
            .iter()
            .map(|solution| display_width(&one_line(cell(solution))))
            .fold("solution".len(), usize::max)
    };
    let folders_declare = problem
        .solutions
        .iter()
        .all(|solution| solution.name.starts_with(&format!("{}/", solution.declared)));
    let declared = if folders_declare { 0 } else { widest(|solution| &solution.declared) };
    let widths =
        [widest(|solution| &solution.name), declared, 4, if problem.is_scored { 6 } else { 0 }, 8, 1];
    let mut line = String::new();
    for (column, (cell, width)) in cells.iter().zip(widths).enumerate().filter(|(_, (_, width))| *width > 0) {
        let padding = " ".repeat(width.saturating_sub(display_width(cell)));
        line += &if column == 3 || column == 4 {
            format!("{padding}{cell}  ")
        } else {
            format!("{cell}{padding}  ")
        };
    }
    line.trim_end().to_owned() + "\n"
}

/// Gives the notes and the last line, which follow the rows.
pub fn conclusion(verification: &Verification) -> String {
    let Verification { validation, solutions, .. } = verification;
    let (mut notes, mut skipped, mut agreed) = (first_failed_tests(solutions), Vec::new(), 0);
    notes.extend(audit::margin(&verification.margin).as_deref().map(paragraph));
    for (name, result) in solutions {
        match &result.finding {
            Finding::AsDeclared => agreed += 1,
            Finding::Differs(why) => notes += &paragraph(&format!("{name}: {}", cut(why, 400))),
            Finding::Skipped(why) => skipped.push(why),
        }
    }
    notes.extend(BTreeSet::from_iter(&skipped).iter().map(|why| paragraph(&format!("skipped: {why}"))));
    for tests in [&validation.illegal, &validation.faults] {
        for (test, reason) in tests.iter().take(SHOWN_TESTS) {
            notes += &paragraph(&format!("test {test}: {}", cut(reason, 400)));
        }
    }
    for reason in &validation.unchecked {
        notes += &paragraph(&format!("validation skipped: {reason}"));
    }
    notes += &self_tests(verification);
    notes += &warnings(&verification.weaknesses);
    if verification.has_checked_nothing() {
        notes +=
            &paragraph("Nothing was checked: no validator ran, and no solution of the jury's was judged.");
    }
    let gap = |is_needed: bool| if is_needed { "\n" } else { "" };
    let skipped = if skipped.is_empty() { String::new() } else { format!(", {} skipped", skipped.len()) };
    let failed = match verification.failed_self_tests() {
        0 => String::new(),
        failed => format!("; {} failed", counted(failed, "self-test")),
    };
    format!(
        "{}{notes}{}{}, {}; {agreed} of {} solutions as declared{skipped}{failed}\n",
        gap(!solutions.is_empty()),
        gap(!notes.is_empty()),
        counted(validation.distinct_tests, "test"),
        legality(validation),
        solutions.len()
    )
}

/// Lists each solution under the first test that it fails.
fn first_failed_tests(solutions: &[(String, SolutionResult)]) -> String {
    let mut stopped: BTreeMap<(usize, &str), Vec<&str>> = BTreeMap::new();
    for (name, result) in solutions {
        if let Some((place, test)) =
            result.tests.iter().enumerate().find(|(_, test)| test.verdict.is_failure())
        {
            stopped.entry((place, &test.name)).or_default().push(name);
        }
    }
    stopped
        .iter()
        .map(|((_, test), names)| paragraph(&format!("test {test} stops {}", names.join(", "))))
        .collect()
}

fn warnings(weaknesses: &[Weakness]) -> String {
    let (shown, rest) = weaknesses.split_at(weaknesses.len().min(SHOWN_WARNINGS));
    let more = (!rest.is_empty()).then(|| format!("and {} more, which --json lists", rest.len()));
    shown.iter().map(audit::sentence).chain(more).map(|text| paragraph(&format!("warning: {text}"))).collect()
}

fn self_tests(verification: &Verification) -> String {
    let (mut lines, mut skipped, mut passed) = (Vec::new(), BTreeSet::new(), 0);
    for (name, outcome) in &verification.self_tests {
        match outcome {
            SelfTestResult::Passed => passed += 1,
            SelfTestResult::Skipped(why) => {
                skipped.insert(format!("self-tests skipped: {why}"));
            }
            SelfTestResult::Failed(why) | SelfTestResult::NotRun(why) => {
                lines.push(format!("self-test {name}: {}", cut(why, 400)));
            }
        }
    }
    lines.truncate(2 * SHOWN_TESTS);
    lines.extend(skipped);
    if !verification.self_tests.is_empty() {
        lines.push(format!("{passed} of {} passed", counted(verification.self_tests.len(), "self-test")));
    }
    lines.iter().map(|line| paragraph(line)).collect()
}

fn legality(validation: &Validation) -> String {
    match (validation.illegal.len(), validation.faults.len()) {
        (0, 0) if validation.unchecked.is_empty() => "all legal".into(),
        (0, 0) if validation.has_run => "none refused".into(),
        (0, 0) => "not validated".into(),
        (illegal, 0) => format!("{illegal} illegal"),
        (illegal, faults) => format!("{illegal} illegal, {faults} not made or not validated"),
    }
}
