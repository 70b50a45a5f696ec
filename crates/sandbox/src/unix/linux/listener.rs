//! Seccomp's listeners: a filter holds a call of a program, and the supervisor says what becomes of it.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::process::Pid;

/// A call in which a thread waits. Only being killed gets it out of there, until the call is answered.
pub struct HeldCall {
    id: u64,
    pub thread: Option<Pid>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    /// The call returns 0 without being made.
    Pretend,
    Proceed,
}

/// Applies a seccomp filter, and gives the descriptor on which the calls that it holds up arrive.
pub fn apply(filter: &[seccompiler::sock_filter], more_flags: libc::c_ulong) -> io::Result<OwnedFd> {
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_ptr().cast_mut().cast() };
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | more_flags;
    // SAFETY: both crates lay `sock_filter` out as the kernel does, and the call only reads the program. What it
    // returns is a new descriptor.
    unsafe {
        let listener = libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program);
        if listener < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(OwnedFd::from_raw_fd(listener as c_int))
        }
    }
}

/// Lets the two sides hand one core back and forth, which is quicker than waking another.
pub fn share_one_core(listener: BorrowedFd) {
    const SYNC_WAKE_UP: u64 = 1;
    // SAFETY: this request takes a plain number.
    unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS, SYNC_WAKE_UP) };
}

/// Takes one held call from a readable `listener`.
pub fn receive(listener: BorrowedFd) -> io::Result<HeldCall> {
    // SAFETY: `seccomp_notif` is plain numbers, and the kernel wants it zeroed. The request is defined with that type.
    unsafe {
        let mut call: libc::seccomp_notif = std::mem::zeroed();
        if libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &mut call) != 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(HeldCall { id: call.id, thread: Pid::from_raw(call.pid as i32) })
    }
}

/// It fails if the caller has been killed meanwhile.
pub fn answer(listener: BorrowedFd, call: &HeldCall, answer: Answer) -> io::Result<()> {
    let flags = if answer == Answer::Proceed { libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32 } else { 0 };
    let mut reply = libc::seccomp_notif_resp { id: call.id, val: 0, error: 0, flags };
    // SAFETY: the pointer is to a live value of the type that the request is defined with.
    let result = unsafe { libc::ioctl(listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &mut reply) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// Takes one held call from a readable `listener`, does `instead`, and lets the call return 0 without being made.
pub fn answer_mode_request(listener: BorrowedFd, instead: impl FnOnce()) {
    if let Ok(call) = receive(listener) {
        instead();
        let _ = answer(listener, &call, Answer::Pretend);
    }
}
