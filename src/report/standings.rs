//! A contest's standings for a terminal and as JSON, and the remarks that its page shares.

use olymp_base::text::{aligned_columns, counted, cut, one_line, quote_bytes};
use olymp_base::units::{self, marks};
use olymp_problem::Verdict;
use serde_json::{Value, json};

use super::style::{BOLD, DIM, coloured, heading, paragraph};
use crate::workflow::contest::{Cell, Column, Move, Row, Standings};

pub fn render(standings: &Standings) -> String {
    let Standings { columns, rows, .. } = standings;
    let titles: Vec<String> =
        columns.iter().map(|column| cut(&title(column), (56 / columns.len()).max(6)).into()).collect();
    let titles = ["", "pupil"].into_iter().chain(titles.iter().map(String::as_str)).chain(["total"]);
    let mut table = vec![heading(&titles.collect::<Vec<_>>())];
    for row in rows {
        let cells = row.cells.iter().map(|cell| match cell {
            Some(cell) => coloured(cell.result.verdict, &mark(cell)),
            None => format!("{DIM}-{DIM:#}"),
        });
        let lead = [row.rank.to_string(), cut(&one_line(&row.name), 32).into()];
        table.push(
            lead.into_iter().chain(cells).chain([format!("{BOLD}{}{BOLD:#}", marks(row.total))]).collect(),
        );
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

/// Such as `A sum`.
pub fn title(Column { letter, name, .. }: &Column) -> String {
    let is_in_name = letter.is_empty()
        || name.split(['-', '_', '.', ' ']).next().is_some_and(|start| start.eq_ignore_ascii_case(letter));
    one_line(&if is_in_name { name.clone() } else { format!("{letter} {name}") })
}

/// The points, after the verdict unless all went well.
pub fn mark(Cell { score, result, .. }: &Cell) -> String {
    if result.verdict == Verdict::Accepted {
        marks(*score)
    } else {
        format!("{} {}", result.verdict, marks(*score))
    }
}

/// Each kind that there is, with its title.
pub fn remarks(standings: &Standings) -> Vec<(&'static str, Vec<String>)> {
    let (mut suspects, mut alike) = (Vec::new(), Vec::new());
    for Column { name, suspect_tests, alike: sets, .. } in &standings.columns {
        suspects.extend(suspect_tests.iter().map(|test| {
            let output = quote_bytes(test.output.bytes.trim_ascii());
            format!(
                "{name}, test {}: {} of {} solutions print {output}; check its answer",
                test.name, test.agreeing, test.ran
            )
        }));
        alike.extend(sets.iter().map(|pupils| format!("{name}: {}", pupils.join(", "))));
    }
    let results = standings.rows.iter().flat_map(|row| row.cells.iter().flatten()).map(|cell| &cell.result);
    let faults = results.filter(|result| result.has_judge_error()).map(|result| {
        let test = result.tests.iter().find(|test| test.verdict == Verdict::JudgeError);
        format!("{}: {}", result.path, cut(test.map_or(&result.message, |test| &test.message), 300))
    });
    let score = |score: Option<f64>| score.map_or("no hand-in".into(), marks);
    let moved = |Move { pupil, problem, from, to }: &Move| {
        format!("{pupil}, {problem}: {} -> {}", score(*from), score(*to))
    };
    let all: [(&str, Vec<String>); 5] = [
        ("Not judged, through no fault of the pupil", faults.collect()),
        ("Changed since last time", standings.moves.iter().map(moved).collect()),
        ("Tests that nearly all fail with the same output", suspects),
        ("The same but for names, spaces and comments", alike),
        (
            "Files that were not used",
            standings.unused.iter().map(|(path, why)| format!("{path}: {why}")).collect(),
        ),
    ];
    let safe = |(title, lines): (_, Vec<String>)| (title, lines.iter().map(|line| one_line(line)).collect());
    all.into_iter().filter(|(_, lines)| !lines.is_empty()).map(safe).collect()
}

pub fn json(standings: &Standings) -> String {
    let Standings { columns, rows, unused, moves, .. } = standings;
    let cell = |(column, cell): (&Column, &Option<Cell>)| {
        let result = cell.as_ref().map(|cell| &cell.result);
        json!({
            "problem": column.name,
            "path": result.map(|result| &result.path),
            "verdict": result.map(|result| result.verdict),
            "score": number(cell.as_ref().map_or(0.0, |cell| cell.score)),
            "language": result.map(|result| &result.language),
            "message": result.map(|result| &result.message),
        })
    };
    let row = |row: &Row| {
        let problems: Vec<Value> = columns.iter().zip(&row.cells).map(cell).collect();
        json!({"rank": row.rank, "name": row.name, "total": number(row.total), "problems": problems})
    };
    let suspects = columns.iter().flat_map(|column| {
        column.suspect_tests.iter().map(|test| json!({"problem": column.name, "test": test.name, "agreeing": test.agreeing, "ran": test.ran}))
    });
    let alike = columns.iter().flat_map(|column| {
        column.alike.iter().map(|pupils| json!({"problem": column.name, "pupils": pupils}))
    });
    let moved = |Move { pupil, problem, from, to }: &Move| json!({"name": pupil, "problem": problem, "from": from.map(number), "to": to.map(number)});
    let report = json!({
        "schema": 1,
        "problems": Vec::from_iter(columns.iter().map(|column| &column.name)),
        "standings": Vec::from_iter(rows.iter().map(row)),
        "unused": Vec::from_iter(unused.iter().map(|(path, reason)| json!({"path": path, "reason": reason}))),
        "moved": Vec::from_iter(moves.iter().map(moved)),
        "suspect_tests": Vec::from_iter(suspects),
        "alike": Vec::from_iter(alike),
        "solutions": standings.solutions,
        "remembered": standings.remembered,
        "missing_protections": standings.missing_protections,
    });
    format!("{report:#}\n")
}

/// Without a point when whole.
fn number(points: f64) -> Value {
    units::whole(points).map_or(points.into(), Value::from)
}
