//! A field of a draft, with what the statement and the inputs say of it.

use std::ops::Range;

use crate::column::Column;
use crate::condition::Operand;
use crate::shape::Count;
use crate::statement::{Mention, Name, Term};

#[derive(Clone, Copy, PartialEq)]
pub struct Repeat {
    pub count: Count,
    /// The conditions on all its rows together go on this row.
    pub require_row: usize,
}

/// One named value of the input: a number, a word or a list.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub mention: Option<Mention>,
    pub column: Column,
    pub row: usize,
    /// Its count, if it is a list.
    pub length: Option<Count>,
    /// It is a whole line of text, which may have spaces.
    pub is_text: bool,
    pub is_word: bool,
    /// It is one of a few words, or has a format that settles its length.
    pub is_listed: bool,
    /// It gives the length of a list, or a number of rows.
    pub is_count: bool,
    /// If its line is one kind of query, this is the first word of that line.
    pub tag: Option<String>,
    /// Each `repeat` around it is here, the innermost first.
    pub repeats: Vec<Repeat>,
    /// The sentences of the input section that describe its line.
    pub scope: Range<usize>,
}

impl Field {
    /// Whether it has many values, apart from having one in each test case.
    pub fn is_many(&self, has_cases: bool) -> bool {
        self.length.is_some() || self.repeats.len() > usize::from(has_cases)
    }

    /// Whether it is a word that stands for a number whose bound does not fit in 64 bits.
    pub fn is_long_number(&self) -> bool {
        self.is_word && self.mention.as_ref().is_some_and(Mention::is_too_long)
    }

    pub fn is_named(&self, name: &Name) -> bool {
        self.mention.as_ref().is_some_and(|mention| {
            mention.key == name.key()
                || mention.base == name.base && (name.is_indexed() || mention.run.is_some())
        })
    }

    /// A bound on a number limits its value, and a bound on a word limits its length.
    pub fn measure(&self) -> Operand {
        if self.is_word { Operand::Length(self.name.clone()) } else { Operand::Value(self.name.clone()) }
    }

    pub fn is_named_in<'a>(&self, terms: impl IntoIterator<Item = &'a Term>) -> bool {
        terms.into_iter().flat_map(Term::names).any(|name| self.is_named(name))
    }

    /// The row on which a condition sees all its values, within one test case.
    pub fn row_of_all(&self) -> Option<usize> {
        if self.length.is_some() {
            Some(self.row)
        } else {
            self.repeats.first().map(|repeat| repeat.require_row)
        }
    }
}
