//! A contest's page for the coach, and the page for each pupil. Both show an attempt in the same way.

use anyhow::Result;
use askama::Template;
use olymp_base::text::{one_line, printable};
use olymp_base::units::marks;
use olymp_judge::TestResult;
use olymp_problem::Verdict;

use super::failure::{Failure, usage};
use super::shown_result::ShownResult;
use crate::report::cells::{leaf_groups, limits, meaning};
use crate::report::standings::{remarks, summary, title};
use crate::workflow::contest::{Cell, Column, Feedback, Judged, Row, Standings};

/// For one attempt, so that a large class makes no huge page.
const SHOWN_FAILURES: usize = 3;

pub fn standings(standings: &Standings) -> Result<String> {
    let page = StandingsPage {
        name: one_line(&standings.name),
        summary: summary(standings),
        missing_protections: standings.missing_protections.join(", "),
        problems: standings.columns.iter().map(Heading::new).collect(),
        pupils: standings.rows.iter().map(|row| Pupil::new(&standings.columns, row)).collect(),
        remarks: remarks(standings),
    };
    Ok(page.render()? + "\n")
}

/// Of `standings`, only the contest's name and its problems' headings are used.
pub fn feedback(standings: &Standings, own: &Feedback) -> Result<String> {
    let most = standings.columns.iter().map(|column| column.most).sum();
    let page = FeedbackPage {
        name: one_line(&standings.name),
        score: out_of(own.total, most),
        pupil: Pupil::new(&standings.columns, own),
        unused: own.unused.iter().map(|(path, why)| one_line(&format!("{path}: {why}"))).collect(),
    };
    Ok(page.render()? + "\n")
}

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage {
    name: String,
    summary: String,
    missing_protections: String,
    problems: Vec<Heading>,
    pupils: Vec<Pupil>,
    remarks: Vec<(&'static str, Vec<String>)>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage {
    name: String,
    score: String,
    pupil: Pupil,
    unused: Vec<String>,
}

struct Heading {
    title: String,
    most: String,
    limits: String,
}

struct Pupil {
    rank: usize,
    name: String,
    total: String,
    attempts: Vec<(Heading, Option<Attempt>)>,
}

struct Attempt {
    verdict: Verdict,
    meaning: &'static str,
    points: String,
    score: String,
    /// Of the points, for shading.
    percent: u8,
    path: String,
    language: String,
    /// The compiler's messages, or a fault that belongs to no test.
    message: String,
    groups: Vec<ShownResult>,
    /// Each test's verdict, and its tip.
    tests: Vec<(Verdict, String)>,
    failures: Vec<Failure>,
    source: String,
}

impl Heading {
    fn new(column: &Column) -> Heading {
        Heading {
            title: title(column),
            most: column.most.map(marks).unwrap_or_default(),
            limits: limits(&column.limits),
        }
    }
}

impl Pupil {
    fn new(columns: &[Column], row: &Row) -> Pupil {
        let attempt = |(column, cell): (&Column, &Cell)| {
            (Heading::new(column), cell.best.as_ref().map(|cell| Attempt::new(column, cell)))
        };
        Pupil {
            rank: row.rank,
            name: one_line(&row.name),
            total: marks(row.total),
            attempts: columns.iter().zip(&row.cells).map(attempt).collect(),
        }
    }
}

impl Attempt {
    fn new(column: &Column, Judged { score: earned, result, source, .. }: &Judged) -> Attempt {
        let tip = |test: &TestResult| {
            let parts = [format!("Test {}: {}", one_line(&test.name), test.verdict.meaning()), usage(test)];
            (test.verdict, parts.join(", ").trim_end_matches(", ").into())
        };
        let failed = result.tests.iter().filter(|test| test.verdict.is_failure() && !test.message.is_empty());
        let has_run = result.tests.iter().any(|test| test.verdict != Verdict::Skipped);
        let share =
            column.most.filter(|&most| most > 0.0).map_or(f64::from(*earned > 0.0), |most| earned / most);
        Attempt {
            verdict: result.verdict,
            meaning: meaning(result),
            points: marks(*earned),
            score: out_of(*earned, column.most),
            percent: (100.0 * share) as u8,
            path: one_line(&result.path),
            language: one_line(&result.language),
            message: if has_run { String::new() } else { printable(&result.message) },
            groups: leaf_groups(result).into_iter().filter(|_| has_run).map(ShownResult::of).collect(),
            tests: result.tests.iter().filter(|_| has_run).map(tip).collect(),
            failures: result
                .shrunk
                .iter()
                .map(Failure::shrunk)
                .chain(failed.take(SHOWN_FAILURES).map(Failure::of_test))
                .collect(),
            source: source.iter().map(|file| printable(&file.text.replace("\r\n", "\n"))).collect(),
        }
    }
}

fn out_of(earned: f64, most: Option<f64>) -> String {
    most.map_or(marks(earned), |most| format!("{}/{}", marks(earned), marks(most)))
}
