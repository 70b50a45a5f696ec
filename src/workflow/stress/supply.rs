//! Where inputs come from, in an order that depends only on the seed.

use std::collections::HashSet;
use std::iter;

use anyhow::{Result, anyhow};
use olymp_judge::{InputSource, Jury};
use olymp_problem::{Builtin, Input, Problem, Source, Test};
use olymp_spec::Spec;

/// What stands for the seed among a generator's arguments. Without it, the seed comes last.
const SEED: &str = "{seed}";
pub const LARGEST: u32 = u32::MAX;
/// The largest size comes early, so that even a language that starts slowly gets there.
const FIRST_SWEEP: &[u32] = &[2, 4, 12, LARGEST, 1, 3, 5, 7, 40, 1000, 30_000];
const TINY_SWEEP: &[u32] = &[2, 3, 4, 5, 6, 7, 8, 10, 14, 20];
const LARGE_SWEEP: &[u32] = &[50, 200, 2000, 20_000, LARGEST];
/// For a spec the sizes only rise, as its reference may be a brute force that cannot follow for long.
const SMALL_SIZES: &[u32] = &[1, 2, 3, 4, 5, 6, 8];
/// An input of a hundred values takes hardly longer to try than a tiny one, and has more room for a rare pattern.
const MIXED_SIZES: &[u32] = &[2, 3, 4, 6, 8, 12, 18, 30, 50, 80, 100, 150];
const RISING_SIZES: &[u32] = &[12, 20, 40, 100, 300, 1500, 8000, 40_000, LARGEST];
/// A package's generators mostly make large tests, so each has a turn only after this many other inputs.
const INPUTS_PER_COMMAND: usize = 100;

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// An input that the user gave, with its name.
    Given(&'a str, &'a [u8]),
    Test(&'a Test),
    Family(&'a dyn Builtin, usize),
    /// The user's generator, with its arguments.
    Generator(&'a Source, &'a [String]),
    /// The command that makes one of the problem's tests. One more argument gives it another seed.
    Command(&'a Source, &'a [String]),
    Spec(&'a Spec),
}

/// One input, not yet made.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub origin: Origin<'a>,
    pub seed: u64,
    pub size: u32,
}

pub type Attempts<'a> = Box<dyn Iterator<Item = Attempt<'a>> + 'a>;

pub fn once(origin: Origin<'_>) -> Attempts<'_> {
    Box::new(iter::once(Attempt { origin, seed: 0, size: 0 }))
}

pub fn of_jury<'a>(jury: &'a Jury, spec: Option<&'a Spec>, seed: u64) -> Attempts<'a> {
    match jury.sources().new_inputs(spec).first() {
        Some(InputSource::Families(builtin, _)) => of_families(*builtin, spec, seed),
        Some(InputSource::Generator(generator, arguments)) if jury.sources().is_generator_named() => {
            of_generator(generator, arguments, seed)
        }
        _ => of_problem(jury.problem(), spec, seed),
    }
}

fn of_generator<'a>(generator: &'a Source, arguments: &'a [String], seed: u64) -> Attempts<'a> {
    let origin = Origin::Generator(generator, arguments);
    Box::new((0..).map(move |step| Attempt { origin, seed: seed.wrapping_add(step), size: 0 }))
}

fn of_families<'a>(builtin: &'a dyn Builtin, spec: Option<&Spec>, seed: u64) -> Attempts<'a> {
    let (families, largest) = (builtin.families(), spec.map_or(1, |spec| builtin.largest_size(spec)));
    let later = iter::repeat_n(TINY_SWEEP, 8).chain([LARGE_SWEEP]).cycle();
    let sweeps = [FIRST_SWEEP].into_iter().chain(later).zip(seeds(seed));
    let steps = sweeps.flat_map(|(sizes, seed)| sizes.iter().map(move |&size| (seed, size)));
    Box::new(steps.flat_map(move |(seed, size)| {
        let mut order: Vec<usize> = (0..families.len()).collect();
        // At the largest size each run is slow, and these are the likeliest to matter there.
        order.sort_by_key(|&family| size == LARGEST && !families[family].is_adversarial);
        let size = size.min(largest);
        order.into_iter().map(move |family| Attempt { origin: Origin::Family(builtin, family), seed, size })
    }))
}

/// The problem's own tests, and then inputs from all that can make new ones, in turns.
fn of_problem<'a>(problem: &'a Problem, spec: Option<&'a Spec>, seed: u64) -> Attempts<'a> {
    let generated = problem.generator.as_ref().map(|generator| of_generator(generator, &[], seed));
    let described = spec.map(|spec| of_spec(spec, seed));
    let new: Attempts = match (generated, described) {
        (Some(generated), Some(described)) => Box::new(generated.zip(described).flat_map(<[_; 2]>::from)),
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => Box::new(iter::empty()),
    };
    let mut seen = HashSet::new();
    let tests = problem.root.tests().into_iter().filter(move |test| seen.insert(test.data));
    Box::new(tests.flat_map(|test| once(Origin::Test(test))).chain(with_commands(problem, new, seed)))
}

pub fn of_spec(spec: &Spec, seed: u64) -> Attempts<'_> {
    let round = |sizes, sweeps| iter::repeat_n(sizes, sweeps).chain([RISING_SIZES]);
    let sizes = round(SMALL_SIZES, 10).chain(round(MIXED_SIZES, 40).cycle()).flatten();
    Box::new(sizes.zip(seeds(seed)).map(move |(&size, seed)| Attempt {
        origin: Origin::Spec(spec),
        seed,
        size,
    }))
}

fn with_commands<'a>(problem: &'a Problem, mut others: Attempts<'a>, seed: u64) -> Attempts<'a> {
    let command = |data: &'a olymp_problem::TestData| match &data.input {
        Input::Command { generator, arguments, files } if files.is_empty() => {
            Some(Origin::Command(generator, arguments))
        }
        _ => None,
    };
    if !problem.data.iter().any(|data| command(data).is_some()) {
        return others;
    }
    let commands = problem.data.iter().filter_map(command).cycle().zip(seeds(seed));
    Box::new(commands.flat_map(move |(origin, seed)| {
        let before: Vec<Attempt> = others.by_ref().take(INPUTS_PER_COMMAND).collect();
        before.into_iter().chain([Attempt { origin, seed, size: 0 }])
    }))
}

/// Far apart, so that neighbouring seeds share no input.
fn seeds(first: u64) -> impl Iterator<Item = u64> {
    (0..).map(move |step: u64| first.wrapping_add(step.wrapping_mul(1_000_003)))
}

impl<'a> Attempt<'a> {
    pub fn make(&self, jury: &Jury, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Result<Vec<u8>> {
        let Attempt { origin, seed, size } = *self;
        match origin {
            Origin::Given(_, input) => Ok(input.into()),
            Origin::Test(test) => jury.sources().input_bytes(test.data),
            Origin::Family(builtin, family) => {
                let spec =
                    jury.problem().root.rules.spec.as_ref().ok_or(anyhow!("a family needs an input.spec"))?;
                Ok(builtin.generate(family, seed, size, spec))
            }
            Origin::Generator(generator, arguments) | Origin::Command(generator, arguments) => {
                jury.sources().generate(generator, &with_seed(arguments, seed), is_cancelled)
            }
            Origin::Spec(spec) => {
                let size = if size == LARGEST { olymp_spec::LARGEST_SIZE } else { size.into() };
                spec.generate(seed, size).map_err(|why| anyhow!("input.spec: {why}"))
            }
        }
    }

    pub fn test(&self) -> Option<&'a Test> {
        if let Origin::Test(test) = self.origin { Some(test) } else { None }
    }

    /// olymp chose this input by itself, so nobody has vouched that it can be made, is legal or can be answered.
    pub fn is_own_idea(&self) -> bool {
        matches!(self.origin, Origin::Spec(_) | Origin::Command(..))
    }

    pub fn describe(&self) -> String {
        let Attempt { origin, seed, size } = *self;
        match origin {
            Origin::Given(name, _) => name.into(),
            Origin::Test(test) => format!("test {}", test.name),
            Origin::Family(builtin, family) => {
                format!("family {}, size {size}, seed {seed}", builtin.families()[family].name)
            }
            Origin::Generator(..) => format!("seed {seed}"),
            Origin::Command(generator, arguments) => {
                format!("{} {}", generator.content.file_name(), with_seed(arguments, seed).join(" "))
            }
            Origin::Spec(_) if size == LARGEST => format!("size max, seed {seed}"),
            Origin::Spec(_) => format!("size {size}, seed {seed}"),
        }
    }

    /// The end of a phrase such as "12 inputs from".
    pub fn source(&self) -> &'static str {
        match self.origin {
            Origin::Given(..) => "the given file",
            Origin::Test(_) => "the problem's tests",
            Origin::Family(..) => "the problem's families",
            Origin::Generator(..) | Origin::Command(..) => "generators",
            Origin::Spec(_) => "the spec",
        }
    }

    /// What the input is after, where a solution with a sound idea can fail on it.
    pub fn purpose(&self) -> Option<String> {
        let Origin::Family(builtin, family) = self.origin else { return None };
        builtin.families()[family].purpose()
    }
}

fn with_seed(arguments: &[String], seed: u64) -> Vec<String> {
    let mut words: Vec<String> = arguments.iter().map(|word| word.replace(SEED, &seed.to_string())).collect();
    if words == arguments {
        words.push(seed.to_string());
    }
    words
}
