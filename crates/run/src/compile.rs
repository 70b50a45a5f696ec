//! Runs a compiler in the sandbox on a copy of the sources, and keeps the result in the store.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_sandbox::{Allowance, Status, Streams, grant_all, unix};

use crate::depfile::{self, DEPFILE};
use crate::excerpt::read_ends;
use crate::executable::Executable;
use crate::executor::{Executor, Job};
use crate::key::Key;
use crate::sources::Sources;
use crate::store::Shelf;

const COMPILE_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(90),
    wall: Duration::from_secs(180),
    memory_mib: 2048,
    output_mib: 1024,
};
/// A compiler removes what it could not finish, so a disk that it found full has this much room again at most.
const NEARLY_FULL_BYTES: u64 = 64 << 20;

/// A finished build in the store.
pub(crate) struct Compiled {
    pub folder: PathBuf,
    /// A hash of its key and of the files that the compiler read beyond the sources.
    pub fingerprint: String,
}

/// How a compiler failed.
pub(crate) struct Failure {
    pub status: Status,
    pub complaint: String,
}

impl Executor {
    /// The finished build, or what the compiler said. A failure is never kept, since a new library may fix it.
    pub(crate) fn compile(
        &self,
        key: &str,
        sources: &Sources,
        compiler: impl Fn(&Path) -> Result<Option<Executable>>,
        clean_up: impl Fn(&Path) -> Result<()>,
    ) -> Result<Result<Compiled, String>> {
        let compiled = |folder: PathBuf| {
            let outside_files = self.store.stamp(files::folder_of(&folder)).outside_files();
            Compiled { folder, fingerprint: Key::new().value(key).value(&outside_files).finish() }
        };
        if let Some(folder) = self.store.find(Shelf::Builds, key) {
            return Ok(Ok(compiled(folder)));
        }
        let draft = self.store.draft(Shelf::Builds, key)?;
        sources.write_to(&draft.folder)?;
        grant_all(&draft.folder);
        if let Some(compiler) = compiler(&draft.folder)? {
            if let Some(failure) = self.run_compiler(&compiler, &draft.folder)? {
                return Ok(Err(failure.complaint));
            }
            // The sandbox turns the linker's own `chmod` into nothing.
            grant_all(&draft.folder);
        }
        clean_up(&draft.folder)?;
        let read = depfile::outside_files(&draft.folder);
        Ok(Ok(compiled(draft.publish(read)?)))
    }

    /// Returns `None` if the compiler succeeded.
    pub(crate) fn run_compiler(&self, compiler: &Executable, folder: &Path) -> Result<Option<Failure>> {
        let files = self.run_folder()?;
        let log = &files.stdout;
        let mut streams = Streams::to_files(None, log, log)?;
        streams.stderr = streams.stdout.try_clone()?;
        // GCC and Clang write a named depfile anew for each source. Only on standard output do they list all.
        if compiler.words.windows(2).any(|pair| pair == ["-MF", "-"]) {
            streams.stdout = File::create(folder.join(DEPFILE))?;
        }
        let outcome = self.spawn(Job::new(compiler, folder, COMPILE_ALLOWANCE), streams)?.wait(&|| false)?;
        if outcome.exit_code() == Some(0) {
            return Ok(None);
        }
        self.check_disk()?;
        let said = compiler.tidy(&read_ends(log, 6000, 1000)?);
        let lacks_space =
            said.to_lowercase().contains("no space left") && unix::free_bytes(folder) < NEARLY_FULL_BYTES;
        if lacks_space || said.contains("Disk quota exceeded") || unix::free_bytes(folder) == 0 {
            let cache = self.store.root().display();
            bail!(
                "the disk that holds {cache} is full; free some space, or set OLYMP_CACHE to another folder"
            );
        }
        let is_plain = outcome.exit_code().is_some() && !said.is_empty();
        let complaint = if is_plain { said } else { format!("the compiler {outcome}\n{said}") };
        Ok(Some(Failure { status: outcome.status, complaint }))
    }
}
