//! Finds primes, exact decimals, brackets, formats, rules on characters, and trees that are given by children.

mod brackets;
mod chess;
mod children;
mod claims;
mod formats;
mod layouts;
mod letters;
mod numbers;

use crate::sheet::Sheet;

/// Comes before the comparisons are added, since those such as `0 <= hh < 24` speak of the parts of a word.
pub fn add_parts_of_words(sheet: &mut Sheet) {
    formats::add_formats(sheet);
    chess::add_squares(sheet);
    letters::add_compared_characters(sheet);
}

pub fn add_qualities(sheet: &mut Sheet) {
    numbers::add_exact_decimals(sheet);
    children::add_children(sheet);
    for at in 0..sheet.statement.sentences.len() {
        numbers::add_primes(sheet, at);
        brackets::add_brackets(sheet, at);
        letters::add_rules(sheet, at);
    }
}
