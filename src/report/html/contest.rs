//! A contest's page for the coach, and the page for each pupil. Both show a result in the same way.

use anyhow::Result;
use askama::Template;
use olymp_base::text::one_line;

use super::attempt::Reader;
use super::badge::Badge;
use super::entry::Entry;
use super::excerpt::Listing;
use crate::report::remarks;
use crate::report::standings::title;
use crate::report::texts::{Texts, texts};
use crate::workflow::contest::{Column, Row, Standings};

/// A printed table with more problems has their titles on their side.
const MOST_LEVEL_TITLES: usize = 6;
/// A printed table with more problems asks for a landscape sheet.
const MOST_IN_PORTRAIT: usize = 14;
/// A verdict such as `TLE` needs this much room in a cell.
const SHORTEST_CELL: usize = 3;

pub fn standings(standings: &Standings) -> Result<String> {
    let Standings { columns, rows, .. } = standings;
    let texts = texts(standings.locale);
    let pupils: Vec<Pupil> = rows.iter().map(|row| Pupil::new(columns, row, Reader::Coach, texts)).collect();
    let entries = || pupils.iter().flat_map(|pupil| &pupil.entries);
    let problems: Vec<Heading> = columns.iter().map(|column| Heading::new(column, texts)).collect();
    let cell_lengths = entries().map(|entry| entry.points.len() + entry.sign.len());
    let heading_lengths = problems.iter().flat_map(|problem| [problem.most.len(), problem.weight.len() + 1]);
    let page = StandingsPage {
        texts,
        name: one_line(&standings.name),
        counts: (texts.counts)(rows.len(), columns.len(), standings.solutions),
        unchanged: (standings.remembered > 0).then(|| (texts.unchanged)(standings.remembered)),
        missing_protections: texts.missing_protections(&standings.missing_protections),
        longest_cell: cell_lengths.chain(heading_lengths).fold(SHORTEST_CELL, usize::max),
        has_turned_titles: columns.len() > MOST_LEVEL_TITLES,
        is_landscape: columns.len() > MOST_IN_PORTRAIT,
        has_weights: problems.iter().any(|problem| !problem.weight.is_empty()),
        legend: legend(entries().filter(|entry| entry.needs_legend()).map(|entry| &entry.badge)),
        remarks: remarks::all(standings, texts).into_iter().map(|own| Remarks::new(own, texts)).collect(),
        problems,
        pupils,
    };
    Ok(page.render()? + "\n")
}

/// Of `standings`, only the contest's name, its language and its problems' headings are used.
pub fn feedback(standings: &Standings, own: &Row) -> Result<String> {
    let texts = texts(standings.locale);
    let most = standings.columns.iter().map(|column| column.most).sum();
    let pupil = Pupil::new(&standings.columns, own, Reader::Pupil, texts);
    let attempts = pupil.entries.iter().filter_map(|entry| entry.attempt.as_ref());
    let tests = attempts.flat_map(|attempt| &attempt.tests);
    let page = FeedbackPage {
        texts,
        name: one_line(&standings.name),
        score: texts.out_of(own.total, most),
        unused: remarks::unused_files(&own.unused, texts).iter().map(|line| one_line(line)).collect(),
        legend: legend(tests.map(|test| &test.badge)),
        pupil,
    };
    Ok(page.render()? + "\n")
}

/// Gives one badge of each kind, to explain them.
fn legend<'a>(badges: impl Iterator<Item = &'a Badge>) -> Vec<Badge> {
    let mut legend: Vec<Badge> = Vec::new();
    for badge in badges {
        if legend.iter().all(|known| known.class != badge.class) {
            legend.push(badge.clone());
        }
    }
    legend.sort_by_key(|badge| badge.class);
    legend
}

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage {
    texts: &'static Texts,
    name: String,
    counts: String,
    unchanged: Option<String>,
    missing_protections: Option<String>,
    /// The printed table chooses its font so that each column has room for this many characters.
    longest_cell: usize,
    has_turned_titles: bool,
    is_landscape: bool,
    has_weights: bool,
    problems: Vec<Heading>,
    pupils: Vec<Pupil>,
    legend: Vec<Badge>,
    remarks: Vec<Remarks>,
}

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage {
    texts: &'static Texts,
    name: String,
    score: String,
    pupil: Pupil,
    unused: Vec<String>,
    legend: Vec<Badge>,
}

struct Heading {
    title: String,
    most: String,
    /// It is empty if the weight is 1.
    weight: String,
    limits: String,
}

impl Heading {
    fn new(column: &Column, texts: &Texts) -> Heading {
        Heading {
            title: title(column),
            most: column.most.map(|most| texts.marks(most)).unwrap_or_default(),
            weight: if column.weight == 1.0 { String::new() } else { texts.number(column.weight) },
            limits: texts.limits(&column.limits),
        }
    }
}

struct Pupil {
    rank: usize,
    name: String,
    total: String,
    entries: Vec<Entry>,
}

impl Pupil {
    fn new(columns: &[Column], row: &Row, reader: Reader, texts: &Texts) -> Pupil {
        let cells = columns.iter().zip(&row.cells);
        Pupil {
            rank: row.rank,
            name: one_line(&row.name),
            total: texts.marks(row.total),
            entries: cells.map(|(column, cell)| Entry::new(column, row, cell, reader, texts)).collect(),
        }
    }
}

struct Remarks {
    title: &'static str,
    /// Each line has the sources that it is about.
    lines: Vec<(String, Vec<Listing>)>,
}

impl Remarks {
    fn new(remarks: remarks::Remarks, texts: &Texts) -> Remarks {
        let mut lines = Vec::new();
        for line in remarks.lines {
            let sources = line.versions.iter().flat_map(|version| Listing::all(&version.source, texts));
            lines.push((line.text, sources.collect()));
        }
        Remarks { title: remarks.title, lines }
    }
}
