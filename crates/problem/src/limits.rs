//! The time, memory and output that a solution may use, and where each figure comes from.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// This is CPU time.
    pub time: Duration,
    pub time_origin: Origin,
    pub memory_mib: u64,
    pub memory_origin: Origin,
    pub output_mib: u64,
    /// How to get the time limit from the jury's solutions, until that has been done.
    pub derivation: Option<Derivation>,
}

/// What one language gets in place of the problem's limits, and of a test's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LanguageLimits {
    pub time: Option<Duration>,
    pub memory_mib: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// The problem, its format or a flag gives it.
    Stated,
    Derived,
    /// Nothing gives it, so olymp uses its own.
    Default,
}

/// The slowest run of a right solution times `multiplier`, rounded up to a multiple of `resolution`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Derivation {
    pub multiplier: f64,
    pub resolution: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: Duration::from_secs(2),
            time_origin: Origin::Default,
            memory_mib: 256,
            memory_origin: Origin::Default,
            output_mib: 64,
            derivation: None,
        }
    }
}

impl Limits {
    /// These limits with those that are given in their place.
    pub fn stating(mut self, time: Option<Duration>, memory_mib: Option<u64>) -> Limits {
        if let Some(time) = time {
            (self.time, self.time_origin, self.derivation) = (time, Origin::Stated, None);
        }
        if let Some(memory_mib) = memory_mib {
            (self.memory_mib, self.memory_origin) = (memory_mib, Origin::Stated);
        }
        self
    }
}

impl Derivation {
    pub fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest.as_secs_f64() * self.multiplier / self.resolution.as_secs_f64()).ceil();
        self.resolution * steps.max(1.0) as u32
    }
}
