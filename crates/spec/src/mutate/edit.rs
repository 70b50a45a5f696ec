//! One input while it is being changed, and the ways to choose a cell or a value in it.

use crate::generate::Dictionary;
use crate::random::Random;
use crate::shape::Shape;
use crate::shrink::facts::Facts;
use crate::shrink::input::{Cell, Input, Role};
use crate::sorting::sort_by_key;

/// Two things that a program compared and found unequal. Either may have come from the input.
#[derive(Clone, Copy)]
pub enum Hint<'a> {
    Numbers(i64, i64),
    Words(&'a [u8], &'a [u8]),
}

pub struct Edit<'a> {
    pub facts: &'a Facts<'a>,
    pub dictionary: &'a Dictionary,
    pub hint: Option<Hint<'a>>,
    pub input: &'a Input,
    pub donor: &'a Input,
    /// These start as a copy of the input's. The writer later brings each number within its bounds.
    pub cells: Vec<Cell>,
    pub random: Random,
}

impl Edit<'_> {
    pub fn one_of<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| self.random.pick(options))
    }

    /// Returns the cells with a value that counts nothing, of those that pass the test.
    pub fn free_cells(&self, is_wanted: &dyn Fn(Cell) -> bool) -> Vec<usize> {
        let input = self.input;
        (0..input.cells.len()).filter(|&cell| input.is_free(cell) && is_wanted(input.cells[cell])).collect()
    }

    /// Every variable is as likely as the others, so that a single number is not lost beside a long list.
    pub fn any_cell(&mut self) -> Option<usize> {
        let mut variables: Vec<usize> =
            self.free_cells(&|_| true).into_iter().map(|cell| self.input.cells[cell].id()).collect();
        sort_by_key(&mut variables, |&id| id);
        variables.dedup();
        let variable = self.one_of(&variables)?;
        self.one_of(&self.free_cells(&|cell| cell.id() == variable))
    }

    /// Returns another cell, mostly of the same variable, whose value has the same kind.
    pub fn partner_of(&mut self, cell: usize) -> Option<usize> {
        let own = self.input.cells[cell];
        let mut partners = self.free_cells(&|other| other.id() == own.id());
        if partners.len() == 1 || self.random.one_in(3) {
            partners = self.free_cells(&|other| other.role == own.role);
        }
        partners.retain(|&other| other != cell);
        self.one_of(&partners)
    }

    /// Mostly returns 1 or a little more, with either sign.
    pub fn small_step(&mut self) -> i64 {
        let most = self.random.pick(&[0, 0, 0, 3, 15, 1000]);
        let size = 1 + self.random.any_scale(most) as i64;
        size * self.random.pick(&[-1, 1])
    }

    pub fn add(&mut self, cell: usize, amount: i64) {
        self.cells[cell].value = self.cells[cell].value.saturating_add(amount);
    }

    /// Returns a value for a cell like this one: a bound, a value near one, or any value between them.
    pub fn drawn_for(&mut self, cell: Cell) -> i64 {
        let facts = &self.facts.variables[cell.id()];
        let (low, high) = match (cell.role, facts.shape) {
            (Role::Keyword, _) => (0, facts.keywords.len() as i64 - 1),
            (Role::Letter, Some(Shape::Format(_))) => (0, cell.value.saturating_mul(2).saturating_add(9)),
            (Role::Letter, _) => (0, facts.allowed_letters as i64 - 1),
            _ => (facts.low, facts.high),
        };
        let (low, high) = (i128::from(low), i128::from(high));
        let value = match self.random.below(8) {
            0 => low,
            1 => high,
            2 => high - self.random.any_scale(high - low),
            3 | 4 => low.max(0).min(high) + self.random.any_scale(high - low.max(0)),
            5 if low < 0 => high.min(0) - self.random.any_scale(high.min(0) - low),
            _ => low + self.random.up_to(high - low),
        };
        value as i64
    }

    /// Returns the value that a cell like this one has when a program reads `number` from it. A letter is read as its
    /// code.
    pub fn value_read_as(&self, cell: Cell, number: i64) -> Option<i64> {
        match cell.role {
            Role::Number => {
                let decimals = self.facts.spec.variables[cell.id()].kind.decimals();
                number.checked_mul(10i64.checked_pow(decimals)?)
            }
            Role::Letter => {
                let letters = &self.facts.variables[cell.id()].letters;
                letters.iter().position(|&letter| i64::from(letter) == number).map(|place| place as i64)
            }
            _ => None,
        }
    }
}
