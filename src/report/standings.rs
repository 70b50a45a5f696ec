//! A contest's standings for a terminal, and the remarks under them.

mod json;

pub use json::json;
use olymp_base::text::{aligned_columns, counted, cut, one_line, quote_bytes};
use olymp_base::units::marks;
use olymp_problem::Verdict;

use super::style::{BOLD, DIM, coloured, heading, paragraph};
use crate::workflow::contest::{AlikeSource, Cell, Column, Move, Standings};

/// The titles of all problems share this many columns of the terminal.
const TITLES_WIDTH: usize = 56;

pub fn render(standings: &Standings) -> String {
    let title_width = (TITLES_WIDTH / standings.columns.len()).max(6);
    let mut titles = vec![String::new(), "pupil".into()];
    titles.extend(standings.columns.iter().map(|column| cut(&title(column), title_width).into()));
    titles.push("total".into());

    let mut table = vec![heading(&titles.iter().map(String::as_str).collect::<Vec<_>>())];
    for row in &standings.rows {
        let mut line = vec![row.rank.to_string(), cut(&one_line(&row.name), 32).into()];
        line.extend(row.cells.iter().map(table_cell));
        line.push(format!("{BOLD}{}{BOLD:#}", marks(row.total)));
        table.push(line);
    }
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n\n", one_line(&standings.name), summary(standings));
    text += &aligned_columns(&table, |column| column != 1);
    for (title, lines) in remarks(standings) {
        text += &format!("\n{BOLD}{title}{BOLD:#}\n");
        text.extend(lines.iter().map(|line| paragraph(line)));
    }
    text
}

pub fn summary(Standings { columns, rows, solutions, remembered, .. }: &Standings) -> String {
    let counts =
        [counted(rows.len(), "pupil"), counted(columns.len(), "problem"), counted(*solutions, "solution")]
            .join(", ");
    if *remembered == 0 { counts } else { format!("{counts} ({remembered} unchanged, and not run again)") }
}

/// A problem's letter and name, such as `A sum`.
pub fn title(Column { letter, name, .. }: &Column) -> String {
    let is_in_name = letter.is_empty()
        || name.split(['-', '_', '.', ' ']).next().is_some_and(|start| start.eq_ignore_ascii_case(letter));
    one_line(&if is_in_name { name.clone() } else { format!("{letter} {name}") })
}

fn table_cell(cell: &Cell) -> String {
    let score = marks(cell.score().unwrap_or(0.0));
    if cell.coach_mark.is_some() {
        return format!("{BOLD}set {score}{BOLD:#}");
    }
    match cell.verdict() {
        Some(Verdict::Accepted) => coloured(Verdict::Accepted, &score),
        Some(verdict) => coloured(verdict, &format!("{verdict} {score}")),
        None if cell.unused_sources.is_empty() => format!("{DIM}-{DIM:#}"),
        None => format!("{BOLD}unused{BOLD:#}"),
    }
}

/// Each kind of remark that the standings have, with its title.
pub fn remarks(standings: &Standings) -> Vec<(&'static str, Vec<String>)> {
    let unused = standings.unused.iter().map(|(path, why)| format!("{path}: {why}"));
    let all = [
        ("Not judged, through no fault of the pupil", faults(standings)),
        ("Set by the coach", coach_marks(standings)),
        ("Changed since last time", standings.moves.iter().map(moved).collect()),
        ("Tests that nearly all fail with the same output", suspect_tests(standings)),
        ("The same but for names, spaces and comments", alike(standings)),
        ("Files that were not used", unused.collect()),
    ];
    let mut remarks = Vec::new();
    for (title, lines) in all {
        if !lines.is_empty() {
            remarks.push((title, lines.iter().map(|line| one_line(line)).collect()));
        }
    }
    remarks
}

fn faults(standings: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for cell in standings.rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_unsettled()) {
        for fault in &cell.faults {
            let line = format!("{}: {}", fault.path, cut(&fault.message, 300));
            // One archive that could not be opened is a fault in several cells.
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines
}

fn coach_marks(standings: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &standings.rows {
        for (column, cell) in standings.columns.iter().zip(&row.cells) {
            let Some(mark) = &cell.coach_mark else { continue };
            let mut score = marks(mark.score);
            if column.weight != 1.0 {
                score = format!("{} x {} = {score}", marks(mark.points), column.weight);
            }
            let judged = match (cell.verdict(), &cell.best) {
                (Some(verdict), Some(best)) => format!("{verdict} {}", marks(best.score)),
                (Some(verdict), None) => verdict.to_string(),
                (None, _) => "no hand-in".into(),
            };
            lines.push(format!(
                "{}, {}: {score} in place of {judged}: {}",
                row.name, column.name, mark.reason
            ));
        }
    }
    lines
}

fn moved(Move { pupil, problem, from, to }: &Move) -> String {
    let score = |score: &Option<f64>| score.map_or("no hand-in".into(), marks);
    format!("{pupil}, {problem}: {} -> {}", score(from), score(to))
}

fn suspect_tests(standings: &Standings) -> Vec<String> {
    let mut lines = Vec::new();
    for column in &standings.columns {
        for test in &column.suspect_tests {
            let output = quote_bytes(test.output.bytes.trim_ascii());
            lines.push(format!(
                "{}, test {}: {} of {} solutions print {output}; check its answer",
                column.name, test.name, test.agreeing, test.ran
            ));
        }
    }
    lines
}

fn alike(standings: &Standings) -> Vec<String> {
    let describe = |source: &AlikeSource| {
        if source.counts {
            source.pupil.clone()
        } else {
            format!("{} (in {}, which does not count)", source.pupil, source.path)
        }
    };
    let mut lines = Vec::new();
    for column in &standings.columns {
        for set in &column.alike {
            let pupils: Vec<String> = set.iter().map(describe).collect();
            lines.push(format!("{}: {}", column.name, pupils.join(", ")));
        }
    }
    lines
}
