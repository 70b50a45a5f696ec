//! What the audit finds: things that are legal, but let a wrong solution or a broken test through.

use olymp_spec::Unreached;

pub enum Weakness {
    /// In a subtask by its name, or in the whole problem.
    Unreached {
        subtask: Option<String>,
        bounds: Vec<Unreached>,
    },
    /// Tests with the same input.
    Duplicates(Vec<String>),
    /// Of the large tests, nearly all have only this word in their answer.
    TrivialAnswers {
        answer: String,
        same: usize,
        large: usize,
    },
    /// Copies of a test's input, each named by what was done to it.
    ValidatorAccepts {
        test: String,
        damages: Vec<&'static str>,
    },
    /// The same for its answer.
    CheckerAccepts {
        test: String,
        damages: Vec<&'static str>,
    },
    /// With the first fault.
    CheckerBreaks {
        test: String,
        damages: Vec<&'static str>,
        fault: String,
    },
    /// How the statement differs from the spec.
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
    /// This solution's, on this test.
    pub limit_ms: u64,
    /// It was stopped, and needs more than `cpu_ms`.
    pub was_stopped: bool,
}

impl Timed {
    pub fn share_of_limit(&self) -> f64 {
        self.cpu_ms as f64 / self.limit_ms.max(1) as f64
    }
}
