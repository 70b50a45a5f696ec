//! Which inputs of a spec a subtask gets: its edges, random ones of rising sizes, and the largest.

use std::ops::RangeInclusive;

use olymp_search::count_tokens;
use olymp_spec::{LARGEST_SIZE, Spec};

const SMALLEST_SIZES: [u64; 3] = [0, 1, 2];
/// For an input with one name at a bound.
const EDGE_SIZE: u64 = 8;
const RANDOM_SIZES: [u64; 10] = [3, 5, 8, 8, 20, 20, 100, 100, 1000, 10_000];
const RANDOM_LARGEST: usize = 3;
/// For finding out what a condition does to an input's length.
const PROBE_SIZE: u64 = 50;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Edge,
    Random,
    Largest,
    /// By a search for an input that stops a wrong solution.
    Found,
}

pub struct Recipe {
    pub kind: Kind,
    /// What the input keeps to beside the spec, which may well be impossible.
    pub conditions: Option<String>,
    seed: u64,
    size: u64,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Edge => "edge",
            Kind::Random => "random",
            Kind::Largest => "largest",
            Kind::Found => "against",
        }
    }
}

impl Recipe {
    pub fn make(&self, spec: &Spec) -> Result<Vec<u8>, String> {
        match &self.conditions {
            None => spec.generate(self.seed, self.size),
            Some(conditions) => {
                spec.requiring(conditions).map_err(|error| error.to_string())?.generate(self.seed, self.size)
            }
        }
    }
}

/// Each subtask has seeds of its own, so that two with the same spec get different tests.
pub fn of(spec: &Spec, subtask: usize) -> Vec<Recipe> {
    let ends = [bounds(spec, RangeInclusive::start), bounds(spec, RangeInclusive::end)];
    let mut plans = Vec::from(SMALLEST_SIZES.map(|size| (Kind::Edge, None, size)));
    plans.extend(ends.iter().flatten().map(|bound| (Kind::Edge, Some(bound.clone()), EDGE_SIZE)));
    plans.extend(RANDOM_SIZES.map(|size| (Kind::Random, None, size)));
    plans.extend(std::iter::repeat_n((Kind::Largest, None, LARGEST_SIZE), RANDOM_LARGEST));
    let extremes = ends.iter().filter_map(|bounds| all_at_once(spec, bounds));
    plans.extend(extremes.map(|conditions| (Kind::Largest, Some(conditions), LARGEST_SIZE)));
    let seeds = subtask as u64 * 1000..;
    plans
        .into_iter()
        .zip(seeds)
        .map(|((kind, conditions, size), seed)| Recipe { kind, conditions, seed, size })
        .collect()
}

/// A condition such as `n = 1` for each number that has a bound on that side.
fn bounds(spec: &Spec, side: fn(&RangeInclusive<i64>) -> &i64) -> Vec<String> {
    let bound = |name: &str| {
        let value = *side(&spec.range(name)?);
        (value.unsigned_abs() < i64::MAX as u64).then(|| format!("{name} = {value}"))
    };
    spec.names().into_iter().filter_map(bound).collect()
}

/// Those of the bounds that can hold together and leave an input about as long: the values', and not the counts'.
fn all_at_once(spec: &Spec, bounds: &[String]) -> Option<String> {
    let length = |conditions| {
        let probe = Recipe { kind: Kind::Edge, conditions, seed: 1, size: PROBE_SIZE };
        probe.make(spec).ok().map(|input| count_tokens(&input))
    };
    let usual = length(None)?;
    let mut held: Option<String> = None;
    for bound in bounds {
        let more = Some(held.as_ref().map_or(bound.clone(), |held| format!("{held}; {bound}")));
        if length(more.clone()).is_some_and(|length| 4 * length.abs_diff(usual) <= usual) {
            held = more;
        }
    }
    held
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_bound_is_reached_and_the_largest_inputs_have_the_extreme_values() {
        let spec = Spec::parse("n k : 1 <= k <= n <= 300\na[n] : -7 <= a <= 1e9").unwrap();
        let numbers = |recipe: &Recipe| {
            let text = String::from_utf8(recipe.make(&spec).unwrap()).unwrap();
            text.split_whitespace().map(|word| word.parse().unwrap()).collect()
        };
        let inputs: Vec<Vec<i64>> = of(&spec, 1).iter().map(numbers).collect();
        for start in [[1, 1], [300, 300], [300, 1]] {
            assert!(inputs.iter().any(|input| input.starts_with(&start)), "{start:?}");
        }
        for value in [-7, 1_000_000_000] {
            assert!(inputs.iter().any(|input| input[2..] == [value; 300]), "{value}");
        }
    }
}
