//! What olymp tells while it works. Every report that shows something before the end reads this stream.

use std::collections::HashMap;

use olymp_problem::Problem;

use crate::result::SolutionResult;
use crate::runner::TestRun;

pub enum Event<'a> {
    Warning(&'a str),
    Note(&'a str),
    /// A stretch of work begins, with this many steps if that is known.
    Stage {
        label: &'a str,
        steps: Option<usize>,
    },
    /// The stage goes on under another label.
    Renamed(&'a str),
    /// This many more steps of the stage are done.
    Advanced(usize),
    /// No stage is under way.
    Finished,
    /// Solutions of this problem are about to be judged, under its final limits.
    Judging(&'a Problem),
    /// The result of one entry, by its index. Entries may finish in any order.
    Judged {
        entry: usize,
        problem: &'a Problem,
        result: &'a SolutionResult,
        /// The key is the index of a test's data.
        runs: &'a HashMap<usize, TestRun>,
    },
}

/// Where events go. It may be called from any thread.
pub type Events<'a> = &'a (dyn Fn(Event) + Sync);
