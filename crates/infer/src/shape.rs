//! The shape of an input, which is its lines and their counts without names or bounds, and reading by one.

/// A tidied input: the words of each line.
pub type Lines<'a> = [Vec<&'a str>];

/// Fields are numbered in the order of reading.
#[derive(Clone, Copy, PartialEq)]
pub enum Count {
    Fixed(usize),
    /// A field, times a factor, plus an offset.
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

/// Single values, whose fields start at `first`, and then a tail with the next field.
#[derive(Clone, Copy)]
pub struct Line {
    pub first: usize,
    pub singles: usize,
    pub tail: Tail,
}

#[derive(Clone)]
pub enum Item {
    Line(Line),
    Repeat(Count, Vec<Item>),
    Either(Vec<(String, Line)>),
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

/// A place in an input, with the latest word of each field.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub lines: &'a Lines<'a>,
    pub at: usize,
    /// The row of the innermost `repeat`, from 1.
    row: Option<i64>,
    latest: Vec<&'a str>,
}

impl<'a> Cursor<'a> {
    pub fn new(lines: &'a Lines<'a>) -> Self {
        Cursor { lines, at: 0, row: None, latest: Vec::new() }
    }

    pub fn on_first_row(&self) -> Self {
        Cursor { row: Some(1), ..self.clone() }
    }

    pub fn lines_left(&self) -> usize {
        self.lines.len().saturating_sub(self.at)
    }

    /// Past the end lines are empty, because tidying removes the line of a final empty list.
    pub fn line(&self) -> &'a [&'a str] {
        self.lines.get(self.at).map_or(&[], |line| line)
    }

    pub fn value(&self, count: Count) -> Option<usize> {
        let field = |field: usize| whole(self.latest.get(field)?);
        let value = match count {
            Count::Fixed(count) => return Some(count),
            Count::UntilEnd => return Some(self.lines_left()),
            Count::Linear(name, factor, offset) => field(name)?.checked_mul(factor)?.checked_add(offset)?,
            Count::Product(one, other) => field(one)?.checked_mul(field(other)?)?,
            Count::Sum(one, other) => field(one)?.checked_add(field(other)?)?,
            Count::Row => self.row?,
            Count::RowsLeft(name, offset) => field(name)?.checked_sub(self.row? - offset)?,
            Count::PowerOfTwo(name) => 2i64.checked_pow(field(name)?.try_into().ok()?)?,
        };
        value.try_into().ok()
    }

    /// Reads `item` if it fits, showing the words of each field to `see`.
    pub fn read(&mut self, item: &Item, see: &mut dyn FnMut(usize, &'a [&'a str])) -> Option<()> {
        match item {
            Item::Line(line) => self.read_line(line, self.line(), see),
            Item::Either(forms) => {
                let (tag, rest) = self.line().split_first()?;
                self.read_line(&forms.iter().find(|form| form.0 == *tag)?.1, rest, see)
            }
            Item::Repeat(count, body) => {
                let rows = self.value(*count).filter(|&rows| rows <= self.lines_left())?;
                let outer = self.row;
                for row in 1..=rows as i64 {
                    self.row = Some(row);
                    body.iter().try_for_each(|item| self.read(item, see))?;
                }
                self.row = outer;
                Some(())
            }
        }
    }

    fn read_line(
        &mut self,
        line: &Line,
        words: &'a [&'a str],
        see: &mut dyn FnMut(usize, &'a [&'a str]),
    ) -> Option<()> {
        let (singles, rest) = words.split_at_checked(line.singles)?;
        self.latest.resize(self.latest.len().max(line.fields().end), "");
        self.latest[line.first..][..line.singles].copy_from_slice(singles);
        let fits = match line.tail {
            Tail::Nothing => rest.is_empty(),
            Tail::List(count) => self.value(count) == Some(rest.len()),
            Tail::Text => !rest.is_empty(),
        };
        if !fits {
            return None;
        }
        for (field, word) in line.fields().zip(singles.chunks(1).chain([rest])) {
            see(field, word);
        }
        self.at += 1;
        Some(())
    }
}
