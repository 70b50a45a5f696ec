//! Follows the traces of one program, and plans the next input from what they have shown.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;
use olymp_spec::Random;

use super::corpus::{Choice, Corpus, Traced};
use crate::target::IsCancelled;
use crate::tokens::hash_of_bytes;
use crate::trace::{Trace, Tracer};

/// This many inputs are samples and generated ones. If none of them can be traced, there are no more.
const FIRST_INPUTS: usize = 24;
/// Later, one input in this many is still a generated one.
const INPUTS_PER_FRESH: usize = 12;
const FRESH_SIZES: [u32; 8] = [2, 3, 1, 4, 6, 3, 10, 20];
/// A longer input is neither traced nor kept.
pub const MOST_BYTES: usize = 4000;

pub enum Plan {
    Sample(Vec<u8>),
    Fresh {
        size: u32,
    },
    Mutate(Choice),
    /// The sides of the comparison with this id are made equal, starting from the parent.
    Solve(Choice, u32),
    /// This does the same as `Solve`, but starts from a mutant. An equality that the mutation has broken is solved in
    /// its place.
    MutateAndSolve(Choice, u32),
}

pub struct Planner<'a> {
    tracer: Option<&'a dyn Tracer>,
    samples: Vec<Vec<u8>>,
    corpus: Corpus,
    planned: usize,
    heard: usize,
    /// Holds the hashes of the inputs whose traces would teach nothing new.
    known: HashSet<u64>,
}

impl<'a> Planner<'a> {
    pub fn new(tracer: Option<&'a dyn Tracer>, samples: &[Vec<u8>]) -> Planner<'a> {
        let samples = samples.iter().take(FIRST_INPUTS / 2).cloned().collect();
        Planner { tracer, samples, corpus: Corpus::default(), planned: 0, heard: 0, known: HashSet::new() }
    }

    pub fn next_plan(&mut self, random: &mut Random) -> Option<Plan> {
        if self.tracer.is_none() || (self.corpus.is_empty() && self.heard >= FIRST_INPUTS) {
            return None;
        }
        self.planned += 1;
        if let Some(sample) = self.samples.pop() {
            return Some(Plan::Sample(sample));
        }
        if self.corpus.is_empty() || self.planned <= FIRST_INPUTS || random.one_in(INPUTS_PER_FRESH) {
            return Some(Plan::Fresh { size: random.pick(&FRESH_SIZES) });
        }
        let choice = self.corpus.choose(random);
        let solvable = choice.comparison.as_ref().filter(|it| it.operands.difference().is_some());
        Some(match (solvable.map(|comparison| comparison.id), random.below(8)) {
            (Some(id), 0) => Plan::Solve(choice, id),
            (Some(id), 1) => Plan::MutateAndSolve(choice, id),
            _ => Plan::Mutate(choice),
        })
    }

    pub fn trace(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        self.tracer.map_or(Ok(None), |tracer| tracer.trace_if_short(input, is_cancelled))
    }

    pub fn trace_if_new(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>> {
        if input.len() > MOST_BYTES || self.known.contains(&hash_of_bytes(input)) {
            return Ok(None);
        }
        self.trace(input, is_cancelled)
    }

    /// This is called once for each plan, with its input and trace if the input may be a parent.
    pub fn hear(&mut self, made: Option<(Vec<u8>, Option<Trace>)>) {
        self.heard += 1;
        if let Some((input, trace)) = made
            && self.known.insert(hash_of_bytes(&input))
            && let Some(trace) = trace
        {
            self.corpus.learn(&Arc::new(Traced { input, trace }));
        }
    }
}
