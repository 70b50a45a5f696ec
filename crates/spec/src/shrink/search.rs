//! Keeps the simplest failing input, and lets through only candidates that are simpler, new and legal.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use super::facts::Facts;
use super::input::{Cell, Input};
use super::read::read;
use super::write::{Complexity, write};
use crate::validate::legality_and_steps;

/// This says how much work, in bytes written, a step may do without a try. Only a try can tell that the time is up.
const MOST_IDLE_WORK: usize = 30_000_000;
/// This is what even an empty candidate costs.
const LEAST_WORK: usize = 500;
/// Validating is slow for some specs, such as those with `pairs`. This many of its steps count as one byte.
const STEPS_PER_WORK: u64 = 8;
const MOST_IDLE_STEPS: usize = 6;

/// This is what happened when a candidate was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// A validator beside the spec refused it.
    Illegal,
    Passes,
    Fails,
    OutOfTime,
}

/// This is what became of a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Kept,
    Useless,
    /// The spec refuses it, so a candidate close to it may do better.
    Illegal,
}

pub enum Stop {
    OutOfTime,
    /// The current step has long found nothing to try.
    Idle,
}

pub type Step<T = ()> = Result<T, Stop>;

pub struct Search<'a> {
    pub facts: &'a Facts<'a>,
    pub best: Rc<Input>,
    /// This says how many candidates have been kept.
    pub gains: usize,
    pub skipped_steps: bool,
    complexity: Complexity,
    try_input: &'a mut dyn FnMut(&[u8]) -> Reaction,
    seen: HashMap<u64, Outcome>,
    idle_work: usize,
    idle_steps: usize,
}

impl<'a> Search<'a> {
    pub fn start(
        facts: &'a Facts<'a>,
        text: &[u8],
        try_input: &'a mut dyn FnMut(&[u8]) -> Reaction,
    ) -> Option<Search<'a>> {
        let (is_legal, _) = legality_and_steps(facts.spec, text);
        if !is_legal {
            return None;
        }
        let best = Rc::new(read(facts, text)?);
        Some(Search {
            facts,
            complexity: write(facts, &best.cells)?.1,
            best,
            gains: 0,
            skipped_steps: false,
            try_input,
            seen: HashMap::new(),
            idle_work: 0,
            idle_steps: 0,
        })
    }

    /// Runs a step, and abandons it if it is idle. Too many of those in a row end the search.
    pub fn run<T: Default>(&mut self, step: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        match step(self) {
            Err(Stop::Idle) if self.idle_steps < MOST_IDLE_STEPS => {
                self.idle_work = 0;
                (self.idle_steps, self.skipped_steps) = (self.idle_steps + 1, true);
                Ok(T::default())
            }
            result => result,
        }
    }

    /// Tries the best input with new values in some of its cells.
    pub fn set(&mut self, changes: &[(usize, i64)]) -> Step<Outcome> {
        let best = &self.best;
        let is_change = |&(cell, value): &(usize, i64)| best.is_free(cell) && best.cells[cell].value != value;
        if !changes.iter().any(is_change) {
            return Ok(Outcome::Useless);
        }
        let mut cells = best.cells.clone();
        for (cell, value) in changes.iter().copied().filter(is_change) {
            cells[cell].value = value;
        }
        self.attempt(&cells)
    }

    /// Counts work that may lead to no try.
    pub fn spend(&mut self, work: usize) -> Step {
        self.idle_work += work + LEAST_WORK;
        if self.idle_work > MOST_IDLE_WORK { Err(Stop::Idle) } else { Ok(()) }
    }

    pub fn attempt(&mut self, cells: &[Cell]) -> Step<Outcome> {
        self.spend(cells.len() / 8)?;
        let Some((text, complexity)) = write(self.facts, cells) else { return Ok(Outcome::Illegal) };
        self.idle_work += text.len();
        if complexity >= self.complexity {
            return Ok(Outcome::Useless);
        }
        let mut hasher = DefaultHasher::new();
        hasher.write(&text);
        let hash = hasher.finish();
        if let Some(&outcome) = self.seen.get(&hash) {
            return Ok(outcome);
        }
        let (is_legal, steps) = legality_and_steps(self.facts.spec, &text);
        self.idle_work += (steps / STEPS_PER_WORK) as usize;
        if !is_legal {
            self.seen.insert(hash, Outcome::Illegal);
            return Ok(Outcome::Illegal);
        }
        self.seen.insert(hash, Outcome::Useless);
        let outcome = match (self.try_input)(&text) {
            Reaction::OutOfTime => return Err(Stop::OutOfTime),
            Reaction::Passes | Reaction::Illegal => Outcome::Useless,
            Reaction::Fails => {
                self.best = Rc::new(read(self.facts, &text).ok_or(Stop::OutOfTime)?);
                (self.complexity, self.gains) = (complexity, self.gains + 1);
                Outcome::Kept
            }
        };
        (self.idle_work, self.idle_steps) = (0, 0);
        Ok(outcome)
    }
}
