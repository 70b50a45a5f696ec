//! Tries values out and takes them back, for a user that writes an input and does not only read it.

use super::Values;
use crate::tree::VariableId;

impl Values<'_> {
    /// Gives a variable a value without adding it to any column.
    pub fn suppose(&mut self, variable: VariableId, number: i64) {
        self.variables[variable].number = number;
    }

    pub fn suppose_word(&mut self, variable: VariableId, word: &[u8]) {
        self.variables[variable].word = word.to_vec();
    }

    /// Changes one character, counted from 0, of the word that was supposed.
    pub fn suppose_character(&mut self, variable: VariableId, place: usize, character: u8) {
        self.variables[variable].word[place] = character;
    }

    /// Removes the value that was just added to `variable`.
    pub fn take_back(&mut self, variable: VariableId) {
        for &column in &self.variables[variable].kept_in {
            let column = &mut self.columns[column];
            column.truncate(column.length().saturating_sub(1));
        }
        self.forget_totals(variable);
    }

    /// Cuts each column to its length. No variable before `first` may lose a value.
    pub fn cut_columns(&mut self, lengths: &[usize], first: VariableId) {
        for (column, &length) in self.columns.iter_mut().zip(lengths) {
            column.truncate(length);
        }
        self.forget_totals(first);
    }

    fn forget_totals(&self, first: VariableId) {
        for (total, value) in self.spec.totals.iter().zip(&self.totals) {
            if total.last_variable >= first {
                value.set(None);
            }
        }
    }
}
