//! Builds programs, and runs one under limits in a sandbox. It knows nothing of problems.
//! Internal to olymp: it has no stable API.
//!
//! Start at [`Executor`]. A language is a table in `languages.toml`, not code.

mod access;
mod build;
mod executable;
mod executor;
mod helper;
mod imports;
mod java;
mod language;
mod languages;
mod request;
mod scratch;
mod sources;
mod store;
#[cfg_attr(not(unix), path = "unsupported.rs")]
mod unix;

pub use build::{BuildRequest, Built};
pub use executable::Executable;
pub use executor::{Executor, Job, Running};
pub use helper::{Call, Helper, Reply, read_ends};
pub use language::{Language, MissingTool};
pub use languages::Languages;
pub use request::{Allowance, Exceeded, Outcome, Status, Streams};
pub use scratch::Scratch;
pub use sources::Added;
pub use store::{Key, Shelf, Store};
pub use unix::{SUPERVISOR_ARGUMENT, pipe, stack_ceiling_mib, supervise, widen_standard_pipes};
