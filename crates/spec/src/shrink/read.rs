//! Reads a legal input into cells, and tells the index of each sequence and value.

use super::facts::Facts;
use super::index::Index;
use super::input::{Cell, Home, Input, Pointer, Role};
use crate::eval::Values;
use crate::expr::{Expr, Relation};
use crate::shape::{Format, Shape};
use crate::tree::{BlockId, Field, Item, Kind, ROOT, VariableId};
use crate::validate::number;

pub fn read(facts: &Facts, text: &[u8]) -> Option<Input> {
    let (values, index) = (Values::new(facts.spec), Index::new(facts));
    let mut reader = Reader { facts, rest: text, values, cells: Vec::new(), index };
    reader.row(ROOT, 1, None)?;
    Some(reader.index.finish(reader.cells))
}

struct Reader<'a> {
    facts: &'a Facts<'a>,
    rest: &'a [u8],
    values: Values<'a>,
    cells: Vec<Cell>,
    index: Index<'a>,
}

impl Reader<'_> {
    fn push(&mut self, role: Role, id: usize, value: i64) -> usize {
        self.cells.push(Cell::new(role, id, value));
        self.cells.len() - 1
    }

    fn token_length(&self, takes_spaces: bool) -> usize {
        self.rest.iter().take_while(|&&byte| byte != b'\n' && (takes_spaces || byte != b' ')).count()
    }

    /// Moves past a token and the space after it.
    fn skip(&mut self, length: usize) {
        self.rest = self.rest[length..].strip_prefix(b" ").unwrap_or(&self.rest[length..]);
    }

    fn row(&mut self, block: BlockId, row: usize, home: Option<Home>) -> Option<()> {
        let spec = self.facts.spec;
        self.values.start_row(block, row as i64);
        self.index.start_row(block);
        let start = self.push(Role::Row, block, 0);
        for item in &spec.blocks[block].items {
            match item {
                Item::Line(fields) => self.line(fields, home)?,
                Item::Repeat(inner) => self.repeat(*inner)?,
                Item::Either(alternatives) => {
                    let token = &self.rest[..self.token_length(false)];
                    let chosen = alternatives
                        .iter()
                        .find(|&&inner| spec.blocks[inner].tag().map(str::as_bytes) == Some(token));
                    self.row(*chosen?, 1, home)?;
                }
                Item::Require(_) => {}
            }
        }
        self.cells[start].value = (self.cells.len() - start - 1) as i64;
        self.index.note_graphs(block, &self.cells);
        Some(())
    }

    fn repeat(&mut self, block: BlockId) -> Option<()> {
        let marker = self.push(Role::Repeat, block, 0);
        let count = self.facts.spec.blocks[block].count().map(|count| &count.value);
        let sequence = self.index.open(count, marker, &self.values);
        let length = match count {
            Some(count) => Some(self.values.number(count, [0, 0]).ok()? as usize),
            None => None,
        };
        let mut index = 0;
        while length.map_or(!self.rest.is_empty(), |length| index < length) {
            self.index.sequences[sequence].starts.push(self.cells.len());
            self.row(block, index + 1, Some(Home { sequence, index }))?;
            index += 1;
        }
        self.cells[marker].value = index as i64;
        self.index.close(sequence, index, self.cells.len());
        Some(())
    }

    fn line(&mut self, fields: &[Field], home: Option<Home>) -> Option<()> {
        for field in fields {
            match *field {
                Field::Literal(ref text) => {
                    self.push(Role::Literal, self.facts.literal(text), 0);
                    self.skip(self.token_length(false));
                }
                Field::Variable(id) => match &self.facts.spec.variables[id].length {
                    Some(count) => self.list(id, &count.value)?,
                    None => self.value(id, home)?,
                },
            }
        }
        self.push(Role::LineEnd, 0, 0);
        self.rest = self.rest.strip_prefix(b"\n")?;
        Some(())
    }

    fn list(&mut self, id: VariableId, count: &Expr) -> Option<()> {
        let marker = self.push(Role::List, id, 0);
        let sequence = self.index.open(Some(count), marker, &self.values);
        let length = self.values.number(count, [0, 0]).ok()? as usize;
        for index in 0..length {
            if self.facts.spec.variables[id].kind.is_word() {
                self.index.sequences[sequence].starts.push(self.cells.len());
            }
            self.value(id, Some(Home { sequence, index }))?;
        }
        self.index.close(sequence, length, self.cells.len());
        Some(())
    }

    fn value(&mut self, id: VariableId, home: Option<Home>) -> Option<()> {
        let kind = self.facts.spec.variables[id].kind;
        self.index.note_value(id, Pointer { cell: self.cells.len(), home });
        if kind.is_word() {
            return self.word(id, kind);
        }
        let (number, length) = number::parse(self.rest, kind)?;
        self.skip(length);
        self.values.add_number(id, number as i64);
        self.push(Role::Number, id, number as i64);
        Some(())
    }

    fn formatted_word(&mut self, id: VariableId, format: &Format, values: &[i64]) {
        let items = values.len() / format.pieces.len();
        let marker = self.push(Role::Word, id, items as i64);
        for (value, piece) in values.iter().zip(format.pieces.iter().cycle()) {
            self.push(Role::Letter, id, value - piece.range().0);
        }
        self.index.latest[id] = None;
        if format.repeats {
            let sequence = self.index.open(None, marker, &self.values);
            self.index.sequences[sequence].starts =
                (marker + 1..self.cells.len()).step_by(format.pieces.len()).collect();
            self.index.close(sequence, items, self.cells.len());
        }
    }

    fn word(&mut self, id: VariableId, kind: Kind) -> Option<()> {
        let facts = &self.facts.variables[id];
        let word = &self.rest[..self.token_length(kind == Kind::Text)];
        self.skip(word.len());
        self.values.add_word(id, word.to_vec());
        if let Some(place) = facts.keywords.iter().position(|keyword| keyword.as_bytes() == word) {
            self.push(Role::Keyword, id, place as i64);
            self.index.latest[id] = None;
            return Some(());
        }
        if let Some(Shape::Format(format)) = facts.shape {
            self.formatted_word(id, format, &format.read(word).ok()?);
            return Some(());
        }
        let marker = self.push(Role::Word, id, word.len() as i64);
        let exact = facts.lengths.iter().find(|(relation, _)| *relation == Relation::Equal);
        let sequence = self.index.open(exact.map(|&(_, length)| length), marker, &self.values);
        for letter in word {
            self.push(Role::Letter, id, facts.letters.iter().position(|other| other == letter)? as i64);
        }
        self.index.close(sequence, word.len(), self.cells.len());
        self.index.latest[id] = self.index.sequences[sequence].owner;
        Some(())
    }
}
