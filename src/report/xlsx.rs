//! A contest's marks as an Excel workbook. Its numbers are stored as numbers, so Excel reads them in every locale.

use anyhow::Result;
use olymp_base::text::{cut, one_line};
use rust_xlsxwriter::{Color, Format, FormatAlign, FormatBorder, Workbook, Worksheet};

use super::sheet::{self, Entry};
use super::standings::title;
use super::texts::texts;
use crate::workflow::contest::Standings;

/// The rank and the name come before the problems.
const FIRST_PROBLEM_COLUMN: u16 = 2;
/// Excel refuses a cell of over 32,767 characters.
const LONGEST_TEXT: usize = 30_000;
/// The bounds of a column's width, in characters.
const NARROWEST: usize = 7;
const WIDEST: usize = 80;

const YELLOW: Color = Color::RGB(0xFFF2CC);
const RED: Color = Color::RGB(0xF8CBAD);

pub fn standings(standings: &Standings) -> Result<Vec<u8>> {
    let texts = texts(standings.locale);
    let notes = sheet::notes(standings, standings.locale);
    let mut headings: Vec<String> = vec![texts.rank.into(), texts.pupil.into()];
    headings.extend(standings.columns.iter().map(title));
    let total_column = u16::try_from(headings.len())?;
    headings.push(texts.total.into());
    headings.extend(notes.as_ref().map(|_| texts.notes.into()));

    let mut table = Table { sheet: Worksheet::new(), widths: vec![NARROWEST; headings.len()] };
    let heading_format = Format::new().set_bold().set_border_bottom(FormatBorder::Thin);
    for (column, heading) in (0..).zip(&headings) {
        let is_over_numbers = (FIRST_PROBLEM_COLUMN..=total_column).contains(&column);
        let side = if is_over_numbers { FormatAlign::Right } else { FormatAlign::Left };
        table.write_text(0, column, heading, heading_format.clone().set_align(side))?;
    }
    for (line, row) in (1..).zip(&standings.rows) {
        table.write_number(line, 0, row.rank as f64, Format::new().set_align(FormatAlign::Left))?;
        table.write_text(line, 1, &row.name, Format::new())?;
        for (column, cell) in (FIRST_PROBLEM_COLUMN..).zip(&row.cells) {
            table.write_entry(line, column, Entry::of(cell))?;
        }
        table.write_number(line, total_column, row.total, Format::new().set_bold())?;
    }
    for (line, note) in (1..).zip(notes.iter().flatten()) {
        table.write_text(line, total_column + 1, note, Format::new())?;
    }
    table.into_bytes()
}

/// A worksheet, with the width of the longest value in each column.
struct Table {
    sheet: Worksheet,
    widths: Vec<usize>,
}

impl Table {
    fn write_entry(&mut self, line: u32, column: u16, entry: Entry) -> Result<()> {
        match entry {
            Entry::Empty => Ok(()),
            Entry::Judged(score) => self.write_number(line, column, score, Format::new()),
            Entry::SetByCoach(score) => {
                self.write_number(line, column, score, Format::new().set_background_color(YELLOW))
            }
            Entry::NotJudged(text) => {
                let format = Format::new().set_background_color(RED).set_align(FormatAlign::Right);
                self.write_text(line, column, &text, format)
            }
        }
    }

    /// A fraction is shown with two decimals, as in the other reports.
    fn write_number(&mut self, line: u32, column: u16, number: f64, format: Format) -> Result<()> {
        let format = if number.fract() == 0.0 { format } else { format.set_num_format("0.00") };
        self.sheet.write_number_with_format(line, column, number, &format)?;
        self.make_room(column, &format!("{number:.2}"));
        Ok(())
    }

    /// The quote prefix keeps a name such as `=1+1` or `007` text, even after someone edits its cell.
    fn write_text(&mut self, line: u32, column: u16, text: &str, format: Format) -> Result<()> {
        let text = one_line(text);
        let text = cut(&text, LONGEST_TEXT);
        self.sheet.write_string_with_format(line, column, &*text, &format.set_quote_prefix())?;
        self.make_room(column, &text);
        Ok(())
    }

    fn make_room(&mut self, column: u16, text: &str) {
        let width = &mut self.widths[usize::from(column)];
        *width = text.chars().count().clamp(*width, WIDEST);
    }

    fn into_bytes(mut self) -> Result<Vec<u8>> {
        for (column, &width) in (0..).zip(&self.widths) {
            // Excel's unit is the width of a digit, and most letters are wider.
            self.sheet.set_column_width(column, width as f64 * 1.15 + 2.0)?;
        }
        self.sheet.set_freeze_panes(1, FIRST_PROBLEM_COLUMN)?;
        let mut workbook = Workbook::new();
        workbook.push_worksheet(self.sheet);
        Ok(workbook.save_to_buffer()?)
    }
}
