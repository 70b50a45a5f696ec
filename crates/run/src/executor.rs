//! Starts programs under limits. One `Executor` serves a whole call of olymp, from any number of threads.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use olymp_base::interrupt;
use olymp_sandbox::{
    Allowance, Confinement, Outcome, Processes, Request, Scratch, Start, Streams,
    unix::{self, Supervisor},
};

use crate::access::Access;
use crate::executable::Executable;
use crate::idle::{Idle, Role};
use crate::languages::Languages;
use crate::precompile::HeaderToPrecompile;
use crate::run_folder::{RunFolder, Spares};
use crate::runtime_check::CheckedRuntimes;
use crate::store::Store;

/// With less free space than this, a write may already have failed.
const FULL_DISK_BYTES: u64 = 64 << 10;
/// What programs print when the sandbox refuses them something.
const REFUSALS: [&str; 6] = [
    "Permission denied",
    "permission denied",
    "PermissionDenied",
    "not implemented",
    "not permitted",
    "annot fork",
];

pub struct Executor {
    pub languages: Languages,
    pub store: Store,
    /// What the sandbox lacks here, by name and meaning.
    pub missing_protections: Vec<(&'static str, &'static str)>,
    pub(crate) access: Access,
    pub(crate) is_sandboxed: bool,
    idle: Idle,
    spare_folders: Spares,
    pub(crate) header_to_precompile: Mutex<Option<HeaderToPrecompile>>,
    pub(crate) checked_runtimes: CheckedRuntimes,
    disk_was_full: AtomicBool,
    // Last, so that it is removed after the supervisors have ended.
    temporary: Scratch,
}

/// One run of a program.
pub struct Job<'a> {
    pub executable: &'a Executable,
    pub arguments: Vec<OsString>,
    /// Where it starts, and may write.
    pub folder: &'a Path,
    /// These are copied into the folder first. Each pair is the name there, and the file.
    pub given_files: Vec<(PathBuf, PathBuf)>,
    /// It may read these too, besides the system, its own build and its folder.
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
    pub allowance: Allowance,
    /// The stack is as large as the memory limit, unless this is less. A build with checks is not held to it.
    pub stack_mib: Option<u64>,
    pub may_start_processes: bool,
    /// It may be forked from a running interpreter. A solution that is being judged never is.
    pub may_start_warm: bool,
}

impl<'a> Job<'a> {
    /// A run that gets nothing but its folder, and may start processes.
    pub fn new(executable: &'a Executable, folder: &'a Path, allowance: Allowance) -> Job<'a> {
        let (arguments, given_files, readable, writable) = Default::default();
        Job {
            executable,
            arguments,
            folder,
            given_files,
            readable,
            writable,
            allowance,
            stack_mib: None,
            may_start_processes: true,
            may_start_warm: false,
        }
    }

    /// A forked run gets nothing but its folder and its streams, which are copied and so cannot be pipes.
    fn is_forked(&self, streams: &Streams) -> bool {
        let is_file = |stream: &File| stream.metadata().is_ok_and(|metadata| metadata.is_file());
        self.executable.is_forked
            && (self.executable.has_fork_stub || self.executable.can_start_warm)
            && self.readable.is_empty()
            && self.writable.is_empty()
            && is_file(&streams.stdin)
            && is_file(&streams.stdout)
            && unix::can_fork()
    }

    /// Returns the bytes that they count for. A file with several names is copied once.
    fn copy_files(&self) -> Result<u64> {
        let (mut copies, mut bytes) = (HashMap::new(), 0);
        for (name, source) in self.executable.data_files.iter().chain(&self.given_files) {
            let copy = self.folder.join(name);
            let mut make = || {
                copy.parent().map_or(Ok(()), fs::create_dir_all)?;
                match copies.get(source) {
                    Some((first, size)) if fs::hard_link(first, &copy).is_ok() => Ok(*size),
                    _ if copy.exists() && copies.contains_key(source) => Ok(0),
                    _ => fs::copy(source, &copy)
                        .inspect(|&size| drop(copies.insert(source, (copy.clone(), size)))),
                }
            };
            bytes += make().with_context(|| format!("cannot copy {}", source.display()))?;
        }
        Ok(bytes)
    }
}

impl Executor {
    /// Nothing under `secrets` is readable by accident, even if it is inside a system folder.
    pub fn open(is_sandboxed: bool, secrets: &[PathBuf]) -> Result<Executor> {
        let missing_protections = unix::missing_protections(is_sandboxed)?;
        interrupt::catch()?;
        let temporary = Scratch::new_in(&std::env::temp_dir())?;
        let store = Store::open(temporary.path());
        Ok(Executor {
            languages: Languages::load()?,
            missing_protections,
            access: Access::new(
                secrets,
                &[temporary.path().into(), store.root().into()],
                temporary.path().canonicalize()?.join("fenced"),
            ),
            is_sandboxed,
            idle: Idle::default(),
            spare_folders: Spares::default(),
            header_to_precompile: Mutex::default(),
            checked_runtimes: CheckedRuntimes::default(),
            disk_was_full: AtomicBool::new(false),
            store,
            temporary,
        })
    }

    /// This folder is hidden from programs, and is removed at the end.
    pub fn temporary_folder(&self) -> &Path {
        self.temporary.path()
    }

    pub fn scratch(&self) -> Result<Scratch> {
        Scratch::new_in(self.temporary.path())
    }

    /// A new folder whose sources import nothing from outside it, but for the include folders.
    pub fn fenced_folder(&self) -> Result<PathBuf> {
        fs::create_dir_all(&self.access.fences)?;
        let scratch = Scratch::new_in(&self.access.fences)?;
        let folder = scratch.path().to_owned();
        scratch.keep();
        Ok(folder)
    }

    pub fn run_folder(&self) -> Result<RunFolder<'_>> {
        self.spare_folders.take(|| self.scratch())
    }

    pub fn spawn(&self, job: Job, streams: Streams) -> Result<Running<'_>> {
        interrupt::check()?;
        let Job { executable, folder, mut allowance, may_start_processes, .. } = job;
        let (copied_bytes, own_stack_mib) = (job.copy_files()?, job.stack_mib);
        allowance.output_mib += copied_bytes.div_ceil(1 << 20);
        let processes = match (may_start_processes, executable.is_script) {
            (false, _) => Processes::Alone,
            (true, false) => Processes::Any,
            (true, true) => Processes::OfScript,
        };
        let is_confined = self.is_sandboxed && !executable.is_trusted;
        let interpreter_words = executable.can_start_warm.then(|| executable.words.len() - 1);
        let start = match interpreter_words {
            _ if is_confined && job.is_forked(&streams) => {
                Start::Forked { interpreter_words, temporary: self.temporary.path().into() }
            }
            Some(interpreter_words) if job.may_start_warm && copied_bytes == 0 => {
                Start::Warm { interpreter_words }
            }
            _ => Start::Cold,
        };
        let confinement = is_confined.then(|| Confinement {
            installed: self.access.system().iter().chain(&executable.readable).map(Into::into).collect(),
            readable: job.readable.iter().map(Into::into).collect(),
            writable: executable
                .writable
                .iter()
                .chain(&job.writable)
                .map(Into::into)
                .chain([folder.into()])
                .collect(),
            processes,
        });
        let mut environment = executable.environment(allowance.memory_mib);
        environment.extend(["HOME", "TMPDIR"].map(|name| (name.into(), folder.into())));
        let command: Vec<OsString> =
            executable.command(allowance.memory_mib).into_iter().chain(job.arguments).collect();
        let role = match start {
            Start::Forked { .. } => {
                let (command, variables) = (command.clone(), executable.variables.clone());
                Role::Forking { command, variables, allowance, processes }
            }
            _ if is_confined => Role::Confined(processes),
            _ => Role::Unconfined,
        };
        let stack_mib;
        (allowance.memory_mib, stack_mib) = executable.memory_and_stack_mib(allowance.memory_mib);
        let stack_mib = match own_stack_mib {
            Some(own) if own < stack_mib && !executable.is_debug => own,
            // A little over, so that a stack that fills the memory is seen as that and not as a crash.
            _ => stack_mib + 8,
        };
        let request =
            Request { command, environment, folder: folder.into(), allowance, stack_mib, confinement, start };

        let mut supervisor = self.idle.take(&role).map_or_else(Supervisor::start, Ok)?;
        supervisor.send(&request, streams)?;
        Ok(Running { executor: self, role, supervisor })
    }

    /// An error if the disk is full, or was after an earlier run: a failure since then may not be the program's.
    pub fn check_disk(&self) -> Result<()> {
        let folder = self.temporary.path();
        if unix::free_bytes(folder) < FULL_DISK_BYTES {
            self.disk_was_full.store(true, Ordering::Relaxed);
        }
        ensure!(
            !self.disk_was_full.load(Ordering::Relaxed),
            "the disk that holds {} is full; free some space, or set TMPDIR to another folder",
            folder.parent().unwrap_or(folder).display()
        );
        Ok(())
    }

    /// A sentence to add to the message of a failed run, if what it printed points at the sandbox.
    pub fn sandbox_hint(&self, errors: &str) -> &'static str {
        if self.is_sandboxed && REFUSALS.iter().any(|refusal| errors.contains(refusal)) {
            ". The sandbox may be the cause: it refuses other folders, the network and new processes, \
             and --no-sandbox turns it off"
        } else {
            ""
        }
    }
}

impl Drop for Executor {
    fn drop(&mut self) {
        let is_lasting = !self.store.root().starts_with(self.temporary.path());
        if let Some(header) = self.header_to_precompile.get_mut().ok().and_then(Option::take)
            && is_lasting
            && !interrupt::is_requested()
        {
            header.precompile_in_background(&self.store);
        }
    }
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Running<'a> {
    executor: &'a Executor,
    role: Role,
    supervisor: Supervisor,
}

impl Running<'_> {
    /// Waits for the end, which comes early, as `Exceeded::Cancelled`, once `is_cancelled` says so.
    pub fn wait(mut self, is_cancelled: &dyn Fn() -> bool) -> Result<Outcome> {
        let outcome = self.supervisor.receive(&|| interrupt::is_requested() || is_cancelled())?;
        self.executor.idle.put_back(self.role, self.supervisor);
        // Noted now, while the run's files still take their space.
        let _ = self.executor.check_disk();
        interrupt::check().map(|()| outcome)
    }
}
