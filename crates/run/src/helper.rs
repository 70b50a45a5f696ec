//! Runs a jury's program, such as a checker or a generator, in the sandbox on the files that it is given.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use olymp_sandbox::{Allowance, Outcome, Streams};

use crate::excerpt::read_ends;
use crate::executable::Executable;
use crate::executor::{Executor, Job};
use crate::run_folder::RunFolder;

const ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory_mib: 2048,
    output_mib: 1024,
};

pub struct Helper {
    /// Messages call it so, for example "the checker check.cpp".
    pub title: String,
    pub executable: Executable,
}

/// One run of a helper, set up step by step.
pub struct Call<'a> {
    executor: &'a Executor,
    helper: &'a Helper,
    arguments: Vec<OsString>,
    readable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
    given_files: Vec<(PathBuf, PathBuf)>,
    files: RunFolder<'a>,
    /// Where it runs and may write.
    pub folder: PathBuf,
}

/// A finished run, whose folder is still there.
pub struct Reply<'a> {
    pub title: String,
    pub outcome: Outcome,
    /// The start and the end of standard error.
    pub errors: String,
    pub folder: PathBuf,
    /// Standard output, unless it went elsewhere.
    pub output: PathBuf,
    /// Its standard input and output were joined to another program.
    pub has_talked: bool,
    executable: &'a Executable,
    sandbox_hint: &'static str,
    _files: RunFolder<'a>,
}

/// The error of a helper that ran and ended as it must not, as against one of the machine.
#[derive(Debug)]
pub struct BadEnding(String);

impl fmt::Display for BadEnding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadEnding {}

impl<'a> Call<'a> {
    pub fn new(executor: &'a Executor, helper: &'a Helper) -> Result<Call<'a>> {
        let files = executor.run_folder()?;
        let (arguments, readable, writable, given_files) = Default::default();
        let folder = files.work.clone();
        Ok(Call { executor, helper, arguments, readable, writable, given_files, files, folder })
    }

    pub fn words(mut self, words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.arguments.extend(words.into_iter().map(Into::into));
        self
    }

    /// A file to read, as the next argument; an empty one for `None`.
    pub fn file(mut self, path: Option<&Path>) -> Result<Self> {
        let path = path.unwrap_or(Path::new("/dev/null"));
        let real = olymp_base::files::real_path(path)?;
        self.readable.push(real.clone());
        Ok(self.words([real]))
    }

    /// A named pipe to read or to write, as the next argument.
    pub fn named_pipe(mut self, path: &Path) -> Self {
        self.writable.push(path.into());
        self.words([path])
    }

    /// Files to find in its folder: the name there, and the file.
    pub fn given(self, given_files: Vec<(PathBuf, PathBuf)>) -> Self {
        Call { given_files, ..self }
    }

    /// The run is stopped once `is_cancelled` says so.
    pub fn run(self, input: Option<&Path>, is_cancelled: &dyn Fn() -> bool) -> Result<Reply<'a>> {
        let streams = Streams::to_files(input, &self.files.stdout, &self.files.stderr)?;
        self.run_on(streams, is_cancelled)
    }

    pub fn talk(self, stdin: File, stdout: File, is_cancelled: &dyn Fn() -> bool) -> Result<Reply<'a>> {
        let stderr = File::create(&self.files.stderr)?;
        let reply = self.run_on(Streams { stdin, stdout, stderr }, is_cancelled)?;
        Ok(Reply { has_talked: true, ..reply })
    }

    fn run_on(self, streams: Streams, is_cancelled: &dyn Fn() -> bool) -> Result<Reply<'a>> {
        let (output, errors) = (self.files.stdout.clone(), self.files.stderr.clone());
        let Call { executor, helper, arguments, readable, writable, given_files, .. } = self;
        let job = Job {
            arguments,
            readable,
            writable,
            given_files,
            may_start_warm: true,
            ..Job::new(&helper.executable, &self.folder, ALLOWANCE)
        };
        let outcome = executor.spawn(job, streams)?.wait(is_cancelled)?;
        // What it wrote to a full disk is cut short, whatever its exit code.
        executor.check_disk()?;
        let errors = helper.executable.tidy(&read_ends(&errors, 1000, 3000)?);
        Ok(Reply {
            title: helper.title.clone(),
            sandbox_hint: executor.sandbox_hint(&errors),
            outcome,
            errors,
            folder: self.folder,
            output,
            has_talked: false,
            executable: &helper.executable,
            _files: self.files,
        })
    }
}

impl<'a> Reply<'a> {
    /// The error of a helper that ended as it must not.
    pub fn fault(&self) -> anyhow::Error {
        let said = if self.errors.is_empty() { String::new() } else { format!(": {}", self.errors) };
        BadEnding(format!("{} {}{said}{}", self.title, self.outcome, self.sandbox_hint)).into()
    }

    /// Whether its runtime has reported a crash on standard error, or in what it `printed`, as Pascal's does.
    pub fn reports_crash(&self, printed: &str) -> bool {
        self.executable.reports_crash(&self.errors) || self.executable.reports_crash(printed)
    }

    /// Returns the reply if the helper exited with 0, and an error if not.
    pub fn succeeded(self) -> Result<Reply<'a>> {
        if self.outcome.exit_code() == Some(0) { Ok(self) } else { Err(self.fault()) }
    }
}
