//! The ways in which a problem decides whether an output is right.

use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::builtin::Builtin;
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

/// How a checker or an interactor is called, and where it puts its verdict. `docs/problem-folder.md` has each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
    Sinol,
    Tcframe,
    Ejudge,
}

const PROTOCOLS: [(Protocol, &str); 6] = [
    (Protocol::Testlib, "testlib"),
    (Protocol::Kattis, "kattis"),
    (Protocol::Cms, "cms"),
    (Protocol::Sinol, "sinol"),
    (Protocol::Tcframe, "tcframe"),
    (Protocol::Ejudge, "ejudge"),
];

impl Protocol {
    pub fn name(self) -> &'static str {
        PROTOCOLS[self as usize].1
    }
}

impl FromStr for Protocol {
    type Err = Error;

    fn from_str(name: &str) -> Result<Protocol> {
        let found = PROTOCOLS.iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        found
            .map(|(protocol, _)| *protocol)
            .with_context(|| format!("expected one of {}", PROTOCOLS.map(|(_, name)| name).join(", ")))
    }
}
