//! Makes the inputs of a subtask's plan, and has them validated. The problem's generator steps in where they fail.

use std::cmp::Reverse;

use anyhow::{Context, Result};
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

pub struct Inputs {
    pub tests: Vec<NewTest>,
    /// From this many bytes on, a test counts as large.
    pub large_bytes: u64,
    /// The reasons why there are not more.
    pub losses: Vec<String>,
}

enum Drawn {
    Legal(NewTest),
    Refused { reason: String, bytes: u64 },
    NotMade(String),
    Needless,
}

struct Maker<'a> {
    jury: &'a Jury<'a>,
    group: &'a Group,
    tests: Vec<NewTest>,
    losses: Vec<String>,
    refusals: Vec<String>,
    /// The lengths of the spec's largest inputs, whether or not the validator took them.
    largest: Vec<u64>,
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
    };
    for Batch { kind, drafts, fewest, most_bytes } in plan::of(spec, part, facts) {
        let first = maker.tests.len();
        let is_full = |tests: &[NewTest]| {
            tests.len() >= fewest && tests.iter().map(|test| test.bytes).sum::<u64>() >= most_bytes
        };
        for drafts in drafts.chunks(INPUTS_AT_A_TIME) {
            if is_full(&maker.tests[first..]) {
                break;
            }
            let drawn = pool::map(jury.jobs(), drafts, |draft| match draft.make(spec, dictionary) {
                Some(Ok(bytes)) => maker.validated(&bytes, kind, draft.purpose()),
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
            _ => Drawn::Legal(NewTest { kind, hash, bytes, input, answer: None, purpose }),
        })
    }

    fn add(&mut self, kind: Kind, drawn: Drawn) {
        if let Drawn::Legal(NewTest { bytes, .. }) | Drawn::Refused { bytes, .. } = drawn
            && kind == Kind::Largest
        {
            self.largest.push(bytes);
        }
        match drawn {
            Drawn::Legal(test) => self.add_if_new(test),
            Drawn::Refused { reason, .. } => self.refusals.push(reason),
            Drawn::NotMade(why) => self.lose(format!("input.spec: {why}")),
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

    fn lose(&mut self, loss: String) {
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
            self.lose(format!("the validator refuses {inputs} that input.spec allows, such as: {first}"));
        }
        if !self.losses.is_empty() {
            self.add_generated(part, large_bytes)?;
        }
        Ok(Inputs { tests: self.tests, large_bytes, losses: self.losses })
    }

    /// A generator knows nothing of subtasks, so an input that breaks their rules is only skipped.
    fn add_generated(&mut self, part: Part, large_bytes: u64) -> Result<()> {
        let Some(generator) = &self.jury.problem().generator else { return Ok(()) };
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
        tests.sort_by_key(|test| Reverse(test.bytes));
        for (place, test) in tests.into_iter().enumerate() {
            if test.bytes < large_bytes {
                self.add_if_new(test);
            } else if place < GENERATED_LARGEST {
                self.add_if_new(NewTest { kind: Kind::Largest, ..test });
            }
        }
        Ok(())
    }
}
