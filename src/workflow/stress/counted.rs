//! Searches that end after a number of inputs and not at a time, so that they end alike on every machine.

use std::time::Duration;

use anyhow::{Context, Result};
use olymp_base::interrupt;
use olymp_judge::{Jury, Submission};
use olymp_problem::{Group, Test};

use super::search::{self, Search};
use super::supply::{self, Attempts, LARGEST, Origin};
use super::target::Target;

const SEED: u64 = 1;

/// Which of the spec's inputs are tried.
#[derive(Clone, Copy)]
pub enum Sizes {
    UpTo(u32),
    Any,
    Largest,
}

pub struct Counted<'a> {
    pub jury: &'a Jury<'a>,
    pub submission: &'a Submission,
    /// How long the reference may take on one input.
    pub patience: Duration,
}

impl Counted<'_> {
    /// Tries new inputs of a subtask or of the root, and shrinks the first failure within its rules.
    pub fn search(&self, group: &Group, sizes: Sizes, inputs: usize) -> Result<Search> {
        let spec = group.rules.spec.as_ref().context("new inputs need an input.spec")?;
        let attempts = supply::of_spec(spec, SEED).filter(move |attempt| match sizes {
            Sizes::UpTo(size) => attempt.size <= size,
            Sizes::Any => true,
            Sizes::Largest => attempt.size == LARGEST,
        });
        self.run(Some(group), Box::new(attempts.take(inputs)))
    }

    /// Runs one of the problem's tests, and shrinks it if it fails.
    pub fn shrink(&self, test: &Test) -> Result<Search> {
        self.run(None, supply::once(Origin::Test(test)))
    }

    fn run(&self, subtask: Option<&Group>, attempts: Attempts) -> Result<Search> {
        let mut target = Target::untimed(self.jury, self.submission, self.patience);
        target.subtask = subtask;
        let search = search::run(&target, attempts);
        interrupt::check().and(search)
    }
}
