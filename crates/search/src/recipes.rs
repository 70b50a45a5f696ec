//! The sources that make inputs from a spec: random ones of many sizes, its limits, and attacks.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use olymp_spec::{Dictionary, LARGEST_SIZE, Recipe, Spec};

use crate::schedule::{self, Schedule, Sizes};
use crate::source::{Attempt, Kind, LARGEST, Source, Trust};
use crate::target::IsCancelled;

type Recipes<'a> = LazyLock<Vec<Recipe>, Box<dyn FnOnce() -> Vec<Recipe> + Send + 'a>>;

pub struct FromSpec<'a> {
    kind: Kind,
    spec: &'a Spec,
    dictionary: &'a Dictionary,
    /// An attempt's index points into this list. One past its end stands for a random recipe.
    recipes: Recipes<'a>,
    schedule: Schedule,
}

impl<'a> FromSpec<'a> {
    pub fn random(spec: &'a Spec, dictionary: &'a Dictionary, sizes: Sizes, seed: u64) -> FromSpec<'a> {
        let (recipes, schedule) = (Recipes::new(Box::new(Vec::new)), schedule::of_spec(sizes, seed));
        FromSpec { kind: Kind::Spec, spec, dictionary, recipes, schedule }
    }

    /// `spec` is the part of a draft that keeps what all the samples have in common.
    pub fn cautious(spec: &'a Spec, dictionary: &'a Dictionary, seed: u64) -> FromSpec<'a> {
        FromSpec { kind: Kind::Cautious, ..FromSpec::random(spec, dictionary, Sizes::Any, seed) }
    }

    /// Gives the spec's limits, and then random inputs of the largest size.
    pub fn limits(spec: &'a Spec, dictionary: &'a Dictionary, seed: u64) -> FromSpec<'a> {
        let recipes = Recipes::new(Box::new(move || spec.limit_recipes(seed)));
        FromSpec { kind: Kind::Limits, spec, dictionary, recipes, schedule: schedule::of_largest(seed) }
    }

    /// `attacks` is called only when the first one is wanted, since it may have to ask a compiler.
    pub fn attacks(
        spec: &'a Spec,
        dictionary: &'a Dictionary,
        attacks: impl FnOnce() -> Vec<Recipe> + Send + 'a,
    ) -> FromSpec<'a> {
        let (recipes, schedule) = (Recipes::new(Box::new(attacks)), schedule::of_largest(0));
        FromSpec { kind: Kind::Attacks, spec, dictionary, recipes, schedule }
    }

    fn recipe(&self, attempt: Attempt) -> Recipe {
        let listed = self.recipes.get(attempt.index).cloned();
        listed.unwrap_or_else(|| Recipe::random(attempt.seed, self.dictionary))
    }
}

pub fn generate(spec: &Spec, recipe: &Recipe, size: u32, is_cancelled: IsCancelled) -> Result<Vec<u8>> {
    let size = if size == LARGEST { LARGEST_SIZE } else { size.into() };
    spec.generate_unless(recipe, size, is_cancelled).map_err(|why| anyhow!("input.spec: {why}"))
}

impl Source for FromSpec<'_> {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn trust(&self) -> Trust {
        Trust::Guessed
    }

    fn next_attempt(&mut self) -> Option<Attempt> {
        self.schedule
            .next()
            .filter(|attempt| self.kind != Kind::Attacks || attempt.index < self.recipes.len())
    }

    fn make(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<Vec<u8>> {
        generate(self.spec, &self.recipe(attempt), attempt.size, is_cancelled)
    }

    fn describe(&self, attempt: Attempt) -> String {
        let size = if attempt.size == LARGEST { "max".into() } else { attempt.size.to_string() };
        match self.recipes.get(attempt.index) {
            _ if self.kind == Kind::Cautious => "an input that is close to the samples".into(),
            Some(recipe) => format!("size {size}, {}", recipe.name()),
            None => format!("size {size}, seed {}", attempt.seed),
        }
    }
}
