//! The reasons why a failure on some input proves nothing about the solution.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Each holds the sentence that tells the user its cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    /// The input may be illegal, because the draft of the spec is not sure.
    Draft(String),
    /// The input may be illegal, because `input.spec` is a draft that the user has not confirmed.
    SavedDraft(String),
    /// The input may be illegal, because no validator has checked it.
    Unvalidated(String),
    /// Both outputs may be right.
    SeveralAnswers(String),
    /// The outputs are the same within this error.
    CloseNumbers { tolerance: f64, cause: String },
    /// The outputs differ only in letter case.
    LetterCase(String),
    /// The reference's own answer cannot be trusted on this input.
    Reference(String),
    /// Two solutions that should be right print different outputs, and no checker says if both are allowed.
    RightSolutionsDiffer(String),
}

impl Doubt {
    /// What may be the case, as the start of a report's first line.
    pub fn summary(&self) -> &'static str {
        match self {
            Doubt::Draft(_) | Doubt::SavedDraft(_) | Doubt::Unvalidated(_) => "the input may be illegal",
            Doubt::Reference(_) => "the reference cannot be trusted on this input",
            Doubt::RightSolutionsDiffer(_) => "two right solutions do not agree",
            _ => "both outputs may be right",
        }
    }

    /// The sentence of the statement that the doubt rests on, if its cause quotes one.
    pub fn quote(&self) -> Option<String> {
        self.to_string().split_once("the statement says: ").map(|(_, quote)| quote.into())
    }

    /// Whether the input may be illegal.
    pub fn is_about_the_input(&self) -> bool {
        matches!(self, Doubt::Draft(_) | Doubt::SavedDraft(_) | Doubt::Unvalidated(_))
    }

    /// Whether only a person who has the jury's programs can settle it.
    pub fn is_about_the_jury(&self) -> bool {
        matches!(self, Doubt::Reference(_) | Doubt::RightSolutionsDiffer(_))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Doubt::Draft(cause)
        | Doubt::SavedDraft(cause)
        | Doubt::Unvalidated(cause)
        | Doubt::SeveralAnswers(cause)
        | Doubt::CloseNumbers { cause, .. }
        | Doubt::LetterCase(cause)
        | Doubt::Reference(cause)
        | Doubt::RightSolutionsDiffer(cause)) = self;
        f.write_str(cause)
    }
}
