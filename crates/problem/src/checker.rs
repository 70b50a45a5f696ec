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
    /// Though the output is bytes, UTF-8's mark at its start is skipped.
    pub skips_utf8_mark: bool,
    pub blanks: Blanks,
    pub numbers: Numbers,
    pub pairing: Pairing,
}

impl Comparison {
    /// Whether it has a rule that neither `problem.toml` nor Kattis's default validator can state.
    pub fn has_special_rules(&self) -> bool {
        (self.blanks, self.numbers, self.pairing) != (Blanks::Usual, Numbers::Usual, Pairing::InOrder)
    }
}

/// How much the spaces and line ends between tokens matter, from least to most.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spacing {
    #[default]
    Any,
    /// The tokens form the same lines, if blank ones are left out.
    FilledLines,
    /// The same, but a line that has only spaces is not left out.
    NonEmptyLines,
    /// The tokens form the same lines, and only the blank lines at the end are left out.
    Lines,
    /// Everything counts but the spaces at both ends of a line, and the blank lines at both ends of the text.
    StrippedLines,
    /// Everything counts but the spaces that end a line, and the blank lines at the end.
    TrimmedLines,
    /// The same, but a line at the end counts if it has a space.
    TrimmedLinesToLastSpace,
    /// Everything counts but the spaces that end a line.
    AllTrimmedLines,
    /// Everything counts but carriage returns, and what is blank after the answer's last line.
    Text,
    /// Everything counts but the carriage returns that end a line, and the last line end.
    WholeText,
    Exact,
}

/// Which bytes separate tokens, besides a space, a tab, a carriage return and a line feed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Blanks {
    /// A vertical tab and a form feed do, as in C.
    #[default]
    Usual,
    /// No others do.
    Common,
    /// A vertical tab and a zero byte do.
    Oicompare,
    /// The usual ones do, and every carriage return ends a line.
    Dmoj,
    /// No others do, and a carriage return ends a line even without a line feed.
    Themis,
}

/// How numbers are read and compared.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Numbers {
    /// They are text, unless there is a tolerance.
    #[default]
    Usual,
    /// Integers are compared by value, so `+5` and `05` are right for `5`.
    Integers,
    /// The same, but `-0` is wrong for `0`.
    UnsignedIntegers,
    /// The tolerance is 1e-15 more than it says.
    Testlib,
    /// The tolerance is an eighth more than it says, and a relative error is measured against a power of two.
    Ejudge,
    /// The tolerance has no room for the rounding of decimals.
    Dmoj,
}

/// Which token of the output is held against which of the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pairing {
    #[default]
    InOrder,
    /// The answer is read only up to the end of its first token.
    FirstOnly,
    /// Both are sorted first.
    AnyOrder,
}
