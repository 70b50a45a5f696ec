//! Words that are made of numbers and characters in a fixed order, such as `23:59` or `1+2+3`.

#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    /// These are the pieces of one item.
    pub pieces: Vec<Piece>,
    /// This says whether a word has one or more items. The last piece then stands only between them.
    pub repeats: bool,
    pub calendar: Option<Calendar>,
}

/// This is a part of a format. In a word it has a value: a number, or the place of a character among its choices.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    OneOf(Vec<u8>),
    /// This is a number that zeros pad to `width` digits. It has no leading zero if there is no width.
    Number {
        low: i64,
        high: i64,
        width: Option<usize>,
    },
}

/// These are the places, among the pieces, of the numbers that must make a real date.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calendar {
    pub day: usize,
    pub month: usize,
    pub year: usize,
}

impl Calendar {
    pub fn days_in_month(self, values: &[i64]) -> i64 {
        let year = values[self.year];
        match values[self.month] {
            2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

pub fn digits(number: i64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

impl Piece {
    /// Returns the least and the greatest value.
    pub fn range(&self) -> (i64, i64) {
        match self {
            Piece::OneOf(choices) => (0, choices.len() as i64 - 1),
            Piece::Number { low, high, .. } => (*low, *high),
        }
    }

    /// Says how many characters a value takes.
    pub fn length(&self, value: i64) -> usize {
        match self {
            Piece::OneOf(_) => 1,
            Piece::Number { width, .. } => width.unwrap_or(digits(value)),
        }
    }

    /// Returns the value with which `text` starts.
    fn read(&self, text: &[u8]) -> Option<i64> {
        match self {
            Piece::OneOf(choices) => {
                choices.iter().position(|choice| Some(choice) == text.first()).map(|place| place as i64)
            }
            Piece::Number { low, high, width } => {
                let most = width.unwrap_or(usize::MAX);
                let length = text.iter().take(most).take_while(|byte| byte.is_ascii_digit()).count();
                let value: i64 = str::from_utf8(&text[..length]).ok()?.parse().ok()?;
                ((*low..=*high).contains(&value) && self.length(value) == length).then_some(value)
            }
        }
    }

    fn describe(&self) -> String {
        match self {
            Piece::OneOf(choices) if choices.len() == 1 => format!("`{}`", char::from(choices[0])),
            Piece::OneOf(choices) => format!("one of `{}`", String::from_utf8_lossy(choices)),
            Piece::Number { low, high, width } => {
                format!("a number from {low:0width$} to {high:0width$}", width = width.unwrap_or(0))
            }
        }
    }
}

impl Format {
    /// Returns the fewest and the most characters in an item, with the one that separates it from the next.
    pub fn item_lengths(&self) -> (usize, usize) {
        let shortest = self.pieces.iter().map(|piece| piece.length(piece.range().0)).sum();
        let longest = self.pieces.iter().map(|piece| piece.length(piece.range().1)).sum();
        (shortest, longest)
    }

    /// Says how many words there are, if 64 bits can count them. A year counts as 365 days.
    pub fn count_words(&self) -> Option<i64> {
        let choices = |piece: &Piece| piece.range().1 - piece.range().0 + 1;
        match self.calendar {
            _ if self.repeats => None,
            Some(calendar) => Some(365 * choices(&self.pieces[calendar.year])),
            None => self.pieces.iter().map(choices).try_fold(1, i64::checked_mul),
        }
    }

    /// Returns the value of each piece of each item, or why the word does not have this format. The separator that the
    /// last item lacks gets the value 0.
    pub fn read(&self, word: &[u8]) -> Result<Vec<i64>, String> {
        let (mut values, mut at) = (Vec::new(), 0);
        loop {
            for (place, piece) in self.pieces.iter().enumerate() {
                if self.repeats && place + 1 == self.pieces.len() && at == word.len() {
                    values.push(0);
                    return Ok(values);
                }
                let value = piece.read(&word[at..]);
                let value =
                    value.ok_or_else(|| format!("expected {} at character {}", piece.describe(), at + 1))?;
                at += piece.length(value);
                values.push(value);
            }
            if !self.repeats {
                break;
            }
        }
        match self.calendar {
            _ if at < word.len() => Err(format!("expected the end at character {}", at + 1)),
            Some(calendar) if values[calendar.day] > calendar.days_in_month(&values) => {
                Err(format!("that month has {} days", calendar.days_in_month(&values)))
            }
            _ => Ok(values),
        }
    }

    /// Returns what a word is ordered by: the year, the month and the day of a date, and else its numbers and the codes
    /// of its characters. It is empty if the word does not have this format.
    pub fn sort_key(&self, word: &[u8]) -> Vec<i64> {
        let Ok(mut values) = self.read(word) else { return Vec::new() };
        if let Some(calendar) = self.calendar {
            return vec![values[calendar.year], values[calendar.month], values[calendar.day]];
        }
        if self.repeats {
            values.pop();
        }
        for (value, piece) in values.iter_mut().zip(self.pieces.iter().cycle()) {
            if let Piece::OneOf(choices) = piece {
                *value = choices[*value as usize].into();
            }
        }
        values
    }

    /// Says whether comparing the texts of two words of these formats gives the order of their sort keys.
    pub fn is_ordered_like_text_with(&self, other: &Format) -> bool {
        let has_widths = !self.pieces.iter().any(|piece| matches!(piece, Piece::Number { width: None, .. }));
        let starts_with_year =
            self.calendar.is_none_or(|date| date.year < date.month && date.month < date.day);
        self == other && has_widths && starts_with_year
    }

    /// Returns the word that has these values, or the nearest that are allowed. They make up whole items.
    pub fn write(&self, values: &[i64]) -> Vec<u8> {
        let mut word = Vec::new();
        for item in values.chunks_exact(self.pieces.len()) {
            let mut item = item.to_vec();
            for (value, piece) in item.iter_mut().zip(&self.pieces) {
                *value = (*value).clamp(piece.range().0, piece.range().1);
            }
            if let Some(calendar) = self.calendar {
                item[calendar.day] = item[calendar.day].min(calendar.days_in_month(&item));
            }
            for (value, piece) in item.into_iter().zip(&self.pieces) {
                match piece {
                    Piece::OneOf(choices) => word.push(choices[value as usize]),
                    Piece::Number { .. } => word.extend(format!("{value:00$}", piece.length(value)).bytes()),
                }
            }
        }
        if self.repeats {
            word.pop();
        }
        word
    }
}
