//! Sums up the values that each field has in the inputs.

use crate::characters::Characters;
use crate::search::Shape;
use crate::shape::{Cursor, Lines, whole};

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
    let mut read = |lines: &&Lines| {
        let mut cursor = Cursor::new(lines);
        for item in &shape.items {
            cursor.read(item, &mut |field, words| columns[field].add(words));
        }
        cursor.at
    };
    let lengths = inputs.iter().map(&mut read).collect();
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

    fn add(&mut self, words: &[&str]) {
        self.widest =
            self.widest.max(words.iter().map(|word| word.len() + 1).sum::<usize>().saturating_sub(1));
        for word in words {
            self.characters |= Characters::of(word);
            let (shortest, longest) = self.lengths.unwrap_or((usize::MAX, 0));
            self.lengths = Some((shortest.min(word.len()), longest.max(word.len())));
            if self.examples.len() < MOST_EXAMPLES && !self.examples.iter().any(|known| known == word) {
                self.examples.push(word.to_string());
            }
            let (before, fraction) = word.split_once('.').unwrap_or((word, ""));
            let is_decimal = (1..=9).contains(&fraction.len())
                && fraction.bytes().all(|byte| byte.is_ascii_digit())
                && before.len() <= 9
                && (whole(before).is_some() || before == "-0" && fraction.bytes().any(|byte| byte != b'0'));
            match word.parse::<f64>() {
                Ok(value) if is_decimal || whole(word).is_some() => {
                    let (least, most) = self.range.unwrap_or((value, value));
                    self.range = Some((least.min(value), most.max(value)));
                    self.widen_extremes(word);
                    self.decimals = self.decimals.max(fraction.len());
                }
                _ => self.has_words = true,
            }
        }
    }
}
