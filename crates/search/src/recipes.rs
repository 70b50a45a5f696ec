//! The sources that make inputs from a spec: random ones of many sizes, its limits, and attacks.

use std::sync::{Arc, LazyLock, OnceLock};

use anyhow::{Result, anyhow};
use olymp_spec::{Dictionary, Generated, LARGEST_SIZE, Recipe, Spec};

use crate::schedule::{self, Schedule, Sizes};
use crate::source::{Attempt, Kind, LARGEST, SizedInput, Source, Trust};
use crate::target::IsCancelled;

/// Holds what the sources of one spec share. Its copies share the recipes for the limits, which are chosen only once.
#[derive(Clone)]
pub struct SpecInputs<'a> {
    pub spec: &'a Spec,
    pub(crate) dictionary: Dictionary,
    pub(crate) seed: u64,
    limits: Arc<OnceLock<Vec<Recipe>>>,
}

type MakeRecipes<'a> = Box<dyn FnOnce() -> Vec<Recipe> + Send + 'a>;

struct FromSpec<'a> {
    kind: Kind,
    inputs: SpecInputs<'a>,
    /// An attempt's index points into this list. An index past its end stands for a random recipe.
    recipes: LazyLock<Vec<Recipe>, MakeRecipes<'a>>,
    schedule: Schedule,
}

impl<'a> SpecInputs<'a> {
    pub fn new(spec: &'a Spec, dictionary: &Dictionary, seed: u64) -> SpecInputs<'a> {
        SpecInputs { spec, dictionary: dictionary.clone(), seed, limits: Arc::default() }
    }

    /// Gives the sources of random inputs and of the largest ones, as far as their sizes are wanted.
    pub fn of_sizes(&self, sizes: Sizes) -> Vec<Box<dyn Source + 'a>> {
        match sizes {
            Sizes::UpTo(most) => vec![self.random(Kind::Spec, most)],
            Sizes::Any => vec![self.random(Kind::Spec, LARGEST), self.limits()],
            Sizes::Largest => vec![self.limits()],
        }
    }

    /// This is for the part of a draft that keeps what all the samples have in common.
    pub fn cautious(&self) -> Box<dyn Source + 'a> {
        self.random(Kind::Cautious, LARGEST)
    }

    /// `attacks` is called only when the first one is wanted, since it may have to ask a compiler.
    pub fn attacks(&self, attacks: impl FnOnce() -> Vec<Recipe> + Send + 'a) -> Box<dyn Source + 'a> {
        self.source(Kind::Attacks, Box::new(attacks), schedule::of_largest(0))
    }

    fn random(&self, kind: Kind, most: u32) -> Box<dyn Source + 'a> {
        self.source(kind, Box::new(Vec::new), schedule::of_spec(most, self.seed))
    }

    /// Gives the spec's limits, and then random inputs of the largest size.
    fn limits(&self) -> Box<dyn Source + 'a> {
        let inputs = self.clone();
        self.source(
            Kind::Limits,
            Box::new(move || inputs.limit_recipes().to_vec()),
            schedule::of_largest(self.seed),
        )
    }

    fn source(&self, kind: Kind, recipes: MakeRecipes<'a>, schedule: Schedule) -> Box<dyn Source + 'a> {
        Box::new(FromSpec { kind, inputs: self.clone(), recipes: LazyLock::new(recipes), schedule })
    }

    pub(crate) fn limit_recipes(&self) -> &[Recipe] {
        self.limits.get_or_init(|| self.spec.limit_recipes(self.seed))
    }

    pub(crate) fn generate(
        &self,
        recipe: &Recipe,
        size: u32,
        is_cancelled: IsCancelled,
    ) -> Result<SizedInput> {
        let size = if size == LARGEST { LARGEST_SIZE } else { size.into() };
        match self.spec.generate_unless(recipe, size, is_cancelled) {
            Ok(Generated { input, size }) => {
                Ok(SizedInput { input, size: size.try_into().unwrap_or(LARGEST) })
            }
            Err(why) => Err(anyhow!("input.spec: {why}")),
        }
    }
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
        Ok(self.make_with_size(attempt, is_cancelled)?.input)
    }

    fn make_with_size(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<SizedInput> {
        let listed = self.recipes.get(attempt.index).cloned();
        let recipe = listed.unwrap_or_else(|| Recipe::random(attempt.seed, &self.inputs.dictionary));
        self.inputs.generate(&recipe, attempt.size, is_cancelled)
    }

    fn spec(&self) -> Option<&Spec> {
        Some(self.inputs.spec)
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
