//! One pupil's result on one problem: its cell in the table, and its section of a page.

use olymp_base::text::{one_line, printable};
use olymp_problem::Verdict;

use super::attempt::{Attempt, Reader};
use super::badge::Badge;
use super::excerpt::Listing;
use crate::report::remarks;
use crate::report::standings::title;
use crate::report::texts::Texts;
use crate::workflow::contest::{Cell, Column, Judged, Row};

pub(super) struct Entry {
    pub problem: String,
    pub limits: String,
    pub badge: Badge,
    /// The points in the table. It is empty if there are none.
    pub points: String,
    /// A sign that follows the points, and a word that explains it where there is room.
    pub sign: &'static str,
    pub tag: &'static str,
    /// The share of the problem's points, for shading.
    pub percent: u8,
    /// The points with the most that can be won.
    pub score: String,
    pub notices: Vec<Notice>,
    /// A sentence on the problem's weight. It is empty if the weight is 1.
    pub weighting: String,
    pub attempt: Option<Attempt>,
    pub other_versions: Vec<OtherVersion>,
}

/// Something that a reader must know to understand the points.
pub(super) struct Notice {
    pub class: &'static str,
    pub title: &'static str,
    pub lines: Vec<String>,
}

pub(super) struct OtherVersion {
    pub result: String,
    pub source: Vec<Listing>,
}

impl Entry {
    pub fn new(column: &Column, row: &Row, cell: &Cell, reader: Reader, texts: &Texts) -> Entry {
        let badge = badge(cell, texts);
        let (sign, tag) = match cell.verdict() {
            _ if cell.coach_mark.is_some() => ("*", texts.coach_tag),
            None if !cell.unused_sources.is_empty() => ("?", texts.unused_tag),
            _ => ("", ""),
        };
        let score = cell.score().unwrap_or(0.0);
        let share =
            column.most.filter(|&most| most > 0.0).map_or(f64::from(score > 0.0), |most| score / most);
        let other_version = |version: &Judged| OtherVersion {
            result: format!("{} {}", version.result.verdict, texts.marks(version.score)),
            source: Listing::all(&version.source, texts),
        };
        Entry {
            problem: title(column),
            limits: texts.limits(&column.limits),
            badge,
            points: cell.score().map_or(String::new(), |score| texts.marks(score)),
            sign,
            tag,
            percent: (100.0 * share) as u8,
            score: texts.out_of(score, column.most),
            notices: notices(row, cell, reader, texts),
            weighting: weighting(column, cell, texts).unwrap_or_default(),
            attempt: cell.best.as_ref().map(|best| Attempt::new(best, reader, texts)),
            other_versions: cell.others.iter().map(other_version).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.points.is_empty() && self.sign.is_empty()
    }

    /// The table names a verdict only if it is a failure that decided the points.
    pub fn shows_verdict(&self) -> bool {
        Verdict::from_code(self.badge.class).is_some_and(Verdict::is_failure)
    }

    /// Whether its cell in the table has anything else than a number.
    pub fn needs_legend(&self) -> bool {
        self.shows_verdict() || self.is_empty() || !self.sign.is_empty()
    }
}

fn badge(cell: &Cell, texts: &Texts) -> Badge {
    let plain = |class, label: &str, meaning| Badge { class, label: label.into(), meaning };
    match &cell.best {
        _ if cell.coach_mark.is_some() => plain("SET", "*", texts.set_by_coach),
        _ if cell.is_unsettled() => Badge::new(Verdict::JudgeError, texts),
        Some(best) => Badge::of_solution(&best.result, texts),
        None if cell.unused_sources.is_empty() => plain("SKIP", "–", texts.no_handin),
        None => plain("UNUSED", "?", texts.source_not_used),
    }
}

fn notices(row: &Row, cell: &Cell, reader: Reader, texts: &Texts) -> Vec<Notice> {
    let mut notices = Vec::new();
    if let Some(mark) = &cell.coach_mark {
        let lines = vec![
            format!("{}: {}", texts.reason, printable(&mark.reason)),
            format!("{}: {}", texts.judged_result, remarks::judged(cell, texts)),
        ];
        notices.push(Notice { class: "SET", title: texts.set_by_coach, lines });
    }
    if cell.is_unsettled() {
        let lines = match reader {
            Reader::Coach => {
                cell.faults.iter().map(|fault| printable(&remarks::fault(row, fault, texts))).collect()
            }
            Reader::Pupil => vec![texts.not_your_fault.into()],
        };
        notices.push(Notice { class: "JE", title: texts.not_judged, lines });
    }
    let mut unused = Vec::new();
    for (path, reason) in row.unused.iter().filter(|(path, _)| cell.unused_sources.contains(path)) {
        unused.push(one_line(&remarks::unused_file(path, reason, texts)));
    }
    if !unused.is_empty() {
        notices.push(Notice { class: "UNUSED", title: texts.source_not_used, lines: unused });
    }
    notices
}

fn weighting(column: &Column, cell: &Cell, texts: &Texts) -> Option<String> {
    if column.weight == 1.0 {
        return None;
    }
    let points = match &cell.coach_mark {
        Some(mark) => mark.points,
        None => cell.best.as_ref()?.points,
    };
    Some((texts.weighted)(&texts.number(column.weight), &texts.marks(points), &texts.marks(cell.score()?)))
}
