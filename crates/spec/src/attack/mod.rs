//! Large inputs that break well-known ways to write a solution. Each attack gives the values of the lists, words or
//! graphs that suit it, and leaves the rest of the input to the generator.

mod buckets;
mod collision;
mod paths;
mod pivots;
mod probing;
mod targets;
mod words;

pub use buckets::{Table, TableSize};
use targets::{Targets, Variants};

use crate::generate::{Dictionary, Recipe};
use crate::tree::Spec;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attack {
    /// This attacks `unordered_map` and `unordered_set`.
    GccTable,
    /// This attacks a table whose size is a power of two, such as `gp_hash_table`.
    MaskedTable,
    PythonTable,
    PolynomialHash,
    ShortestPaths,
    Quicksort,
}

/// This is what is known about the programs that are attacked. The default knows nothing.
#[derive(Clone, Default)]
pub struct AttackFacts {
    pub dictionary: Dictionary,
    /// This says how their `unordered_map` may grow. If this is empty, recent versions of GCC are assumed.
    pub tables: Vec<Table>,
    /// These attacks come first, and in all their variants.
    pub suspected: Vec<Attack>,
    pub skipped: Vec<Attack>,
}

const ATTACKS: [Attack; 6] = [
    Attack::GccTable,
    Attack::PythonTable,
    Attack::PolynomialHash,
    Attack::ShortestPaths,
    Attack::Quicksort,
    Attack::MaskedTable,
];

impl Spec {
    /// Returns the attacks that fit this spec, as recipes for [`crate::LARGEST_SIZE`]. The likeliest come first.
    pub fn attack_recipes(&self, facts: &AttackFacts) -> Vec<Recipe> {
        let targets = Targets::of(self);
        let (mut suspected, mut others) = (Vec::new(), Vec::new());
        for attack in ATTACKS.into_iter().filter(|attack| !facts.skipped.contains(attack)) {
            let Variants { mut usual, rare } = match attack {
                Attack::GccTable => buckets::against_gcc(&targets, &facts.tables),
                Attack::MaskedTable => buckets::against_masks(&targets),
                Attack::PythonTable => probing::variants(&targets),
                Attack::PolynomialHash => words::variants(&targets, &facts.dictionary),
                Attack::ShortestPaths => paths::variants(&targets),
                Attack::Quicksort => pivots::variants(&targets),
            };
            if facts.suspected.contains(&attack) {
                usual.extend(rare);
                suspected.push(usual);
            } else {
                others.push(usual);
            }
        }
        [in_turns(&suspected), in_turns(&others)].concat()
    }

    /// Returns the greatest lengths of the long lists and columns of numbers. A program may reserve that much room.
    pub fn longest_series(&self) -> Vec<usize> {
        Targets::of(self).series.iter().map(|series| series.longest).collect()
    }
}

/// Returns the first recipe of each list, then the second of each, and so on.
fn in_turns(lists: &[Vec<Recipe>]) -> Vec<Recipe> {
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    (0..longest).flat_map(|turn| lists.iter().filter_map(move |list| list.get(turn).cloned())).collect()
}
