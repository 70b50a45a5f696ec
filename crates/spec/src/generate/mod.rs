//! Writes legal inputs. A plan says what is known about each variable by the time it is drawn. The
//! generator then draws the values in the order of reading, and redraws the smallest part that fails.
//!
//! These words are used throughout:
//!
//! - A *series* is the values of one variable in one list, or in the rows of one `repeat`.
//! - A *deck* is a series that was drawn in advance. To *deal* is to give a deck to its variable.
//! - A *look* holds all choices about the values of one variable. A *design* has a look for each variable.
//! - A *recipe* says how to choose a design, and can be used at every size.
//! - A *budget* is a limit on a sum. *Rivals* are counts that share one limit, as in `n * m <= 1e6`.
//! - A *tie* makes a number follow from an earlier one, and an *echo* does that for a whole list or word.
//! - A *twist* is one change to a finished list.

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
use look::Context;

pub use recipe::Recipe;
pub use walk::Generated;

use crate::random::mixed;
use crate::tree::Spec;

/// This is the size that asks [`Spec::generate`] for the largest input.
pub const LARGEST_SIZE: u64 = u64::MAX;

impl Spec {
    /// Returns a legal input, which is the same everywhere for the same `seed` and `size`.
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

    /// Returns recipes for [`LARGEST_SIZE`]. Those that find most bugs come first.
    pub fn limit_recipes(&self, seed: u64) -> Vec<Recipe> {
        let (plan, dictionary) = (planner::plan(self), Dictionary::default());
        let extremes = extremes::extremes(Context { spec: self, plan: &plan, dictionary: &dictionary }, seed);
        extremes.into_iter().map(|extreme| Recipe::of(extreme.design, &extreme.phrases)).collect()
    }

    /// Does the same as [`Spec::generate`], with the look of `recipe`.
    pub fn generate_from(&self, recipe: &Recipe, size: u64) -> Result<Vec<u8>, String> {
        Ok(self.generate_unless(recipe, size, &|| false)?.input)
    }

    /// Does the same as [`Spec::generate_from`], but fails soon after `is_stopped` says yes.
    pub fn generate_unless(
        &self,
        recipe: &Recipe,
        size: u64,
        is_stopped: &dyn Fn() -> bool,
    ) -> Result<Generated, String> {
        let plan = planner::plan(self);
        let generated = Generator::new(self, &plan, recipe, size, is_stopped).whole_input()?;
        match self.validate(&mut generated.input.as_slice()) {
            Ok(None) => Ok(generated),
            Ok(Some(rule)) => Err(format!("found no legal input: {rule}")),
            Err(cause) => Err(cause.to_string()),
        }
    }
}
