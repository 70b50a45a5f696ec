//! Keeps the simplest failing input, and lets through only candidates that are simpler, new and legal.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hasher};
use std::rc::Rc;

use super::facts::Facts;
use super::input::{Cell, Input};
use super::read::read;
use super::write::{Complexity, write};
use crate::validate::legality_and_steps;

/// How much work, in bytes written, a step may do without a try. Only a try can tell that the time is up.
const MOST_IDLE_WORK: usize = 30_000_000;
/// What even an empty candidate costs.
const LEAST_WORK: usize = 500;
/// Validating is slow for some specs, such as those with `pairs`. This many of its steps count as one byte.
const STEPS_PER_WORK: u64 = 8;
const MOST_IDLE_STEPS: usize = 6;

/// What happened when a candidate was tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// A validator beside the spec refused it.
    Illegal,
    Passes,
    Fails,
    OutOfTime,
}

/// What became of a candidate.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Kept,
    Useless,
    /// The spec refuses it, so a candidate close to it may do better.
    Illegal,
}

pub enum Halt {
    OutOfTime,
    /// The current step has long found nothing to try.
    Idle,
}

pub type Step<T = ()> = Result<T, Halt>;

pub struct Search<'a> {
    pub facts: &'a Facts<'a>,
    pub best: Rc<Input>,
    /// How many candidates have been kept.
    pub gains: usize,
    pub skipped_steps: bool,
    complexity: Complexity,
    try_input: &'a mut dyn FnMut(&[u8]) -> Reaction,
    seen: HashMap<u64, Fate>,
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
        let best = Rc::new(is_legal.then(|| read(facts, text))??);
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
            Err(Halt::Idle) if self.idle_steps < MOST_IDLE_STEPS => {
                self.idle_work = 0;
                (self.idle_steps, self.skipped_steps) = (self.idle_steps + 1, true);
                Ok(T::default())
            }
            result => result,
        }
    }

    /// Tries the best input with some of its values replaced.
    pub fn set(&mut self, changes: impl IntoIterator<Item = (usize, i64)>) -> Step<Fate> {
        let mut changes = changes.into_iter().peekable();
        let best = &self.best;
        let is_change = |&(cell, value): &(usize, i64)| best.is_free(cell) && best.cells[cell].value != value;
        while changes.next_if(|change| !is_change(change)).is_some() {}
        if changes.peek().is_none() {
            return Ok(Fate::Useless);
        }
        let mut cells = best.cells.clone();
        changes.filter(is_change).for_each(|(cell, value)| cells[cell].value = value);
        self.attempt(&cells)
    }

    /// Counts work that may lead to no try.
    pub fn spend(&mut self, work: usize) -> Step {
        self.idle_work += work + LEAST_WORK;
        if self.idle_work > MOST_IDLE_WORK { Err(Halt::Idle) } else { Ok(()) }
    }

    pub fn attempt(&mut self, cells: &[Cell]) -> Step<Fate> {
        self.spend(cells.len() / 8)?;
        let Some((text, complexity)) = write(self.facts, cells) else { return Ok(Fate::Illegal) };
        self.idle_work += text.len();
        if complexity >= self.complexity {
            return Ok(Fate::Useless);
        }
        let mut hasher = DefaultHasher::new();
        hasher.write(&text);
        let hash = hasher.finish();
        if let Some(&fate) = self.seen.get(&hash) {
            return Ok(fate);
        }
        let (is_legal, steps) = legality_and_steps(self.facts.spec, &text);
        self.idle_work += (steps / STEPS_PER_WORK) as usize;
        if !is_legal {
            self.seen.insert(hash, Fate::Illegal);
            return Ok(Fate::Illegal);
        }
        self.seen.insert(hash, Fate::Useless);
        let fate = match (self.try_input)(&text) {
            Reaction::OutOfTime => return Err(Halt::OutOfTime),
            Reaction::Passes | Reaction::Illegal => Fate::Useless,
            Reaction::Fails => {
                self.best = Rc::new(read(self.facts, &text).ok_or(Halt::OutOfTime)?);
                (self.complexity, self.gains) = (complexity, self.gains + 1);
                Fate::Kept
            }
        };
        (self.idle_work, self.idle_steps) = (0, 0);
        Ok(fate)
    }
}
