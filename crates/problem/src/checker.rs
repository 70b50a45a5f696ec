//! The ways in which a problem decides whether an output is right.

use crate::builtin::Builtin;
use crate::protocol::Protocol;
use crate::source::Source;

#[derive(Clone)]
pub enum Checker {
    Tokens(Comparison),
    /// All of them must accept. Only old Kattis packages have more than one.
    Programs(Vec<Source>, Protocol),
    Builtin(&'static dyn Builtin),
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::Tokens(Comparison::default())
    }
}

/// Comparing an output with the answer, token by token.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub ignores_case: bool,
    pub spacing: Spacing,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    /// An output is bytes, as on Kattis: a byte order mark is part of it, and only ASCII has letter case.
    pub is_bytewise: bool,
}

/// How much the spaces and line ends between tokens matter, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Any,
    /// The tokens form the same lines, if blank ones are left out.
    FilledLines,
    /// The same, but only the blank lines at the end are left out.
    Lines,
    /// Everything but the spaces that end a line, and the blank lines at the end.
    TrimmedLines,
    /// Everything but carriage returns, and the line ends after the last line.
    Text,
    Exact,
}
