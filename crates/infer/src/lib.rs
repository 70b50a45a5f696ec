//! Drafts a spec from a problem's statement and inputs, and says what the draft does not know.
//!
//! The inputs give the shapes that are possible, and the statement picks one and names its fields. Each
//! condition that the statement suggests is then kept only if all the inputs meet it. Last, each guess and each
//! sentence with a word that is not accounted for becomes a doubt.

mod accounts;
mod alphabets;
mod alternatives;
mod bounds;
mod characters;
mod column;
mod condition;
mod distinct;
mod doubt;
mod exclusions;
mod field;
mod fit;
mod graphs;
mod guesses;
mod hints;
mod implied;
mod inputs;
mod ledger;
mod lengths;
mod naming;
mod observed;
mod operands;
mod outline;
mod output;
mod pattern;
mod phrases;
mod points;
mod promises;
mod qualities;
mod quality;
mod readings;
mod review;
mod search;
mod settings;
mod shape;
mod sheet;
mod sketch;
mod stated;
mod statement;
mod subjects;
mod sums;
mod unnamed;
mod words;

use olymp_spec::Spec;

pub use doubt::{Doubt, DoubtKind};
pub use output::{OutputRules, output_rules};
use readings::Reading;
use review::Review;
pub use settings::{Settings, settings};
pub use sketch::{Sketch, sketches};

const NO_BLANK_LINES: &str = "the empty lines in the samples are not part of the input format";

/// A spec that was inferred, with comments on what in it is a guess.
pub struct Draft {
    pub text: String,
    pub spec: Spec,
    /// The doubts that are most likely to make an input illegal come first.
    pub doubts: Vec<Doubt>,
    /// While there are doubts, a narrower spec that keeps what all the samples have in common, if there is one.
    pub cautious: Option<Spec>,
    /// The tidied inputs that it was drafted from, which are legal.
    samples: Vec<Vec<u8>>,
}

impl Draft {
    /// The doubts under which an input that `spec` allows might be illegal, the likeliest first.
    pub fn doubts_about(&self, input: &[u8]) -> Vec<&Doubt> {
        if self.samples.iter().any(|sample| sample.trim_ascii_end() == input.trim_ascii_end()) {
            return Vec::new();
        }
        self.doubts.iter().filter(|doubt| doubt.matters_to(input)).collect()
    }
}

/// Drafts a spec that accepts all of `inputs`, the samples first, once their spacing and blank lines are tidied.
///
/// The statement may be plain text, Markdown, TeX or HTML. Fails if no shape fits the inputs.
pub fn draft(statement: Option<&str>, inputs: &[&[u8]]) -> Result<Draft, String> {
    let mut texts = Vec::new();
    for input in inputs {
        texts.push(inputs::text_of(input)?);
    }
    texts.retain(|text| !text.is_empty());
    let (reading, powers) = readings::best_reading(statement.unwrap_or_default(), &texts)?;
    let Reading { mut text, review: Review { mut doubts, cautious }, drops_blank_lines } = reading;
    for doubt in &doubts {
        match (doubt.kind, &doubt.sentence) {
            (DoubtKind::NotUnderstood, Some(sentence)) => text += &format!("# not understood: {sentence}\n"),
            (DoubtKind::LanguageNotRead, _) => {
                text += "# not understood: olymp cannot read the language of the statement\n"
            }
            _ => {}
        }
    }
    let cautious = cautious.or_else(|| readings::cautious(&powers));
    for doubt in powers {
        text += &format!("# guess: {}\n", doubt.guess.as_deref().unwrap_or_default());
        doubts.push(doubt);
    }
    if drops_blank_lines {
        text += &format!("# guess: {NO_BLANK_LINES}\n");
        let guess = Some(NO_BLANK_LINES.into());
        doubts.push(Doubt {
            kind: DoubtKind::GuessedShape,
            sentence: None,
            guess,
            names: Vec::new(),
            safe: None,
        });
    }
    doubts.sort_by_key(|doubt| doubt.kind);
    let spec = Spec::parse(&text).map_err(|error| error.to_string())?;
    Ok(Draft { text, spec, doubts, cautious, samples: texts.into_iter().map(inputs::tidy).collect() })
}
