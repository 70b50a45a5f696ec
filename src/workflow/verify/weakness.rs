//! What the audit finds: things that are legal, but let a wrong solution or a broken test through.

use olymp_spec::Unreached;

pub enum Weakness {
    /// No test of this subtask reaches these bounds. Without a subtask, no test of the whole problem does.
    Unreached {
        subtask: Option<String>,
        bounds: Vec<Unreached>,
    },
    /// These tests have the same input.
    Duplicates(Vec<String>),
    /// Of the large tests, nearly all have only this word in their answer.
    TrivialAnswers {
        answer: String,
        same: usize,
        large: usize,
    },
    /// The validator accepts broken copies of a test's input. Each copy is named by what was done to it.
    ValidatorAccepts {
        test: String,
        damages: Vec<&'static str>,
    },
    /// The checker accepts broken copies of a test's answer.
    CheckerAccepts {
        test: String,
        damages: Vec<&'static str>,
    },
    /// The checker crashes on such copies. `fault` is the first crash.
    CheckerCrashes {
        test: String,
        damages: Vec<&'static str>,
        fault: String,
    },
    /// The text says how the statement differs from the spec.
    StatementDiffers(String),
    RightButSlow(Timed),
    BarelyTooSlow(Timed),
}

/// A solution on its slowest test.
#[derive(Clone)]
pub struct Timed {
    pub solution: String,
    pub test: String,
    pub cpu_ms: u64,
    /// This is the time limit of this solution on this test.
    pub limit_ms: u64,
    /// It was stopped, and needs more than `cpu_ms`.
    pub was_stopped: bool,
}

impl Timed {
    pub fn share_of_limit(&self) -> f64 {
        self.cpu_ms as f64 / self.limit_ms.max(1) as f64
    }
}
