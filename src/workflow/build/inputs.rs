//! Makes the inputs of a subtask's plan, and validates them. If some are lost, it also runs the problem's generator.

use std::cmp::Reverse;

use anyhow::{Context, Result, bail};
use olymp_base::interrupt;
use olymp_base::text::counted;
use olymp_judge::{Jury, Legality, hash_of_plain, pool};
use olymp_problem::Group;
use olymp_spec::{AttackFacts, Dictionary};

use super::plan::{self, Batch, Kind};
use super::suite::{NewTest, Part};

/// A batch is made this many inputs at a time, however many workers there are. So it ends alike on every machine.
const INPUTS_AT_A_TIME: usize = 4;
const GENERATOR_SEEDS: u64 = 30;
const GENERATED_LARGEST: usize = 8;
/// An input is large if three in four of the spec's largest ones are at most this many times as long.
const LARGE_RATIO: u64 = 10;
/// If a validator refuses more of the largest inputs than this, the rest have only special shapes, such as equal values.
/// The share is above a half, because a rule such as "the sum is even" refuses half of the inputs of every shape.
const MOST_REFUSED_PERCENT: usize = 66;

pub struct Inputs {
    pub tests: Vec<NewTest>,
    /// From this many bytes on, a test counts as large.
    pub large_bytes: u64,
    /// The validator refused most of the largest inputs, and the generator gave no large one in their place.
    pub lacks_large_inputs: bool,
    /// These sentences say why there are not more tests.
    pub losses: Vec<String>,
}

enum Drawn {
    Legal(NewTest),
    Refused {
        reason: String,
        bytes: u64,
    },
    NotMade(String),
    /// The spec has no such input, and that is no loss.
    Needless,
}

struct Maker<'a> {
    jury: &'a Jury<'a>,
    group: &'a Group,
    tests: Vec<NewTest>,
    losses: Vec<String>,
    refusals: Vec<String>,
    /// These are the lengths of the spec's largest inputs, also of those that the validator refused.
    largest: Vec<u64>,
    refused_largest: usize,
}

pub fn make(
    jury: &Jury,
    part: Part,
    group: &Group,
    dictionary: &Dictionary,
    facts: &AttackFacts,
) -> Result<Inputs> {
    let spec = group.rules.spec.as_ref().context("there is no input.spec")?;
    let mut maker = Maker {
        jury,
        group,
        tests: Vec::new(),
        losses: Vec::new(),
        refusals: Vec::new(),
        largest: Vec::new(),
        refused_largest: 0,
    };
    for Batch { kind, planned, enough_inputs, enough_bytes } in plan::of(spec, part, facts) {
        let first = maker.tests.len();
        let is_full = |tests: &[NewTest]| {
            tests.len() >= enough_inputs && tests.iter().map(|test| test.bytes).sum::<u64>() >= enough_bytes
        };
        for chunk in planned.chunks(INPUTS_AT_A_TIME) {
            if is_full(&maker.tests[first..]) {
                break;
            }
            let drawn = pool::map(jury.jobs(), chunk, |input| match input.make(spec, dictionary) {
                Some(Ok(bytes)) => maker.validated(&bytes, kind, input.purpose()),
                Some(Err(why)) if kind != Kind::Attack => Ok(Drawn::NotMade(why)),
                _ => Ok(Drawn::Needless),
            });
            interrupt::check()?;
            for drawn in drawn {
                if !is_full(&maker.tests[first..]) {
                    maker.add(kind, drawn?);
                }
            }
        }
    }
    maker.finish(part)
}

impl Maker<'_> {
    fn validated(&self, input: &[u8], kind: Kind, purpose: Option<String>) -> Result<Drawn> {
        let (hash, bytes) = (hash_of_plain(input), input.len() as u64);
        let input = self.jury.host().keep("input", input)?;
        Ok(match self.jury.validators().validate(&self.group.rules, &input, &interrupt::is_requested)? {
            Legality::Illegal(reason) => Drawn::Refused { reason, bytes },
            Legality::LegalInPart(why) | Legality::Unchecked(why) => {
                bail!("the tests could be illegal, because the validator cannot run: {why}")
            }
            Legality::Legal => Drawn::Legal(NewTest { kind, hash, bytes, input, answer: None, purpose }),
        })
    }

    fn add(&mut self, kind: Kind, drawn: Drawn) {
        if let Drawn::Legal(NewTest { bytes, .. }) | Drawn::Refused { bytes, .. } = drawn
            && kind == Kind::Largest
        {
            self.largest.push(bytes);
            self.refused_largest += usize::from(matches!(drawn, Drawn::Refused { .. }));
        }
        match drawn {
            Drawn::Legal(test) => self.add_if_new(test),
            Drawn::Refused { reason, .. } => self.refusals.push(reason),
            Drawn::NotMade(why) => self.note_loss(format!("input.spec: {why}")),
            Drawn::Needless => {}
        }
    }

    fn add_if_new(&mut self, test: NewTest) {
        match self.tests.iter_mut().find(|known| known.hash == test.hash) {
            // Some random tests are dropped later, and this input must stay.
            Some(known) if known.kind == Kind::Random => *known = test,
            Some(_) => {}
            None => self.tests.push(test),
        }
    }

    fn note_loss(&mut self, loss: String) {
        if !self.losses.contains(&loss) {
            self.losses.push(loss);
        }
    }

    fn finish(mut self, part: Part) -> Result<Inputs> {
        self.largest.sort_unstable();
        let large_bytes = match self.largest.get(self.largest.len() * 3 / 4) {
            Some(typical) => typical / LARGE_RATIO,
            None => 1 + self.tests.iter().map(|test| test.bytes).max().unwrap_or(0),
        };
        if let Some(first) = self.refusals.first() {
            let inputs = counted(self.refusals.len(), "input");
            self.note_loss(format!(
                "the validator refuses {inputs} that input.spec allows, such as: {first}"
            ));
        }
        let mut lacks_large_inputs = 100 * self.refused_largest > MOST_REFUSED_PERCENT * self.largest.len();
        if !self.losses.is_empty() {
            let generated = self.run_generator(part)?;
            lacks_large_inputs &= generated.iter().all(|test| test.bytes < large_bytes);
            self.add_generated(generated, large_bytes);
        }
        Ok(Inputs { tests: self.tests, large_bytes, lacks_large_inputs, losses: self.losses })
    }

    /// A generator knows nothing of subtasks, so an input that breaks their rules is only skipped.
    fn run_generator(&mut self, part: Part) -> Result<Vec<NewTest>> {
        let Some(generator) = &self.jury.problem().generator else { return Ok(Vec::new()) };
        let seeds = Vec::from_iter((1..=GENERATOR_SEEDS).map(|seed| seed + 1000 * part.unwrap_or(0) as u64));
        let drawn = pool::map(self.jury.jobs(), &seeds, |seed| {
            match self.jury.sources().generate(generator, &[seed.to_string()], &interrupt::is_requested) {
                Ok(input) => {
                    self.validated(&input, Kind::Random, Some(format!("seed {seed} of the generator")))
                }
                Err(fault) => Ok(Drawn::NotMade(format!("{fault:#}"))),
            }
        });
        interrupt::check()?;
        let (mut tests, mut faults) = (Vec::new(), Vec::new());
        for drawn in drawn {
            match drawn? {
                Drawn::Legal(test) => tests.push(test),
                Drawn::NotMade(fault) => faults.push(fault),
                Drawn::Refused { .. } | Drawn::Needless => {}
            }
        }
        self.losses.extend(faults.into_iter().take(1));
        Ok(tests)
    }

    fn add_generated(&mut self, mut tests: Vec<NewTest>, large_bytes: u64) {
        tests.sort_by_key(|test| Reverse(test.bytes));
        for (place, test) in tests.into_iter().enumerate() {
            if test.bytes < large_bytes {
                self.add_if_new(test);
            } else if place < GENERATED_LARGEST {
                self.add_if_new(NewTest { kind: Kind::Largest, ..test });
            }
        }
    }
}
