//! What a marks sheet holds, whether it is written as CSV or as XLSX.

use olymp_base::locale::Locale;
use olymp_base::text::one_line;
use olymp_base::units::marks;

use super::texts::{Texts, texts};
use crate::workflow::contest::{Cell, Standings};

/// What the sheet shows for one pupil and one problem.
pub enum Entry {
    Empty,
    Judged(f64),
    SetByCoach(f64),
    /// This is text, such as `JE` or `JE 50`, so that nobody takes it for a final mark.
    NotJudged(String),
}

impl Entry {
    pub fn of(cell: &Cell) -> Entry {
        match cell.score() {
            None => Entry::Empty,
            Some(score) if cell.coach_mark.is_some() => Entry::SetByCoach(score),
            Some(score) if !cell.is_unsettled() => Entry::Judged(score),
            Some(0.0) => Entry::NotJudged("JE".into()),
            Some(score) => Entry::NotJudged(format!("JE {}", marks(score))),
        }
    }
}

/// For each row, all that its numbers do not say. It is `None` if no row has a note.
pub fn notes(standings: &Standings, locale: Locale) -> Option<Vec<String>> {
    let mut all = Vec::new();
    for row in &standings.rows {
        let mut own = Vec::new();
        for (column, cell) in standings.columns.iter().zip(&row.cells) {
            own.extend(note(cell, texts(locale)).map(|note| format!("{}: {note}", column.name)));
        }
        all.push(one_line(&own.join(" | ")));
    }
    all.iter().any(|note| !note.is_empty()).then_some(all)
}

fn note(cell: &Cell, texts: &Texts) -> Option<String> {
    if let Some(mark) = &cell.coach_mark {
        Some(format!("{} ({})", texts.set_by_coach, mark.reason))
    } else if cell.is_unsettled() {
        Some(texts.not_judged.into())
    } else if !cell.unused_sources.is_empty() {
        Some(format!("{} ({})", texts.source_not_used, cell.unused_sources.join(", ")))
    } else {
        None
    }
}
