//! The verdicts, with their codes and meanings.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Verdict {
    Skipped,
    Accepted,
    // From here on, by rising severity, as Kattis orders them.
    WrongAnswer,
    OutputLimit,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    CompileError,
    /// The judge's or the checker's own fault.
    JudgeError,
}

const NAMES: [(Verdict, &str, &str); 9] = [
    (Verdict::Skipped, "SKIP", "skipped"),
    (Verdict::Accepted, "AC", "accepted"),
    (Verdict::WrongAnswer, "WA", "wrong answer"),
    (Verdict::OutputLimit, "OLE", "output limit exceeded"),
    (Verdict::TimeLimit, "TLE", "time limit exceeded"),
    (Verdict::MemoryLimit, "MLE", "memory limit exceeded"),
    (Verdict::RuntimeError, "RE", "runtime error"),
    (Verdict::CompileError, "CE", "compilation error"),
    (Verdict::JudgeError, "JE", "judge error"),
];

impl Verdict {
    pub fn from_code(code: &str) -> Option<Verdict> {
        NAMES.iter().find(|entry| entry.1 == code).map(|entry| entry.0)
    }

    pub fn code(self) -> &'static str {
        NAMES[self as usize].1
    }

    pub fn meaning(self) -> &'static str {
        NAMES[self as usize].2
    }

    pub fn is_failure(self) -> bool {
        self > Verdict::Accepted
    }
}

impl From<Verdict> for &str {
    fn from(verdict: Verdict) -> Self {
        verdict.code()
    }
}

impl TryFrom<String> for Verdict {
    type Error = String;

    fn try_from(code: String) -> Result<Verdict, String> {
        Verdict::from_code(&code).ok_or(code)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}
