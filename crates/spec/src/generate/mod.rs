//! Writes legal inputs. A plan says what is known about each variable by the time it is drawn. The
//! generator then draws the values in the order of reading, and redraws the smallest part that fails.

mod characters;
mod children;
mod counts;
mod decks;
mod formula;
mod generator;
mod given;
mod graphs;
mod hint;
mod implied;
mod limits;
mod numbers;
mod plan;
mod planner;
pub mod random;
mod recipe;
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
pub use given::{EdgesWanted, GivenEdge, NumbersWanted, WordWanted};
pub(crate) use random::Random;
pub use recipe::{Dictionary, Recipe};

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
        self.generate_from(&Recipe::random(seed, &Dictionary::default()), size)
    }

    /// Recipes for [`LARGEST_SIZE`], the most telling first.
    pub fn limit_recipes(&self, seed: u64) -> Vec<Recipe> {
        let mut recipes = vec![Recipe::one_case(seed).named("the largest single case")];
        recipes.extend((1..24).map(|step| Recipe::random(seed.wrapping_add(step), &Dictionary::default())));
        recipes
    }

    /// The same as [`Spec::generate`], with the look of `recipe`.
    pub fn generate_from(&self, recipe: &Recipe, size: u64) -> Result<Vec<u8>, String> {
        let plan = planner::plan(self);
        let input = Generator::new(self, &plan, recipe, size).whole_input()?;
        match self.validate(&mut input.as_slice()) {
            Ok(None) => Ok(input),
            Ok(Some(rule)) => Err(format!("found no legal input: {rule}")),
            Err(cause) => Err(cause.to_string()),
        }
    }
}
