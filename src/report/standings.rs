//! A contest's standings for a terminal, and the remarks under them.

mod json;

pub use json::json;
use olymp_base::locale::Locale;
use olymp_base::text::{aligned_columns, cut, one_line};
use olymp_base::units::marks;
use olymp_problem::Verdict;

use super::remarks::{self, Remarks};
use super::style::{BOLD, DIM, coloured, heading, paragraph};
use super::texts::{Texts, texts};
use crate::workflow::contest::{Cell, Column, Standings};

/// The titles of all problems share this many columns of the terminal.
const TITLES_WIDTH: usize = 56;

pub fn render(standings: &Standings) -> String {
    let texts = texts(Locale::En);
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
    let mut text = format!("{BOLD}{}{BOLD:#}: {}\n\n", one_line(&standings.name), summary(standings, texts));
    text += &aligned_columns(&table, |column| column != 1);
    for Remarks { title, lines } in remarks::all(standings, texts) {
        text += &format!("\n{BOLD}{title}{BOLD:#}\n");
        text.extend(lines.iter().map(|line| paragraph(&line.text)));
    }
    text
}

fn summary(Standings { columns, rows, solutions, remembered, .. }: &Standings, texts: &Texts) -> String {
    let counts = (texts.counts)(rows.len(), columns.len(), *solutions);
    if *remembered == 0 { counts } else { format!("{counts} ({})", (texts.unchanged)(*remembered)) }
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
