//! Tells a title, a footer or a heading in an unknown language from the line of an absent pupil.

use super::columns::columns_of_mostly;
use super::table::Line;
use crate::workflow::contest::names::{is_among, words};

/// A line with one of these words is a title or a footer, and not a name.
const REMARK_WORDS: &str = "список списки класс класса классов олимпиада олимпиады участники участников ученики \
    учеников учащихся протокол ведомость школа этап итого всего учитель \
    list roster class pupils students participants olympiad contest competition round school report total teacher";
/// With fewer lines than this, what they have in common may be chance.
const FEWEST_ALIKE: usize = 5;

/// The lines of a roster under its heading, or all of them if it has none.
pub struct Body<'a> {
    lines: &'a [Line],
    /// Most lines have several cells.
    is_table: bool,
    /// These columns hold numbers, classes or dates.
    with_digits: Vec<usize>,
}

impl<'a> Body<'a> {
    pub fn new(lines: &'a [Line]) -> Body<'a> {
        let is_table = 2 * lines.iter().filter(|line| line.filled() > 1).count() > lines.len();
        let with_digits = if is_table { columns_of_mostly(lines, is_numbered) } else { Vec::new() };
        Body { lines, is_table, with_digits }
    }

    /// Whether the line has a word where the others have a number or a class, as `Nr.` or `Klasse` is.
    pub fn breaks_a_column(&self, line: &Line) -> bool {
        let is_word = |cell: &str| cell.contains(char::is_alphabetic) && !has_digit(cell);
        self.with_digits.iter().any(|&column| is_word(line.cell(column)))
    }

    /// Whether the line at this place, which comes before all the pupils, is unlike the lines after it.
    pub fn is_title(&self, place: usize) -> bool {
        let [line, rest @ ..] = &self.lines[place..] else { return false };
        line.filled() == 1
            && (self.is_table || stands_apart(line, rest) || has_date(line, rest) || is_unlike(line, rest))
    }
}

fn is_numbered(text: &str) -> bool {
    text.starts_with(char::is_numeric)
}

fn has_digit(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Whether an empty line comes after this one, and not after the next one.
fn stands_apart(line: &Line, rest: &[Line]) -> bool {
    matches!(rest, [next, third, ..] if next.number > line.number + 1 && third.number == next.number + 1)
}

/// Whether this line has a number, such as a year, while the next line has none after its start.
fn has_date(line: &Line, rest: &[Line]) -> bool {
    let has_number = |line: &Line| has_digit(line.text().trim_start_matches(char::is_numeric));
    has_number(line) && line.text().contains(' ') && rest.first().is_some_and(|next| !has_number(next))
}

/// Whether this is the only line without a number at its start, or the only one that is a single word.
fn is_unlike(line: &Line, rest: &[Line]) -> bool {
    let has_two_words = |line: &Line| line.text().contains(' ');
    rest.len() >= FEWEST_ALIKE
        && ((!is_numbered(&line.text()) && rest.iter().all(|other| is_numbered(&other.text())))
            || (!has_two_words(line) && rest.iter().all(has_two_words)))
}

pub fn is_remark(text: &str) -> bool {
    let words = words(text);
    words.is_empty()
        || text.starts_with(['#', '`'])
        || text.contains(':')
        || words.iter().any(|word| is_among(word, REMARK_WORDS))
}
