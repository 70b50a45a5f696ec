//! Runs one command under limits in a sandbox, and reports how it ended. It knows nothing of languages or builds.
//! Internal to olymp: it has no stable API.

mod folders;
mod request;
mod scratch;
#[cfg_attr(not(unix), path = "unsupported.rs")]
pub mod unix;

pub use folders::{folder_size, grant_all, remove_folder};
pub use request::{Allowance, Confinement, Exceeded, Outcome, Processes, Request, Status, Streams};
pub use scratch::Scratch;
