//! Supervisors: small copies of olymp that each start one program at a time, watch it and reap its tree.
//!
//! A program forked from olymp itself would inherit olymp's memory peak. A request is its length, with the three
//! streams attached, and then a `Request`; length 0 asks to stop. A reply is a line.

use std::fs::File;
use std::io::{BufRead, BufReader, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

use super::descriptors::first_ready;
use super::{system, watch};
use crate::request::{Outcome, Request, Streams};

pub const SUPERVISOR_ARGUMENT: &str = "--supervise";

pub struct Supervisor {
    process: Child,
    socket: UnixStream,
}

impl Supervisor {
    pub fn start() -> Result<Supervisor> {
        let (socket, theirs) = UnixStream::pair()?;
        let mut command = Command::new(system::own_executable()?);
        // In a group of its own, it outlives a Ctrl-C long enough to clean up.
        command
            .arg0("olymp")
            .arg(SUPERVISOR_ARGUMENT)
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null());
        Ok(Supervisor { process: command.spawn().context("cannot start a supervisor")?, socket })
    }

    pub fn send(&mut self, request: &Request, streams: Streams) -> Result<()> {
        let body = serde_json::to_vec(request)?;
        let descriptors = [streams.stdin.as_fd(), streams.stdout.as_fd(), streams.stderr.as_fd()];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = SendAncillaryBuffer::new(&mut space);
        attached.push(SendAncillaryMessage::ScmRights(&descriptors));
        let message = [&(body.len() as u32).to_le_bytes()[..], &body].concat();
        let sent = retry_on_intr(|| {
            sendmsg(&self.socket, &[IoSlice::new(&message)], &mut attached, SendFlags::empty())
        })?;
        Ok(self.socket.write_all(&message[sent..])?)
    }

    pub fn receive(&mut self, is_cancelled: &dyn Fn() -> bool) -> Result<Outcome> {
        while first_ready(&[self.socket.as_fd()], Duration::from_millis(10)).is_none() {
            if is_cancelled() {
                self.socket.write_all(&[0; 4])?;
                break;
            }
        }
        let mut line = String::new();
        BufReader::new(&self.socket).read_line(&mut line)?;
        let reply: Result<Outcome, String> =
            serde_json::from_str(&line).map_err(|_| anyhow!("a supervisor died"))?;
        reply.map_err(|message| anyhow!(message))
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        let _ = self.process.wait();
    }
}

/// The supervisor's side: serves requests from standard input until it closes.
pub fn supervise() -> Result<()> {
    let mut socket = UnixStream::from(std::io::stdin().as_fd().try_clone_to_owned()?);
    // A signal for all of olymp must not cut the clean-up short; the socket closes soon after it.
    olymp_base::interrupt::catch()?;
    system::become_supervisor()?;
    loop {
        let mut length = [0; 4];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut attached = RecvAncillaryBuffer::new(&mut space);
        let mut receive =
            || recvmsg(&socket, &mut [IoSliceMut::new(&mut length)], &mut attached, RecvFlags::WAITALL);
        if !retry_on_intr(&mut receive).is_ok_and(|message| message.bytes == 4) {
            return Ok(());
        }
        let Some(RecvAncillaryMessage::ScmRights(descriptors)) = attached.drain().next() else { continue };
        let files: Vec<File> = descriptors.map(File::from).collect();
        files.iter().try_for_each(|file| fcntl_setfd(file, FdFlags::CLOEXEC))?;
        let [stdin, stdout, stderr] =
            files.try_into().map_err(|_| anyhow!("a request needs three streams"))?;
        let mut body = vec![0; u32::from_le_bytes(length) as usize];
        socket.read_exact(&mut body)?;
        let outcome =
            watch::run(serde_json::from_slice(&body)?, Streams { stdin, stdout, stderr }, socket.as_fd());
        let reply = serde_json::to_string(&outcome.map_err(|error| format!("{error:#}")))? + "\n";
        if socket.write_all(reply.as_bytes()).is_err() {
            return Ok(());
        }
    }
}
