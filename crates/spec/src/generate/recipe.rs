//! How an input looks, apart from its size.

use std::sync::Arc;

use super::given::{EdgesWanted, Given, GivenEdge, NumbersWanted, WordWanted};
use super::random::mixed;

/// Numbers and words from the sources of programs, which are likelier than others to matter to them.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    pub numbers: Vec<i64>,
    pub words: Vec<Vec<u8>>,
}

/// How an input looks, apart from its size.
#[derive(Clone)]
pub struct Recipe {
    name: String,
    pub(super) seed: u64,
    pub(super) is_one_case: bool,
    pub(super) given: Given,
}

impl Recipe {
    pub fn random(seed: u64, _dictionary: &Dictionary) -> Recipe {
        Recipe { name: "random values".into(), seed, is_one_case: false, given: Given::default() }
    }

    /// One case whose counts are as large as the size allows, with uniform values. Attacks start from it.
    pub fn one_case(seed: u64) -> Recipe {
        Recipe { is_one_case: true, ..Recipe::random(seed, &Dictionary::default()) }
    }

    /// A neighbour, in which one choice is changed.
    pub fn varied(&self, seed: u64) -> Recipe {
        Recipe { seed: mixed(self.seed) ^ seed, ..self.clone() }
    }

    /// For the user, as "the most cases".
    pub fn name(&self) -> String {
        self.name.clone()
    }

    pub fn named(self, name: &str) -> Recipe {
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
