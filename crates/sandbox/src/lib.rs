//! Runs one command under limits in a sandbox, and reports how it ended. It knows nothing of languages or builds.
//! Internal to olymp: it has no stable API.

mod folders;
mod request;
mod scratch;
#[cfg_attr(not(unix), path = "unsupported.rs")]
pub mod unix;

pub use folders::{folder_size, grant_all, remove_folder};
pub use request::{Allowance, Confinement, Exceeded, Outcome, Processes, Request, Start, Status, Streams};
pub use scratch::Scratch;

/// The source, both C and C++, that a compiled program needs for [`Start::Forked`]; `None` where it has none.
pub const FORK_STUB: Option<&str> = if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
    Some(include_str!("unix/linux/fork_server.c"))
} else {
    None
};
