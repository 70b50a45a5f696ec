//! A contest's standings as JSON.

use olymp_base::units;
use serde_json::{Value, json};

use crate::workflow::contest::{Cell, Column, Move, Row, Standings};

pub fn json(standings: &Standings) -> String {
    let Standings { columns, rows, unused, moves, .. } = standings;
    let report = json!({
        "schema": 1,
        "problems": Vec::from_iter(columns.iter().map(|column| &column.name)),
        "standings": Vec::from_iter(rows.iter().map(|own| row(columns, own))),
        "unused": Vec::from_iter(unused.iter().map(|(path, reason)| json!({"path": path, "reason": reason.to_string()}))),
        "moved": Vec::from_iter(moves.iter().map(moved)),
        "suspect_tests": Vec::from_iter(columns.iter().flat_map(suspect_tests)),
        "alike": Vec::from_iter(columns.iter().flat_map(alike)),
        "solutions": standings.solutions,
        "remembered": standings.remembered,
        "missing_protections": standings.missing_protections,
    });
    format!("{report:#}\n")
}

fn row(columns: &[Column], row: &Row) -> Value {
    let problems: Vec<Value> =
        columns.iter().zip(&row.cells).map(|(column, own)| cell(column, own)).collect();
    json!({"rank": row.rank, "name": row.name, "total": number(row.total), "problems": problems})
}

fn cell(column: &Column, cell: &Cell) -> Value {
    let result = cell.best.as_ref().map(|best| &best.result);
    let fault = cell.faults.first();
    let mark = cell.coach_mark.as_ref().map(|mark| {
        json!({
            "points": number(mark.points),
            "reason": mark.reason,
            "judged_score": cell.best.as_ref().map(|best| number(best.score)),
        })
    });
    let faults = cell.faults.iter().map(|fault| json!({"path": fault.path, "message": fault.message}));
    json!({
        "problem": column.name,
        "path": result.map(|result| &result.path).or(fault.map(|fault| &fault.path)),
        "verdict": cell.verdict(),
        "score": number(cell.score().unwrap_or(0.0)),
        "language": result.map(|result| &result.language),
        "message": fault.map(|fault| &fault.message).or(result.map(|result| &result.message)),
        "hint": result.and_then(|result| result.hint).map(|hint| hint.sentence()),
        "set_by_coach": mark,
        "not_judged": Vec::from_iter(faults),
        "unused_sources": cell.unused_sources,
    })
}

fn moved(Move { pupil, problem, from, to }: &Move) -> Value {
    json!({"name": pupil, "problem": problem, "from": from.map(number), "to": to.map(number)})
}

fn suspect_tests(column: &Column) -> impl Iterator<Item = Value> {
    column.suspect_tests.iter().map(
        |test| json!({"problem": column.name, "test": test.name, "agreeing": test.agreeing, "ran": test.ran}),
    )
}

fn alike(column: &Column) -> impl Iterator<Item = Value> {
    column.alike.iter().map(|set| {
        json!({
            "problem": column.name,
            "pupils": Vec::from_iter(set.iter().map(|source| &source.pupil)),
            "paths": Vec::from_iter(set.iter().map(|source| &source.path)),
        })
    })
}

/// A whole number is written without a decimal point.
fn number(points: f64) -> Value {
    units::whole(points).map_or(points.into(), Value::from)
}
