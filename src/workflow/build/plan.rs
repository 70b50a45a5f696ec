//! Plans which inputs a subtask gets: its edges, random ones, many small cases in one, its limits, and attacks.

use std::ops::RangeInclusive;

use olymp_spec::{AttackFacts, Dictionary, LARGEST_SIZE, Recipe, Spec};

const SMALLEST_SIZES: [u64; 3] = [0, 1, 2];
/// An input with one name at a bound has this size.
const EDGE_SIZE: u64 = 8;
/// The random inputs take these sizes in turn.
const RANDOM_SIZES: [u64; 20] =
    [3, 8, 100, 5, 20, 1000, 2, 10, 50, 4, 10_000, 6, 15, 300, 3, 30, 3000, 5, 12, 100];
const PACKED_SIZES: [u64; 3] = [4, 10, 30];
/// More random inputs are drawn than are kept, so that there is a choice among their answers.
const RANDOM_CANDIDATES: u64 = 120;
const RANDOM_LARGEST: u64 = 6;
const MEGABYTE: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Edge,
    Random,
    /// The input has many small cases.
    Packed,
    Largest,
    Attack,
    /// A search found the input, because a wrong solution fails on it.
    Found,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Edge => "edge",
            Kind::Random => "random",
            Kind::Packed => "cases",
            Kind::Largest => "largest",
            Kind::Attack => "attack",
            Kind::Found => "against",
        }
    }
}

/// One input to make.
pub enum PlannedInput {
    Random {
        seed: u64,
        size: u64,
    },
    /// The condition may well be impossible.
    AtBound {
        condition: String,
        seed: u64,
    },
    Packed {
        seed: u64,
        size: u64,
    },
    Largest(Box<Recipe>),
}

/// Inputs of one kind, with the most useful first. They are made until there are enough inputs and enough bytes.
pub struct Batch {
    pub kind: Kind,
    pub planned: Vec<PlannedInput>,
    pub enough_inputs: usize,
    pub enough_bytes: u64,
}

impl PlannedInput {
    /// Gives `None` if the spec has no such input, and need not have one.
    pub fn make(&self, spec: &Spec, dictionary: &Dictionary) -> Option<Result<Vec<u8>, String>> {
        match self {
            PlannedInput::Random { seed, size } => {
                Some(spec.generate_from(&Recipe::random(*seed, dictionary), *size))
            }
            PlannedInput::AtBound { condition, seed } => {
                spec.requiring(condition).ok()?.generate(*seed, EDGE_SIZE).ok().map(Ok)
            }
            PlannedInput::Packed { seed, size } => spec.packed_cases(*seed, *size, dictionary).map(Ok),
            PlannedInput::Largest(recipe) => Some(spec.generate_from(recipe, LARGEST_SIZE)),
        }
    }

    pub fn purpose(&self) -> Option<String> {
        match self {
            PlannedInput::Random { .. } => None,
            PlannedInput::AtBound { condition, .. } => Some(condition.clone()),
            PlannedInput::Packed { .. } => Some("many small cases".into()),
            PlannedInput::Largest(recipe) => Some(recipe.name()),
        }
    }
}

/// Each subtask has seeds of its own, so that two with the same spec get different tests. Subtasks add up, so each gets
/// half as much as a problem that has none.
pub fn of(spec: &Spec, subtask: Option<usize>, facts: &AttackFacts) -> Vec<Batch> {
    let (first_seed, divisor) = subtask.map_or((0, 1), |number| (number as u64 * 1000, 2));
    let mut seeds = first_seed..;
    let mut seed = || seeds.next().unwrap_or_default();

    let mut edges = Vec::from(SMALLEST_SIZES.map(|size| PlannedInput::Random { seed: seed(), size }));
    let conditions = [bounds(spec, RangeInclusive::start), bounds(spec, RangeInclusive::end)].concat();
    edges.extend(conditions.into_iter().map(|condition| PlannedInput::AtBound { condition, seed: seed() }));
    let sizes = RANDOM_SIZES.into_iter().cycle().take((RANDOM_CANDIDATES / divisor) as usize);
    let random = sizes.map(|size| PlannedInput::Random { seed: seed(), size }).collect();
    let packed = PACKED_SIZES.map(|size| PlannedInput::Packed { seed: seed(), size }).into();
    let random_largest = (0..RANDOM_LARGEST / divisor)
        .map(|_| PlannedInput::Random { seed: seed(), size: LARGEST_SIZE })
        .collect();
    let largest = |recipes: Vec<Recipe>, most: u64| {
        recipes.into_iter().take((most / divisor) as usize).map(Box::new).map(PlannedInput::Largest).collect()
    };
    let batch = |kind, planned, enough_inputs: u64, megabytes: u64| Batch {
        kind,
        planned,
        enough_inputs: (enough_inputs / divisor) as usize,
        enough_bytes: megabytes * MEGABYTE / divisor,
    };
    vec![
        batch(Kind::Edge, edges, 10, 20),
        batch(Kind::Random, random, 10, 10),
        batch(Kind::Packed, packed, 2, 10),
        batch(Kind::Largest, largest(spec.limit_recipes(first_seed), 32), 12, 40),
        batch(Kind::Largest, random_largest, 2, 10),
        batch(Kind::Attack, largest(spec.attack_recipes(facts), 16), 6, 30),
    ]
}

/// Gives a condition such as `n = 1` for each number that has a bound on that side.
fn bounds(spec: &Spec, side: fn(&RangeInclusive<i64>) -> &i64) -> Vec<String> {
    let bound = |name: &str| {
        let value = *side(&spec.range(name)?);
        (value.unsigned_abs() < i64::MAX as u64).then(|| format!("{name} = {value}"))
    };
    spec.names().into_iter().filter_map(bound).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bound_is_reached_and_the_largest_inputs_have_the_extreme_values() {
        let spec = Spec::parse("n k : 1 <= k <= n <= 300\na[n] : -7 <= a <= 1e9").unwrap();
        let numbers = |input: PlannedInput| {
            let text = String::from_utf8(input.make(&spec, &Dictionary::default())?.unwrap()).unwrap();
            text.split_whitespace().map(|word| word.parse().ok()).collect()
        };
        let planned = of(&spec, Some(1), &AttackFacts::default()).into_iter().flat_map(|batch| batch.planned);
        let inputs: Vec<Vec<i64>> = planned.filter_map(numbers).collect();
        for start in [[1, 1], [300, 300], [300, 1]] {
            assert!(inputs.iter().any(|input| input.starts_with(&start)), "{start:?}");
        }
        for value in [-7, 1_000_000_000] {
            assert!(inputs.iter().any(|input| input[2..] == [value; 300]), "{value}");
        }
    }
}
