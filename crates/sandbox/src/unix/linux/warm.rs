//! Starts the jury's Python programs by forking an interpreter that is already running, which takes a tenth of
//! the time of starting one. `warm.py` is the interpreter's side.
//!
//! The interpreter runs only olymp's own code, under the supervisor's seccomp filter. It keeps a spare process ready,
//! which the supervisor has adopted. That one takes a request, enters the run's Landlock ruleset, and only then reads
//! the program. Whatever goes wrong before that, the program is started in the usual way.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::files;
use super::native::{self, Key, Program};
use crate::request::{Request, Start, Streams};
use crate::unix::child::set_limits;
use crate::unix::descriptors::send_descriptors;

pub const SERVER: &str = include_str!("warm.py");
/// Warming up costs about two ordinary starts, so a program that runs only once or twice is not worth it.
const COLD_STARTS: usize = 2;

/// The key is the words of the command that come before the program.
#[derive(Default)]
pub struct Interpreters(HashMap<Vec<OsString>, State>);

enum State {
    Cold(usize),
    Warm(Interpreter),
    Unusable,
}

struct Interpreter {
    /// The id of each spare process arrives here.
    spares: UnixStream,
    /// The spare process reads its request here.
    requests: UnixStream,
    pid: Pid,
}

impl Interpreters {
    /// Returns `None` if the program is to be started cold.
    pub fn launch(
        &mut self,
        request: &Request,
        streams: &Streams,
        ruleset: BorrowedFd,
        key: Key,
    ) -> Option<Pid> {
        let Start::Warm { interpreter_words } = request.start else { return None };
        let (interpreter, program) = request.command.split_at_checked(interpreter_words)?;
        let state = self.0.entry(interpreter.into()).or_insert(State::Cold(0));
        match state {
            State::Cold(starts) if *starts < COLD_STARTS => *starts += 1,
            State::Cold(_) => {
                *state = Interpreter::start(interpreter, request, key).map_or(State::Unusable, State::Warm)
            }
            _ => {}
        }
        let State::Warm(warm) = state else { return None };
        let launched = warm.launch(program, request, streams, ruleset, key).ok();
        if launched.is_none() {
            *state = State::Unusable;
        }
        launched
    }
}

impl Interpreter {
    /// It gets the limits of `request`, which are the same for all of the jury's programs.
    fn start(words: &[OsString], request: &Request, key: Key) -> Result<Interpreter> {
        let ((spares, their_spares), (requests, their_requests)) = (UnixStream::pair()?, UnixStream::pair()?);
        let (stdin, stdout) = (OwnedFd::from(their_spares).into(), OwnedFd::from(their_requests).into());
        let streams = Streams { stdin, stdout, stderr: File::create("/dev/null")? };
        let command = [words, &["-c".into(), SERVER.into()]].concat();
        let server = Request { command, folder: "/".into(), ..request.clone() };
        // It stays in the supervisor's session, as only there can its spares be given groups of their own.
        let pid = native::spawn(&Program::new(&server, &streams)?, key, &mut || {
            set_limits(request.allowance, request.stack_mib)
        })?;
        Ok(Interpreter { spares, requests, pid })
    }

    fn launch(
        &mut self,
        program: &[OsString],
        request: &Request,
        streams: &Streams,
        ruleset: BorrowedFd,
        key: Key,
    ) -> Result<Pid> {
        let mut id = [0; 4];
        self.spares.read_exact(&mut id)?;
        let pid = Pid::from_raw(i32::from_le_bytes(id)).context("no process")?;
        let hand_over = || -> Result<()> {
            native::give_own_group(pid, key)?;
            files::allow_own_process(ruleset, &format!("/proc/{}", pid.as_raw_pid()))?;
            let variables = request
                .environment
                .iter()
                .map(|(name, value)| [name.clone(), value.clone()].join("=".as_ref()));
            let mut words = vec![request.folder.clone(), request.environment.len().to_string().into()];
            words.extend(variables.chain(program.iter().cloned()));
            let body = words.join("\0".as_ref()).into_encoded_bytes();
            let message = [&(body.len() as u32).to_le_bytes()[..], &body].concat();
            let descriptors =
                [streams.stdin.as_fd(), streams.stdout.as_fd(), streams.stderr.as_fd(), ruleset];
            Ok(send_descriptors(&self.requests, &message, &descriptors)?)
        };
        hand_over().inspect_err(|_| {
            let _ = kill_process_group(pid, Signal::KILL);
        })?;
        Ok(pid)
    }
}

impl Drop for Interpreter {
    /// Its spare process ends when `requests` closes.
    fn drop(&mut self) {
        let _ = kill_process(self.pid, Signal::KILL);
    }
}
