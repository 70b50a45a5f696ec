//! The calls of every Unix that have no safe wrapper.

use std::ffi::CString;
use std::io;
use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

pub struct Reaped {
    pub pid: i32,
    pub status: i32,
    pub cpu: Duration,
    pub memory_kib: u64,
}

/// Reaps a child that has ended, of this process group or else of any. An error once there is no such child.
pub fn reap(group: Option<Pid>) -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, so zeros are a value, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (
            libc::wait4(-group.map_or(1, |group| group.as_raw_pid()), &mut status, libc::WNOHANG, &mut usage),
            usage,
        )
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let span = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let memory_kib = usage.ru_maxrss as u64 / if cfg!(target_vendor = "apple") { 1024 } else { 1 };
    Ok((pid > 0).then(|| Reaped {
        pid,
        status,
        cpu: span(usage.ru_utime) + span(usage.ru_stime),
        memory_kib,
    }))
}

/// Runs `step` in the child before it becomes the program. For supervisors only.
#[cfg(not(target_os = "linux"))]
pub fn before_exec(
    command: &mut std::process::Command,
    step: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
) {
    // SAFETY: a supervisor has one thread, so no lock is held at the fork and the child may allocate.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, step) };
}

/// Keeps what olymp inherited from its caller out of every program.
pub fn close_on_exec(descriptor: i32) {
    // SAFETY: this only sets a flag, and fails harmlessly on a descriptor that is not open.
    unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
}

pub fn make_fifo(path: &Path) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_encoded_bytes())?;
    // SAFETY: the pointer is to a string that ends in a NUL, and outlives the call.
    if unsafe { libc::mkfifo(path.as_ptr(), 0o600) } == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
