//! All that only Linux has: the sandbox, warm interpreters, fork servers, live usage, and adopting orphans.

mod files;
mod fork_server;
mod launcher;
#[allow(unsafe_code)]
mod listener;
#[allow(unsafe_code)]
mod native;
mod processes;
mod syscalls;
mod warm;

use std::io;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;

pub use fork_server::ForkServer;
pub use launcher::{Launcher, can_fork, missing_protections};
pub use listener::answer_mode_request;
pub use processes::{kill_descendants, sample, time_queued};

pub fn own_executable() -> io::Result<PathBuf> {
    // This stays the same program even if the file is replaced meanwhile.
    Ok("/proc/self/exe".into())
}

/// Widens the pipe to 1 MiB, as on Kattis, so that a side may send that much before the other reads.
pub fn widen_pipe(pipe: BorrowedFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}
