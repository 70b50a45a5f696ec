//! The files of one run: an empty folder to work in, and beside it the program's two output streams.
//!
//! Making and removing folders costs as much as a small run, so one that is easy to empty serves the next.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use anyhow::Result;
use olymp_sandbox::Scratch;

/// A folder never shrinks, so one that has held more files than this would be slow to list.
const FEW_FILES: usize = 16;

/// The folders that no run is using.
#[derive(Default)]
pub(crate) struct Spares(Mutex<Vec<Scratch>>);

/// Dropping it removes all that the run wrote.
pub struct RunFolder<'a> {
    /// Where the program starts, and may write.
    pub work: PathBuf,
    /// The program can reach these two files only through its streams.
    pub stdout: PathBuf,
    pub stderr: PathBuf,
    scratch: Option<Scratch>,
    spares: &'a Spares,
}

impl Spares {
    pub fn take(&self, make: impl FnOnce() -> Result<Scratch>) -> Result<RunFolder<'_>> {
        let scratch = match self.0.lock().ok().and_then(|mut spares| spares.pop()) {
            Some(spare) => spare,
            None => make().and_then(|scratch| scratch.folder("work").map(|_| scratch))?,
        };
        let [work, stdout, stderr] = ["work", "stdout", "stderr"].map(|name| scratch.path().join(name));
        Ok(RunFolder { work, stdout, stderr, scratch: Some(scratch), spares: self })
    }
}

impl Drop for RunFolder<'_> {
    fn drop(&mut self) {
        if remove_few_files(&self.work).is_ok()
            && clear(&self.stdout).is_ok()
            && clear(&self.stderr).is_ok()
            && let Ok(mut spares) = self.spares.0.lock()
        {
            spares.extend(self.scratch.take());
        }
    }
}

/// It fails if the folder holds more than a few files, or another folder.
fn remove_few_files(folder: &Path) -> io::Result<()> {
    for (index, entry) in fs::read_dir(folder)?.enumerate() {
        if index == FEW_FILES {
            return Err(io::ErrorKind::DirectoryNotEmpty.into());
        }
        fs::remove_file(entry?.path())?;
    }
    Ok(())
}

/// It is emptied now and not when it is opened for the next run: ext4 writes a file out to the disk at the first
/// `close` after it was emptied.
fn clear(stream: &Path) -> io::Result<()> {
    match fs::metadata(stream) {
        Ok(file) if file.len() > 0 => fs::File::create(stream).map(drop),
        _ => Ok(()),
    }
}
