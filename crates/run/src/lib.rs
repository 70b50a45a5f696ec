//! Builds programs, and runs one under limits in a sandbox. It knows nothing of problems.
//! Internal to olymp: it has no stable API.
//!
//! Start at [`Executor`]. A language is a table in `languages.toml`, not code.

mod access;
mod build;
mod compile;
mod config;
mod depfile;
mod excerpt;
mod executable;
mod executor;
mod fault;
mod fork_stub;
mod grader;
mod helper;
mod idle;
mod imports;
mod include_folders;
mod java;
mod key;
mod language;
mod languages;
mod options;
mod origin;
mod precompile;
mod project;
mod pruning;
mod recipe;
mod run_folder;
mod runtime_check;
mod scripts;
mod sources;
mod stamp;
mod store;
mod tracing;

pub use build::BuildRequest;
pub use config::Config;
pub use excerpt::read_ends;
pub use executable::{Built, Executable};
pub use executor::{Executor, Job, Running};
pub use fault::Fault;
pub use helper::{BadEnding, Call, Helper, Reply};
pub use key::Key;
pub use language::{ImportsLike, Language, MissingTool};
pub use languages::Languages;
use olymp_sandbox::unix;
pub use olymp_sandbox::unix::{
    is_readable_within, make_named_pipe, open_at_once, pipe, pseudo_terminal, stack_ceiling_mib,
    widen_standard_pipes,
};
pub use olymp_sandbox::{Allowance, Exceeded, Outcome, Scratch, Status, Streams};
pub use options::{BuildOptions, Debugging, Define};
pub use origin::Place;
pub use run_folder::RunFolder;
pub use sources::Added;
pub use store::Shelf;
pub use tracing::TRACE_FILE;

/// Does the job if olymp has started this copy of itself, as a supervisor or to precompile a header.
pub fn serve_own_call() -> Option<anyhow::Result<()>> {
    let mut arguments = std::env::args_os().skip(1);
    match arguments.next()?.to_str()? {
        unix::SUPERVISOR_ARGUMENT => Some(unix::supervise()),
        precompile::PRECOMPILE_ARGUMENT => Some(precompile::precompile(&arguments.collect::<Vec<_>>())),
        _ => None,
    }
}
