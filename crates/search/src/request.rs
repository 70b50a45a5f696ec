//! What a caller asks of a search.

use std::collections::HashSet;
use std::time::Duration;

use olymp_infer::Draft;

use crate::source::Source;

/// The reference may spend one part in this many of a search's time on one input that olymp chose.
const REFERENCE_SHARE: u32 = 10;

pub struct Request<'a> {
    pub sources: Vec<Box<dyn Source + 'a>>,
    pub budget: Budget,
    /// Where nothing else knows what is legal, a draft guides shrinking and says which inputs are in doubt.
    pub draft: Option<&'a Draft>,
    /// No input whose tokens have one of these hashes is tried, so the result is none of them.
    pub secret: Option<&'a HashSet<u64>>,
}

#[derive(Clone, Copy)]
pub enum Budget {
    /// The search and the shrinking end after this long.
    Time(Duration),
    /// The search ends after this many inputs and the shrinking after a fixed number of tries, so they end alike on
    /// every machine.
    Count { inputs: usize, patience: Duration },
}

impl<'a> Request<'a> {
    pub fn new(sources: Vec<Box<dyn Source + 'a>>, budget: Budget) -> Request<'a> {
        Request { sources, budget, draft: None, secret: None }
    }
}

impl Budget {
    /// Says how long the reference may take on an input that olymp chose.
    pub fn patience(self) -> Duration {
        match self {
            Budget::Time(duration) => (duration / REFERENCE_SHARE).max(Duration::from_secs(1)),
            Budget::Count { patience, .. } => patience,
        }
    }
}
