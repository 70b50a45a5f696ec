//! The table of protocols: how a checker or an interactor is called, and what its reply means.
//!
//! The judge and the adapter of an exported package both read this table.

use std::str::FromStr;

use anyhow::{Error, Result, bail};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
    Sinol,
    Tcframe,
    Ejudge,
    /// Only cph's own files have it, so users cannot name it.
    Cph,
}

/// One row of the table.
pub struct Convention {
    pub name: &'static str,
    pub arguments: &'static [Argument],
    /// This is empty if the protocol has no interactors.
    pub interactor_arguments: &'static [Argument],
    /// An adapter gives a verdict by the first code that has it.
    pub exit_codes: &'static [(i32, Meaning)],
    /// What any other exit code means, even after a crash. With `None`, it is a fault of the program.
    pub other_code: Option<Meaning>,
    /// These are the first words of standard output that `Meaning::PrintedWord` knows.
    pub words: &'static [(&'static str, Meaning)],
    /// What any other first word means. With `None`, it is a fault of the program.
    pub other_word: Option<Meaning>,
    /// testlib's `partially correct (N)` exits with N, so only that line on standard error tells this verdict.
    pub has_partly_correct: bool,
    pub message: MessagePlace,
}

/// A path that the program gets. A checker that does not get the output as a path reads it on standard input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Argument {
    Input,
    Output,
    Answer,
    FeedbackFolder,
    /// An interactor writes this file for the checker.
    Written,
}

/// What an exit code or a printed word says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Right,
    Wrong,
    Malformed,
    /// The output is right. The feedback folder may have `score.txt` or `score_multiplier.txt`.
    RightWithScoreFiles,
    /// Standard error has `points N`, or starts with the number.
    LoggedPoints,
    /// The first line of standard output is a share from 0 to 1. An interactor logs it on standard error.
    PrintedShare,
    /// The first word of standard output decides.
    PrintedWord,
    /// The second word of standard output is the points.
    PointsInSecondWord,
    /// The word is alone on its line. The third line, if there is one, is a percentage.
    PercentInThirdLine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MessagePlace {
    StandardError,
    SecondPrintedLine,
    FeedbackFolder,
}

use Argument::*;
use Meaning::*;

const TESTLIB: Convention = Convention {
    name: "testlib",
    arguments: &[Input, Output, Answer],
    interactor_arguments: &[Input, Written, Answer],
    exit_codes: &[(0, Right), (1, Wrong), (2, Malformed), (4, Malformed), (8, Malformed), (7, LoggedPoints)],
    other_code: None,
    words: &[],
    other_word: None,
    has_partly_correct: true,
    message: MessagePlace::StandardError,
};

const EJUDGE: Convention = Convention {
    name: "ejudge",
    exit_codes: &[
        (0, Right),
        (5, Wrong),
        (1, Wrong),
        (2, Malformed),
        (4, Malformed),
        (8, Malformed),
        (7, LoggedPoints),
    ],
    ..TESTLIB
};

const CPH: Convention = Convention {
    name: "cph",
    arguments: &[Input, Output],
    interactor_arguments: &[],
    exit_codes: &[(0, Right), (1, Wrong)],
    other_code: Some(Wrong),
    has_partly_correct: false,
    ..TESTLIB
};

const KATTIS: Convention = Convention {
    name: "kattis",
    arguments: &[Input, Answer, FeedbackFolder],
    interactor_arguments: &[Input, Answer, FeedbackFolder],
    exit_codes: &[(42, RightWithScoreFiles), (43, Wrong)],
    other_code: None,
    words: &[],
    other_word: None,
    has_partly_correct: false,
    message: MessagePlace::FeedbackFolder,
};

const CMS: Convention = Convention {
    name: "cms",
    arguments: &[Input, Answer, Output],
    interactor_arguments: &[Input, Written, Answer],
    exit_codes: &[(0, PrintedShare)],
    other_code: None,
    words: &[],
    other_word: None,
    has_partly_correct: false,
    message: MessagePlace::StandardError,
};

const SINOL: Convention = Convention {
    name: "sinol",
    arguments: &[Input, Output, Answer],
    interactor_arguments: &[],
    exit_codes: &[(0, PrintedWord), (1, PrintedWord), (2, PrintedWord)],
    other_code: None,
    words: &[("OK", PercentInThirdLine), ("WRONG", Wrong)],
    other_word: Some(Wrong),
    has_partly_correct: false,
    message: MessagePlace::SecondPrintedLine,
};

const TCFRAME: Convention = Convention {
    name: "tcframe",
    arguments: &[Input, Answer, Output],
    interactor_arguments: &[],
    exit_codes: &[(0, PrintedWord)],
    other_code: None,
    words: &[("AC", Right), ("WA", Wrong), ("OK", PointsInSecondWord)],
    other_word: None,
    has_partly_correct: false,
    message: MessagePlace::StandardError,
};

impl Protocol {
    const ALL: [Protocol; 6] = [
        Protocol::Testlib,
        Protocol::Kattis,
        Protocol::Cms,
        Protocol::Sinol,
        Protocol::Tcframe,
        Protocol::Ejudge,
    ];

    pub fn convention(self) -> &'static Convention {
        match self {
            Protocol::Testlib => &TESTLIB,
            Protocol::Kattis => &KATTIS,
            Protocol::Cms => &CMS,
            Protocol::Sinol => &SINOL,
            Protocol::Tcframe => &TCFRAME,
            Protocol::Ejudge => &EJUDGE,
            Protocol::Cph => &CPH,
        }
    }

    pub fn name(self) -> &'static str {
        self.convention().name
    }

    /// Whether the verdict is in what the program prints, and not in its exit code.
    pub fn is_printed(self) -> bool {
        self.convention().exit_codes.iter().all(|(_, meaning)| matches!(meaning, PrintedShare | PrintedWord))
    }
}

impl Convention {
    pub fn meaning_of_code(&self, code: i32) -> Option<Meaning> {
        self.exit_codes
            .iter()
            .find(|(known, _)| *known == code)
            .map(|(_, meaning)| *meaning)
            .or(self.other_code)
    }

    pub fn meaning_of_listed_word(&self, word: &str) -> Option<Meaning> {
        self.words.iter().find(|(known, _)| *known == word).map(|(_, meaning)| *meaning)
    }
}

impl FromStr for Protocol {
    type Err = Error;

    fn from_str(name: &str) -> Result<Protocol> {
        match Protocol::ALL.into_iter().find(|protocol| protocol.name().eq_ignore_ascii_case(name)) {
            Some(protocol) => Ok(protocol),
            None => bail!("expected one of {}", Protocol::ALL.map(Protocol::name).join(", ")),
        }
    }
}
