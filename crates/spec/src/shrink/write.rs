//! Writes edited cells as text, clamping each value to its bounds and cutting each sequence to its count.

use std::io::Write;

use super::facts::Facts;
use super::input::{Cell, Role};
use crate::eval::Values;
use crate::expr::{Expr, Relation};
use crate::primes::prime_near;
use crate::ranges::Interval;
use crate::shape::{Format, Shape};
use crate::tree::{BlockId, Times, VariableId};

/// An input is simpler if it has fewer tokens and letters, or else if the first one that differs is simpler. Every gain
/// lowers it, so shrinking ends.
#[derive(Default, PartialEq, PartialOrd)]
pub struct Complexity {
    length: usize,
    values: Vec<u128>,
}

/// Says how many digits a scaled number has after its point.
pub fn fraction_digits(value: i64, decimals: u32) -> u32 {
    (0..decimals).find(|&digits| i128::from(value) % 10i128.pow(decimals - digits) == 0).unwrap_or(decimals)
}

/// Orders numbers by their digits after the point, then by their size, with the positive one first.
pub fn number_rank(value: i64, decimals: u32) -> u128 {
    u128::from(fraction_digits(value, decimals)) << 65
        | u128::from(value.unsigned_abs()) << 1
        | u128::from(value < 0)
}

/// The text need not be legal. There is none if a bound or a count has no value.
pub fn write(facts: &Facts, cells: &[Cell]) -> Option<(Vec<u8>, Complexity)> {
    let mut writer = written(facts, cells)?;
    if !writer.repairs.is_empty() {
        let mut cells = cells.to_vec();
        for &(cell, value) in &writer.repairs {
            cells[cell].value = value;
        }
        writer = written(facts, &cells)?;
    }
    Some((writer.text, Complexity { length: writer.ranks.len(), values: writer.ranks }))
}

/// Returns a cell of each row that cannot stay, such as one that deletes what no row has added any longer.
pub fn stranded_rows(facts: &Facts, cells: &[Cell]) -> Vec<usize> {
    written(facts, cells).map_or(Vec::new(), |writer| writer.stranded)
}

fn written<'a>(facts: &'a Facts, cells: &[Cell]) -> Option<Writer<'a>> {
    let spec = facts.spec;
    let mut writer = Writer {
        facts,
        values: Values::new(spec),
        text: Vec::new(),
        ranks: Vec::new(),
        in_line: false,
        latest: vec![0; spec.variables.len()],
        repairs: Vec::new(),
        stranded: Vec::new(),
    };
    // The open rows that are checked at their ends, each with its cells.
    let mut checked_rows = Vec::new();
    let mut rows_left = vec![i128::MAX; spec.blocks.len()];
    let mut rows = vec![0; spec.blocks.len()];
    let mut values_left = vec![i128::MAX; spec.variables.len()];
    let mut next = 0;
    while let Some(&cell) = cells.get(next) {
        next += 1;
        let id = cell.id();
        match cell.role {
            Role::Gone | Role::Letter => {}
            Role::Repeat => {
                rows[id] = 0;
                if let Times::Counted(count) = &spec.blocks[id].times {
                    rows_left[id] = writer.evaluate(&count.value)?;
                }
            }
            Role::Row if rows_left[id] <= 0 => next += cell.value as usize,
            Role::Row => {
                (rows_left[id], rows[id]) = (rows_left[id] - 1, rows[id] + 1);
                writer.values.start_row(id, rows[id]);
                if !facts.ties[id].is_empty() || !facts.histories[id].is_empty() {
                    checked_rows.push((id, next - 1..next + cell.value as usize));
                }
                if let Times::Alternative { first, .. } = spec.blocks[id].times {
                    writer.ranks.push((id - first) as u128);
                }
            }
            Role::List => values_left[id] = writer.evaluate(&spec.variables[id].length.as_ref()?.value)?,
            Role::Literal => writer.token(facts.literals.get(id)?.as_bytes(), 0),
            Role::LineEnd => {
                writer.text.push(b'\n');
                writer.in_line = false;
            }
            Role::Number | Role::Keyword | Role::Word if values_left[id] <= 0 => {}
            Role::Number | Role::Keyword | Role::Word => {
                values_left[id] -= 1;
                writer.latest[id] = next - 1;
                writer.value(cell, &cells[next..])?;
            }
        }
        while let Some((block, row)) = checked_rows.pop_if(|(_, row)| row.end <= next) {
            writer.check_ties(block)?;
            writer.check_history(block, row.start);
        }
    }
    Some(writer)
}

struct Writer<'a> {
    facts: &'a Facts<'a>,
    values: Values<'a>,
    text: Vec<u8>,
    ranks: Vec<u128>,
    in_line: bool,
    /// This holds the cell of each variable's latest value.
    latest: Vec<usize>,
    /// These are new values for cells that were written before their limits were known.
    repairs: Vec<(usize, i64)>,
    stranded: Vec<usize>,
}

impl Writer<'_> {
    fn evaluate(&self, expr: &Expr) -> Option<i128> {
        self.values.number(expr, [0, 0]).ok()
    }

    fn check_ties(&mut self, block: BlockId) -> Option<()> {
        for tie in &self.facts.ties[block] {
            let allowed = Interval::point(self.evaluate(tie.limit)?).related(tie.relation);
            let value = self.evaluate(&Expr::Value(tie.variable))?;
            if !allowed.contains(value) {
                let nearest = i64::try_from(value.max(allowed.low).min(allowed.high)).ok()?;
                self.repairs.push((self.latest[tie.variable], nearest));
            }
        }
        Some(())
    }

    /// Forgets a row that the earlier ones do not allow, so that the later ones are judged without it.
    fn check_history(&mut self, block: BlockId, start: usize) {
        if self.facts.histories[block].iter().all(|condition| self.values.meets(condition)) {
            return;
        }
        self.stranded.push(start);
        for (id, latest) in self.latest.iter_mut().enumerate().filter(|(_, latest)| **latest > start) {
            self.values.take_back(id);
            *latest = start;
        }
    }

    fn token(&mut self, token: &[u8], rank: u128) {
        if self.in_line {
            self.text.push(b' ');
        }
        self.in_line = true;
        self.text.extend_from_slice(token);
        self.ranks.push(rank);
    }

    fn value(&mut self, cell: Cell, following: &[Cell]) -> Option<()> {
        let id = cell.id();
        match cell.role {
            Role::Word => match self.facts.variables[id].shape {
                Some(Shape::Format(format)) => self.formatted_word(
                    id,
                    format,
                    following.get(..cell.value as usize * format.pieces.len())?,
                ),
                _ => self.word(id, following.get(..cell.value as usize)?),
            },
            Role::Keyword => {
                let keyword = self.facts.variables[id].keywords.get(cell.value as usize)?.as_bytes();
                self.token(keyword, cell.value as u128);
                self.values.add_word(id, keyword.to_vec());
                Some(())
            }
            _ => self.number(id, cell.value),
        }
    }

    fn number(&mut self, id: VariableId, wanted: i64) -> Option<()> {
        let allowed = self.values.allowed(id).ok()?;
        let mut value = i128::from(wanted).max(allowed.low).min(allowed.high);
        if self.facts.variables[id].is_prime {
            value = prime_near(value, 1, allowed.low, allowed.high)?;
        }
        let (value, kind) = (i64::try_from(value).ok()?, self.facts.spec.variables[id].kind);
        self.token(b"", number_rank(value, kind.decimals()));
        match kind.decimals() {
            0 => write!(self.text, "{value}").ok()?,
            _ => self.text.extend(kind.written(value.into()).bytes()),
        }
        self.values.add_number(id, value);
        Some(())
    }

    fn word(&mut self, id: VariableId, letters: &[Cell]) -> Option<()> {
        let facts = &self.facts.variables[id];
        let mut longest = letters.len() as i128;
        for &(relation, limit) in &facts.lengths {
            if matches!(relation, Relation::Less | Relation::AtMost | Relation::Equal) {
                longest = longest.min(self.evaluate(limit)? - i128::from(relation == Relation::Less));
            }
        }
        let mut word = Vec::new();
        for letter in letters.iter().filter(|cell| cell.role == Role::Letter).take(longest.max(0) as usize) {
            word.push(*facts.letters.get(letter.value as usize)?);
        }
        if let Some(Shape::Brackets(brackets)) = facts.shape {
            brackets.balance(&mut word);
        }
        self.token(&word, 0);
        for letter in &word {
            self.ranks.push(facts.letters.iter().position(|other| other == letter)? as u128);
        }
        self.values.add_word(id, word);
        Some(())
    }

    fn formatted_word(&mut self, id: VariableId, format: &Format, cells: &[Cell]) -> Option<()> {
        let letters = cells.iter().filter(|cell| cell.role == Role::Letter);
        let pieces = letters.zip(format.pieces.iter().cycle());
        let values: Vec<i64> =
            pieces.map(|(letter, piece)| letter.value.saturating_add(piece.range().0)).collect();
        // Changing the day would hide that a year or a month nearby is the one to try.
        if format.calendar.is_some_and(|calendar| values[calendar.day] > calendar.days_in_month(&values)) {
            return None;
        }
        let word = format.write(&values);
        self.token(&word, 0);
        self.ranks.extend(format.read(&word).ok()?.into_iter().map(|value| value as u128));
        // In `|s| = n`, it is `n` that follows the word.
        for &(relation, limit) in &self.facts.variables[id].lengths {
            if let (Relation::Equal, &Expr::Value(length)) = (relation, limit) {
                self.repairs.push((self.latest[length], word.len() as i64));
            }
        }
        self.values.add_word(id, word);
        Some(())
    }
}
