//! Holds the values that have been read, and evaluates expressions on them. It knows nothing of text: its
//! user announces each row and each value, in the order of reading.

mod children;
mod column;
mod graph;
mod overflow;
mod repetition;
mod totals;
mod undo;

use std::cell::Cell;
use std::ops::RangeInclusive;

use column::ColumnValues;

use crate::expr::{Expr, Fault, Relation};
use crate::primes::is_prime;
use crate::ranges::Interval;
use crate::tree::{BlockId, ColumnId, Condition, Rows, Spec, TotalId, VariableId};

/// This is enough for every two of 20,000 rows. A step is a visit to a row, or to 16 bytes of a word.
const MOST_STEPS: u64 = 500_000_000;
/// This is what it costs to tell whether a number is prime.
const PRIME_STEPS: u64 = 20;

/// These are the places of the cursors `i` and `j`.
pub type Cursors = [i64; 2];

#[derive(Clone, Default)]
struct VariableState {
    number: i64,
    word: Vec<u8>,
    kept_in: Vec<ColumnId>,
}

/// This is a block's current row, and what is forgotten when the next one starts.
#[derive(Clone, Default)]
struct BlockState {
    row: i64,
    columns: Vec<ColumnId>,
    totals: Vec<TotalId>,
}

pub struct Values<'a> {
    spec: &'a Spec,
    variables: Vec<VariableState>,
    blocks: Vec<BlockState>,
    columns: Vec<ColumnValues>,
    totals: Vec<Cell<Option<i128>>>,
    steps_left: Cell<u64>,
}

impl<'a> Values<'a> {
    pub fn new(spec: &'a Spec) -> Values<'a> {
        let mut blocks = vec![BlockState::default(); spec.blocks.len()];
        for (id, column) in spec.columns.iter().enumerate() {
            blocks[column.block].columns.push(id);
        }
        for (id, total) in spec.totals.iter().enumerate() {
            blocks[total.block].totals.push(id);
        }
        let state =
            |id| VariableState { kept_in: spec.kept_columns(id).collect(), ..VariableState::default() };
        Values {
            spec,
            variables: (0..spec.variables.len()).map(state).collect(),
            blocks,
            columns: spec.columns.iter().map(|column| ColumnValues::new(column.is_tallied)).collect(),
            totals: vec![Cell::new(None); spec.totals.len()],
            steps_left: Cell::new(MOST_STEPS),
        }
    }

    pub fn start_row(&mut self, block: BlockId, row: i64) {
        let block = &mut self.blocks[block];
        block.row = row;
        for &column in &block.columns {
            self.columns[column].truncate(0);
        }
        for &total in &block.totals {
            self.totals[total].set(None);
        }
    }

    pub fn row(&self, block: BlockId) -> i64 {
        self.blocks[block].row
    }

    pub fn add_number(&mut self, variable: VariableId, number: i64) {
        let variable = &mut self.variables[variable];
        variable.number = number;
        for &column in &variable.kept_in {
            self.columns[column].numbers.push(number);
        }
    }

    pub fn add_word(&mut self, variable: VariableId, word: Vec<u8>) {
        let variable = &mut self.variables[variable];
        for &column in &variable.kept_in {
            self.columns[column].words.push(word.clone());
        }
        variable.word = word;
    }

    /// Counts work that reads no input, so that no spec can run for ever.
    pub fn spend(&self, steps: u64) -> Result<(), Fault> {
        self.steps_left.set(self.steps_left.get().checked_sub(steps).ok_or(Fault::TooManySteps)?);
        Ok(())
    }

    /// Returns the values that a variable's bounds allow it now.
    pub fn allowed(&self, variable: VariableId) -> Result<Interval, (Fault, &'a str)> {
        let mut allowed = Interval::VALUES;
        for bound in &self.spec.variables[variable].bounds {
            let limit = self.number(&bound.limit, [0, 0]).map_err(|fault| (fault, bound.text.as_str()))?;
            allowed = allowed.meet(Interval::point(limit).related(bound.relation));
        }
        Ok(allowed)
    }

    pub fn steps_spent(&self) -> u64 {
        MOST_STEPS - self.steps_left.get()
    }

    /// Returns the indices of `rows`, for each of which a step is spent.
    pub fn indices(&self, rows: Rows) -> Result<RangeInclusive<i64>, Fault> {
        let length = self.length(rows.column);
        self.spend(length as u64)?;
        Ok(1 + rows.behind..=length as i64 - rows.ahead)
    }

    pub fn length(&self, column: ColumnId) -> usize {
        self.columns[column].length()
    }

    pub fn holds(&self, test: &Expr, cursors: Cursors) -> Result<bool, Fault> {
        Ok(self.number(test, cursors)? != 0)
    }

    /// Says whether a condition holds at each of its indices.
    pub fn meets(&self, condition: &Condition) -> bool {
        let holds = |index| self.holds(&condition.test, [index, 0]) == Ok(true);
        match condition.rows {
            Some(rows) => self.indices(rows).is_ok_and(|mut indices| indices.all(holds)),
            None => holds(0),
        }
    }

    /// Returns the value of a number or a truth.
    #[inline]
    pub fn number(&self, expr: &Expr, cursors: Cursors) -> Result<i128, Fault> {
        match *expr {
            Expr::Number(value) => Ok(value),
            Expr::Value(variable) => Ok(self.variables[variable].number.into()),
            _ => self.compound(expr, cursors),
        }
    }

    fn compound(&self, expr: &Expr, cursors: Cursors) -> Result<i128, Fault> {
        Ok(match expr {
            Expr::Number(_) | Expr::Value(_) => self.number(expr, cursors)?,
            Expr::Word(word) => word.len() as i128,
            Expr::Near(column, ..) | Expr::At(column, _) => {
                (*element(self.columns[*column].numbers.values(), self.place(expr, cursors)?)?).into()
            }
            Expr::Index(cursor) => cursors[*cursor as usize].into(),
            Expr::Row(block) => self.row(*block).into(),
            Expr::Total(total) => self.total(*total)?,
            Expr::Seen(column, wanted) => self.seen(*column, wanted.as_deref(), cursors)? as i128,
            Expr::Length(word) => self.word(word, cursors)?.len() as i128,
            Expr::Occurrences(word, character) => {
                self.scanned(word, cursors)?.iter().filter(|&byte| byte == character).count() as i128
            }
            Expr::InAlphabet(word, alphabet) => {
                self.scanned(word, cursors)?.iter().all(|&byte| alphabet.contains(byte)).into()
            }
            Expr::Shaped(word, shape) => shape.flaw(self.scanned(word, cursors)?).is_none().into(),
            Expr::Character(..) => self.word(expr, cursors)?.len() as i128,
            Expr::EveryPlace { first, last, test } => {
                self.failing_place(*first, last, test, cursors[0])?.is_none().into()
            }
            Expr::Place => cursors[1].into(),
            Expr::Prime(number) => {
                self.spend(PRIME_STEPS)?;
                is_prime(self.number(number, cursors)?)?.into()
            }
            Expr::Abs(inner) => self.number(inner, cursors)?.abs(),
            Expr::Arithmetic(operator, left, right) => {
                operator.apply(self.number(left, cursors)?, self.number(right, cursors)?)?
            }
            Expr::Compare(relation, left, right) if self.spec.is_word(left) => {
                self.words_compare(*relation, left, right, cursors)?.into()
            }
            Expr::Compare(relation, left, right) => {
                relation.holds(self.number(left, cursors)?.cmp(&self.number(right, cursors)?)).into()
            }
            Expr::Not(test) => (!self.holds(test, cursors)?).into(),
            Expr::All(tests) => (!self.any_is(false, tests, cursors)?).into(),
            Expr::Any(tests) => self.any_is(true, tests, cursors)?.into(),
        })
    }

    fn words_compare(
        &self,
        relation: Relation,
        left: &Expr,
        right: &Expr,
        cursors: Cursors,
    ) -> Result<bool, Fault> {
        let (left_word, right_word) = (self.scanned(left, cursors)?, self.word(right, cursors)?);
        if relation.is_about_order()
            && let Some([left_format, right_format]) = self.spec.formats_for_order(left, right)
        {
            return Ok(
                relation.holds(left_format.sort_key(left_word).cmp(&right_format.sort_key(right_word)))
            );
        }
        Ok(relation.holds(left_word.cmp(right_word)))
    }

    /// Returns the first place of a word at which `test` does not hold.
    pub fn failing_place(
        &self,
        first: i64,
        last: &Expr,
        test: &Expr,
        index: i64,
    ) -> Result<Option<i64>, Fault> {
        for place in first..=self.number(last, [index, 0])? as i64 {
            self.spend(1)?;
            if !self.holds(test, [index, place])? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn seen(&self, column: ColumnId, wanted: Option<&Expr>, cursors: Cursors) -> Result<usize, Fault> {
        let column = &self.columns[column];
        Ok(match wanted {
            None => column.length(),
            Some(word) if self.spec.is_word(word) => column.words.count(self.scanned(word, cursors)?),
            Some(number) => {
                i64::try_from(self.number(number, cursors)?).map_or(0, |it| column.numbers.count(&it))
            }
        })
    }

    fn any_is(&self, wanted: bool, tests: &[Expr], cursors: Cursors) -> Result<bool, Fault> {
        for test in tests {
            if self.holds(test, cursors)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the value of an expression for which [`Spec::is_word`] holds.
    pub fn word<'v>(&'v self, expr: &'v Expr, cursors: Cursors) -> Result<&'v [u8], Fault> {
        match expr {
            Expr::Word(word) => Ok(word.as_bytes()),
            Expr::Value(variable) => Ok(&self.variables[*variable].word),
            Expr::Near(column, ..) | Expr::At(column, _) => {
                Ok(element(self.columns[*column].words.values(), self.place(expr, cursors)?)?)
            }
            Expr::Character(word, place) => {
                let character = element(self.word(word, cursors)?, self.number(place, cursors)?);
                character.map(std::slice::from_ref).map_err(|_| Fault::NoSuchCharacter)
            }
            _ => Err(Fault::NoSuchElement),
        }
    }

    /// Returns a word all of whose bytes are about to be looked at.
    fn scanned<'v>(&'v self, expr: &'v Expr, cursors: Cursors) -> Result<&'v [u8], Fault> {
        let word = self.word(expr, cursors)?;
        self.spend(word.len() as u64 / 16)?;
        Ok(word)
    }

    /// Says which element of its column `expr` is, counted from 1.
    pub fn place(&self, expr: &Expr, cursors: Cursors) -> Result<i128, Fault> {
        match expr {
            Expr::Near(_, cursor, offset) => Ok((cursors[*cursor as usize] + offset).into()),
            Expr::At(_, place) => self.number(place, cursors),
            _ => Err(Fault::NoSuchElement),
        }
    }
}

fn element<T>(values: &[T], place: i128) -> Result<&T, Fault> {
    usize::try_from(place - 1).ok().and_then(|index| values.get(index)).ok_or(Fault::NoSuchElement)
}
