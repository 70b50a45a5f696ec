//! What can go wrong, with its cause and its place.

use std::{fmt, io};

/// Why a solver gave no answer.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is not an instance of the problem.
    Input(InputError),
    /// The reader failed.
    Read(io::Error),
    /// The writer failed.
    Write(io::Error),
    /// The system refused the memory that this input needs.
    OutOfMemory,
}

/// The first fault of an input. It displays as the place, the field, what was found and what was expected.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct InputError {
    pub(crate) kind: InputErrorKind,
    pub(crate) place: Option<(u64, u64)>,
    pub(crate) field: String,
    pub(crate) detail: String,
}

/// The ways in which an input can be wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// Something other than digits: a word, a sign, a fraction.
    NotANumber,
    /// A count or a value outside its range.
    OutOfRange,
    /// A list has fewer values than its count says.
    TooFew,
    /// Something follows the last value.
    LeftOver,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        let relation = if self.kind == InputErrorKind::LeftOver { "after " } else { "" };
        write!(f, "{relation}{}: {}", self.field, self.detail)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(fault) => fault.fmt(f),
            Error::Read(cause) => write!(f, "cannot read the input: {cause}"),
            Error::Write(cause) => write!(f, "cannot write the answer: {cause}"),
            Error::OutOfMemory => f.write_str("not enough memory for this input"),
        }
    }
}
