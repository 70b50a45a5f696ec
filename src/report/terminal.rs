//! Results for a terminal of 80 columns. Styles are stripped later if the output is not one.

use anstyle::{AnsiColor, Style};

use super::cells::{extent, group_names, leaf_groups, limits, meaning, memory, preview_text, score, time};
use olymp_base::text::{aligned_columns, counted, cut, one_line, printable, wrap};
use olymp_base::units::points;
use olymp_judge::{Counterexample, Evidence, Preview, Report, SolutionResult, Tally, TestResult};
use olymp_problem::{Limits, Verdict};

const WIDTH: usize = 80;
const LABEL_WIDTH: usize = 9;
const TEXT_WIDTH: usize = WIDTH - LABEL_WIDTH - 2;
const PREVIEW_LINES: usize = 6;
pub const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

pub fn render(report: &Report) -> String {
    let mut text = match &report.solutions[..] {
        [solution] => single(report, solution),
        _ => several(report),
    };
    if report.narrowed {
        text += "Narrowed by --test or --skip: this covers only the tests that ran.\n";
    }
    text
}

pub fn coloured(verdict: Verdict, text: &str) -> String {
    let style = match verdict {
        Verdict::Skipped => DIM,
        Verdict::Accepted => AnsiColor::Green.on_default().bold(),
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => {
            AnsiColor::Yellow.on_default().bold()
        }
        Verdict::JudgeError => AnsiColor::Magenta.on_default().bold(),
        _ => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{text}{style:#}")
}

pub fn code(verdict: Verdict) -> String {
    coloured(verdict, verdict.code())
}

pub fn heading(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|cell| format!("{DIM}{cell}{DIM:#}")).collect()
}

fn usage(tally: Tally) -> [String; 3] {
    [format!("{}/{}", tally.passed, tally.total), time(tally.cpu_ms), memory(tally.memory_kib)]
}

fn single(report: &Report, solution: &SolutionResult) -> String {
    let (path, language, problem) = (one_line(&solution.path), &solution.language, one_line(&report.problem));
    let language = if language.is_empty() { String::new() } else { format!(" ({language})") };
    let limits = limits(&Limits { time: solution.time_limit, ..report.limits });
    let mut text = format!("{BOLD}{path}{BOLD:#}{language} on {problem}: {limits}\n\n");
    let tally = solution.tally();
    let failure = solution.first_failure();
    if tally.cpu_ms.is_some() {
        text += &(group_table(solution) + "\n");
    }
    if let Some(test) = failure {
        text += &(failed_test(test, solution.shrunk.as_ref()) + "\n");
    } else if !solution.message.is_empty() {
        text += &(printable(&solution.message) + "\n\n");
    }
    let result = match solution.score {
        Some(_) => format!("{} points", score(solution.score, solution.max_score)),
        None => format!("{} of {} tests passed", tally.passed, tally.total),
    };
    text + &format!("{} {}, {result}\n", code(solution.verdict), meaning(solution))
}

fn group_table(solution: &SolutionResult) -> String {
    let row = |name: &str, verdict, points: String, tally, note: &str| {
        let name = cut(&one_line(name), 24).into_owned();
        [name, code(verdict), points]
            .into_iter()
            .chain(usage(tally))
            .chain([one_line(note)])
            .collect::<Vec<_>>()
    };
    let mut rows = vec![heading(&["group", "verdict", "points", "passed", "time", "memory"])];
    for group in leaf_groups(solution) {
        rows.push(row(
            &group.name,
            group.verdict,
            score(group.score, group.max_score),
            group.tally,
            &group.message,
        ));
    }
    if solution.groups.is_empty() {
        rows.push(row(
            "tests",
            solution.verdict,
            score(solution.score, solution.max_score),
            solution.tally(),
            "",
        ));
    }
    if solution.score.is_none() {
        rows.iter_mut().for_each(|row| drop(row.remove(2)));
    }
    let note_column = rows[0].len();
    aligned_columns(&rows, |column| (2..note_column).contains(&column))
}

fn failed_test(test: &TestResult, shrunk: Option<&Counterexample>) -> String {
    let mut text = format!("{} on test {BOLD}{}{BOLD:#}\n", code(test.verdict), one_line(&test.name));
    text +=
        &(prose("reason", &test.message) + &prose("purpose", test.purpose.as_deref().unwrap_or_default()));
    text.extend(test.evidence.as_ref().map(|evidence| files(test.verdict, evidence, false)));
    if let Some(shrunk) = shrunk {
        text += &format!(
            "\nShrunk to {BOLD}{}{BOLD:#}\n{}",
            counted(shrunk.numbers, "number"),
            counterexample(shrunk)
        );
    }
    text
}

pub fn counterexample(example: &Counterexample) -> String {
    prose("reason", &example.message) + &files(example.verdict, &example.evidence, example.numbers <= 100)
}

/// The files of a failure; more of them where they are what the reader came for.
fn files(verdict: Verdict, evidence: &Evidence, is_the_point: bool) -> String {
    let mut text = String::new();
    let mut shown = vec![("input", &evidence.input)];
    if verdict == Verdict::WrongAnswer {
        shown.extend([("output", &evidence.output), ("answer", &evidence.answer)]);
    }
    for (label, file) in shown {
        text.extend(file.as_ref().map(|file| preview(label, file, is_the_point)));
    }
    let errors = printable(&evidence.errors).replace('\t', "    ");
    let mut errors: Vec<String> = errors
        .lines()
        .flat_map(|line| wrap(line, TEXT_WIDTH))
        .map(|line| cut(&line, TEXT_WIDTH).into())
        .collect();
    if errors.len() > PREVIEW_LINES {
        errors.splice(..errors.len() - PREVIEW_LINES, ["...".into()]);
    }
    text += &labelled("stderr", &errors);
    text + &labelled("get it", evidence.recipe.as_deref().map(one_line).as_slice())
}

/// Printable, wrapped, and indented after the first line.
pub fn paragraph(text: &str) -> String {
    wrap(&printable(text), WIDTH - 2).join("\n  ") + "\n"
}

pub fn prose(label: &str, text: &str) -> String {
    let mut lines = wrap(&printable(text), TEXT_WIDTH);
    // A checker's verdict comes after whatever it logged, so the cut is in the middle.
    if lines.len() > 4 * PREVIEW_LINES {
        lines.splice(2 * PREVIEW_LINES..lines.len() - PREVIEW_LINES, ["...".into()]);
    }
    labelled(label, &lines.iter().map(|line| cut(line, 3 * TEXT_WIDTH).into()).collect::<Vec<_>>())
}

fn preview(label: &str, file: &Preview, is_the_point: bool) -> String {
    let text = preview_text(file).replace('\t', " ");
    let shown = if is_the_point { 3 * PREVIEW_LINES } else { PREVIEW_LINES };
    let mut lines: Vec<String> = text.lines().take(shown).map(|line| cut(line, TEXT_WIDTH).into()).collect();
    if file.size == 0 {
        lines.push(format!("{DIM}(empty){DIM:#}"));
    } else if !file.is_whole() || text.lines().ne(&lines) {
        lines.push(format!("{DIM}({}){DIM:#}", extent(file)));
    }
    labelled(label, &lines)
}

pub fn labelled(label: &str, lines: &[String]) -> String {
    let labels = std::iter::once(label).chain(std::iter::repeat(""));
    labels.zip(lines).map(|(label, line)| format!("  {DIM}{label:LABEL_WIDTH$}{DIM:#}{line}\n")).collect()
}

fn several(report: &Report) -> String {
    let is_scored = report.solutions.iter().any(|solution| solution.score.is_some());
    let mut columns: Vec<&str> = group_names(report);
    let groups = report.solutions.iter().take(1).flat_map(leaf_groups);
    let pointless: Vec<&str> =
        groups.filter(|group| group.max_score == Some(0.0)).map(|group| group.name.as_str()).collect();
    columns.retain(|name| is_scored && !pointless.contains(name));
    let title_of = |name: &&str| one_line(name.rsplit('/').next().unwrap_or(name));
    // A column for each group, if they leave room for the rest.
    if columns.iter().map(|name| title_of(name).chars().count().max(3) + 2).sum::<usize>() > 30 {
        columns.clear();
    }
    let names: Vec<String> = columns.iter().map(title_of).collect();
    let titles = ["solution", "", if is_scored { "points" } else { "passed" }].into_iter();
    let titles = titles.chain(names.iter().map(String::as_str)).chain(["time", "memory"]);
    let mut rows = vec![heading(&titles.collect::<Vec<_>>())];
    let (folder, paths) = common_folder(report);
    let mut notes = String::new();
    for (solution, path) in report.solutions.iter().zip(paths) {
        let [passed, time, memory] = usage(solution.tally());
        let groups = leaf_groups(solution).into_iter().filter(|group| columns.contains(&group.name.as_str()));
        let groups =
            groups.map(|group| coloured(group.verdict, &group.score.map(points).unwrap_or_default()));
        let lead = [path.clone(), code(solution.verdict), solution.score.map_or(passed, points)];
        rows.push(lead.into_iter().chain(groups).chain([time, memory]).collect());
        if let Some(reason) = solution.gist().or(solution.is_partial().then(|| meaning(solution))) {
            notes += &paragraph(&format!("{path}: {}", cut(reason, 200)));
        }
    }
    let limits = limits(&report.limits);
    let title =
        format!("{} solutions{folder} on {}: {limits}", report.solutions.len(), one_line(&report.problem));
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("{title}\n\n{}{gap}{notes}", aligned_columns(&rows, |column| column >= 2))
}

/// ` in FOLDER` if all solutions share one, and their paths within it.
fn common_folder(report: &Report) -> (String, Vec<String>) {
    let paths = report.solutions.iter().map(|solution| solution.path.as_str());
    let first = paths.clone().next().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    let shared =
        folders.find(|folder| paths.clone().all(|path| path.starts_with(folder))).unwrap_or_default();
    let title = if shared.is_empty() { String::new() } else { format!(" in {}", one_line(shared)) };
    (title, paths.map(|path| one_line(&path[shared.len()..])).collect())
}
