//! What a draft does not know about the input, and which inputs that matters to.

use std::fmt;

use olymp_spec::Spec;

/// The kinds are in the order of how likely they are to make an input illegal, the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DoubtKind {
    NoStatement,
    LanguageNotRead,
    NotUnderstood,
    GuessedShape,
    /// A pasted `105` was read as `10^5`.
    GuessedPower,
    GuessedAlphabet,
    GuessedLowerBound,
    GuessedUpperBound,
    /// A pasted `250` was read as it stands, but may be `2^50`.
    PossiblePower,
}

/// A reason why an input that a draft allows might be illegal.
#[derive(Clone)]
pub struct Doubt {
    pub kind: DoubtKind,
    /// The sentence that was not understood, or the one that describes the guessed value.
    pub sentence: Option<String>,
    /// What the draft guesses, such as `n <= 100`.
    pub guess: Option<String>,
    /// The names of the spec that it may affect.
    pub names: Vec<String>,
    /// The inputs that are legal however this doubt is settled. With `None`, only the samples are.
    pub(crate) safe: Option<Spec>,
}

impl Doubt {
    /// Whether the true limit may be larger than the draft's, so that larger inputs were never tried.
    pub fn keeps_inputs_small(&self) -> bool {
        matches!(self.kind, DoubtKind::GuessedUpperBound | DoubtKind::PossiblePower)
    }

    /// Whether it leaves no input certain but the samples.
    pub fn blocks_proof(&self) -> bool {
        self.safe.is_none()
    }

    pub(crate) fn matters_to(&self, input: &[u8]) -> bool {
        !self.safe.as_ref().is_some_and(|safe| safe.allows(input))
    }
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.kind, &self.guess, &self.sentence) {
            (DoubtKind::NoStatement, ..) => {
                write!(out, "there is no statement, so olymp guessed the rules of the input from the samples")
            }
            (DoubtKind::LanguageNotRead, ..) => {
                write!(out, "olymp cannot read the language of the statement")
            }
            (DoubtKind::GuessedPower | DoubtKind::PossiblePower, Some(guess), _) => {
                write!(out, "a copied statement can lose its exponents, so olymp guessed that {guess}")
            }
            (_, Some(guess), _) => write!(out, "olymp guessed this from the samples: {guess}"),
            (_, None, sentence) => {
                write!(out, "the statement says: {}", sentence.as_deref().unwrap_or_default())
            }
        }
    }
}

impl fmt::Debug for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?} about {:?}: {self}", self.kind, self.names)
    }
}
