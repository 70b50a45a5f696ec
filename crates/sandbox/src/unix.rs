//! Runs programs on Unix, each under a supervisor. What only Linux has is in `linux`; `other` stands in elsewhere.

mod channels;
mod child;
mod descriptors;
#[cfg(target_os = "linux")]
mod forking;
#[allow(unsafe_code)]
mod raw;
mod supervisor;
#[cfg_attr(target_os = "linux", path = "unix/linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "unix/other.rs")]
mod system;
mod watch;

use std::ffi::OsString;
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
pub use channels::{is_readable_within, make_named_pipe, open_at_once, pipe, pseudo_terminal};
pub use supervisor::{SUPERVISOR_ARGUMENT, Supervisor, supervise};
pub use system::can_fork;

pub fn missing_protections(is_sandboxed: bool) -> Result<Vec<(&'static str, &'static str)>> {
    match system::missing_protections() {
        Some(missing) if is_sandboxed => Ok(missing),
        _ => Ok(vec![("sandbox", "programs run with all of your rights")]),
    }
}

/// The hard limit of the stack, if there is one that cannot be raised.
pub fn stack_ceiling_mib() -> Option<u64> {
    if rustix::process::geteuid().is_root() {
        return None;
    }
    rustix::process::getrlimit(rustix::process::Resource::Stack).maximum.map(|bytes| bytes >> 20)
}

/// What can still be written to the disk that holds `path`; no bound if the system does not say.
pub fn free_bytes(path: &Path) -> u64 {
    match rustix::fs::statvfs(path) {
        Ok(disk) if disk.f_files > 0 && disk.f_ffree == 0 => 0,
        Ok(disk) if disk.f_blocks > 0 => {
            let blocks = if rustix::process::geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
            blocks.saturating_mul(disk.f_frsize)
        }
        _ => u64::MAX,
    }
}

/// Where standard input and output are pipes, lets the processes at their other ends wait less often.
pub fn widen_standard_pipes() {
    system::widen_pipe(std::io::stdin().as_fd());
    system::widen_pipe(std::io::stdout().as_fd());
}

/// Starts a copy of olymp that may outlive this one. Nothing depends on whether it does its job.
pub fn start_detached(arguments: Vec<OsString>) {
    if let Ok(olymp) = system::own_executable() {
        let mut command = Command::new(olymp);
        command.arg0("olymp").args(arguments).process_group(0).current_dir("/");
        let _ = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    }
}

pub fn lower_priority() {
    let _ = rustix::process::nice(19);
}
