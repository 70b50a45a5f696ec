//! The calls that have no safe wrapper: all of this crate's `unsafe`.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

pub struct Reaped {
    pub pid: i32,
    pub status: i32,
    pub cpu: Duration,
    pub memory_kib: u64,
}

/// Reaps a child that has ended, if there is one; an error once there are no children.
pub fn reap_any() -> io::Result<Option<Reaped>> {
    let mut status = 0;
    // SAFETY: `rusage` is plain numbers, so zeros are a value, and both pointers are to live locals.
    let (pid, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut usage), usage)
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
pub fn before_exec(command: &mut Command, step: impl FnMut() -> io::Result<()> + Send + Sync + 'static) {
    // SAFETY: a supervisor has one thread, so no lock is held at the fork and the child may allocate.
    unsafe { command.pre_exec(step) };
}

/// Keeps what olymp inherited from its caller out of every program.
pub fn close_on_exec(descriptor: i32) {
    // SAFETY: this only sets a flag, and fails harmlessly on a descriptor that is not open.
    unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
}

/// The kernel's Landlock version; 0 without it.
#[cfg(target_os = "linux")]
pub fn landlock_version() -> i64 {
    const LANDLOCK_CREATE_RULESET_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, LANDLOCK_CREATE_RULESET_VERSION)
    };
    version.max(0) as _
}
