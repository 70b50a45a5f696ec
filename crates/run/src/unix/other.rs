//! A Unix that is not Linux: no sandbox, and usage is known only once a program has ended.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Pid;

use super::descriptors::hide_inherited;
use crate::request::{Confinement, Sample, Streams};

pub fn missing_protections() -> Option<Vec<(&'static str, &'static str)>> {
    None
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn become_supervisor() -> io::Result<()> {
    hide_inherited("/dev/fd");
    Ok(())
}

pub fn confine(_: Option<&Confinement>, _: &Streams) -> io::Result<fn() -> io::Result<()>> {
    Ok(|| Ok(()))
}

pub fn is_kept_alone(_: Option<&Confinement>) -> bool {
    false
}

pub fn exit_notice(_: Pid) -> Option<OwnedFd> {
    None
}

pub fn sample(_: Pid, _: bool) -> Sample {
    Sample::default()
}

pub fn time_queued(_: Pid) -> Duration {
    Duration::ZERO
}

/// Orphans go to `init` here, so a supervisor has no descendants beyond the program's group.
pub fn kill_descendants() {}

pub fn widen_pipe(_: BorrowedFd) {}
