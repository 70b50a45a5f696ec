//! Supervisors: small copies of olymp that each start one program at a time, watch it and reap its tree.
//!
//! A program forked from olymp itself would inherit olymp's memory peak. Each message is its length and then its
//! body. A request has the three streams attached, and one of length 0 asks to stop the program.

use std::fs::File;
use std::io::{Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::descriptors::{receive_descriptors, send_descriptors, wait_for};
use super::system::{Launcher, own_executable};
use super::watch::watch;
use crate::request::{Outcome, Request, Streams};

pub const SUPERVISOR_ARGUMENT: &str = "--supervise";

pub struct Supervisor {
    process: Child,
    socket: UnixStream,
}

impl Supervisor {
    pub fn start() -> Result<Supervisor> {
        let (socket, theirs) = UnixStream::pair()?;
        let mut command = Command::new(own_executable()?);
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
        let descriptors = [streams.stdin.as_fd(), streams.stdout.as_fd(), streams.stderr.as_fd()];
        Ok(send_descriptors(&self.socket, &framed(request)?, &descriptors)?)
    }

    pub fn receive(&mut self, is_cancelled: &dyn Fn() -> bool) -> Result<Outcome> {
        while wait_for([Some(self.socket.as_fd())], Duration::from_millis(10))[0].is_empty() {
            if is_cancelled() {
                self.socket.write_all(&[0; 4])?;
                break;
            }
        }
        let mut length = [0; 4];
        self.socket.read_exact(&mut length).map_err(|_| anyhow!("a supervisor died"))?;
        read_body::<Result<Outcome, String>>(&self.socket, length)?.map_err(|message| anyhow!(message))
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
    let (mut launcher, mut length) = (Launcher::new()?, [0; 4]);
    #[cfg(target_os = "linux")]
    let mut forker = super::forking::Forker::default();
    while let Ok(descriptors) = receive_descriptors(&socket, &mut length) {
        // Without streams, it asks to stop a program that has ended meanwhile.
        let Ok([stdin, stdout, stderr]) =
            <[OwnedFd; 3]>::try_from(descriptors).map(|streams| streams.map(File::from))
        else {
            continue;
        };
        let (request, streams) = (read_body(&socket, length)?, Streams { stdin, stdout, stderr });
        #[cfg(target_os = "linux")]
        let forked = forker.run(&mut launcher, &request, &streams, socket.as_fd());
        #[cfg(not(target_os = "linux"))]
        let forked = None;
        let outcome = forked.unwrap_or_else(|| watch(&mut launcher, &request, &streams, socket.as_fd()));
        drop(streams);
        if socket.write_all(&framed(&outcome.map_err(|error| format!("{error:#}")))?).is_err() {
            break;
        }
    }
    Ok(())
}

fn framed(message: &impl Serialize) -> Result<Vec<u8>> {
    let body = postcard::to_stdvec(message)?;
    Ok([&(body.len() as u32).to_le_bytes()[..], &body].concat())
}

fn read_body<T: DeserializeOwned>(mut socket: &UnixStream, length: [u8; 4]) -> Result<T> {
    let mut body = vec![0; u32::from_le_bytes(length) as usize];
    socket.read_exact(&mut body)?;
    Ok(postcard::from_bytes(&body)?)
}
