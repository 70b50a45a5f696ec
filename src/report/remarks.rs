//! The remarks under a contest's standings, which the terminal and the coach's page share.

use std::collections::{BTreeMap, HashMap, HashSet};

use olymp_base::text::{cut, one_line, quote_bytes};

use super::texts::Texts;
use crate::workflow::contest::{Cell, Fault, Judged, Move, Reason, Row, Standings};

const LONGEST_FAULT: usize = 300;

/// All the remarks of one kind.
pub struct Remarks<'a> {
    pub title: &'static str,
    pub lines: Vec<Line<'a>>,
}

pub struct Line<'a> {
    pub text: String,
    /// The hand-ins that a reader will want to compare.
    pub versions: Vec<&'a Judged>,
}

impl Line<'_> {
    fn plain(text: &str) -> Self {
        Line { text: one_line(text), versions: Vec::new() }
    }
}

/// Gives each kind of remark that the standings have.
pub fn all<'a>(standings: &'a Standings, texts: &Texts) -> Vec<Remarks<'a>> {
    let plain = |title, lines: Vec<String>| Remarks {
        title,
        lines: lines.iter().map(|line| Line::plain(line)).collect(),
    };
    let mut all = vec![
        plain(texts.not_judged, faults(standings, texts)),
        plain(texts.set_by_coach, coach_marks(standings, texts)),
        plain(texts.usual_mistakes, hints(standings, texts)),
        plain(texts.changed_scores, moves(standings, texts)),
        plain(texts.suspect_tests, suspect_tests(standings, texts)),
        Remarks { title: texts.alike_sources, lines: alike(standings, texts) },
        plain(texts.unused_files, unused_files(&standings.unused, texts)),
    ];
    all.retain(|remarks| !remarks.lines.is_empty());
    all
}

pub fn unused_files(files: &[(String, Reason)], texts: &Texts) -> Vec<String> {
    files.iter().map(|(path, reason)| unused_file(path, reason, texts)).collect()
}

pub fn unused_file(path: &str, reason: &Reason, texts: &Texts) -> String {
    // On a pupil's page a reason lacks the machine's message, which would follow the colon.
    format!("{path}: {}", (texts.unused_reason)(reason).trim_end_matches([':', ' ']))
}

/// Says why a file of this pupil could not be judged.
pub fn fault(row: &Row, fault: &Fault, texts: &Texts) -> String {
    match row.unused.iter().find(|(path, reason)| *path == fault.path && reason.is_fault()) {
        Some((path, reason)) => unused_file(path, reason, texts),
        None => format!("{}: {}", fault.path, cut(&fault.message, LONGEST_FAULT)),
    }
}

/// Gives what the judge said of a cell, such as `WA 30`, whatever the coach has set.
pub fn judged(cell: &Cell, texts: &Texts) -> String {
    match (cell.verdict(), &cell.best) {
        (Some(verdict), Some(best)) => format!("{verdict} {}", texts.marks(best.score)),
        (Some(verdict), None) => verdict.to_string(),
        (None, _) => texts.no_handin.into(),
    }
}

fn faults(standings: &Standings, texts: &Texts) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &standings.rows {
        for cell in row.cells.iter().filter(|cell| cell.is_unsettled()) {
            lines.extend(cell.faults.iter().map(|own| fault(row, own, texts)));
        }
    }
    // One archive that could not be opened is a fault in several cells.
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(line.clone()));
    lines
}

fn coach_marks(standings: &Standings, texts: &Texts) -> Vec<String> {
    let mut lines = Vec::new();
    for row in &standings.rows {
        for (column, cell) in standings.columns.iter().zip(&row.cells) {
            let Some(mark) = &cell.coach_mark else { continue };
            let mut score = texts.marks(mark.score);
            if column.weight != 1.0 {
                score = format!("{} x {} = {score}", texts.marks(mark.points), texts.number(column.weight));
            }
            let change = (texts.in_place_of)(&score, &judged(cell, texts));
            lines.push(format!("{}, {}: {change}: {}", row.name, column.name, mark.reason));
        }
    }
    lines
}

/// Gives one line for each hint, with all the programs that it is for.
fn hints(standings: &Standings, texts: &Texts) -> Vec<String> {
    let mut paths: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let cells = standings.rows.iter().flat_map(|row| &row.cells);
    for best in cells.filter_map(|cell| cell.best.as_ref()) {
        if let Some(hint) = best.result.hint {
            paths.entry((texts.hint)(hint)).or_default().push(&best.result.path);
        }
    }
    paths.iter().map(|(sentence, paths)| format!("{}: {sentence}", paths.join(", "))).collect()
}

fn moves(standings: &Standings, texts: &Texts) -> Vec<String> {
    let score = |score: &Option<f64>| score.map_or(texts.no_handin.into(), |score| texts.marks(score));
    let line = |Move { pupil, problem, from, to }: &Move| {
        format!("{pupil}, {problem}: {} -> {}", score(from), score(to))
    };
    standings.moves.iter().map(line).collect()
}

fn suspect_tests(standings: &Standings, texts: &Texts) -> Vec<String> {
    let mut lines = Vec::new();
    for column in &standings.columns {
        for test in &column.suspect_tests {
            let output = quote_bytes(test.output.bytes.trim_ascii());
            lines.push(format!("{}, {}", column.name, (texts.suspect_test)(test, &output)));
        }
    }
    lines
}

fn alike<'a>(standings: &'a Standings, texts: &Texts) -> Vec<Line<'a>> {
    let rows: HashMap<&str, &Row> = standings.rows.iter().map(|row| (row.name.as_str(), row)).collect();
    let mut lines = Vec::new();
    for (index, column) in standings.columns.iter().enumerate() {
        for set in &column.alike {
            let (mut pupils, mut versions) = (Vec::new(), Vec::new());
            for source in set {
                pupils.push(if source.counts {
                    source.pupil.clone()
                } else {
                    format!("{} ({})", source.pupil, (texts.in_other_version)(&source.path))
                });
                let cell = &rows[source.pupil.as_str()].cells[index];
                versions.extend(cell.versions().find(|version| version.result.path == source.path));
            }
            lines.push(Line { text: one_line(&format!("{}: {}", column.name, pupils.join(", "))), versions });
        }
    }
    lines
}
