//! The things that olymp itself says about a failed run. A run's message is made of these and of the words of the
//! checker or the runtime. They are kept beside it as values, so that a page can say them in another language.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A token in one of these is already quoted and cut. Times are in seconds, and sizes are in MiB.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phrase {
    /// Long tokens are quoted from the byte `from_byte`, which counts from 1.
    WrongToken {
        place: TokenPlace,
        from_byte: Option<usize>,
        found: String,
        expected: String,
    },
    WrongSpacing {
        place: TokenPlace,
        found: String,
        expected: String,
    },
    ExtraToken {
        place: TokenPlace,
        found: String,
    },
    EmptyOutput {
        expected: String,
    },
    OutputEnds {
        after: TokenPlace,
        expected: String,
    },
    WrongSortedToken {
        found: String,
        expected: String,
    },
    WrongTokenCount {
        found: usize,
        expected: usize,
    },
    FlagWouldAccept {
        flag: String,
    },
    NoOutputFile {
        name: Option<String>,
    },
    NoOutputHandedIn,
    /// A program of the jury rejected the output, and gave no reason.
    RejectedBy {
        program: String,
    },
    AllPointsNeeded {
        percent: f64,
    },
    FewerPointsThanAnswer {
        got: f64,
        best: f64,
    },

    MemoryReached {
        reached: u64,
        limit: u64,
    },
    OutOfMemory {
        marker: String,
        limit: u64,
    },
    TooMuchOutput {
        limit: u64,
    },
    StoppedForTime {
        cpu: f64,
        limit: f64,
    },
    TookTooLong {
        cpu: f64,
        limit: f64,
    },
    Idle {
        wall: f64,
        cpu: f64,
    },
    MayNeedFlush,

    Exited {
        code: i32,
    },
    Killed {
        signal: String,
    },
    TooManyThreads,
    BadIndex,
    Aborted,
    DivisionByZero,
    NoReturnValue,

    /// These two name the run that failed, if a test has several.
    Step(u32),
    Pass(u32),

    MadeAFile {
        name: String,
    },
    LooksForAFile,
    FlagsForFiles {
        flags: String,
    },
}

/// A line of the output and a token in that line. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TokenPlace {
    pub line: usize,
    pub token: usize,
}

impl fmt::Display for TokenPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, token {}", self.line, self.token)
    }
}

/// Gives the phrase in English, as it stands in the message.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Phrase::WrongToken { place, from_byte, found, expected } => {
                let skipped = from_byte.map_or(String::new(), |byte| format!(", from byte {byte}"));
                write!(f, "{place}{skipped}: found {found}, expected {expected}")
            }
            Phrase::WrongSpacing { place, found, expected } => {
                write!(f, "{place}: found the spacing {found}, expected {expected}")
            }
            Phrase::ExtraToken { place, found } => {
                write!(f, "{place}: found {found}, expected the end of the output")
            }
            Phrase::EmptyOutput { expected } => write!(f, "the output is empty; expected {expected}"),
            Phrase::OutputEnds { after, expected } => {
                write!(f, "the output ends after {after}; expected {expected}")
            }
            Phrase::WrongSortedToken { found, expected } => {
                write!(f, "with both sorted, found {found}, expected {expected}")
            }
            Phrase::WrongTokenCount { found, expected } => {
                write!(f, "the number of tokens is {found}, expected {expected}")
            }
            Phrase::FlagWouldAccept { flag } => write!(f, "if that is allowed, pass {flag}"),
            Phrase::NoOutputFile { name } => {
                write!(f, "the program did not write {}", name.as_deref().unwrap_or("a file"))
            }
            Phrase::NoOutputHandedIn => f.write_str("no output was handed in for it"),
            Phrase::RejectedBy { program } => write!(f, "rejected by {program}"),
            Phrase::AllPointsNeeded { percent } => {
                write!(f, "only {}% of the points, where all are needed", olymp_base::units::points(*percent))
            }
            Phrase::FewerPointsThanAnswer { got, best } => {
                write!(f, "the checker gives it {got}, and the answer {best}")
            }
            Phrase::MemoryReached { reached, limit } => {
                write!(f, "reached {reached} MiB; the limit is {limit} MiB")
            }
            Phrase::OutOfMemory { marker, limit } => {
                write!(f, "ran out of memory ({marker}); the limit is {limit} MiB")
            }
            Phrase::TooMuchOutput { limit } => write!(f, "wrote over {limit} MiB"),
            Phrase::StoppedForTime { cpu, limit } => {
                write!(f, "stopped after {cpu:.2} s of CPU time; the limit is {limit} s")
            }
            Phrase::TookTooLong { cpu, limit } => {
                write!(f, "took {cpu:.2} s of CPU time; the limit is {limit} s")
            }
            Phrase::Idle { wall, cpu } => write!(
                f,
                "idle: stopped after {wall:.1} s on the clock, with {cpu:.2} s of CPU time; it sleeps or waits"
            ),
            Phrase::MayNeedFlush => f.write_str("Does it flush each line?"),
            Phrase::Exited { code } => write!(f, "exited with code {code}"),
            Phrase::Killed { signal } => write!(f, "was killed by {signal}"),
            Phrase::TooManyThreads => f.write_str("started too many threads or processes"),
            Phrase::BadIndex => f.write_str("a bad index or pointer"),
            Phrase::Aborted => f.write_str("a failed assertion or an uncaught exception"),
            Phrase::DivisionByZero => f.write_str("a division by zero"),
            Phrase::NoReturnValue => f.write_str("often a function that returns no value"),
            Phrase::Step(number) => write!(f, "step {number}"),
            Phrase::Pass(number) => write!(f, "pass {number}"),
            Phrase::MadeAFile { name } => write!(f, "It printed nothing but made {name}"),
            Phrase::LooksForAFile => f.write_str("It looks for a file"),
            Phrase::FlagsForFiles { flags } => write!(f, "for a solution that uses files, pass {flags}"),
        }
    }
}
