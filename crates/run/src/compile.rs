//! Runs a compiler in the sandbox on a copy of the sources, and keeps the result in the store.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_sandbox::{Allowance, Streams, grant_all, unix};

use crate::excerpt::read_ends;
use crate::executable::Executable;
use crate::executor::{Executor, Job};
use crate::precompile::DEPFILE;
use crate::sources::Sources;
use crate::store::{Shelf, outside_headers};

const COMPILE_ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(90),
    wall: Duration::from_secs(180),
    memory_mib: 2048,
    output_mib: 1024,
};
/// A compiler removes what it could not finish, so a disk that it found full has this much room again at most.
const NEARLY_FULL_BYTES: u64 = 64 << 20;

impl Executor {
    /// The folder of the finished build, or what the compiler said.
    pub(crate) fn compile(
        &self,
        key: &str,
        sources: &Sources,
        compiler: impl Fn(&Path) -> Result<Option<Executable>>,
    ) -> Result<Result<PathBuf, String>> {
        if let Some(folder) = self.store.find(Shelf::Builds, key) {
            return Ok(Ok(folder));
        }
        let draft = self.store.draft(Shelf::Builds, key)?;
        sources.files.iter().try_for_each(|(name, bytes)| files::write(&draft.folder.join(name), bytes))?;
        grant_all(&draft.folder);
        if let Some(compiler) = compiler(&draft.folder)? {
            if let Some(complaint) = self.run_compiler(&compiler, &draft.folder)? {
                return Ok(Err(complaint));
            }
            // The sandbox turns the linker's own `chmod` into nothing.
            grant_all(&draft.folder);
        }
        let depfile = fs::read(draft.folder.join(DEPFILE)).unwrap_or_default();
        draft.publish(outside_headers(&String::from_utf8_lossy(&depfile))).map(Ok)
    }

    /// What it said, if it failed.
    fn run_compiler(&self, compiler: &Executable, folder: &Path) -> Result<Option<String>> {
        let files = self.run_folder()?;
        let log = &files.stdout;
        let mut streams = Streams::to_files(None, log, log)?;
        streams.stderr = streams.stdout.try_clone()?;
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
        Ok(Some(if is_plain { said } else { format!("the compiler {outcome}\n{said}") }))
    }
}
