//! What a program did on one input, as its traced build tells it. A trace steers a search, and never decides a verdict.

use anyhow::Result;

use crate::target::IsCancelled;

/// Runs the traced build of a program.
pub trait Tracer: Sync {
    /// Gives `None` if there is no traced build, or if the run crashed, broke a limit or was stopped.
    fn trace(&self, input: &[u8], is_cancelled: IsCancelled) -> Result<Option<Trace>>;
}

/// The same program and input give the same trace on every run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    /// How many blocks of the program were run. Time that is spent in a compiled library is not counted.
    pub steps: u64,
    pub edges: Vec<Edge>,
    pub comparisons: Vec<Comparison>,
}

/// A way from one block of the program to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub id: u32,
    /// How many times the run went this way.
    pub count: u32,
}

/// The operands of one comparison in the program, at the moment when they were closest.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub id: u32,
    pub operands: Operands,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operands {
    Numbers(i64, i64),
    Words(Vec<u8>, Vec<u8>),
}
