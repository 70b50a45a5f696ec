//! Writes legal inputs. A plan says what is known about each variable by the time it is drawn. The
//! generator then draws the values in the order of reading, and redraws the smallest part that fails.

mod amount;
mod arrangement;
mod catalogue;
mod characters;
mod children;
mod chooser;
mod counts;
mod decks;
mod design;
mod dictionary;
mod edges;
mod extremes;
mod formula;
mod generator;
mod given;
mod graphs;
mod hint;
mod implied;
mod limits;
mod look;
mod mix;
mod numbers;
mod picture;
mod plan;
mod planner;
pub mod random;
mod recipe;
mod rivals;
mod roles;
mod room;
mod scale;
mod series;
mod shapes;
mod special;
mod spelling;
mod spread;
mod structures;
mod style;
mod sums;
mod tally;
mod ties;
mod trees;
mod twist;
mod volume;
mod walk;
mod words;

pub use dictionary::Dictionary;
use generator::Generator;
pub use given::{EdgesWanted, GivenEdge, NumbersWanted, WordWanted};
use look::Palette;
pub(crate) use random::Random;
use random::mixed;
pub use recipe::Recipe;

use crate::tree::Spec;

/// The size that asks [`Spec::generate`] for the largest input.
pub const LARGEST_SIZE: u64 = u64::MAX;

impl Spec {
    /// A legal input, which is the same everywhere for the same `seed` and `size`.
    ///
    /// `size` caps every count and length, unless the spec needs more, and [`LARGEST_SIZE`] asks for the
    /// largest input. The seed picks the style of the values.
    ///
    /// Where the spec leaves the total open, the counts stay so small that there are a few million values.
    ///
    /// Fails if a condition is hardly ever met, or if the spec demands more than 256 MB.
    pub fn generate(&self, seed: u64, size: u64) -> Result<Vec<u8>, String> {
        self.generate_from(&Recipe::random(seed ^ mixed(size), &Dictionary::default()), size)
    }

    /// Recipes for [`LARGEST_SIZE`], the most telling first.
    pub fn limit_recipes(&self, seed: u64) -> Vec<Recipe> {
        let (plan, dictionary) = (planner::plan(self), Dictionary::default());
        let extremes = extremes::extremes(Palette { spec: self, plan: &plan, dictionary: &dictionary }, seed);
        extremes.into_iter().map(|extreme| Recipe::of(extreme.design, &extreme.phrases)).collect()
    }

    /// The same as [`Spec::generate`], with the look of `recipe`.
    pub fn generate_from(&self, recipe: &Recipe, size: u64) -> Result<Vec<u8>, String> {
        self.generate_unless(recipe, size, &|| false)
    }

    /// The same as [`Spec::generate_from`], but it fails soon after `is_stopped` says yes.
    pub fn generate_unless(
        &self,
        recipe: &Recipe,
        size: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Vec<u8>, String> {
        let plan = planner::plan(self);
        let mut generator = Generator::new(self, &plan, recipe, size);
        generator.is_stopped = is_stopped;
        let input = generator.whole_input()?;
        match self.validate(&mut input.as_slice()) {
            Ok(None) => Ok(input),
            Ok(Some(rule)) => Err(format!("found no legal input: {rule}")),
            Err(cause) => Err(cause.to_string()),
        }
    }
}
