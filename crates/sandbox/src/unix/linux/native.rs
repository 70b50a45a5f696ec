//! The calls of Linux that have no safe wrapper, or that must carry a supervisor's key.

use std::ffi::{CString, OsString, c_char, c_int, c_long, c_void};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::ptr::{null, null_mut};
use std::sync::Once;
use std::{fs, io};

use anyhow::{Context, Result};
use rustix::process::{Pid, WaitOptions, waitpid};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use crate::request::{Request, Streams};

const CHILD_STACK_BYTES: usize = 256 << 10;

/// Passed as the third argument, which these calls ignore, it takes them through a sealed supervisor's filter.
#[derive(Clone, Copy)]
pub struct Key(pub u64);

/// A request as `execve` wants it.
pub struct Program<'a> {
    words: Vec<CString>,
    variables: Vec<CString>,
    request: &'a Request,
    streams: &'a Streams,
}

impl<'a> Program<'a> {
    pub fn new(request: &'a Request, streams: &'a Streams) -> Result<Program<'a>> {
        let terminated = |word: OsString| CString::new(word.into_vec()).context("an argument has a NUL byte");
        let words: Vec<CString> = request.command.iter().cloned().map(terminated).collect::<Result<_>>()?;
        anyhow::ensure!(!words.is_empty(), "an empty command");
        let assignment =
            |(name, value): &(OsString, OsString)| [name.clone(), value.clone()].join("=".as_ref());
        let variables = request.environment.iter().map(assignment).map(terminated).collect::<Result<_>>()?;
        Ok(Program { words, variables, request, streams })
    }
}

fn checked(result: c_long) -> io::Result<c_long> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn keyed(call: c_long, first: c_long, second: c_long, key: Key) -> io::Result<c_long> {
    // SAFETY: every caller names a call whose arguments are plain numbers.
    checked(unsafe { libc::syscall(call, first, second, key.0, 0usize, 0usize) })
}

/// Starts `program`, after `prepare` has run in the child. For supervisors only.
///
/// The child shares the supervisor's memory until `exec`, as after `vfork`, which saves copying it. So `prepare` must
/// not close or consume anything of the supervisor's.
pub fn spawn(program: &Program, key: Key, prepare: &mut dyn FnMut() -> io::Result<()>) -> Result<Pid> {
    let pointers =
        |strings: &[CString]| strings.iter().map(|string| string.as_ptr()).chain([null()]).collect();
    let (words, variables): (Vec<*const c_char>, Vec<*const c_char>) =
        (pointers(&program.words), pointers(&program.variables));
    let mut become_program = || -> io::Result<()> {
        keyed(libc::SYS_prctl, libc::PR_SET_PDEATHSIG.into(), libc::SIGKILL.into(), key)?;
        dup2_stdin(&program.streams.stdin)?;
        dup2_stdout(&program.streams.stdout)?;
        dup2_stderr(&program.streams.stderr)?;
        rustix::process::chdir(&program.request.folder)?;
        prepare()?;
        // SAFETY: the child has its own table of signal actions, in which Rust's runtime had ignored SIGPIPE. Both
        // lists end in a null pointer, and point into `program`, which outlives the call.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            libc::execve(words[0], words.as_ptr(), variables.as_ptr());
        }
        Err(io::Error::last_os_error())
    };
    static RELEASE: Once = Once::new();
    RELEASE.call_once(|| drop(release_start_up_pages()));
    let mut failure = None;
    let pid = run_in_child(key, &mut || failure = become_program().err());
    let cannot_start = || format!("cannot start {}", program.words[0].to_string_lossy());
    let pid = pid.with_context(cannot_start)?;
    match failure {
        None => Ok(pid),
        Some(error) => {
            waitpid(Some(pid), WaitOptions::empty())?;
            Err(error).with_context(cannot_start)
        }
    }
}

/// A program's memory peak starts at the size of the supervisor that it shared memory with. Most of that is code which
/// only starting up needed, so it is unmapped, and the peak is reset.
fn release_start_up_pages() -> Result<()> {
    for mapping in fs::read_to_string("/proc/self/maps")?.lines() {
        let words: Vec<&str> = mapping.split_whitespace().collect();
        if let [range, "r-xp", _, _, _, file, ..] | [range, "r--p", "00000000", _, _, file, ..] = words[..]
            && file.starts_with('/')
            && let Some((start, end)) = range.split_once('-')
        {
            let (start, end) = (usize::from_str_radix(start, 16)?, usize::from_str_radix(end, 16)?);
            // SAFETY: nothing has written to a program's code or to its first segment, so the next access reads the
            // same bytes from the file again.
            unsafe { libc::madvise(start as *mut c_void, end - start, libc::MADV_DONTNEED) };
        }
    }
    Ok(fs::write("/proc/self/clear_refs", "5")?)
}

/// Returns once `step` has called `exec`, or has come to its end.
fn run_in_child(key: Key, mut step: &mut dyn FnMut()) -> io::Result<Pid> {
    extern "C" fn enter(step: *mut c_void) -> c_int {
        // SAFETY: this is the pointer passed below, whose owner is suspended while the child runs.
        unsafe { (*step.cast::<&mut dyn FnMut()>())() };
        127
    }
    let mut stack = Vec::<u128>::with_capacity(CHILD_STACK_BYTES / size_of::<u128>());
    let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: a supervisor has one thread, which CLONE_VFORK suspends until the child has left its memory, so the two
    // never run at once. The child has an aligned stack of its own. Without CLONE_PARENT_SETTID, the kernel does not
    // follow the pointer in whose place the key goes.
    let pid = unsafe {
        libc::clone(
            enter,
            top.cast(),
            flags,
            (&raw mut step).cast(),
            key.0 as usize,
            null_mut::<c_void>(),
            null_mut::<c_void>(),
        )
    };
    Pid::from_raw(checked(pid.into())? as i32).ok_or_else(|| io::Error::other("no child"))
}

/// Runs in the child.
pub fn start_session(key: Key) -> io::Result<()> {
    keyed(libc::SYS_setsid, 0, 0, key).map(drop)
}

/// Makes a child that has not called `exec` the leader of a new process group.
pub fn give_own_group(pid: Pid, key: Key) -> io::Result<()> {
    keyed(libc::SYS_setpgid, pid.as_raw_pid().into(), 0, key).map(drop)
}

/// Returns a descriptor that turns readable when the process ends.
pub fn exit_notice(pid: Pid, key: Key) -> Option<OwnedFd> {
    let descriptor = keyed(libc::SYS_pidfd_open, pid.as_raw_pid().into(), 0, key).ok()?;
    // SAFETY: the call has just made this descriptor, and nothing else owns it.
    Some(unsafe { OwnedFd::from_raw_fd(descriptor as c_int) })
}

/// The kernel's Landlock version; 0 without it.
pub fn landlock_version() -> i64 {
    const LANDLOCK_CREATE_RULESET_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory and only returns a number.
    let version = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, LANDLOCK_CREATE_RULESET_VERSION)
    };
    version.max(0) as _
}

/// Grants `access` to all that is beneath `path`.
pub fn landlock_allow(ruleset: BorrowedFd, path: BorrowedFd, access: u64) -> io::Result<()> {
    const LANDLOCK_RULE_PATH_BENEATH: c_int = 1;
    #[repr(C, packed)]
    struct PathBeneath(u64, c_int);
    let rule = PathBeneath(access, path.as_raw_fd());
    // SAFETY: `rule` is laid out as `landlock_path_beneath_attr`, and the call only reads it.
    checked(unsafe {
        libc::syscall(libc::SYS_landlock_add_rule, ruleset.as_raw_fd(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0)
    })
    .map(drop)
}

pub fn landlock_restrict_self(ruleset: BorrowedFd) -> io::Result<()> {
    // SAFETY: the arguments are plain numbers.
    checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0) }).map(drop)
}
