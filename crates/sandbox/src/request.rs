//! What a supervisor is asked to run, and what it reports.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub command: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    pub folder: OsString,
    pub allowance: Allowance,
    pub stack_mib: u64,
    pub confinement: Option<Confinement>,
    pub start: Start,
}

/// A program is started cold wherever the quicker way that is asked for does not work.
#[derive(Clone, Serialize, Deserialize)]
pub enum Start {
    Cold,
    /// It is forked from a running Python, which this many words of the command start.
    Warm {
        interpreter_words: usize,
    },
    /// It is forked from a copy of itself that has started. The streams are files, and all requests to this supervisor
    /// differ only in their folder.
    Forked {
        /// This is the same as for `Warm`. A compiled program has none, and has [`crate::FORK_STUB`] in it.
        interpreter_words: Option<usize>,
        /// The supervisor may make a folder of its own in this one.
        temporary: OsString,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Confinement {
    /// The program may read these. They are the same in each of its runs.
    pub installed: Vec<OsString>,
    pub readable: Vec<OsString>,
    pub writable: Vec<OsString>,
    pub processes: Processes,
}

/// The processes that a program may start.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Processes {
    Alone,
    Any,
    /// Any, including programs that it has made itself. It may make links and named pipes too.
    OfScript,
}

/// Past any of these a program is stopped.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Allowance {
    pub cpu: Duration,
    pub wall: Duration,
    /// Only resident memory counts.
    pub memory_mib: u64,
    /// Standard output, standard error and the program's folder may each be this large.
    pub output_mib: u64,
}

#[cfg_attr(not(unix), allow(dead_code))]
pub struct Streams {
    pub stdin: File,
    pub stdout: File,
    pub stderr: File,
}

impl Streams {
    pub fn to_files(input: Option<&Path>, output: &Path, errors: &Path) -> Result<Streams> {
        let input = input.unwrap_or(Path::new("/dev/null"));
        let stdin = File::open(input).with_context(|| format!("cannot open {}", input.display()))?;
        // A run's files are new or empty, and emptying one again would be slow.
        let create = |path: &Path| {
            File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(path)
                .with_context(|| format!("cannot create {}", path.display()))
        };
        Ok(Streams { stdin, stdout: create(output)?, stderr: create(errors)? })
    }
}

/// What a live program uses, with all that it started.
#[cfg(unix)]
#[derive(Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory_kib: u64,
    pub threads: u64,
}

/// These are the facts of a run. Only the jury turns them into a verdict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub status: Status,
    pub exceeded: Option<Exceeded>,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    /// This is on the system's monotonic clock. It is noted before the streams close, so it gives the order of exits.
    pub ended_at: Duration,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Exited(i32),
    /// The text is the signal's name.
    Killed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Exceeded {
    Cpu,
    Wall,
    Memory,
    Output,
    Threads,
    /// olymp asked to stop it.
    Cancelled,
}

impl Outcome {
    /// The exit code of a program that ended by itself, within its limits.
    pub fn exit_code(&self) -> Option<i32> {
        match (&self.status, self.exceeded) {
            (&Status::Exited(code), None) => Some(code),
            _ => None,
        }
    }
}

/// How it ended, as the predicate of a sentence.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.exceeded, &self.status) {
            (Some(Exceeded::Cpu | Exceeded::Wall), _) => {
                write!(f, "was stopped after {:.1} s", self.wall.as_secs_f64())
            }
            (Some(Exceeded::Memory), _) => {
                write!(f, "was stopped at {} MiB of memory", self.memory_kib >> 10)
            }
            (Some(Exceeded::Output), _) => f.write_str("wrote too much"),
            (Some(Exceeded::Threads), _) => f.write_str("started too many threads or processes"),
            (Some(Exceeded::Cancelled), _) => f.write_str("was stopped"),
            (None, Status::Exited(code)) => write!(f, "exited with code {code}"),
            (None, Status::Killed(signal)) => write!(f, "was killed by {signal}"),
        }
    }
}
