//! Walks a spec from its first line to its last, writing each part and checking what waits for its end.

use super::design::Design;
use super::generator::{DrawResult, Generator, MOST_BYTES, Stop, Tries, hardly_met, too_large};
use super::mix::Mix;
use crate::eval::Values;
use crate::expr::Expr;
use crate::tree::{BlockId, Condition, Count, Field, Item, ROOT, Times, VariableId};

const WHOLE_TRIES: Tries = Tries { least: 5000, most: 5000 };
const ROW_TRIES: Tries = Tries { least: 4, most: 60 };
const ITEM_TRIES: Tries = Tries { least: 2, most: 4 };
/// After this many failures of the whole input, the size may be what is in the way.
const TRIES_WITHIN_SIZE: u32 = 40;
/// So many bytes of a list or a `repeat` tell how large all of it will be.
const BYTES_FOR_ESTIMATE: usize = 1 << 22;

pub struct Generated {
    pub input: Vec<u8>,
    /// This is the input's largest count or length, among those that a size caps. It is 0 if there is none.
    pub size: u64,
}

impl<'a> Generator<'a> {
    pub fn whole_input(mut self) -> Result<Generated, String> {
        let outcome = self.retry(ROOT, WHOLE_TRIES, &mut |this, failures| {
            this.values = Values::new(this.spec);
            this.slack = (failures.saturating_sub(TRIES_WITHIN_SIZE) / 4).into();
            this.failures = failures;
            if failures > 0 {
                this.replace_design(failures);
            }
            for series in &mut this.series {
                (series.started, series.has_failed) = (0, false);
            }
            this.start_rows(ROOT, 1)?;
            this.row(ROOT, 1, failures)
        });
        match outcome {
            Ok(()) => Ok(Generated { input: self.text, size: self.largest_count as u64 }),
            Err(Stop::Unmet(condition)) => Err(hardly_met(condition)),
            Err(Stop::Hopeless(message)) => Err(message),
        }
    }

    /// A design that fails gives way to another, which at first keeps its counts and its graphs.
    fn replace_design(&mut self, failures: u32) {
        let mut other = Design::random(self.context, self.random.next_u64());
        if failures < 3 {
            (other.has_firm_amounts, other.mix) = (self.design.has_firm_amounts, Mix::Even);
            for (look, failed) in other.looks.iter_mut().zip(&self.design.looks) {
                (look.amount, look.graph_style) = (failed.amount, failed.graph_style);
            }
        }
        self.design = other;
    }

    fn row(&mut self, block: BlockId, row: i64, failures: u32) -> DrawResult<'a> {
        self.values.start_row(block, row);
        self.work += 1;
        self.check_for_stop()?;
        let items = &self.spec.blocks[block].items;
        for part in items.chunk_by(|_, next| matches!(next, Item::Require(_))) {
            self.failures = failures;
            if part.len() == 1 {
                self.item(&part[0])?;
                continue;
            }
            self.retry(block, ITEM_TRIES, &mut |this, again| {
                this.failures = failures;
                if again > 0 {
                    this.forget_styles(block);
                }
                part.iter().try_for_each(|item| this.item(item))
            })?;
        }
        Ok(())
    }

    fn item(&mut self, item: &'a Item) -> DrawResult<'a> {
        match item {
            Item::Line(fields) => self.line(fields),
            Item::Repeat(block) => self.repeat(*block),
            Item::Either(alternatives) => self.either(alternatives),
            Item::Require(condition) => self.check(condition),
        }
    }

    fn repeat(&mut self, block: BlockId) -> DrawResult<'a> {
        let (rows, name) = match &self.spec.blocks[block].times {
            Times::Counted(count) => (self.count(count)?, count.text.as_str()),
            _ => {
                let rows = self.rows_until_end(block);
                self.largest_count = self.largest_count.max(rows);
                (rows, "repeat until end")
            }
        };
        self.start_rows(block, rows)?;
        let start = self.text.len();
        for row in 1..=rows {
            for &id in &self.plan.blocks[block].repeated {
                self.series[id].position = row;
            }
            self.retry(block, ROW_TRIES, &mut |this, failures| {
                if failures > 0 {
                    this.forget_styles(block);
                }
                this.row(block, row, failures)
            })?;
            let expected = if self.plan.blocks[block].has_budget { row } else { rows };
            self.check_room(start, row, expected, name)?;
        }
        Ok(())
    }

    fn either(&mut self, alternatives: &[BlockId]) -> DrawResult<'a> {
        let repeat = self.spec.innermost_repeat(alternatives[0]).unwrap_or(ROOT);
        let (row, rows) = (self.values.row(repeat) as usize - 1, self.rows[repeat] as usize);
        let mix = if self.failures == 0 { self.design.mix } else { Mix::Even };
        let kind = mix.kind(&mut self.random, alternatives.len(), row, rows);
        self.row(alternatives[kind], 1, self.failures)
    }

    fn count(&mut self, count: &'a Count) -> DrawResult<'a, i64> {
        match self.values.number(&count.value, [0, 0]) {
            Ok(value) if value > MOST_BYTES as i128 / 2 => Err(too_large(&count.text)),
            Ok(value @ 0..) => {
                if !matches!(count.value, Expr::Number(_)) {
                    self.largest_count = self.largest_count.max(value as i64);
                }
                Ok(value as i64)
            }
            _ => Err(Stop::Unmet(&count.text)),
        }
    }

    pub fn check_length(&self, word: VariableId, length: i128) -> DrawResult<'a> {
        if length > MOST_BYTES.saturating_sub(self.text.len()) as i128 {
            return Err(too_large(&self.spec.variables[word].name));
        }
        Ok(())
    }

    /// Gives up as soon as `done` of `all` parts, written from `start` on, show that they will not fit.
    fn check_room(&self, start: usize, done: i64, all: i64, name: &str) -> DrawResult<'a> {
        let written = self.text.len() - start;
        let is_too_much =
            written > BYTES_FOR_ESTIMATE && written as u64 * all as u64 / done as u64 > 2 * MOST_BYTES as u64;
        if is_too_much || self.text.len() > MOST_BYTES || self.work > 2 * MOST_BYTES as u64 {
            return Err(too_large(name));
        }
        Ok(())
    }

    fn line(&mut self, fields: &'a [Field]) -> DrawResult<'a> {
        for field in fields {
            match *field {
                Field::Literal(ref literal) => {
                    self.separate();
                    self.text.extend_from_slice(literal.as_bytes());
                }
                Field::Variable(id) => match &self.spec.variables[id].length {
                    None => self.values_of(id, 1)?,
                    Some(length) => {
                        let length = self.count(length)?;
                        self.retry(self.spec.variables[id].block, ITEM_TRIES, &mut |this, failures| {
                            this.series[id].has_failed |= failures > 0;
                            this.start_series(id, length)?;
                            this.values_of(id, length)
                        })?;
                    }
                },
            }
        }
        self.text.push(b'\n');
        Ok(())
    }

    fn values_of(&mut self, id: VariableId, count: i64) -> DrawResult<'a> {
        let variable = &self.spec.variables[id];
        if count > 0 {
            let (allowed, start) = (self.bounded(id)?, self.text.len());
            let has_budget = !self.plan.variables[id].budgets.is_empty();
            for element in 1..=count {
                if variable.length.is_some() {
                    self.series[id].position = element;
                }
                if variable.kind.is_word() {
                    self.word(id, allowed)?
                } else {
                    self.number(id, allowed)?
                }
                self.check_room(start, element, if has_budget { element } else { count }, &variable.name)?;
            }
        }
        variable.on_all.iter().try_for_each(|condition| self.check(condition))
    }

    fn check(&self, condition: &'a Condition) -> DrawResult<'a> {
        if self.values.meets(condition) { Ok(()) } else { Err(Stop::Unmet(&condition.text)) }
    }
}
