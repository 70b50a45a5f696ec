//! Waiting on file descriptors, passing them between processes, and keeping inherited ones away from programs.

use std::fs;
use std::io::{self, IoSlice, IoSliceMut, Write};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{FdFlags, fcntl_setfd, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

use super::raw;

const MOST_PASSED: usize = 4;

/// What has happened on each descriptor, once something has or `timeout` has passed.
pub fn wait_for<const N: usize>(descriptors: [Option<BorrowedFd>; N], timeout: Duration) -> [PollFlags; N] {
    let mut polled: Vec<PollFd> =
        descriptors.iter().flatten().map(|descriptor| PollFd::new(descriptor, PollFlags::IN)).collect();
    let _ = poll(&mut polled, Timespec::try_from(timeout).ok().as_ref());
    let mut events = polled.iter().map(PollFd::revents);
    descriptors
        .each_ref()
        .map(|descriptor| descriptor.and_then(|_| events.next()).unwrap_or(PollFlags::empty()))
}

pub fn send_descriptors(
    mut socket: &UnixStream,
    message: &[u8],
    descriptors: &[BorrowedFd],
) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_PASSED))];
    let mut attached = SendAncillaryBuffer::new(&mut space);
    attached.push(SendAncillaryMessage::ScmRights(descriptors));
    let sent =
        retry_on_intr(|| sendmsg(socket, &[IoSlice::new(message)], &mut attached, SendFlags::empty()))?;
    socket.write_all(&message[sent..])
}

/// Fills `start` with the first bytes of a message, and gives the descriptors that came with them.
pub fn receive_descriptors(socket: &UnixStream, start: &mut [u8]) -> io::Result<Vec<OwnedFd>> {
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_PASSED))];
    let mut attached = RecvAncillaryBuffer::new(&mut space);
    let received =
        retry_on_intr(|| recvmsg(socket, &mut [IoSliceMut::new(start)], &mut attached, RecvFlags::WAITALL))?;
    if received.bytes < start.len() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let Some(RecvAncillaryMessage::ScmRights(descriptors)) = attached.drain().next() else {
        return Ok(Vec::new());
    };
    descriptors
        .map(|descriptor| Ok(fcntl_setfd(&descriptor, FdFlags::CLOEXEC).map(|()| descriptor)?))
        .collect()
}

/// Marks every inherited descriptor beyond the standard three, as listed in `folder`.
pub fn hide_inherited(folder: &str) {
    let names = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
    names
        .filter_map(|name| name.to_str()?.parse().ok())
        .filter(|&number| number > 2)
        .for_each(raw::close_on_exec);
}
