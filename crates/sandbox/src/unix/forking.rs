//! Runs the one program of a supervisor by forking it. Whatever cannot be run that way is left to a cold start.
//!
//! A fork cannot be given more rights than its server has, so all runs have the same folder and streams. Those are
//! filled before each run, and emptied into the request's own afterwards.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use rustix::fs::{MemfdFlags, OFlags, fcntl_setfl, memfd_create};

use super::child::Child;
use super::system::{ForkServer, Launcher};
use super::watch::follow;
use crate::folders::{copy_contents, move_contents};
use crate::request::{Exceeded, Outcome, Request, Start, Status, Streams};
use crate::scratch::Scratch;

const BLOCK_BYTES: usize = 64 << 10;

#[derive(Default)]
pub struct Forker {
    started: Option<Started>,
    has_given_up: bool,
}

/// A server, and what its runs share.
struct Started {
    server: ForkServer,
    /// The request of each run, but with the server's folder.
    request: Request,
    /// Files in memory. Landlock lets a program open those again, as `/dev/stdin`, with no rule for them.
    streams: Streams,
    /// The same files, open both for reading and for writing.
    contents: Streams,
    block: Vec<u8>,
    // Last, so that it is removed after the server has ended.
    folder: Scratch,
}

impl Forker {
    /// Gives `None` if the program is to be started cold. Then its folder and its streams are untouched.
    pub fn run(
        &mut self,
        launcher: &mut Launcher,
        request: &Request,
        streams: &Streams,
        requests: BorrowedFd,
    ) -> Option<Result<Outcome>> {
        let Start::Forked { interpreter_words, temporary } = &request.start else { return None };
        if self.has_given_up {
            return None;
        }
        let fork = |mut started: Started| started.fork(request, streams).map(|child| (started, child));
        // The last run may have killed its server, so only the failure of a new one is final.
        let forked = self.started.take().and_then(|started| fork(started).ok()).or_else(|| {
            Started::new(launcher, request, *interpreter_words, temporary.as_ref()).and_then(fork).ok()
        });
        let Some((mut started, child)) = forked else {
            self.has_given_up = true;
            return None;
        };
        let outcome = follow(&child, Instant::now(), &started.request, &started.streams, requests);
        // It wanted to start a process, which it may do only in a cold run.
        if outcome.as_ref().is_ok_and(|outcome| outcome.status == Status::Killed("SIGSYS".into())) {
            self.has_given_up = true;
            return None;
        }
        Some(outcome.and_then(|outcome| {
            started.hand_over(&outcome, request, streams).context("cannot keep what a program wrote")?;
            self.started = Some(started);
            Ok(outcome)
        }))
    }
}

impl Started {
    fn new(
        launcher: &mut Launcher,
        request: &Request,
        interpreter_words: Option<usize>,
        temporary: &Path,
    ) -> Result<Started> {
        let folder = Scratch::new_in(temporary)?;
        let request = in_folder(request, folder.path());
        let in_memory = |name| memfd_create(name, MemfdFlags::CLOEXEC).map(File::from);
        let contents = Streams {
            stdin: in_memory("stdin")?,
            stdout: in_memory("stdout")?,
            stderr: in_memory("stderr")?,
        };
        let path = |file: &File| format!("/proc/self/fd/{}", file.as_raw_fd());
        let streams = Streams::to_files(
            Some(path(&contents.stdin).as_ref()),
            path(&contents.stdout).as_ref(),
            path(&contents.stderr).as_ref(),
        )?;
        let server = ForkServer::start(launcher, &request, interpreter_words, &streams)?;
        Ok(Started { server, request, streams, contents, block: vec![0; BLOCK_BYTES], folder })
    }

    fn fork(&mut self, request: &Request, streams: &Streams) -> Result<Child> {
        let length = copy(&streams.stdin, &self.contents.stdin, &mut self.block)?;
        self.contents.stdin.set_len(length)?;
        // A run shares the position and the flags of its streams with the server.
        for mut stream in [&self.streams.stdin, &self.streams.stdout, &self.streams.stderr] {
            stream.rewind()?;
            fcntl_setfl(stream, OFlags::empty())?;
        }
        copy_contents(request.folder.as_ref(), self.folder.path())?;
        self.server.fork()
    }

    /// Leaves the server's folder and its two output streams empty.
    fn hand_over(&mut self, outcome: &Outcome, request: &Request, streams: &Streams) -> io::Result<()> {
        for (own, theirs) in
            [(&self.contents.stdout, &streams.stdout), (&self.contents.stderr, &streams.stderr)]
        {
            // Nobody reads what a cancelled run wrote, and it may be a lot.
            if outcome.exceeded == Some(Exceeded::Cancelled) || copy(own, theirs, &mut self.block)? > 0 {
                own.set_len(0)?;
            }
        }
        move_contents(self.folder.path(), request.folder.as_ref())
    }
}

/// The same request, with `folder` wherever it named its own.
fn in_folder(request: &Request, folder: &Path) -> Request {
    let mut moved = request.clone();
    let values = moved.environment.iter_mut().map(|(_, value)| value);
    let writable = moved.confinement.iter_mut().flat_map(|confinement| &mut confinement.writable);
    for path in values.chain(writable).chain([&mut moved.folder]) {
        if *path == request.folder {
            *path = OsString::from(folder);
        }
    }
    moved
}

/// Copies a whole file, and gives its length. The position in each file stays where it was.
fn copy(from: &File, to: &File, block: &mut [u8]) -> io::Result<u64> {
    let mut copied = 0;
    loop {
        let length = from.read_at(block, copied)?;
        if length == 0 {
            return Ok(copied);
        }
        to.write_all_at(&block[..length], copied)?;
        copied += length as u64;
    }
}
