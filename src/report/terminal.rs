//! The results of `judge` for a terminal.

use olymp_base::text::{aligned_columns, counted, cut, one_line, printable};
use olymp_base::units::points;
use olymp_judge::{Counterexample, Report, SolutionResult, Tally, TestResult};
use olymp_problem::{Limits, Verdict};

use super::cells::{leaf_groups, limits, meaning, memory, score, time};
use super::style::{BOLD, PREVIEW_LINES, code, coloured, heading, labelled, paragraph, prose};
use super::{doubt, evidence, fault};

const WIDTH_OF_GROUP_COLUMNS: usize = 30;

pub fn render(report: &Report) -> String {
    let mut text = match &report.solutions[..] {
        [solution] => single(report, solution),
        _ => several(report),
    };
    if report.narrowed {
        text += "Because of --test or --skip, this result is only for the tests that ran.\n";
    }
    text
}

/// Shows the compiler's message and the verdict.
pub fn not_compiled(said: &str) -> String {
    format!("{}\n\n{} {}\n", printable(said), code(Verdict::CompileError), Verdict::CompileError.meaning())
}

fn from_statement(report: &Report) -> String {
    match &report.from_statement[..] {
        [] => String::new(),
        settings => paragraph(&format!("From the statement: {}", settings.join(", "))),
    }
}

fn usage(tally: Tally) -> [String; 3] {
    [format!("{}/{}", tally.passed, tally.total), time(tally.cpu_ms), memory(tally.memory_kib)]
}

fn single(report: &Report, solution: &SolutionResult) -> String {
    let (path, language) = (one_line(&solution.path), &solution.language);
    let problem = match &report.problem[..] {
        "." => "this folder".into(),
        own if own == solution.path => "its own tests".into(),
        name => one_line(name),
    };
    let language = if language.is_empty() { String::new() } else { format!(" ({language})") };
    let limits = limits(&Limits { time: solution.time_limit, ..report.limits });
    let mut text =
        format!("{BOLD}{path}{BOLD:#}{language} on {problem}: {limits}\n{}\n", from_statement(report));
    let tally = solution.tally();
    if solution.tests.iter().any(|test| test.verdict != Verdict::Skipped) {
        text += &(group_table(solution) + "\n");
    }
    text.extend(test_details(&report.problem, solution).map(|block| block + "\n"));
    if solution.first_failure().is_none() && !solution.message.is_empty() {
        text += &(printable(&solution.message) + "\n\n");
    }
    if solution.hint.is_some() {
        text += &(fault::hint(solution.hint) + "\n");
    }
    let unchecked = solution.tests.iter().filter(|test| test.is_unchecked()).count();
    let result = match solution.score {
        Some(_) => format!("{} points", score(solution.score, solution.max_score)),
        None if unchecked > 0 => {
            format!("{} of {} tests passed, {unchecked} without an answer", tally.passed, tally.total)
        }
        None => format!("{} of {} tests passed", tally.passed, tally.total),
    };
    text + &format!("{} {}, {result}\n", code(solution.verdict), meaning(solution))
}

fn group_table(solution: &SolutionResult) -> String {
    let is_scored = solution.score.is_some();
    let row = |name: &str, verdict, points: String, tally, note: &str| {
        let mut cells = vec![cut(&one_line(name), 24).into_owned(), code(verdict)];
        if is_scored {
            cells.push(points);
        }
        cells.extend(usage(tally));
        cells.push(one_line(note));
        cells
    };
    let mut titles = vec!["group", "verdict", "points", "passed", "time", "memory"];
    titles.retain(|&title| is_scored || title != "points");
    let mut rows = vec![heading(&titles)];
    for group in leaf_groups(solution) {
        let points = score(group.score, group.max_score);
        rows.push(row(&group.name, group.verdict, points, group.tally, &group.message));
    }
    if solution.groups.is_empty() {
        let points = score(solution.score, solution.max_score);
        rows.push(row("tests", solution.verdict, points, solution.tally(), ""));
    }
    let note_column = rows[0].len();
    aligned_columns(&rows, |column| (2..note_column).contains(&column))
}

/// Shows the first failure, each other sample that failed or wrote to standard error, and each output that was not checked.
fn test_details(problem: &str, solution: &SolutionResult) -> impl Iterator<Item = String> {
    let first_failure = solution.first_failure();
    solution.tests.iter().filter_map(move |test| {
        let title = format!("{} on test {BOLD}{}{BOLD:#}\n", code(test.verdict), one_line(&test.name));
        let files = |is_the_point| {
            test.evidence
                .as_ref()
                .map_or(String::new(), |shown| evidence::render(test.verdict, shown, is_the_point))
        };
        let details = match test.evidence.as_deref() {
            _ if first_failure.is_some_and(|first| std::ptr::eq(first, test)) => {
                reason(test) + &files(false) + &follow_up(problem, test, solution.shrunk.as_ref())
            }
            _ if test.is_unchecked() => reason(test) + &files(true),
            _ if test.is_sample && test.verdict.is_failure() => reason(test) + &files(false),
            Some(shown) if test.is_sample => evidence::errors(&shown.errors, 3 * PREVIEW_LINES),
            _ => String::new(),
        };
        (!details.is_empty()).then(|| title + &details)
    })
}

fn reason(test: &TestResult) -> String {
    let fault = test.evidence.as_ref().and_then(|evidence| evidence.fault.as_ref());
    fault::reason(&test.message, fault) + &prose("purpose", test.purpose.as_deref().unwrap_or_default())
}

/// Shows how to get the failed test, and the shrunk input if there is one.
fn follow_up(problem: &str, test: &TestResult, shrunk: Option<&Counterexample>) -> String {
    let recipe = test.evidence.as_ref().and_then(|evidence| evidence.recipe.as_deref());
    let mut text = labelled("get it", recipe.map(one_line).as_slice());
    if let Some(shrunk) = shrunk
        && let Some(first) = shrunk.doubts.first()
    {
        text += &format!("\n{}", doubt::render(shrunk, first));
        text += &doubt::advice(first, doubt::Names { problem: Some(problem), statement: None });
    } else if let Some(shrunk) = shrunk {
        text += &format!(
            "\nShrunk to {BOLD}{}{BOLD:#}\n{}",
            counted(shrunk.numbers, "number"),
            evidence::counterexample(shrunk)
        );
    }
    text
}

fn several(report: &Report) -> String {
    let is_scored = report.solutions.iter().any(|solution| solution.score.is_some());
    let columns = if is_scored { groups_with_a_column(report) } else { Vec::new() };
    let names: Vec<String> = columns.iter().map(|name| column_title(name)).collect();
    let mut titles = vec!["solution", "", if is_scored { "points" } else { "passed" }];
    titles.extend(names.iter().map(String::as_str));
    titles.extend(["time", "memory"]);
    let mut rows = vec![heading(&titles)];
    let (folder, paths) = common_folder(report);
    let mut notes = String::new();
    for (solution, path) in report.solutions.iter().zip(paths) {
        let [passed, time, memory] = usage(solution.tally());
        let mut row = vec![path.clone(), code(solution.verdict), solution.score.map_or(passed, points)];
        for column in &columns {
            let group = solution.groups.iter().find(|group| group.name == *column);
            row.push(group.map_or(String::new(), |group| {
                coloured(group.verdict, &group.score.map(points).unwrap_or_default())
            }));
        }
        row.extend([time, memory]);
        rows.push(row);
        if let Some(reason) = solution.gist().or(solution.is_partial().then(|| meaning(solution))) {
            notes += &paragraph(&format!("{path}: {}", cut(reason, 200)));
        }
        notes += &fault::hint(solution.hint);
    }
    let limits = limits(&report.limits);
    let title =
        format!("{} solutions{folder} on {}: {limits}", report.solutions.len(), one_line(&report.problem));
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!(
        "{title}\n{}\n{}{gap}{notes}",
        from_statement(report),
        aligned_columns(&rows, |column| column >= 2)
    )
}

/// Each group that has points gets a column, unless these columns would be too wide together.
fn groups_with_a_column(report: &Report) -> Vec<&str> {
    let mut groups = report.solutions.first().map(leaf_groups).unwrap_or_default();
    groups.retain(|group| group.max_score != Some(0.0));
    let names: Vec<&str> = groups.iter().map(|group| group.name.as_str()).collect();
    let width: usize = names.iter().map(|name| column_title(name).chars().count().max(3) + 2).sum();
    if width > WIDTH_OF_GROUP_COLUMNS { Vec::new() } else { names }
}

fn column_title(group: &str) -> String {
    one_line(group.rsplit('/').next().unwrap_or(group))
}

/// Gives the text ` in FOLDER` if all solutions are in one folder, and their paths within it.
fn common_folder(report: &Report) -> (String, Vec<String>) {
    let paths = report.solutions.iter().map(|solution| solution.path.as_str());
    let first = paths.clone().next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    let shared =
        folders.find(|folder| paths.clone().all(|path| path.starts_with(folder))).unwrap_or_default();
    let title = if shared.is_empty() { String::new() } else { format!(" in {}", one_line(shared)) };
    (title, paths.map(|path| one_line(&path[shared.len()..])).collect())
}
