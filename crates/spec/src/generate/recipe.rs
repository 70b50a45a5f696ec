//! How an input looks, apart from its size.

use std::sync::Arc;

use super::amount::Amount;
use super::design::Design;
use super::dictionary::Dictionary;
use super::given::{EdgesWanted, Given, GivenEdge, NumbersWanted, WordWanted};
use super::look::Context;
use super::plan::Role;
use crate::random::mixed;

/// This says how an input looks, apart from its size. It gives the same pattern at every size.
#[derive(Clone)]
pub struct Recipe {
    name: String,
    start: Start,
    /// This holds the seed of each change since the start. Only a spec tells which choices there are to change.
    changes: Vec<u64>,
    pub(super) dictionary: Dictionary,
    pub(super) given: Given,
}

#[derive(Clone)]
enum Start {
    Random(u64),
    OneCase(u64),
    Chosen(Design),
}

impl Recipe {
    fn new(name: &str, start: Start) -> Recipe {
        let (dictionary, given) = (Dictionary::default(), Given::default());
        Recipe { name: name.into(), start, changes: Vec::new(), dictionary, given }
    }

    /// Three in five of these recipes are plain. The others aim at rare values and patterns, and draw on `dictionary`.
    pub fn random(seed: u64, dictionary: &Dictionary) -> Recipe {
        Recipe::new("a random pattern", Start::Random(seed)).with_dictionary(dictionary)
    }

    /// Returns one case whose counts are as large as the size allows, with uniform values. Attacks start from it.
    pub fn one_case(seed: u64) -> Recipe {
        Recipe::new("random values", Start::OneCase(seed))
    }

    pub(super) fn of(design: Design, phrases: &[String]) -> Recipe {
        let name = if phrases.is_empty() { "the largest counts".into() } else { phrases.join(", ") };
        Recipe::new(&name, Start::Chosen(design))
    }

    /// Lets the changes of [`Recipe::varied`] draw on `dictionary`.
    pub fn with_dictionary(self, dictionary: &Dictionary) -> Recipe {
        Recipe { dictionary: dictionary.clone(), ..self }
    }

    /// Returns a neighbour, in which one choice is changed.
    pub fn varied(&self, seed: u64) -> Recipe {
        let mut varied = self.clone();
        varied.changes.push(seed);
        if self.changes.is_empty() && !matches!(self.start, Start::Random(_)) {
            varied.name = format!("a variation on {}", self.name);
        }
        varied
    }

    pub(super) fn design(&self, context: Context) -> Design {
        let mut design = match &self.start {
            Start::Random(seed) => Design::random(context, mixed(*seed)),
            Start::OneCase(seed) => {
                let mut design = Design::uniform(context, mixed(*seed));
                for (look, rules) in design.looks.iter_mut().zip(&context.plan.variables) {
                    if rules.counts_cases && rules.role == Role::Rival {
                        look.amount = Amount::Least;
                    }
                }
                design
            }
            Start::Chosen(design) if design.looks.len() == context.spec.variables.len() => design.clone(),
            // It was chosen for another spec.
            Start::Chosen(design) => Design::uniform(context, design.seed),
        };
        for &change in &self.changes {
            design.vary(context, mixed(change));
        }
        design
    }

    /// Describes the recipe for the user, as in "the most cases".
    pub fn name(&self) -> String {
        self.name.clone()
    }

    pub(crate) fn named(self, name: &str) -> Recipe {
        Recipe { name: name.into(), ..self }
    }

    /// Gives the values of the list or the repeated number `name`. A single number is a series of one, so
    /// this can also set a count. Values that are missing or illegal are drawn as usual.
    pub fn with_numbers(
        mut self,
        name: &str,
        give: impl Fn(&NumbersWanted) -> Option<Vec<i64>> + Send + Sync + 'static,
    ) -> Recipe {
        self.given.numbers.push((name.into(), Arc::new(give)));
        self
    }

    /// Gives each word that is called `name`. One that is missing or illegal is drawn as usual.
    pub fn with_words(
        mut self,
        name: &str,
        give: impl Fn(&WordWanted) -> Option<Vec<u8>> + Send + Sync + 'static,
    ) -> Recipe {
        self.given.words.push((name.into(), Arc::new(give)));
        self
    }

    /// Gives the first edges of each graph, in their order. They must connect a graph that has to be
    /// connected. If they are too few, random ones of the largest weight follow.
    pub fn with_edges(
        mut self,
        give: impl Fn(&EdgesWanted) -> Option<Vec<GivenEdge>> + Send + Sync + 'static,
    ) -> Recipe {
        self.given.edges = Some(Arc::new(give));
        self
    }
}
