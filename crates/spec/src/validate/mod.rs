//! Walks a spec and an input together, stopping at the first byte or value that breaks a rule.

mod explain;
pub mod number;
mod reader;

use std::io::{self, Read};

use reader::Reader;

use crate::eval::Values;
use crate::expr::Fault;
use crate::ranges::Interval;
use crate::reach::Gauges;
use crate::tree::{BlockId, Condition, Count, Field, Item, Kind, ROOT, Spec, Times, VariableId};

const LONGEST_WORD: usize = 1 << 28;
/// This is what a row that reads no input costs, so that some millions of them are allowed.
const EMPTY_ROW_STEPS: u64 = 100;

pub fn first_broken_rule(
    spec: &Spec,
    input: &mut dyn Read,
    gauges: Option<&Gauges>,
) -> io::Result<Option<String>> {
    match Validator::new(spec, input, gauges).whole_input() {
        Ok(()) => Ok(None),
        Err(Stop::Illegal(rule)) => Ok(Some(rule)),
        Err(Stop::Unchecked(cause)) => Err(cause),
    }
}

/// Says whether the input is legal, and how many steps it took to find that out.
pub fn legality_and_steps(spec: &Spec, mut input: &[u8]) -> (bool, u64) {
    let mut validator = Validator::new(spec, &mut input, None);
    (validator.whole_input().is_ok(), validator.values.steps_spent())
}

enum Stop {
    Illegal(String),
    Unchecked(io::Error),
}

impl From<io::Error> for Stop {
    fn from(cause: io::Error) -> Stop {
        Stop::Unchecked(cause)
    }
}

/// This is something on the current line.
#[derive(Clone, Copy)]
enum Entry<'a> {
    Literal(&'a str),
    /// A value comes with its place in its list.
    Value(VariableId, i64),
}

/// This says where a broken rule is reported.
#[derive(Clone, Copy)]
enum Place {
    Here,
    /// It is reported at the start of the value that was read last.
    LastValue,
    /// It is reported on the line that was read last.
    LastLine,
}

struct Validator<'a, 'r> {
    spec: &'a Spec,
    gauges: Option<&'a Gauges<'a>>,
    values: Values<'a>,
    reader: Reader<'r>,
    last: Option<Entry<'a>>,
    last_column: u64,
}

impl<'a, 'r> Validator<'a, 'r> {
    fn new(spec: &'a Spec, input: &'r mut dyn Read, gauges: Option<&'a Gauges<'a>>) -> Self {
        Validator {
            spec,
            gauges,
            values: Values::new(spec),
            reader: Reader::new(input),
            last: None,
            last_column: 1,
        }
    }

    fn whole_input(&mut self) -> Result<(), Stop> {
        self.row(ROOT, 1)?;
        if self.reader.ahead()?.is_empty() {
            return Ok(());
        }
        Err(self.unexpected("", "the end of the input"))
    }

    fn row(&mut self, block: BlockId, row: i64) -> Result<(), Stop> {
        self.values.start_row(block, row);
        for item in &self.spec.blocks[block].items {
            match item {
                Item::Line(fields) => self.line(fields)?,
                Item::Repeat(inner) => self.repeat(*inner)?,
                Item::Either(alternatives) => self.either(alternatives)?,
                Item::Require(condition) => self.check_all(condition)?,
            }
        }
        Ok(())
    }

    fn repeat(&mut self, block: BlockId) -> Result<(), Stop> {
        let Times::Counted(count) = &self.spec.blocks[block].times else {
            let mut row = 0;
            while !self.reader.ahead()?.is_empty() {
                row += 1;
                self.row(block, row)?;
            }
            return Ok(());
        };
        for row in 1..=self.count(count)? {
            let line = self.reader.line;
            self.row(block, row)?;
            if self.reader.line == line {
                let spent = self.values.spend(EMPTY_ROW_STEPS);
                spent.map_err(|fault| self.faulty(Place::Here, &format!("repeat {}", count.text), fault))?;
            }
        }
        Ok(())
    }

    fn either(&mut self, alternatives: &[BlockId]) -> Result<(), Stop> {
        let spec = self.spec;
        let tagged = alternatives.iter().filter_map(|&block| Some((block, spec.blocks[block].tag()?)));
        let token = self.reader.token()?;
        if let Some((block, _)) = tagged.clone().find(|(_, tag)| tag.as_bytes() == token) {
            return self.row(block, 1);
        }
        let tags: Vec<String> = tagged.map(|(_, tag)| format!("`{tag}`")).collect();
        Err(self.unexpected("", &tags.join(" or ")))
    }

    fn count(&self, count: &Count) -> Result<i64, Stop> {
        match self.values.number(&count.value, [0, 0]) {
            Ok(value) if value >= 0 => Ok(i64::try_from(value).unwrap_or(i64::MAX)),
            Ok(value) => {
                Err(self
                    .illegal(Place::Here, format!("`{}` is {value}, so it cannot be a count", count.text)))
            }
            Err(fault) => Err(self.faulty(Place::Here, &count.text, fault)),
        }
    }

    fn line(&mut self, fields: &'a [Field]) -> Result<(), Stop> {
        for field in fields {
            match field {
                Field::Literal(literal) => self.literal(literal)?,
                Field::Variable(id) => self.variable(*id)?,
            }
        }
        if !self.reader.take(b'\n')? {
            return Err(self.missing_separator("a line end"));
        }
        self.last = None;
        Ok(())
    }

    /// Takes the space that comes before every entry but the first of its line.
    #[inline]
    fn start(&mut self, entry: Entry<'a>) -> Result<(), Stop> {
        if self.last.is_some() && !self.reader.take(b' ')? {
            return Err(self.missing_separator("a space and another value"));
        }
        (self.last, self.last_column) = (Some(entry), self.reader.column);
        Ok(())
    }

    fn literal(&mut self, literal: &'a str) -> Result<(), Stop> {
        self.start(Entry::Literal(literal))?;
        if self.reader.token()? != literal.as_bytes() {
            return Err(self.unexpected("", &format!("`{literal}`")));
        }
        self.reader.skip(literal.len());
        Ok(())
    }

    fn variable(&mut self, id: VariableId) -> Result<(), Stop> {
        let variable = &self.spec.variables[id];
        let length = variable.length.as_ref().map_or(Ok(1), |length| self.count(length))?;
        if length > 0 {
            let allowed =
                self.values.allowed(id).map_err(|(fault, text)| self.faulty(Place::Here, text, fault))?;
            for element in 1..=length {
                self.start(Entry::Value(id, element))?;
                if variable.kind.is_word() {
                    self.word(id, variable.kind)?;
                } else {
                    self.number(id, variable.kind, allowed)?;
                    if let Some(gauges) = self.gauges {
                        gauges.after_value(id, &self.values);
                    }
                }
                for condition in &variable.on_each {
                    // `a[i] < a[i + 1]` is checked for `i` when the element after it is read.
                    let (behind, ahead) = condition.rows.map_or((0, 0), |rows| (rows.behind, rows.ahead));
                    if element - ahead > behind {
                        self.check(condition, element - ahead, Some(id))?;
                    }
                }
            }
        }
        variable.on_all.iter().try_for_each(|condition| self.check_all(condition))
    }

    #[inline]
    fn number(&mut self, id: VariableId, kind: Kind, allowed: Interval) -> Result<(), Stop> {
        match number::parse(self.reader.ahead()?, kind) {
            Some((value, length)) if allowed.contains(value) => {
                self.reader.skip(length);
                self.values.add_number(id, value as i64);
                Ok(())
            }
            _ => {
                let expected = number::expected(self.reader.token()?, kind, allowed);
                Err(self.unexpected(&format!("{}: ", self.last_label()), &expected))
            }
        }
    }

    fn word(&mut self, id: VariableId, kind: Kind) -> Result<(), Stop> {
        let word = self.reader.word(if kind == Kind::Text { b' ' } else { b'!' }, LONGEST_WORD)?;
        if word.len() > LONGEST_WORD {
            let rule = format!("{} is longer than {LONGEST_WORD} characters", self.last_label());
            return Err(self.illegal(Place::LastValue, rule));
        }
        if !self.reader.token()?.is_empty() {
            return Err(self.unexpected(&format!("{}: ", self.last_label()), "visible ASCII characters"));
        }
        if word.is_empty() && kind != Kind::Text {
            return Err(self.unexpected(&format!("{}: ", self.last_label()), "a word"));
        }
        self.values.add_word(id, word);
        Ok(())
    }

    /// Checks a condition all of whose values have been read.
    fn check_all(&self, condition: &Condition) -> Result<(), Stop> {
        let Some(rows) = condition.rows else { return self.check(condition, 0, None) };
        let indices = self.values.indices(rows);
        let mut indices = indices.map_err(|fault| self.faulty(Place::LastLine, &condition.text, fault))?;
        indices.try_for_each(|index| self.check(condition, index, None))
    }

    fn check(&self, condition: &Condition, index: i64, subject: Option<VariableId>) -> Result<(), Stop> {
        let place = if subject.is_some() { Place::LastValue } else { Place::LastLine };
        match self.values.holds(&condition.test, [index, 0]) {
            Ok(true) => {
                if let Some(gauges) = self.gauges {
                    gauges.after_check(condition, &self.values);
                }
                Ok(())
            }
            Ok(false) => {
                Err(self.illegal(place, explain::broken(self.spec, &self.values, condition, index, subject)))
            }
            Err(fault) if self.values.fails_by_overflow(&condition.test, [index, 0]) => {
                Err(self
                    .illegal(place, format!("`{}` does not hold: it {}", condition.text, fault.describe())))
            }
            Err(fault) => Err(self.faulty(place, &condition.text, fault)),
        }
    }

    fn last_label(&self) -> String {
        match self.last {
            Some(Entry::Value(id, element)) => explain::label(self.spec, &self.values, id, element),
            Some(Entry::Literal(literal)) => format!("`{literal}`"),
            None => "an empty list".into(),
        }
    }

    #[cold]
    fn missing_separator(&mut self, expected: &str) -> Stop {
        self.unexpected(&format!("after {}: ", self.last_label()), expected)
    }

    #[cold]
    fn unexpected(&mut self, context: &str, expected: &str) -> Stop {
        match self.reader.found() {
            Ok(found) => self.illegal(Place::Here, format!("{context}found {found}, expected {expected}")),
            Err(cause) => Stop::Unchecked(cause),
        }
    }

    /// A limit of olymp's own says nothing about the input, so the input is then neither legal nor illegal.
    #[cold]
    fn faulty(&self, place: Place, text: &str, fault: Fault) -> Stop {
        let rule = format!("`{text}` {}", fault.describe());
        if matches!(fault, Fault::TooManySteps | Fault::Overflow | Fault::HugePrime) {
            let message = format!(
                "{rule}, so olymp cannot check this input; move this condition to a validator program"
            );
            return Stop::Unchecked(io::Error::other(message));
        }
        self.illegal(place, rule)
    }

    #[cold]
    fn illegal(&self, place: Place, rule: String) -> Stop {
        let Reader { line, column, .. } = self.reader;
        Stop::Illegal(match place {
            Place::Here => format!("line {line}, column {column}: {rule}"),
            Place::LastValue => format!("line {line}, column {}: {rule}", self.last_column),
            Place::LastLine if self.last.is_some() => format!("line {line}: {rule}"),
            Place::LastLine => format!("line {}: {rule}", (line - 1).max(1)),
        })
    }
}
