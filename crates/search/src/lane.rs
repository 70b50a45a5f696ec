//! Counts the work that one source, or one queue of runs with checks, has had.
//!
//! Work is counted from the lengths of the inputs and not from the clock, so it is the same on every machine.

use crate::source::Kind;

/// A tiny input counts as this much work.
const TINY_WORK: u64 = 10;
/// This many bytes of an input add one to its work.
const BYTES_PER_WORK: u64 = 3000;
/// A large input is taken to be this long until some have been seen.
const LARGE_BYTES: usize = 1_000_000;
/// A run with checks takes about this many times as long as the usual runs.
const CHECKS_FACTOR: u64 = 3;
/// A run with checks that did not finish has probably used all the time that it got.
const UNFINISHED_WORK: u64 = 3000;

/// Says whether a lane's inputs are mostly small or mostly large.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Small,
    Large,
}

pub struct Lane {
    pub scale: Scale,
    /// The lanes get work in proportion to their shares.
    share: u64,
    /// Even an empty input counts as this much work.
    least_work: u64,
    /// Its first input is taken to be this long.
    expected_bytes: usize,
    /// The work of each input is multiplied by this.
    factor: u64,
    work: u64,
    finished: u64,
    running: u64,
}

impl Lane {
    pub fn of_source(kind: Kind) -> Lane {
        let (scale, share, least_work, expected_bytes) = match kind {
            Kind::Given | Kind::Tests | Kind::Families | Kind::Spec | Kind::Cautious => {
                (Scale::Small, 25, TINY_WORK, 0)
            }
            Kind::Mutants => (Scale::Small, 25, 2 * TINY_WORK, 0),
            Kind::Generator => (Scale::Small, 45, 4 * TINY_WORK, 0),
            // Even a short input at the limits may ask for much computing.
            Kind::Limits => (Scale::Large, 25, 4 * TINY_WORK, LARGE_BYTES),
            Kind::Slow => (Scale::Large, 8, 4 * TINY_WORK, LARGE_BYTES),
            Kind::Attacks => (Scale::Large, 15, TINY_WORK, LARGE_BYTES),
            // A package's generators mostly make large tests.
            Kind::Commands => (Scale::Large, 25, 100 * TINY_WORK, 0),
        };
        Lane { scale, share, least_work, expected_bytes, factor: 1, work: 0, finished: 0, running: 0 }
    }

    pub fn of_checks(scale: Scale) -> Lane {
        let usual_source = if scale == Scale::Large { Kind::Limits } else { Kind::Spec };
        Lane { share: 12, factor: CHECKS_FACTOR, ..Lane::of_source(usual_source) }
    }

    pub fn start_input(&mut self) {
        self.running += 1;
    }

    /// `bytes` is the length of the input, or `None` if no program was run on it.
    pub fn finish_input(&mut self, bytes: Option<usize>) {
        self.running = self.running.saturating_sub(1);
        self.finished += 1;
        self.work += bytes.map_or(1, |bytes| self.work_of(bytes));
    }

    pub fn add_unfinished_run(&mut self) {
        self.work += UNFINISHED_WORK;
    }

    pub fn has_finished_any(&self) -> bool {
        self.finished > 0
    }

    /// Says when its next input would end, if each lane worked at the speed of its share.
    pub fn next_end(&self) -> u64 {
        let usual = (self.work + self.work_of(self.expected_bytes)) / (self.finished + 1);
        (self.work + (self.running + 1) * usual) * 1000 / self.share
    }

    fn work_of(&self, bytes: usize) -> u64 {
        (self.least_work + bytes as u64 / BYTES_PER_WORK) * self.factor
    }
}
