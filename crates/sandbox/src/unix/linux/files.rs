//! Landlock: what a program may read and write.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use anyhow::{Context, Result};
use landlock::{ABI, Access, AccessFs, AccessNet, BitFlags, Ruleset, RulesetAttr, Scope};
use rustix::fs::{FileType, Mode, OFlags, fstat};

use super::native;
use crate::request::{Confinement, Processes, Streams};

/// Older kernels enforce the part that they know.
const VERSION: ABI = ABI::V6;
/// Past this many, the opened paths are forgotten, so that a long run does not use up its descriptors.
const MOST_KEPT_OPEN: usize = 200;

/// A file or a folder, opened only to be named in a rule.
struct Opened {
    descriptor: OwnedFd,
    is_folder: bool,
}

/// Makes the ruleset of each run, keeping open the paths that every run of a program reads.
pub struct Rules {
    /// The rights that this kernel knows, and those of them that a file can have.
    known: u64,
    of_file: u64,
    read: u64,
    lasting: HashMap<OsString, Option<Opened>>,
}

impl Default for Rules {
    fn default() -> Rules {
        let version = ABI::from(native::landlock_version() as i32).min(VERSION);
        let (known, of_file) = (AccessFs::from_all(version).bits(), AccessFs::from_file(version).bits());
        Rules { known, of_file, read: AccessFs::from_read(VERSION).bits(), lasting: HashMap::new() }
    }
}

impl Rules {
    pub fn for_run(&mut self, confinement: &Confinement, streams: &Streams) -> Result<OwnedFd> {
        let created = Ruleset::default()
            .handle_access(AccessFs::from_all(VERSION))?
            .handle_access(AccessNet::from_all(VERSION))?
            .scope(Scope::from_all(VERSION))?
            .create()?;
        let ruleset = Option::<OwnedFd>::from(created).context("Landlock made no ruleset")?;
        let (known, of_file, read) = (self.known, self.of_file, self.read);
        let allow = |path: BorrowedFd, is_folder: bool, access: u64| {
            native::landlock_allow(ruleset.as_fd(), path, access & if is_folder { known } else { of_file })
        };
        let allow_opened = |opened: &Option<Opened>, access| {
            opened
                .as_ref()
                .map_or(Ok(()), |opened| allow(opened.descriptor.as_fd(), opened.is_folder, access))
        };
        let (read_file, overwrite) =
            (BitFlags::from(AccessFs::ReadFile).bits(), (AccessFs::WriteFile | AccessFs::Truncate).bits());
        // No links, which could lead the judge to an answer, and no pipes, on which it could hang.
        let mut create = AccessFs::MakeReg
            | AccessFs::MakeDir
            | AccessFs::RemoveFile
            | AccessFs::RemoveDir
            | AccessFs::Refer;
        // A script may need them. Those that could do such harm are removed when it ends.
        if confinement.processes == Processes::OfScript {
            create |= AccessFs::MakeSym | AccessFs::MakeFifo;
        }

        // `/dev/stdin` opens the stream's file anew. Pipes and files in memory need no rule, and take none.
        for (stream, access) in
            [(&streams.stdin, read_file), (&streams.stdout, overwrite), (&streams.stderr, overwrite)]
        {
            if stream.metadata().is_ok_and(|metadata| metadata.is_file()) {
                match allow(stream.as_fd(), false, access) {
                    Err(error) if error.raw_os_error() == Some(libc::EBADFD) => {}
                    allowed => allowed?,
                }
            }
        }
        if self.lasting.len() > MOST_KEPT_OPEN {
            self.lasting.clear();
        }
        let null = OsString::from("/dev/null");
        for (path, access) in
            confinement.installed.iter().map(|path| (path, read)).chain([(&null, read_file | overwrite)])
        {
            allow_opened(self.lasting.entry(path.clone()).or_insert_with(|| open(path)), access)?;
        }
        confinement.readable.iter().try_for_each(|path| allow_opened(&open(path), read))?;
        confinement
            .writable
            .iter()
            .try_for_each(|path| allow_opened(&open(path), read | overwrite | create.bits()))?;
        Ok(ruleset)
    }
}

fn open(path: &OsStr) -> Option<Opened> {
    let descriptor = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?;
    let is_folder = FileType::from_raw_mode(fstat(&descriptor).ok()?.st_mode).is_dir();
    Some(Opened { descriptor, is_folder })
}

/// Lets a program read its own folder under `/proc`.
pub fn allow_own_process(ruleset: BorrowedFd, folder: &str) -> io::Result<()> {
    let Some(own) = open(folder.as_ref()) else { return Ok(()) };
    native::landlock_allow(ruleset, own.descriptor.as_fd(), AccessFs::from_read(VERSION).bits())
}

/// Runs in the child, for which `/proc/self` is the program's own.
pub fn enter(ruleset: BorrowedFd) -> io::Result<()> {
    allow_own_process(ruleset, "/proc/self")?;
    native::landlock_restrict_self(ruleset)
}
