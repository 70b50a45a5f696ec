//! Cuts a roster's file into lines and cells.

use std::path::Path;

use anyhow::{Result, ensure};
use olymp_base::files::read_at_most;
use olymp_base::text::Decoder;

const MAX_MIB: u64 = 8;
/// An `.xlsx` or `.ods` file starts with the first, and an `.xls` file with the second.
const WORKBOOK_STARTS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// A line that is not empty.
pub struct Line {
    pub number: usize,
    pub cells: Vec<String>,
}

impl Line {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn text(&self) -> String {
        self.cells.join(" ").trim().into()
    }
}

/// Gives the lines, and whether their encoding is a guess.
pub fn read(file: &Path) -> Result<(Vec<Line>, bool)> {
    ensure!(file.exists(), "there is no roster {}", file.display());
    let bytes = read_at_most(file, MAX_MIB)?;
    ensure!(
        !WORKBOOK_STARTS.iter().any(|start| bytes.starts_with(start)),
        "the roster {} is an Excel or Word file, which olymp cannot read; save the list as \"CSV UTF-8\"",
        file.display()
    );
    let decoder = Decoder::for_text(&bytes);
    let text = decoder.decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    ensure!(!text.contains('\0'), "the roster {} is not text; save it as \"CSV UTF-8\"", file.display());
    let is_csv = file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"));
    Ok((
        split(text.trim_end_matches('\x1a'), if is_csv { Commas::Separate } else { Commas::MayBeInNames })?,
        decoder.is_guess,
    ))
}

#[derive(PartialEq)]
enum Commas {
    Separate,
    /// A plain list may have `Lee, Ann`.
    MayBeInNames,
}

fn split(text: &str, commas: Commas) -> Result<Vec<Line>> {
    let first_line = text.lines().next().unwrap_or_default().trim_matches('"');
    if let Some(&[separator, ..]) = first_line.strip_prefix("sep=").map(str::as_bytes) {
        let mut lines = split_at(text, separator)?;
        lines.retain(|line| line.number > 1);
        return Ok(lines);
    }
    let mut best = split_at(text, b';')?;
    let commas_separate =
        commas == Commas::Separate || text.matches(',').count() > 2 * text.matches(", ").count();
    for separator in [b'\t'].into_iter().chain(commas_separate.then_some(b',')) {
        let lines = split_at(text, separator)?;
        let count_split = |lines: &[Line]| lines.iter().filter(|line| line.cells.len() > 1).count();
        if count_split(&lines) > count_split(&best) {
            best = lines;
        }
    }
    Ok(best)
}

fn split_at(text: &str, separator: u8) -> Result<Vec<Line>> {
    // The reader would count an empty line as the start of the next record.
    let text: String =
        text.lines().flat_map(|line| [if line.is_empty() { " " } else { line }, "\n"]).collect();
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let mut lines = Vec::new();
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record?;
        let number = record.position().map_or(0, |position| position.line() as usize);
        let line = Line { number, cells: record.iter().map(tidy).collect() };
        if line.filled() > 0 {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Takes off what is around the text, and leaves one plain space between its words.
fn tidy(cell: &str) -> String {
    let cell =
        cell.trim_matches(|letter: char| letter.is_whitespace() || ",;\u{feff}\u{200b}".contains(letter));
    let cell = cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell);
    let words = cell.split(|letter: char| letter.is_whitespace() && letter != '\n');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
