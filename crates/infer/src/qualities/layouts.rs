//! Reads a layout such as `hh:mm` out of a sentence, and writes it as a spec does.

use crate::phrases::{Meaning, Table};
use crate::quality::Quality;
use crate::statement::Sentence;

pub const SEPARATORS: [char; 6] = [':', '.', '/', '-', '+', '*'];
/// What the lines of a table's `[TimeLetters]` and `[TimeUnit]` stand for. Minutes and months share their letters.
pub const UNITS: [Unit; 6] = [Unit::Hour, Unit::Minute, Unit::Second, Unit::Day, Unit::Year, Unit::Month];

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Hour,
    Minute,
    Second,
    Day,
    Month,
    Year,
}

/// One number of a layout, such as the `hh` of `hh:mm`.
pub struct Part {
    pub letters: String,
    pub unit: Option<Unit>,
    /// The bounds that the statement gives.
    pub least: Option<i64>,
    pub most: Option<i64>,
    /// The separator after it.
    after: String,
}

impl Part {
    pub fn is(&self, letters: &str) -> bool {
        self.letters.to_lowercase() == letters.to_lowercase()
    }

    pub fn width(&self) -> usize {
        if self.unit.is_some() { self.letters.chars().count() } else { 1 }
    }

    pub fn is_bounded(&self) -> bool {
        self.least.is_some() && self.most.is_some()
    }

    fn usual_range(&self) -> Option<[i64; 2]> {
        Some(match self.unit? {
            Unit::Hour => [0, 23],
            Unit::Minute | Unit::Second => [0, 59],
            Unit::Day => [1, 31],
            Unit::Month => [1, 12],
            Unit::Year => return None,
        })
    }

    fn range(&self) -> Option<[i64; 2]> {
        let usual = self.usual_range();
        Some([self.least.or(usual.map(|it| it[0]))?, self.most.or(usual.map(|it| it[1]))?])
    }
}

/// Each run of letters and separators in a sentence, such as `hh:mm` or `a+b`.
pub fn layouts(sentence: &Sentence, table: &Table) -> Vec<Vec<Part>> {
    let text = sentence.text.replace(" : ", ":").replace(" + ", "+");
    let mut layouts = Vec::new();
    for run in text.split(|c: char| !c.is_alphabetic() && !SEPARATORS.contains(&c)) {
        let mut parts = Vec::new();
        for piece in run.trim_matches(SEPARATORS).split_inclusive(SEPARATORS) {
            let letters = piece.trim_end_matches(SEPARATORS);
            let unit = table.line_of(letters, Meaning::TimeLetters).and_then(|line| UNITS.get(line).copied());
            let after = piece[letters.len()..].into();
            parts.push(Part { letters: letters.into(), unit, least: None, most: None, after });
        }
        if parts.iter().any(|part| matches!(part.unit, Some(Unit::Day | Unit::Year))) {
            for part in parts.iter_mut().filter(|part| part.unit == Some(Unit::Minute)) {
                part.unit = Some(Unit::Month);
            }
        }
        if parts.len() > 1 {
            layouts.push(parts);
        }
    }
    layouts
}

pub fn format(parts: &[Part]) -> Option<Quality> {
    let mut text = String::new();
    for part in parts {
        let ([least, most], width) = (part.range()?, part.width());
        text += &format!("{{{least:0width$}..{most:0width$}}}{}", part.after);
    }
    Some(Quality::Format(text))
}

pub fn date(parts: &[Part]) -> Option<Quality> {
    let (mut layout, mut years) = (String::new(), None);
    for part in parts {
        let letter = match part.unit? {
            Unit::Year => "y",
            _ if part.range() != part.usual_range() => return None,
            Unit::Day => "d",
            Unit::Month => "m",
            _ => return None,
        };
        years = years.or(part.range().filter(|_| letter == "y"));
        layout += &(letter.repeat(part.width()) + &part.after);
    }
    Some(Quality::Date { layout, years: years? })
}
