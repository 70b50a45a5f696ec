//! A source that learns from the traces of programs. It keeps the inputs that reach new code or bring the two sides of
//! a comparison closer, and offers their mutants.
//!
//! An attempt is planned when it is taken, traced when it is made, and learnt from when it is heard. Only the middle
//! step runs side by side, so the inputs depend on the seed alone.

mod corpus;
mod planner;
mod solving;

use std::collections::{BTreeMap, HashMap};
use std::sync::OnceLock;

use anyhow::{Context, Result};
use corpus::{Choice, Traced};
use olymp_spec::{Hint, Mutator, Parents, Random, Recipe, Spec};
use planner::{MOST_BYTES, Plan, Planner};

use crate::recipes::SpecInputs;
use crate::source::{Attempt, Effect, Kind, Source, Trust};
use crate::target::IsCancelled;
use crate::trace::{Operands, Trace, Tracer};

/// The reference joins after this many attempts, since its build takes time. It then has one attempt in three.
const ATTEMPTS_BEFORE_REFERENCE: usize = 150;
const ATTEMPTS_PER_REFERENCE: usize = 3;
/// This bounds the memory of a long search.
const MOST_REMEMBERED: usize = 100_000;

pub struct Mutants<'a> {
    inputs: SpecInputs<'a>,
    mutator: Mutator<'a>,
    /// The first follows the solution, and the second follows the reference.
    planners: [Planner<'a>; 2],
    random: Random,
    taken: usize,
    /// These are the attempts that were taken and not yet heard of, by their index.
    open: HashMap<usize, OpenAttempt>,
    /// These are the inputs that passed, by the index of their attempt, since the search may want one again for a run
    /// with checks.
    passed: BTreeMap<usize, Vec<u8>>,
}

/// A case that the solution forgets leaves no mark in its trace, but it is a branch of the reference.
pub struct Tracers<'a> {
    pub solution: Option<&'a dyn Tracer>,
    pub reference: Option<&'a dyn Tracer>,
}

struct OpenAttempt {
    planner: usize,
    plan: Plan,
    made: OnceLock<(Vec<u8>, Option<Trace>)>,
}

impl<'a> Mutants<'a> {
    /// The samples that are short and legal are the first inputs.
    pub fn new(inputs: &SpecInputs<'a>, tracers: Tracers<'a>, mut samples: Vec<Vec<u8>>) -> Mutants<'a> {
        samples.retain(|sample| sample.len() <= MOST_BYTES && inputs.spec.allows(sample));
        Mutants {
            inputs: inputs.clone(),
            mutator: Mutator::new(inputs.spec, inputs.dictionary.clone()),
            planners: [tracers.solution, tracers.reference].map(|tracer| Planner::new(tracer, &samples)),
            random: Random(inputs.seed),
            taken: 0,
            open: HashMap::new(),
            passed: BTreeMap::new(),
        }
    }

    /// Mostly one change is made, and sometimes several. If none is found, this gives the parent, which is not run again.
    fn mutate(&self, choice: &Choice, seed: u64) -> Vec<u8> {
        let hint = choice.comparison.as_ref().map(|comparison| match &comparison.operands {
            &Operands::Numbers(left, right) => Hint::Numbers(left, right),
            &Operands::Reals(left, right) => Hint::Numbers(left.round() as i64, right.round() as i64),
            Operands::Words(left, right) => Hint::Words(left, right),
        });
        let (mut input, mut random) = (choice.parent.input.clone(), Random(seed));
        for _ in 0..random.pick(&[1, 1, 1, 1, 2, 2, 3, 5]) {
            let parents = Parents { input: &input, donor: &choice.donor.input, hint };
            if let Some(mutant) =
                self.mutator.mutant(parents, random.next_u64()).filter(|it| it.len() <= MOST_BYTES)
            {
                input = mutant;
            }
        }
        input
    }

    /// An input that was not remembered is replaced by an earlier one, which the search will not run twice.
    fn passed_input(&self, attempt: Attempt) -> Result<Vec<u8>> {
        let (_, input) =
            self.passed.range(..=attempt.index).next_back().context("the mutant has not passed")?;
        Ok(input.clone())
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
        let index = self.taken;
        let is_turn_of_reference =
            index >= ATTEMPTS_BEFORE_REFERENCE && index.is_multiple_of(ATTEMPTS_PER_REFERENCE);
        for planner in if is_turn_of_reference { [1, 0] } else { [0, 1] } {
            if let Some(plan) = self.planners[planner].next_plan(&mut self.random) {
                self.taken += 1;
                self.open.insert(index, OpenAttempt { planner, plan, made: OnceLock::new() });
                return Some(Attempt { index, seed: self.random.next_u64(), ..Attempt::default() });
            }
        }
        None
    }

    fn make(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<Vec<u8>> {
        let Some(open) = self.open.get(&attempt.index) else { return self.passed_input(attempt) };
        if let Some((input, _)) = open.made.get() {
            return Ok(input.clone());
        }
        let planner = &self.planners[open.planner];
        let with_trace =
            |input: Vec<u8>| planner.trace_if_new(&input, is_cancelled).map(|trace| (input, trace));
        let solve = |start: &Traced, id| {
            let trace = |input: &[u8]| planner.trace(input, is_cancelled);
            solving::towards_equality(&self.mutator, start, id, attempt.seed, &trace)
        };
        let (input, trace) = match &open.plan {
            Plan::Sample(sample) => with_trace(sample.clone())?,
            Plan::Fresh { size } => {
                let recipe = Recipe::random(attempt.seed, &self.inputs.dictionary);
                with_trace(self.inputs.generate(&recipe, *size, is_cancelled)?.input)?
            }
            Plan::Mutate(choice) => with_trace(self.mutate(choice, attempt.seed))?,
            Plan::Solve(choice, id) => solve(&choice.parent, *id)?,
            Plan::MutateAndSolve(choice, id) => match with_trace(self.mutate(choice, !attempt.seed))? {
                (input, Some(trace)) => {
                    let id =
                        solving::broken_equality(&choice.parent.trace, &trace, attempt.seed).unwrap_or(*id);
                    solve(&Traced { input, trace }, id)?
                }
                untraced => untraced,
            },
        };
        // A run that was stopped may have led to another input than a whole one will.
        if !is_cancelled() {
            open.made.get_or_init(|| (input.clone(), trace));
        }
        Ok(input)
    }

    fn spec(&self) -> Option<&Spec> {
        Some(self.inputs.spec)
    }

    fn describe(&self, attempt: Attempt) -> String {
        format!("mutant {}", attempt.index + 1)
    }

    fn hear(&mut self, attempt: Attempt, effect: Effect) {
        let Some(OpenAttempt { planner, made, .. }) = self.open.remove(&attempt.index) else { return };
        let made = made.into_inner();
        if let (Some((input, _)), Effect::Passed(_)) = (&made, &effect)
            && self.passed.len() < MOST_REMEMBERED
        {
            self.passed.insert(attempt.index, input.clone());
        }
        // The mutants of an input that is illegal, or too slow for the reference, would mostly be so too.
        let is_good_parent = matches!(effect, Effect::Passed(_) | Effect::Unneeded);
        self.planners[planner].hear(made.filter(|_| is_good_parent));
    }
}
