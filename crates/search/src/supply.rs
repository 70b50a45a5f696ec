//! Decides which source gives the next input.

use crate::source::{Attempt, Kind, Source};

/// A package's generators mostly make large tests, so one has a turn only after this many other inputs.
const INPUTS_PER_COMMAND: usize = 100;

/// This many inputs that stay close to the samples come before all other new ones, as they are the likeliest to be legal.
const CAUTIOUS_FIRST: usize = 200;

/// An attempt, with the index of its source.
#[derive(Clone, Copy)]
pub struct Pick {
    pub source: usize,
    pub attempt: Attempt,
}

/// The problem's tests come first. Then the sources of new inputs take turns.
pub struct Supply {
    inputs_left: usize,
    next_source: usize,
    since_command: usize,
    cautious_left: usize,
}

impl Supply {
    pub fn new(most_inputs: usize) -> Supply {
        Supply { inputs_left: most_inputs, next_source: 0, since_command: 0, cautious_left: CAUTIOUS_FIRST }
    }

    /// Allows at most this many more inputs.
    pub fn limit(&mut self, inputs: usize) {
        self.inputs_left = self.inputs_left.min(inputs);
    }

    /// From now on, the inputs that are close to the samples only take turns with the others.
    pub fn end_cautious_start(&mut self) {
        self.cautious_left = 0;
    }

    pub fn next(&mut self, sources: &mut [Box<dyn Source + '_>]) -> Option<Pick> {
        self.inputs_left = self.inputs_left.checked_sub(1)?;
        if let Some(test) = take(sources, 0, |kind| kind == Kind::Tests) {
            return Some(test);
        }
        if self.cautious_left > 0
            && let Some(cautious) = take(sources, 0, |kind| kind == Kind::Cautious)
        {
            self.cautious_left -= 1;
            return Some(cautious);
        }
        let is_command = |kind| kind == Kind::Commands;
        if self.since_command == INPUTS_PER_COMMAND {
            self.since_command = 0;
            if let Some(command) = take(sources, 0, is_command) {
                return Some(command);
            }
        }
        let Some(pick) = take(sources, self.next_source, |kind| !is_command(kind)) else {
            return take(sources, 0, is_command);
        };
        self.next_source = pick.source + 1;
        self.since_command += 1;
        Some(pick)
    }
}

/// Goes round the sources from `first`, until one of a wanted kind has an attempt.
fn take(
    sources: &mut [Box<dyn Source + '_>],
    first: usize,
    is_wanted: impl Fn(Kind) -> bool,
) -> Option<Pick> {
    for step in 0..sources.len() {
        let source = (first + step) % sources.len();
        if is_wanted(sources[source].kind())
            && let Some(attempt) = sources[source].next_attempt()
        {
            return Some(Pick { source, attempt });
        }
    }
    None
}
