//! Sums up the values that each field has in the inputs.

use crate::characters::Characters;
use crate::shape::{Cursor, Line, Lines, Shape, Word, whole};

#[derive(Clone, Default)]
pub struct Column {
    /// The least and the greatest of its numbers.
    pub range: Option<(f64, f64)>,
    /// The same two as they are written, since floating point rounds.
    pub extremes: Option<(String, String)>,
    pub decimals: usize,
    /// Whether some value is no number.
    pub has_words: bool,
    pub characters: Characters,
    pub lengths: Option<(usize, usize)>,
    /// The longest line's worth of values, with the spaces between them.
    pub widest: usize,
    /// The first few different values.
    pub examples: Vec<String>,
}

pub const MOST_EXAMPLES: usize = 12;

/// The columns, and how many lines of each input the shape reads.
pub fn columns(shape: &Shape, inputs: &[&Lines]) -> (Vec<Column>, Vec<usize>) {
    let mut columns = vec![Column::default(); shape.fields];
    let mut add_line = |line: &Line, words: &[Word]| {
        let (singles, tail) = words.split_at(line.singles);
        for (field, values) in line.fields().zip(singles.chunks(1).chain([tail])) {
            columns[field].add(values);
        }
    };
    let mut lengths = Vec::new();
    for lines in inputs {
        let mut cursor = Cursor::new(lines);
        for item in shape.items.iter() {
            cursor.read(item, &mut add_line);
        }
        lengths.push(cursor.at);
    }
    (columns, lengths)
}

impl Column {
    fn widen_extremes(&mut self, number: &str) {
        let is_below = |one: &str, other: &str| match whole(one).zip(whole(other)) {
            Some((one, other)) => one < other,
            None => one.parse::<f64>().ok() < other.parse::<f64>().ok(),
        };
        let (least, most) = self.extremes.get_or_insert_with(|| (number.into(), number.into()));
        if is_below(number, least) {
            *least = number.into();
        } else if is_below(most, number) {
            *most = number.into();
        }
    }

    fn add(&mut self, words: &[Word]) {
        let width_with_spaces: usize = words.iter().map(|word| word.text.len() + 1).sum();
        self.widest = self.widest.max(width_with_spaces.saturating_sub(1));
        for word in words {
            // A value that was seen before changes nothing more.
            if !self.examples.iter().any(|known| known == word.text) {
                self.add_value(word);
            }
        }
    }

    fn add_value(&mut self, &Word { text, number }: &Word) {
        self.characters |= Characters::of(text);
        let (shortest, longest) = self.lengths.unwrap_or((usize::MAX, 0));
        self.lengths = Some((shortest.min(text.len()), longest.max(text.len())));
        if self.examples.len() < MOST_EXAMPLES {
            self.examples.push(text.to_string());
        }
        let Some((value, decimals)) = number.map(|number| (number as f64, 0)).or_else(|| decimal(text))
        else {
            self.has_words = true;
            return;
        };
        let (least, most) = self.range.unwrap_or((value, value));
        if value <= least || most <= value {
            self.widen_extremes(text);
        }
        self.range = Some((least.min(value), most.max(value)));
        self.decimals = self.decimals.max(decimals);
    }
}

/// The value of a number with a point, and the count of digits after the point, if a spec can read that number.
fn decimal(word: &str) -> Option<(f64, usize)> {
    let (before, fraction) = word.split_once('.')?;
    let is_decimal = (1..=9).contains(&fraction.len())
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
        && before.len() <= 9
        && (whole(before).is_some() || before == "-0" && fraction.bytes().any(|byte| byte != b'0'));
    if is_decimal { Some((word.parse().ok()?, fraction.len())) } else { None }
}
