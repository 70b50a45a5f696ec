//! Decides how long the reference may take on an input that olymp chose. A brute force is slow on most large inputs,
//! and waiting for it each time would use up the search.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::request::Budget;

/// A reference that is slow at this size is slow because of some value, and may be quick on the next input.
pub const TINY: u32 = 10;
/// The reference is not asked for an input once it has been too slow on this many that were no larger.
const MOST_SLOW_INPUTS: usize = 4;
/// It always gets this long, on top of some times its quickest run.
const LEAST: Duration = Duration::from_millis(30);

/// Says which inputs are alike to the reference.
#[derive(Clone, Copy, PartialEq)]
pub enum SizeClass {
    Size(u32),
    /// The input is from the source with this index, which has no sizes.
    OfSource(usize),
    /// The input is a step of shrinking.
    Unknown,
}

/// This is what the reference did with an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReferenceRun {
    /// The input has its answer, or needs none.
    NotNeeded,
    Took(Duration),
    TooSlow,
    /// It was not run, since it would probably be too slow.
    Spared,
}

pub struct Patience {
    budget: Budget,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    slow: Vec<SizeClass>,
    /// Each slow input halves the time for the next.
    halvings: u32,
    quickest: Option<Duration>,
}

impl SizeClass {
    /// Says whether a reference that is slow on `other` is probably slow on this too.
    fn is_at_least(self, other: SizeClass) -> bool {
        match (self, other) {
            (SizeClass::Size(own), SizeClass::Size(other)) => own >= other && other > TINY,
            (SizeClass::OfSource(own), SizeClass::OfSource(other)) => own == other,
            _ => false,
        }
    }
}

impl Patience {
    pub fn new(budget: Budget) -> Patience {
        Patience { budget, seen: Mutex::default() }
    }

    /// Gives `None` if the reference is not worth asking.
    pub fn time_for(&self, size_class: SizeClass) -> Option<Duration> {
        let seen = self.seen();
        let slow = seen.slow.iter().filter(|&&slow| size_class.is_at_least(slow)).count();
        (slow < MOST_SLOW_INPUTS).then(|| self.time(&seen))
    }

    pub fn note(&self, size_class: SizeClass, reference_run: ReferenceRun) {
        let mut seen = self.seen();
        match reference_run {
            ReferenceRun::TooSlow => {
                seen.halvings = (seen.halvings + 1).min(6);
                if size_class.is_at_least(size_class) {
                    seen.slow.push(size_class);
                }
            }
            ReferenceRun::Took(time) => {
                // An answer that came late shows that waiting is of use.
                if time * 2 > self.time(&seen) {
                    seen.halvings = seen.halvings.saturating_sub(1);
                }
                seen.quickest = Some(seen.quickest.map_or(time, |quickest| quickest.min(time)));
                if let Some(forgiven) = seen.slow.iter().position(|&slow| size_class.is_at_least(slow)) {
                    seen.slow.remove(forgiven);
                }
            }
            ReferenceRun::NotNeeded | ReferenceRun::Spared => {}
        }
    }

    /// The reference gets its whole time again.
    pub fn renew(&self) {
        *self.seen() = Seen::default();
    }

    fn time(&self, seen: &Seen) -> Duration {
        let whole = self.budget.patience();
        match (self.budget, seen.quickest) {
            (Budget::Time(_), Some(quickest)) => {
                (whole / (1 << seen.halvings)).max(LEAST + 4 * quickest).min(whole)
            }
            _ => whole,
        }
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
