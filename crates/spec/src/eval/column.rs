//! The values read under one name, and how often each occurs among them.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::hash::Hash;

#[derive(Clone)]
pub struct ColumnValues {
    pub numbers: Stack<i64>,
    pub words: Stack<Vec<u8>>,
}

impl ColumnValues {
    pub fn new(is_tallied: bool) -> ColumnValues {
        ColumnValues { numbers: Stack::new(is_tallied), words: Stack::new(is_tallied) }
    }

    pub fn length(&self) -> usize {
        self.numbers.values.len() + self.words.values.len()
    }

    pub fn truncate(&mut self, length: usize) {
        self.numbers.truncate(length);
        self.words.truncate(length);
    }
}

#[derive(Clone)]
pub struct Stack<T> {
    values: Vec<T>,
    tally: Option<HashMap<T, usize>>,
}

impl<T: Clone + Eq + Hash> Stack<T> {
    fn new(is_tallied: bool) -> Stack<T> {
        Stack { values: Vec::new(), tally: is_tallied.then(HashMap::new) }
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Says how often a value occurs. It is always 0 unless the column is tallied.
    pub fn count<Q: Eq + Hash + ?Sized>(&self, value: &Q) -> usize
    where
        T: Borrow<Q>,
    {
        self.tally.as_ref().and_then(|tally| tally.get(value)).map_or(0, |&count| count)
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        if let Some(tally) = &mut self.tally {
            *tally.entry(value.clone()).or_default() += 1;
        }
        self.values.push(value);
    }

    fn truncate(&mut self, length: usize) {
        if let Some(tally) = &mut self.tally {
            for value in self.values.drain(length.min(self.values.len())..) {
                tally.entry(value).and_modify(|count| *count -= 1);
            }
        }
        self.values.truncate(length);
    }
}
