//! Turns the jury's tests and its ways to make new inputs into the sources of a search.

use std::collections::HashSet;

use anyhow::Result;
use olymp_judge::{InputSource, Jury};
use olymp_problem::{Builtin, Source as Program, Test};
use olymp_search::schedule::{self, Schedule, Sizes};
use olymp_search::{Attempt, IsCancelled, Kind, Source, SpecInputs, Trust};
use olymp_spec::Spec;

/// This stands for the seed among a generator's arguments. Without it, the seed comes last.
const SEED: &str = "{seed}";

/// Says which new inputs a search wants.
pub struct NewInputs<'a> {
    /// These are made from the problem's spec, a subtask's or a draft.
    pub from_spec: Option<SpecInputs<'a>>,
    pub sizes: Sizes,
    pub seed: u64,
    /// This says how far the generator and the families are trusted. The other sources are always guesses.
    pub trust: Trust,
}

enum Origin<'a> {
    Given { name: &'a str, input: &'a [u8] },
    Tests(Vec<&'a Test>),
    Families(&'a dyn Builtin, &'a Spec),
    Generator(&'a Program, &'a [String]),
    Commands(Vec<(&'a Program, &'a [String])>),
}

struct JurySource<'a> {
    jury: &'a Jury<'a>,
    origin: Origin<'a>,
    trust: Trust,
    schedule: Schedule,
}

pub fn generator_of<'a>(jury: &'a Jury) -> Option<&'a Program> {
    match jury.sources().new_inputs(None).first() {
        Some(InputSource::Generator(generator, _)) => Some(generator),
        _ => None,
    }
}

pub fn of_given<'a>(
    jury: &'a Jury<'a>,
    name: &'a str,
    input: &'a [u8],
    trust: Trust,
) -> Box<dyn Source + 'a> {
    let (origin, schedule) = (Origin::Given { name, input }, schedule::once_each(vec![0]));
    Box::new(JurySource { jury, origin, trust, schedule })
}

/// Offers those of the problem's tests that have these indices. Tests that share their data are offered once.
pub fn of_tests<'a>(jury: &'a Jury<'a>, mut indices: Vec<usize>) -> Box<dyn Source + 'a> {
    let (tests, mut seen) = (jury.problem().root.tests(), HashSet::new());
    indices.retain(|&index| seen.insert(tests[index].data));
    let (origin, schedule) = (Origin::Tests(tests), schedule::once_each(indices));
    Box::new(JurySource { jury, origin, trust: Trust::Promised, schedule })
}

pub fn of_new_inputs<'a>(jury: &'a Jury<'a>, wanted: NewInputs<'a>) -> Vec<Box<dyn Source + 'a>> {
    let NewInputs { from_spec, sizes, seed, trust } = wanted;
    let mut sources: Vec<Box<dyn Source>> = Vec::new();
    let of = |origin, trust, schedule| Box::new(JurySource { jury, origin, trust, schedule });
    let mut commands = Vec::new();
    for source in jury.sources().new_inputs(from_spec.as_ref().map(|inputs| inputs.spec)) {
        match source {
            InputSource::Families(builtin, spec) => {
                let is_adversarial = builtin.families().iter().map(|family| family.is_adversarial).collect();
                let schedule = schedule::of_families(is_adversarial, builtin.largest_size(spec), sizes, seed);
                sources.push(of(Origin::Families(builtin, spec), trust, schedule));
            }
            InputSource::Generator(generator, arguments) => {
                sources.push(of(
                    Origin::Generator(generator, arguments),
                    trust,
                    schedule::of_generator(seed),
                ));
            }
            InputSource::Spec(_) => {
                sources.extend(from_spec.iter().flat_map(|inputs| inputs.of_sizes(sizes)))
            }
            InputSource::Command(generator, arguments) => commands.push((generator, arguments)),
        }
    }
    if !commands.is_empty() {
        let schedule = schedule::of_commands(commands.len(), seed);
        sources.push(of(Origin::Commands(commands), Trust::Guessed, schedule));
    }
    sources
}

impl Source for JurySource<'_> {
    fn kind(&self) -> Kind {
        match self.origin {
            Origin::Given { .. } => Kind::Given,
            Origin::Tests(_) => Kind::Tests,
            Origin::Families(..) => Kind::Families,
            Origin::Generator(..) => Kind::Generator,
            Origin::Commands(_) => Kind::Commands,
        }
    }

    fn trust(&self) -> Trust {
        self.trust
    }

    fn next_attempt(&mut self) -> Option<Attempt> {
        self.schedule.next()
    }

    fn make(&self, Attempt { index, seed, size }: Attempt, is_cancelled: IsCancelled) -> Result<Vec<u8>> {
        let generate = |generator, arguments| {
            self.jury.sources().generate(generator, &with_seed(arguments, seed), is_cancelled)
        };
        match &self.origin {
            Origin::Given { input, .. } => Ok(input.to_vec()),
            Origin::Tests(tests) => self.jury.sources().input_bytes(tests[index].data),
            Origin::Families(builtin, spec) => Ok(builtin.generate(index, seed, size, spec)),
            Origin::Generator(generator, arguments) => generate(generator, arguments),
            Origin::Commands(commands) => generate(commands[index].0, commands[index].1),
        }
    }

    fn describe(&self, Attempt { index, seed, size }: Attempt) -> String {
        match &self.origin {
            Origin::Given { name, .. } => name.to_string(),
            Origin::Tests(tests) => format!("test {}", tests[index].name),
            Origin::Families(builtin, _) => {
                format!("family {}, size {size}, seed {seed}", builtin.families()[index].name)
            }
            Origin::Generator(..) => format!("seed {seed}"),
            Origin::Commands(commands) => {
                let (generator, arguments) = commands[index];
                format!("{} {}", generator.content.file_name(), with_seed(arguments, seed).join(" "))
            }
        }
    }

    fn purpose(&self, attempt: Attempt) -> Option<String> {
        let Origin::Families(builtin, _) = self.origin else { return None };
        builtin.families()[attempt.index].purpose()
    }
}

fn with_seed(arguments: &[String], seed: u64) -> Vec<String> {
    let mut words: Vec<String> = arguments.iter().map(|word| word.replace(SEED, &seed.to_string())).collect();
    if words == arguments {
        words.push(seed.to_string());
    }
    words
}
