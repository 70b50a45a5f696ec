//! A source that learns from the traces of a program. It keeps the inputs that reach new code or bring the two sides of
//! a comparison closer, and offers their mutants.
//!
//! An attempt is planned when it is taken, traced when it is made, and learnt from when it is heard. Only the middle
//! step runs side by side, so the inputs depend on the seed alone.

mod corpus;
mod dice;
mod solving;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow};
use corpus::{Choice, Corpus, Traced};
use dice::Dice;
use olymp_spec::{Dictionary, Hint, Mutator, Parents, Recipe, Spec};

use crate::source::{Attempt, Effect, Kind, Source, Trust};
use crate::target::IsCancelled;
use crate::tokens::hash_of_bytes;
use crate::trace::{Operands, Trace, Tracer};

/// This many attempts are samples and generated inputs. If none of twice as many can be traced, the source ends.
const FIRST_INPUTS: usize = 24;
/// Later, one attempt in this many is still a generated input.
const ATTEMPTS_PER_FRESH: usize = 12;
const FRESH_SIZES: [u64; 8] = [2, 3, 1, 4, 6, 3, 10, 20];
/// A longer input is neither traced nor kept.
const MOST_BYTES: usize = 4000;

pub struct Mutants<'a> {
    spec: &'a Spec,
    dictionary: Dictionary,
    mutator: Mutator<'a>,
    tracer: &'a dyn Tracer,
    samples: Vec<Vec<u8>>,
    corpus: Corpus,
    dice: Dice,
    taken: usize,
    /// The attempts that were taken and not yet heard of, by their index.
    open: HashMap<usize, OpenAttempt>,
    /// The inputs that passed, by the index of their attempt, since the search may want one again for a run with checks.
    passed: HashMap<usize, Vec<u8>>,
    /// Holds the hashes of the inputs that were heard of, since their traces would teach nothing new.
    heard: HashSet<u64>,
}

struct OpenAttempt {
    plan: Plan,
    made: OnceLock<(Vec<u8>, Option<Trace>)>,
}

enum Plan {
    Sample(Vec<u8>),
    Fresh { size: u64 },
    Mutate(Choice),
    Solve(Choice),
}

impl<'a> Mutants<'a> {
    pub fn new(spec: &'a Spec, tracer: &'a dyn Tracer, dictionary: Dictionary, seed: u64) -> Mutants<'a> {
        Mutants {
            spec,
            mutator: Mutator::new(spec, dictionary.clone()),
            dictionary,
            tracer,
            samples: Vec::new(),
            corpus: Corpus::default(),
            dice: Dice::new(seed),
            taken: 0,
            open: HashMap::new(),
            passed: HashMap::new(),
            heard: HashSet::new(),
        }
    }

    /// Those that are short and legal are the first inputs.
    pub fn with_samples(self, mut samples: Vec<Vec<u8>>) -> Mutants<'a> {
        samples.retain(|sample| sample.len() <= MOST_BYTES && self.spec.allows(sample));
        samples.truncate(FIRST_INPUTS / 2);
        Mutants { samples, ..self }
    }

    fn next_plan(&mut self) -> Option<Plan> {
        if let Some(sample) = self.samples.pop() {
            return Some(Plan::Sample(sample));
        }
        let fresh = Plan::Fresh { size: FRESH_SIZES[self.dice.below(FRESH_SIZES.len())] };
        if self.corpus.is_empty() {
            return (self.taken - self.open.len() < 2 * FIRST_INPUTS).then_some(fresh);
        }
        if self.taken < FIRST_INPUTS || self.dice.below(ATTEMPTS_PER_FRESH) == 0 {
            return Some(fresh);
        }
        let choice = self.corpus.choose(&mut self.dice);
        let can_solve = choice.comparison.as_ref().is_some_and(|it| it.operands.difference().is_some());
        Some(if can_solve && self.dice.below(4) == 0 { Plan::Solve(choice) } else { Plan::Mutate(choice) })
    }

    /// Mostly one change is made, and sometimes several. If none is found, this gives the parent, which is not run again.
    fn mutate(&self, choice: &Choice, seed: u64) -> Vec<u8> {
        let hint = choice.comparison.as_ref().map(|comparison| match &comparison.operands {
            &Operands::Numbers(left, right) => Hint::Numbers(left, right),
            &Operands::Reals(left, right) => Hint::Numbers(left.round() as i64, right.round() as i64),
            Operands::Words(left, right) => Hint::Words(left, right),
        });
        let (mut input, mut dice) = (choice.parent.input.clone(), Dice::new(seed));
        for _ in 0..[1, 1, 1, 1, 2, 2, 3, 5][dice.below(8)] {
            let parents = Parents { input: &input, donor: &choice.donor.input, hint };
            if let Some(mutant) =
                self.mutator.mutant(parents, dice.roll()).filter(|it| it.len() <= MOST_BYTES)
            {
                input = mutant;
            }
        }
        input
    }

    fn trace(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        if input.len() > MOST_BYTES || self.heard.contains(&hash_of_bytes(input)) {
            return Ok(None);
        }
        self.tracer.trace_if_short(input, is_cancelled)
    }
}

impl Source for Mutants<'_> {
    fn kind(&self) -> Kind {
        Kind::Mutants
    }

    fn trust(&self) -> Trust {
        Trust::Guessed
    }

    fn next_attempt(&mut self) -> Option<Attempt> {
        let (plan, index) = (self.next_plan()?, self.taken);
        self.taken += 1;
        self.open.insert(index, OpenAttempt { plan, made: OnceLock::new() });
        Some(Attempt { index, seed: self.dice.roll(), ..Attempt::default() })
    }

    fn make(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<Vec<u8>> {
        let Some(open) = self.open.get(&attempt.index) else {
            return self.passed.get(&attempt.index).cloned().context("the mutant is no longer known");
        };
        if let Some((input, _)) = open.made.get() {
            return Ok(input.clone());
        }
        let with_trace = |input: Vec<u8>| self.trace(&input, is_cancelled).map(|trace| (input, trace));
        let (input, trace) = match &open.plan {
            Plan::Sample(sample) => with_trace(sample.clone())?,
            Plan::Fresh { size } => {
                let made = self.spec.generate_from(&Recipe::random(attempt.seed, &self.dictionary), *size);
                with_trace(made.map_err(|why| anyhow!("input.spec: {why}"))?)?
            }
            Plan::Mutate(choice) => with_trace(self.mutate(choice, attempt.seed))?,
            Plan::Solve(choice) => {
                let trace = |input: &[u8]| self.tracer.trace_if_short(input, is_cancelled);
                solving::towards_equality(&self.mutator, choice, attempt.seed, &trace)?
            }
        };
        // A run that was stopped may have led to another input than a whole one will.
        if !is_cancelled() {
            open.made.get_or_init(|| (input.clone(), trace));
        }
        Ok(input)
    }

    fn describe(&self, attempt: Attempt) -> String {
        format!("mutant {}", attempt.index + 1)
    }

    fn hear(&mut self, attempt: Attempt, effect: Effect) {
        let made = self.open.remove(&attempt.index).and_then(|open| open.made.into_inner());
        let Some((input, trace)) = made else { return };
        self.heard.insert(hash_of_bytes(&input));
        if !matches!(effect, Effect::Passed(_)) {
            return;
        }
        self.passed.insert(attempt.index, input.clone());
        if let Some(trace) = trace {
            self.corpus.learn(&Arc::new(Traced { input, trace }));
        }
    }
}
