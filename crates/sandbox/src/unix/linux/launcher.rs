//! Starts programs in the sandbox, paying only once for what is the same in every run.
//!
//! Installing a seccomp filter costs more than the rest of a small run, and inheriting one costs nothing. So where
//! it can, a supervisor installs the programs' filter on itself. The few calls that only it may make are let
//! through when they carry a random key, which a program cannot learn: `exec` wipes it, and Landlock keeps the
//! supervisor's memory unreadable.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use rustix::process::{Pid, getpid, set_child_subreaper, setpgid};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};
use seccompiler::BpfProgram;

use super::files::{self, Rules};
use super::listener;
use super::native::{self, Key, Program};
use super::syscalls::{self, Holder};
use super::warm::Interpreters;
use crate::request::{Confinement, Processes, Request, Streams};
use crate::unix::child::{Child, Family, lift_stack_limit, set_limits};
use crate::unix::descriptors::{hide_inherited, receive_descriptors, send_descriptors};

static HAS_SECCOMP: LazyLock<bool> = LazyLock::new(syscalls::is_available);
static LANDLOCK: LazyLock<i64> = LazyLock::new(native::landlock_version);
const LANDLOCK_TRUNCATION: i64 = 3;
const LANDLOCK_SIGNALS: i64 = 6;

/// It never returns `None`, which would say that the system has no sandbox at all.
pub fn missing_protections() -> Option<Vec<(&'static str, &'static str)>> {
    let gaps = [
        (
            *LANDLOCK == 0,
            ("files", "without Landlock, programs can read and write your files, answers included"),
        ),
        (
            *LANDLOCK < LANDLOCK_TRUNCATION,
            ("truncation", "without Landlock 3, programs can empty a file of yours"),
        ),
        (!*HAS_SECCOMP, ("syscalls", "without seccomp, programs can open connections and start processes")),
        (
            !*HAS_SECCOMP && *LANDLOCK < LANDLOCK_SIGNALS,
            ("signals", "programs can signal your other processes"),
        ),
    ];
    Some(gaps.into_iter().filter_map(|(is_missing, protection)| is_missing.then_some(protection)).collect())
}

/// Forks share one filter, which cannot name the process of each. So Landlock has to confine their signals.
pub fn can_fork() -> bool {
    *HAS_SECCOMP && *LANDLOCK >= LANDLOCK_SIGNALS
}

/// A supervisor has one, and gets requests with only one kind of `Processes`.
pub struct Launcher {
    key: Key,
    /// The supervisor has the filter that its programs need.
    is_sealed: bool,
    rules: Rules,
    interpreters: Interpreters,
}

impl Launcher {
    pub fn new() -> io::Result<Launcher> {
        hide_inherited("/proc/self/fd");
        LazyLock::force(&HAS_SECCOMP);
        set_child_subreaper(Some(getpid()))?;
        // While root still may.
        lift_stack_limit();
        let key = Key(RandomState::new().hash_one(()));
        Ok(Launcher { key, is_sealed: false, rules: Rules::default(), interpreters: Interpreters::default() })
    }

    pub fn launch(&mut self, request: &Request, streams: &Streams) -> Result<Child> {
        let Some(confinement) = &request.confinement else {
            let pid =
                native::spawn(&Program::new(request, streams)?, self.key, &mut || self.set_apart(request))?;
            return Ok(self.child(pid, Family::Any, None));
        };
        self.seal_for(confinement.processes)?;
        let ruleset = if *LANDLOCK > 0 { Some(self.rules.for_run(confinement, streams)?) } else { None };
        let family = match confinement.processes {
            _ if !*HAS_SECCOMP => Family::Any,
            Processes::Alone => Family::Alone,
            Processes::Any | Processes::OfScript => Family::OneGroup,
        };
        if let (true, Some(ruleset)) = (self.is_sealed, &ruleset)
            && let Some(pid) = self.interpreters.launch(request, streams, ruleset.as_fd(), self.key)
        {
            return Ok(self.child(pid, family, None));
        }
        let (pid, mode_requests) = self.launch_confined(request, confinement, streams, ruleset)?;
        Ok(self.child(pid, family, mode_requests))
    }

    /// Starts a fork server in the sandbox, and also gives the descriptor on which its calls arrive.
    pub fn launch_server(&mut self, request: &Request, streams: &Streams) -> Result<(Child, OwnedFd)> {
        let confinement = request.confinement.as_ref().context("no sandbox")?;
        ensure!(can_fork() && !self.is_sealed, "no program can be forked here");
        let ruleset = self.rules.for_run(confinement, streams)?;
        let holding = syscalls::holding_filter()?;
        let filters = syscalls::filters(confinement.processes, Holder::ForkServer)?;
        let (from_child, to_supervisor) = UnixStream::pair()?;
        let mut confine = || {
            // It stays in the supervisor's session, as only there can its forks be given groups of their own.
            setpgid(None, None)?;
            set_limits(request.allowance, request.stack_mib)?;
            drop_privileges()?;
            files::enter(ruleset.as_fd())?;
            let listener = listener::apply(&holding, libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)?;
            send_descriptors(&to_supervisor, &[0], &[listener.as_fd()])?;
            apply(&filters)
        };
        let pid = native::spawn(&Program::new(request, streams)?, self.key, &mut confine)?;
        drop(to_supervisor);
        let listener = receive_descriptors(&from_child, &mut [0])?.pop().context("no listener")?;
        Ok((self.child(pid, Family::Alone, None), listener))
    }

    /// Runs in the child.
    fn set_apart(&self, request: &Request) -> io::Result<()> {
        native::start_session(self.key)?;
        set_limits(request.allowance, request.stack_mib)
    }

    fn child(&self, pid: Pid, family: Family, mode_requests: Option<OwnedFd>) -> Child {
        Child { pid, family, exit_notice: native::exit_notice(pid, self.key), mode_requests }
    }

    /// Without Landlock 6 each filter names its program's own process, and a script's has a listener of its own.
    fn seal_for(&mut self, processes: Processes) -> Result<()> {
        if self.is_sealed || !*HAS_SECCOMP || *LANDLOCK < LANDLOCK_SIGNALS || processes == Processes::OfScript
        {
            return Ok(());
        }
        drop_privileges()?;
        apply(&syscalls::filters(processes, Holder::Supervisor { key: self.key.0 })?)?;
        self.is_sealed = true;
        Ok(())
    }

    /// Also gives the descriptor on which a script's calls of `chmod` arrive.
    fn launch_confined(
        &self,
        request: &Request,
        confinement: &Confinement,
        streams: &Streams,
        ruleset: Option<OwnedFd>,
    ) -> Result<(Pid, Option<OwnedFd>)> {
        let processes = confinement.processes;
        let channel =
            (*HAS_SECCOMP && processes == Processes::OfScript).then(UnixStream::pair).transpose()?;
        let mut confine = || {
            self.set_apart(request)?;
            if !self.is_sealed {
                set_no_new_privs(true)?;
            }
            ruleset.iter().try_for_each(|ruleset| files::enter(ruleset.as_fd()))?;
            if self.is_sealed {
                return Ok(());
            }
            drop_privileges()?;
            if let Some((_, to_supervisor)) = &channel {
                hand_over_mode_requests(to_supervisor)?;
            }
            if *HAS_SECCOMP {
                let own = (*LANDLOCK < LANDLOCK_SIGNALS).then(std::process::id);
                apply(&syscalls::filters(processes, Holder::Program { own }).map_err(io::Error::other)?)?;
            }
            Ok(())
        };
        let pid = native::spawn(&Program::new(request, streams)?, self.key, &mut confine)?;
        let Some((from_child, _)) = channel else { return Ok((pid, None)) };
        let mut listeners = receive_descriptors(&from_child, &mut [0]).context("a script did not start")?;
        Ok((pid, listeners.pop()))
    }
}

/// With no new privileges, root does not get its capabilities back from `exec`.
fn drop_privileges() -> io::Result<()> {
    let none = CapabilitySet::empty();
    set_no_new_privs(true)?;
    Ok(set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?)
}

fn apply(filters: &[BpfProgram]) -> io::Result<()> {
    filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter)).map_err(io::Error::other)
}

/// A script may run what it has just built, so its `chmod` goes to the supervisor, which marks the script's own
/// folder executable. Where no listener can be had, as in some containers, the call does nothing.
fn hand_over_mode_requests(to_supervisor: &UnixStream) -> io::Result<()> {
    let filter = |answer| syscalls::mode_filter(answer).map_err(io::Error::other);
    match listener::apply(&filter(libc::SECCOMP_RET_USER_NOTIF)?, 0) {
        Ok(listener) => send_descriptors(to_supervisor, &[0], &[listener.as_fd()]),
        Err(_) => apply(&[filter(libc::SECCOMP_RET_ERRNO)?])
            .and_then(|()| send_descriptors(to_supervisor, &[0], &[])),
    }
}
