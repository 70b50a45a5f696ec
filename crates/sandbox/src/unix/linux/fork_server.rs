//! A program that has started and then waits, so that each run is only a fork. The program's side is
//! `fork_server.c` or `warm.py`.
//!
//! The two sides talk by calls of `clone`, which seccomp holds until the supervisor answers. The server first calls
//! it with `ASK`, and then with `FORK` for ever. Each fork is a child of the supervisor, and calls it with `ASK` too.
//!
//! A server is the user's own program, so nothing that it does is trusted. It is in the sandbox from its start, and
//! it gets one fork for each run. It has one thread, which is held whenever the supervisor is not watching it.

use std::os::fd::{AsFd, OwnedFd};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use rustix::event::PollFlags;
use rustix::process::{PidfdFlags, Signal, WaitOptions, kill_process_group, pidfd_open, setpgid, waitpgid};

use super::launcher::Launcher;
use super::listener::{self, Answer, HeldCall};
use super::processes::sample;
use super::syscalls::{ASK, FORK};
use super::warm;
use crate::request::{Request, Streams};
use crate::unix::child::{Child, Family};
use crate::unix::descriptors::wait_for;

/// A server that takes longer than this to start or to fork is given up.
const PATIENCE: Duration = Duration::from_secs(3);
/// How often the memory of a slow server is looked at. That means reading all of `/proc`, so it is seldom.
const TICK: Duration = Duration::from_millis(100);

pub struct ForkServer {
    process: Child,
    listener: OwnedFd,
    memory_kib: u64,
    /// The call of `FORK` in which it waits.
    next_fork: Option<HeldCall>,
}

impl ForkServer {
    /// Every run has these streams, and the folder of this request.
    pub fn start(
        launcher: &mut Launcher,
        request: &Request,
        interpreter_words: Option<usize>,
        streams: &Streams,
    ) -> Result<ForkServer> {
        let mut request = request.clone();
        if let Some(place) = interpreter_words {
            let calls = format!("{} {ASK} {FORK}", libc::SYS_clone);
            request.command.splice(place..place, ["-c".into(), warm::SERVER.into(), calls.into()]);
        }
        let (process, listener) = launcher.launch_server(&request, streams)?;
        listener::share_one_core(listener.as_fd());
        let memory_kib = request.allowance.memory_mib << 10;
        let mut server = ForkServer { process, listener, memory_kib, next_fork: None };
        listener::answer(server.listener.as_fd(), &server.next_call()?, Answer::Pretend)?;
        server.next_fork = Some(server.next_call()?);
        Ok(server)
    }

    /// After an error, the server is of no more use.
    pub fn fork(&mut self) -> Result<Child> {
        let (listener, server) = (self.listener.as_fd(), Some(self.process.pid));
        listener::answer(listener, &self.next_fork.take().context("it has failed")?, Answer::Proceed)?;
        let (first, second) = (self.next_call()?, self.next_call()?);
        let (of_server, of_run) = if first.thread == server { (first, second) } else { (second, first) };
        let used = sample(&self.process);
        ensure!(
            of_server.thread == server && used.threads == 1 && used.memory_kib <= self.memory_kib,
            "it does more than fork"
        );
        self.next_fork = Some(of_server);
        let pid = of_run.thread.context("no process")?;
        let exit_notice = Some(pidfd_open(pid, PidfdFlags::empty())?);
        setpgid(Some(pid), Some(pid))?;
        // If it has been killed meanwhile, it is reaped as any other run is.
        let _ = listener::answer(listener, &of_run, Answer::Pretend);
        Ok(Child { pid, family: Family::Alone, exit_notice, mode_requests: None })
    }

    fn next_call(&self) -> Result<HeldCall> {
        let start = Instant::now();
        loop {
            let exit_notice = self.process.exit_notice.as_ref().map(AsFd::as_fd);
            let [call, exit] = wait_for([Some(self.listener.as_fd()), exit_notice], TICK);
            if call.contains(PollFlags::IN) {
                return Ok(listener::receive(self.listener.as_fd())?);
            }
            // Until a fork has asked, it is in the server's group.
            let group =
                Child { family: Family::OneGroup, exit_notice: None, mode_requests: None, ..self.process };
            if !exit.is_empty() || start.elapsed() > PATIENCE || sample(&group).memory_kib > self.memory_kib {
                bail!("it does not fork");
            }
        }
    }
}

impl Drop for ForkServer {
    fn drop(&mut self) {
        let _ = kill_process_group(self.process.pid, Signal::KILL);
        while rustix::io::retry_on_intr(|| waitpgid(self.process.pid, WaitOptions::empty())).is_ok() {}
    }
}
