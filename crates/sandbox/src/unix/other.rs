//! A Unix that is not Linux: no sandbox, and usage is known only once a program has ended.

use std::io;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{Pid, setsid};

use super::child::{Child, Family, lift_stack_limit, set_limits};
use super::descriptors::hide_inherited;
use super::raw;
use crate::request::{Request, Sample, Streams};

pub struct Launcher;

impl Launcher {
    pub fn new() -> io::Result<Launcher> {
        hide_inherited("/dev/fd");
        lift_stack_limit();
        Ok(Launcher)
    }

    pub fn launch(&mut self, request: &Request, streams: &Streams) -> Result<Child> {
        let (program, arguments) = request.command.split_first().context("an empty command")?;
        let (mut command, allowance, stack_mib) =
            (Command::new(program), request.allowance, request.stack_mib);
        command
            .args(arguments)
            .env_clear()
            .envs(request.environment.iter().cloned())
            .current_dir(&request.folder);
        command
            .stdin(streams.stdin.try_clone()?)
            .stdout(streams.stdout.try_clone()?)
            .stderr(streams.stderr.try_clone()?);
        raw::before_exec(&mut command, move || {
            setsid().map_err(io::Error::from).and_then(|_| set_limits(allowance, stack_mib))
        });
        let child = command.spawn().with_context(|| format!("cannot start {}", program.display()))?;
        Ok(Child {
            pid: Pid::from_child(&child),
            family: Family::Any,
            exit_notice: None,
            mode_requests: None,
        })
    }
}

pub fn missing_protections() -> Option<Vec<(&'static str, &'static str)>> {
    None
}

pub fn can_fork() -> bool {
    false
}

pub fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn sample(_: &Child) -> Sample {
    Sample::default()
}

pub fn time_queued(_: Pid) -> Duration {
    Duration::ZERO
}

/// Orphans go to `init` here, so a supervisor has no descendants beyond the program's group.
pub fn kill_descendants() {}

pub fn answer_mode_request(_: BorrowedFd, _: impl FnOnce()) {}

pub fn widen_pipe(_: BorrowedFd) {}
