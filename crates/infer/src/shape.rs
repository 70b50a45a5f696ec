//! The shape of an input, which is its lines and their counts without names or bounds, and reading by one.

use std::rc::Rc;

/// One word of an input.
pub struct Word<'a> {
    pub text: &'a str,
    /// Its value, if it is a whole number.
    pub number: Option<i64>,
}

/// An input is the words of each of its lines.
pub type Lines<'a> = [Vec<Word<'a>>];

pub fn lines(text: &str) -> Vec<Vec<Word<'_>>> {
    let word = |text| Word { text, number: whole(text) };
    text.lines().map(|line| line.split_ascii_whitespace().map(word).collect()).collect()
}

/// Fields are numbered in the order of reading.
#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Fixed(usize),
    /// The count is a field, times a factor, plus an offset.
    Linear(usize, i64, i64),
    Product(usize, usize),
    Sum(usize, usize),
    PowerOfTwo(usize),
    /// The rows of a triangle grow with their place, or shrink from a field plus an offset.
    Row,
    RowsLeft(usize, i64),
    UntilEnd,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Tail {
    Nothing,
    List(Count),
    Text,
}

/// A line has some single values, whose fields start at `first`. Its tail is the next field.
#[derive(Clone, Copy)]
pub struct Line {
    pub first: usize,
    pub singles: usize,
    pub tail: Tail,
}

#[derive(Clone)]
pub enum Item {
    Line(Line),
    Repeat(Count, Rc<[Item]>),
    /// Each kind of line starts with its own word.
    Either(Rc<[(String, Line)]>),
}

#[derive(Clone)]
pub struct Shape {
    pub items: Rc<[Item]>,
    /// The number of fields that have been read at its end.
    pub fields: usize,
    /// An unusual shape has a high cost.
    pub cost: f64,
}

impl Line {
    pub fn fields(&self) -> std::ops::Range<usize> {
        self.first..self.first + self.singles + usize::from(self.tail != Tail::Nothing)
    }
}

impl Count {
    pub fn written(self, names: &[String]) -> String {
        match self {
            Count::Fixed(count) => count.to_string(),
            Count::Linear(field, factor, offset) => {
                let factor = if factor == 1 { String::new() } else { format!("{factor} * ") };
                let sign = if offset < 0 { '-' } else { '+' };
                let offset = if offset == 0 { String::new() } else { format!(" {sign} {}", offset.abs()) };
                format!("{factor}{}{offset}", names[field])
            }
            Count::Product(one, other) => format!("{} * {}", names[one], names[other]),
            Count::Sum(one, other) => format!("{} + {}", names[one], names[other]),
            Count::PowerOfTwo(field) => format!("2^{}", names[field]),
            Count::Row => "i".into(),
            Count::RowsLeft(field, offset) => Count::Linear(field, 1, offset).written(names) + " - i",
            Count::UntilEnd => "until end".into(),
        }
    }

    pub fn fields(self) -> Vec<usize> {
        match self {
            Count::Fixed(_) | Count::Row | Count::UntilEnd => Vec::new(),
            Count::Linear(field, ..) | Count::PowerOfTwo(field) | Count::RowsLeft(field, _) => vec![field],
            Count::Product(one, other) | Count::Sum(one, other) => vec![one, other],
        }
    }
}

/// A whole number as a legal input writes it.
pub fn whole(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_plain = word == "0" || digits.starts_with(|c: char| ('1'..='9').contains(&c));
    word.parse().ok().filter(|&value| is_plain && value != i64::MIN)
}

/// Is shown each line that a cursor reads, without the first word of an `either`.
pub type Observer<'o> = &'o mut dyn FnMut(&Line, &[Word]);

/// A place in an input, with the latest value of each field.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub lines: &'a Lines<'a>,
    pub at: usize,
    /// The row of the innermost `repeat`, from 1.
    row: Option<i64>,
    /// It is on the first row of a `repeat` that has more rows.
    has_next_row: bool,
    latest: Vec<Option<i64>>,
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        Cursor { lines, at: 0, row: None, has_next_row: false, latest: Vec::new() }
    }

    pub fn on_first_row(&self, rows: usize) -> Self {
        Cursor { row: Some(1), has_next_row: rows > 1, ..self.clone() }
    }

    /// Whether the row may end after this many more lines. If another row follows, its first item must have room there.
    pub fn may_end_row(&self, lines: usize, first_item: &Item) -> bool {
        match first_item {
            Item::Line(Line { singles, tail: Tail::Nothing, .. }) if self.has_next_row => {
                self.lines.get(self.at + lines).map_or(0, Vec::len) == *singles
            }
            _ => true,
        }
    }

    pub fn lines_left(&self) -> usize {
        self.lines.len().saturating_sub(self.at)
    }

    /// Past the end lines are empty, because tidying removes the line of a final empty list.
    pub fn line(&self) -> &'a [Word<'a>] {
        if self.at < self.lines.len() { &self.lines[self.at] } else { &[] }
    }

    /// The latest value of a field, if that is a whole number.
    pub fn field(&self, field: usize) -> Option<i64> {
        *self.latest.get(field)?
    }

    pub fn value(&self, count: Count) -> Option<usize> {
        let value = match count {
            Count::Fixed(count) => return Some(count),
            Count::UntilEnd => return Some(self.lines_left()),
            Count::Linear(field, factor, offset) => {
                self.field(field)?.checked_mul(factor)?.checked_add(offset)?
            }
            Count::Product(one, other) => self.field(one)?.checked_mul(self.field(other)?)?,
            Count::Sum(one, other) => self.field(one)?.checked_add(self.field(other)?)?,
            Count::Row => self.row?,
            Count::RowsLeft(field, offset) => self.field(field)?.checked_sub(self.row? - offset)?,
            Count::PowerOfTwo(field) => 2i64.checked_pow(self.field(field)?.try_into().ok()?)?,
        };
        value.try_into().ok()
    }

    /// The number of rows that a `repeat` has, if the input has enough lines for them.
    pub fn rows(&self, count: Count) -> Option<usize> {
        self.value(count).filter(|&rows| rows <= self.lines_left())
    }

    /// Says whether `item` fits and how many lines were read, and stays where it is.
    ///
    /// The values of the item's own fields change. That does no harm, since no count uses a field before it is read.
    pub fn look_ahead(&mut self, item: &Item) -> (bool, usize) {
        let (start, row) = (self.at, self.row);
        let fits = self.read(item, &mut |_, _| {});
        let lines = self.at - start;
        (self.at, self.row) = (start, row);
        (fits, lines)
    }

    /// Reads `item`, and says whether it fits.
    pub fn read(&mut self, item: &Item, observer: Observer) -> bool {
        match item {
            Item::Line(line) => self.read_line(line, self.line(), observer),
            Item::Either(forms) => {
                let Some((tag, rest)) = self.line().split_first() else { return false };
                let Some((_, line)) = forms.iter().find(|(own, _)| own == tag.text) else { return false };
                self.read_line(line, rest, observer)
            }
            Item::Repeat(count, body) => {
                let Some(rows) = self.rows(*count) else { return false };
                let outer = self.row;
                for row in 0..rows {
                    self.row = Some(row as i64 + 1);
                    for item in body.iter() {
                        if !self.read(item, observer) {
                            return false;
                        }
                    }
                }
                self.row = outer;
                true
            }
        }
    }

    fn read_line(&mut self, line: &Line, words: &[Word], observer: Observer) -> bool {
        let Some((singles, rest)) = words.split_at_checked(line.singles) else { return false };
        if self.latest.len() < line.first + line.singles {
            self.latest.resize(line.first + line.singles, None);
        }
        for (place, word) in singles.iter().enumerate() {
            self.latest[line.first + place] = word.number;
        }
        let fits = match line.tail {
            Tail::Nothing => rest.is_empty(),
            Tail::List(count) => self.value(count) == Some(rest.len()),
            Tail::Text => !rest.is_empty(),
        };
        if fits {
            observer(line, words);
            self.at += 1;
        }
        fits
    }
}
