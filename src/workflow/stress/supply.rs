//! Where inputs come from, in an order that depends only on the seed.

use std::collections::HashSet;

use anyhow::Result;
use olymp_judge::Evaluator;
use olymp_problem::{Builtin, Problem, Source, Test};

pub enum Supply<'a> {
    Families(&'a dyn Builtin),
    /// A program that gets a seed.
    Program(&'a Source),
    /// The problem's own tests.
    Tests,
}

/// One input, not yet made.
#[derive(Clone, Copy, Default)]
pub struct Attempt<'a> {
    pub test: Option<&'a Test>,
    pub family: usize,
    pub seed: u64,
    pub size: u32,
}

const LARGEST: u32 = u32::MAX;
/// The largest size comes early, so that even a language that starts slowly gets there.
const FIRST_SWEEP: &[u32] = &[2, 4, 12, LARGEST, 1, 3, 5, 7, 40, 1000, 30_000];
const TINY_SWEEP: &[u32] = &[2, 3, 4, 5, 6, 7, 8, 10, 14, 20];
const LARGE_SWEEP: &[u32] = &[50, 200, 2000, 20_000, LARGEST];

impl Supply<'_> {
    pub fn attempts<'a>(
        &self,
        problem: &'a Problem,
        seed: u64,
    ) -> Box<dyn Iterator<Item = Attempt<'a>> + 'a> {
        match self {
            Supply::Families(builtin) => {
                let largest = problem.root.rules.spec.as_ref().map_or(1, |spec| builtin.largest_size(spec));
                let families = builtin.families();
                let mut order: Vec<usize> = (0..families.len()).collect();
                // At the largest size each run is slow, and these are the likeliest to matter there.
                order.sort_by_key(|&family| !families[family].is_adversarial);
                let later = std::iter::repeat_n(TINY_SWEEP, 8).chain([LARGE_SWEEP]).cycle();
                // Apart, so that neighbouring seeds share no input.
                let seeds = (0..).map(move |sweep: u64| seed.wrapping_add(sweep.wrapping_mul(1_000_003)));
                let sweeps = [FIRST_SWEEP].into_iter().chain(later).zip(seeds);
                let steps = sweeps.flat_map(|(sizes, seed)| sizes.iter().map(move |&size| (seed, size)));
                Box::new(steps.flat_map(move |(seed, size)| {
                    let families: Vec<usize> =
                        if size == LARGEST { order.clone() } else { (0..order.len()).collect() };
                    families.into_iter().map(move |family| Attempt {
                        test: None,
                        family,
                        seed,
                        size: size.min(largest),
                    })
                }))
            }
            Supply::Program(_) => Box::new(
                (0..).map(move |step| Attempt { seed: seed.wrapping_add(step), ..Attempt::default() }),
            ),
            Supply::Tests => {
                let mut seen = HashSet::new();
                let distinct = problem.root.tests().into_iter().filter(move |test| seen.insert(test.data));
                Box::new(distinct.map(|test| Attempt { test: Some(test), ..Attempt::default() }))
            }
        }
    }

    pub fn make(
        &self,
        evaluator: &Evaluator,
        attempt: Attempt,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<u8>> {
        match (self, attempt.test) {
            (_, Some(test)) => evaluator.input_bytes(test.data),
            (Supply::Program(generator), None) => {
                evaluator.generate(generator, &[attempt.seed.to_string()], is_cancelled)
            }
            (_, None) => evaluator.draw(attempt.family, attempt.seed, attempt.size, None),
        }
    }

    pub fn describe(&self, Attempt { test, family, seed, size }: Attempt) -> String {
        match (self, test) {
            (_, Some(test)) => format!("test {}", test.name),
            (Supply::Families(builtin), None) => {
                format!("family {}, size {size}, seed {seed}", builtin.families()[family].name)
            }
            (_, None) => format!("seed {seed}"),
        }
    }

    /// What the input is after, where a solution with a sound idea can fail on it.
    pub fn purpose(&self, attempt: Attempt) -> Option<String> {
        let Supply::Families(builtin) = self else { return None };
        builtin.families()[attempt.family].purpose()
    }
}
