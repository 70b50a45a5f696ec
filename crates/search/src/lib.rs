//! Finds an input on which a solution fails, and makes it small. Internal to olymp: it has no stable API.
//!
//! [`run`] is the only way to search. Its callers differ in their [`Source`]s and their [`Budget`]. It runs programs
//! and reads the clock only through [`Target`], so it is tested with a fake.

mod climb;
mod coverage;
mod drafts;
mod feedback;
mod finding;
mod growth;
mod lane;
mod parts;
mod patience;
mod recipes;
mod request;
pub mod schedule;
mod search;
mod shrink;
mod source;
mod supply;
mod sweep;
mod target;
#[cfg(test)]
mod tests;
mod tokens;
mod trace;
mod trying;

pub use climb::{Climb, Meter};
pub use coverage::{Coverage, Obstacle};
pub use feedback::{Mutants, Tracers};
pub use finding::{Failure, Finding, Growth, Search, Showing, Shrinking};
pub use parts::{Flaw, PartsToSearch, Standing};
pub use recipes::SpecInputs;
pub use request::{Budget, Request};
pub use search::run;
pub use source::{Attempt, Effect, Kind, LARGEST, SizedInput, Source, Trust};
pub use target::{Answers, IsCancelled, Place, Start, Target, Trial, Validation};
pub use tokens::{INPUT_LABEL, count_tokens, hash_of_tokens, tidied, tokens};
pub use trace::{Comparison, Edge, Operands, Trace, Tracer};
