//! Writes legal inputs. A plan says what is known about each variable by the time it is drawn. The
//! generator then draws the values in the order of reading, and redraws the smallest part that fails.

mod characters;
mod children;
mod counts;
mod decks;
mod formula;
mod generator;
mod graphs;
mod hint;
mod implied;
mod limits;
mod numbers;
mod plan;
mod planner;
mod random;
mod roles;
mod series;
mod shapes;
mod structures;
mod style;
mod sums;
mod tally;
mod walk;
mod words;

use generator::Generator;

use crate::tree::Spec;

/// The size that asks [`Spec::generate`] for the largest input.
pub const LARGEST_SIZE: u64 = u64::MAX;

impl Spec {
    /// A legal input, which is the same everywhere for the same `seed` and `size`.
    ///
    /// `size` caps every count and length, unless the spec needs more, and [`LARGEST_SIZE`] asks for the
    /// largest input. The seed picks the style of the values.
    ///
    /// Fails if a condition is hardly ever met, or if the input would be larger than 256 MB.
    pub fn generate(&self, seed: u64, size: u64) -> Result<Vec<u8>, String> {
        let plan = planner::plan(self);
        let input = Generator::new(self, &plan, seed, size).whole_input()?;
        match self.validate(&mut input.as_slice()) {
            Ok(None) => Ok(input),
            Ok(Some(rule)) => Err(format!("found no legal input: {rule}")),
            Err(cause) => Err(cause.to_string()),
        }
    }
}
