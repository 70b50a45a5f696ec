//! What a program's streams can be joined to, beside files: pipes, named pipes and terminals.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::fs::{Mode, OFlags};
use rustix::io::{FdFlags, fcntl_setfd};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use super::descriptors::wait_for;
use super::{raw, system};

/// The ends for reading and for writing.
pub fn pipe() -> Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    system::widen_pipe(writer.as_fd());
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// This is like a pipe, but the end for writing is a terminal. Once that is closed, reading gives an error.
pub fn pseudo_terminal() -> Result<(File, File)> {
    let open = || -> io::Result<(File, File)> {
        let reader = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&reader, FdFlags::CLOEXEC)?;
        grantpt(&reader).and_then(|()| unlockpt(&reader))?;
        let flags = OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
        let writer = rustix::fs::open(ptsname(&reader, [])?, flags, Mode::empty())?;
        let mut settings = tcgetattr(&writer)?;
        settings.make_raw();
        tcsetattr(&writer, OptionalActions::Now, &settings)?;
        Ok((reader.into(), writer.into()))
    };
    open().context("cannot open a pseudo-terminal")
}

pub fn make_named_pipe(path: &Path) -> Result<()> {
    raw::make_fifo(path).with_context(|| format!("cannot make the pipe {}", path.display()))
}

/// Opens one end of a named pipe without waiting for the other. Reading it never waits either.
pub fn open_at_once(path: &Path, is_for_writing: bool) -> io::Result<File> {
    File::options().read(!is_for_writing).write(is_for_writing).custom_flags(libc::O_NONBLOCK).open(path)
}

pub fn is_readable_within(channel: &File, time: Duration) -> bool {
    !wait_for([Some(channel.as_fd())], time)[0].is_empty()
}
