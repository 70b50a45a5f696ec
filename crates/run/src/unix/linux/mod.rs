//! All that only Linux has: the sandbox, live usage, and adopting orphans.

mod files;
mod processes;
mod syscalls;

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::sync::LazyLock;

use anyhow::Result;
use rustix::process::{
    Pid, PidfdFlags, Signal, getpid, pidfd_open, set_child_subreaper, set_parent_process_death_signal,
};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::descriptors::hide_inherited;
use super::raw::landlock_version;
use crate::request::{Confinement, Streams};
pub use processes::{kill_descendants, sample, time_queued};

static HAS_SECCOMP: LazyLock<bool> = LazyLock::new(syscalls::is_available);
const LANDLOCK_TRUNCATION: i64 = 3;
const LANDLOCK_SIGNALS: i64 = 6;

/// `None` would say that the system has no sandbox at all.
pub fn missing_protections() -> Option<Vec<(&'static str, &'static str)>> {
    let landlock = landlock_version();
    let gaps = [
        (
            landlock == 0,
            ("files", "without Landlock, programs can read and write your files, answers included"),
        ),
        (
            landlock < LANDLOCK_TRUNCATION,
            ("truncation", "without Landlock 3, programs can empty a file of yours"),
        ),
        (!*HAS_SECCOMP, ("syscalls", "without seccomp, programs can open connections and start processes")),
        (
            !*HAS_SECCOMP && landlock < LANDLOCK_SIGNALS,
            ("signals", "programs can signal your other processes"),
        ),
    ];
    Some(gaps.into_iter().filter_map(|(is_missing, protection)| is_missing.then_some(protection)).collect())
}

pub fn own_executable() -> io::Result<PathBuf> {
    // This stays the same program even if the file is replaced meanwhile.
    Ok("/proc/self/exe".into())
}

pub fn become_supervisor() -> io::Result<()> {
    hide_inherited("/proc/self/fd");
    LazyLock::force(&HAS_SECCOMP);
    Ok(set_child_subreaper(Some(getpid()))?)
}

/// Gives the step that the child takes just before it becomes the program. What can be is prepared here, as a fresh
/// child pays a page fault for all that it touches.
pub fn confine(
    confinement: Option<&Confinement>,
    streams: &Streams,
) -> Result<impl FnMut() -> io::Result<()> + use<>> {
    let (landlock, may_start_processes) =
        (landlock_version(), confinement.map(|confinement| confinement.may_start_processes));
    let mut ruleset = match confinement {
        Some(confinement) if landlock > 0 => Some(files::ruleset(confinement, streams)?),
        _ => None,
    };
    let filters = move |own| match may_start_processes {
        Some(may) if *HAS_SECCOMP => syscalls::filters(may, own),
        _ => Ok(Vec::new()),
    };
    let mut prepared = (landlock >= LANDLOCK_SIGNALS).then(|| filters(None)).transpose()?;
    Ok(move || {
        set_parent_process_death_signal(Some(Signal::KILL))?;
        if may_start_processes.is_none() {
            return Ok(());
        }
        // With no new privileges, root does not get its capabilities back from `exec`.
        set_no_new_privs(true)?;
        ruleset.take().map(files::enter).transpose().map_err(io::Error::other)?;
        let none = CapabilitySet::empty();
        set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
        let filters = prepared.take().map_or_else(|| filters(Some(std::process::id())), Ok);
        filters
            .and_then(|filters| filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter)))
            .map_err(io::Error::other)
    })
}

/// Whether a program so confined cannot have children.
pub fn is_kept_alone(confinement: Option<&Confinement>) -> bool {
    *HAS_SECCOMP && confinement.is_some_and(|confinement| !confinement.may_start_processes)
}

/// Turns readable when the process ends.
pub fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    pidfd_open(pid, PidfdFlags::empty()).ok()
}

/// To 1 MiB, as on Kattis, so that a side may send that much before the other reads.
pub fn widen_pipe(pipe: BorrowedFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}
