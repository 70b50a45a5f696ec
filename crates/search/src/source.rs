//! A source of inputs, and what it is told about them.

use anyhow::Result;
use olymp_judge::TestRun;
use olymp_spec::Spec;

use crate::target::{IsCancelled, Place};

/// This is the size that asks a source for its largest input.
pub const LARGEST: u32 = u32::MAX;

/// Names one input of a source, which has not been made yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    /// This says which of the source's tests, families or commands is meant.
    pub index: usize,
    pub seed: u64,
    /// This is 0 if the source has no sizes.
    pub size: u32,
}

pub struct SizedInput {
    pub input: Vec<u8>,
    /// This is the input's largest count. It may be less than the size that was asked for.
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// This is the user's generator, or the problem's.
    Generator,
    /// These are the commands that generate the problem's tests, each with one more argument as a seed.
    Commands,
    /// This is a file that the user named.
    Given,
    /// These are the families of a built-in problem.
    Families,
    Tests,
    Spec,
    /// This is the part of a draft that keeps what all the samples have in common.
    Cautious,
    /// These are the largest inputs of a spec.
    Limits,
    /// These are inputs that are known to break a common algorithm.
    Attacks,
    /// These are changed forms of inputs that reached new code.
    Mutants,
    /// This is the search for the pattern on which the solution is slowest.
    Slow,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trust {
    /// Somebody promised that these inputs are legal. One that is illegal or cannot be made is an error.
    Promised,
    /// olymp chose these inputs. One that is illegal, cannot be made or takes the reference too long is skipped.
    Guessed,
}

/// This is what an input did. A run holds its cost.
pub enum Effect<'a> {
    Passed(&'a TestRun),
    Failed,
    /// The search did not need the input, mostly because it has tried it before.
    Unneeded,
    /// The input says nothing about the solution.
    Skipped,
}

pub trait Source: Sync {
    fn kind(&self) -> Kind;
    fn trust(&self) -> Trust;
    /// The order depends only on the seed and on what the source has heard.
    fn next_attempt(&mut self) -> Option<Attempt>;
    /// If the source has sizes, the search also asks for an attempt of its own at other sizes and seeds.
    fn make(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<Vec<u8>>;
    /// Names the input for the user, as in "size 4, seed 7".
    fn describe(&self, attempt: Attempt) -> String;

    /// Does the same as `make`, and says which size the input really has.
    fn make_with_size(&self, attempt: Attempt, is_cancelled: IsCancelled) -> Result<SizedInput> {
        Ok(SizedInput { input: self.make(attempt, is_cancelled)?, size: attempt.size })
    }

    /// Gives the spec against which the source has already checked each input that it makes.
    fn spec(&self) -> Option<&Spec> {
        None
    }

    /// Says what the input attacks, if a solution with a sound idea can fail on it.
    fn purpose(&self, _attempt: Attempt) -> Option<String> {
        None
    }

    /// Says whether a program must be compiled once more before this source can work.
    fn needs_a_build(&self) -> bool {
        self.kind() == Kind::Mutants
    }

    /// Says whether its next attempt is so likely to fail that it should not wait for its turn.
    fn is_urgent(&self) -> bool {
        false
    }

    /// The source hears of each attempt once, in the order in which they were taken. The search takes a few attempts
    /// ahead of what it has told, and that number does not depend on the machine or on `--jobs`.
    fn hear(&mut self, _attempt: Attempt, _effect: Effect) {}
}

impl Kind {
    /// Ends a phrase such as "12 inputs from".
    pub fn name(self) -> &'static str {
        match self {
            Kind::Given => "the given file",
            Kind::Tests => "the problem's tests",
            Kind::Families => "the problem's families",
            Kind::Generator | Kind::Commands => "generators",
            Kind::Spec | Kind::Cautious => "the spec",
            Kind::Limits => "the limits",
            Kind::Attacks => "known attacks",
            Kind::Mutants => "feedback",
            Kind::Slow => "the search for slowness",
        }
    }

    pub fn has_sizes(self) -> bool {
        !matches!(self, Kind::Generator | Kind::Commands | Kind::Given | Kind::Tests | Kind::Mutants)
    }

    pub(crate) fn is_endless(self) -> bool {
        !matches!(self, Kind::Given | Kind::Tests | Kind::Attacks | Kind::Mutants)
    }
}

pub fn place_of(source: &dyn Source, attempt: Attempt) -> Place {
    match (source.kind(), source.trust()) {
        (Kind::Tests, _) => Place::Test(attempt.index),
        (_, Trust::Promised) => Place::UsersInput,
        (_, Trust::Guessed) => Place::NewInput,
    }
}
