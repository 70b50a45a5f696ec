//! The `input.spec` language: a description of an input, from which tests are validated, generated and shrunk.
//!
//! ```
//! let spec = olymp_spec::Spec::parse("n : 1 <= n <= 2e5\na[n] : 0 <= a < n")?;
//! assert_eq!(spec.range("a"), Some(0..=199_999));
//! assert_eq!(spec.validate(&mut "2\n0 1\n".as_bytes())?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attack;
mod cases;
mod compile;
mod components;
mod cpp;
mod error;
mod eval;
mod expr;
mod generate;
mod lists;
mod mutate;
mod number_set;
mod outline;
mod parse;
mod primes;
mod python;
mod queries;
mod random;
mod ranges;
mod reach;
mod resolve;
mod shape;
mod shrink;
mod sorting;
mod tree;
mod validate;

use std::io::{self, Read};
use std::ops::RangeInclusive;

pub use attack::{Attack, AttackFacts, Table, TableSize};
pub use cpp::{cpp_validator, literal};
pub use error::Error;
pub use generate::{
    Dictionary, EdgesWanted, Generated, GivenEdge, LARGEST_SIZE, NumbersWanted, Recipe, WordWanted,
};
pub use lists::{CountedLists, List};
pub use mutate::{Hint, Mutator, Parents};
pub use python::{PYTHON_HELPERS, PythonCall, PythonReading, python_reading};
pub use random::Random;
use ranges::{Interval, Ranges};
pub use reach::{Reach, Unreached};
pub use shrink::Reaction;
use tree::Kind;
pub use tree::Spec;

impl Spec {
    /// Reads a description, resolving its names and checking its types.
    pub fn parse(text: &str) -> Result<Spec, Error> {
        compile::spec(text).map_err(|mistake| Error::new(text, mistake))
    }

    /// This spec narrowed by a subtask's conditions, such as `N, Q <= 100; sorted(A)`. Each joins the
    /// earliest line on which all its names are known. An error's place is within `conditions`.
    pub fn requiring(&self, conditions: &str) -> Result<Spec, Error> {
        compile::narrowed(self.clone(), conditions).map_err(|mistake| Error::new(conditions, mistake))
    }

    /// Returns the source that was parsed, without what [`Spec::requiring`] added.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Returns the same source with no comments, no empty lines and even spacing, to tell whether an edit matters.
    pub fn without_comments(&self) -> String {
        parse::without_comments(&self.text).unwrap_or_else(|_| self.text.to_string())
    }

    /// Returns the first rule that `input` breaks, with its place, or `None` if it is legal.
    ///
    /// Fails if the input cannot be read, or cannot be checked because that needs too many steps or too large numbers.
    pub fn validate(&self, input: &mut dyn Read) -> io::Result<Option<String>> {
        validate::first_broken_rule(self, input, None)
    }

    /// Says whether `input` is known to be legal. An input that cannot be checked is not.
    pub fn allows(&self, mut input: &[u8]) -> bool {
        matches!(self.validate(&mut input), Ok(None))
    }

    /// Does the same as [`Spec::validate`], and for a legal input also says how near it comes to the bounds.
    pub fn measure(&self, input: &mut dyn Read) -> io::Result<Result<Reach, String>> {
        let gauges = reach::Gauges::new(self);
        match validate::first_broken_rule(self, input, Some(&gauges))? {
            Some(rule) => Ok(Err(rule)),
            None => Ok(Ok(gauges.reach())),
        }
    }

    /// Returns each name once, in the order of reading.
    pub fn names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for variable in &self.variables {
            if !names.contains(&variable.name.as_str()) {
                names.push(variable.name.as_str());
            }
        }
        names
    }

    /// Returns bounds on a whole-number name that hold in every legal input. They need not be the tightest, and a side
    /// that nothing limits is `±i64::MAX`.
    pub fn range(&self, name: &str) -> Option<RangeInclusive<i64>> {
        let ranges = Ranges::of(self);
        let declared = self.variables.iter().zip(ranges.variables);
        let whole = declared.filter(|(variable, _)| variable.name == name && variable.kind == Kind::Whole);
        whole.map(|(_, interval)| interval).reduce(Interval::hull).map(Interval::to_values)
    }

    /// Says whether some number in the input says how many values or rows follow.
    pub fn has_counts(&self) -> bool {
        self.counts().iter().any(|count| self.last_variable(&count.value).is_some())
    }

    /// Returns each condition as it was written, those from [`Spec::requiring`] last.
    pub fn conditions(&self) -> Vec<String> {
        self.written_conditions.clone()
    }
}
