//! The files of one run: an empty folder to work in, and beside it the program's two output streams.
//!
//! Making and removing folders costs as much as a small run, so one that a run left empty serves the next.

use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::Result;
use olymp_sandbox::Scratch;

/// The folders that no run is using.
#[derive(Default)]
pub(crate) struct Spares(Mutex<Vec<Scratch>>);

/// Dropping it removes all that the run wrote.
pub struct RunFolder<'a> {
    /// Where the program starts, and may write.
    pub work: PathBuf,
    /// Out of its reach, but through its streams.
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
        // Removed and not emptied: ext4 writes a file that was emptied out to the disk when it is closed again.
        let is_cleared = |stream: &PathBuf| {
            fs::metadata(stream).map_or(true, |file| file.len() == 0 || fs::remove_file(stream).is_ok())
        };
        let is_empty = fs::read_dir(&self.work).is_ok_and(|mut entries| entries.next().is_none());
        if is_empty
            && is_cleared(&self.stdout)
            && is_cleared(&self.stderr)
            && let Ok(mut spares) = self.spares.0.lock()
        {
            spares.extend(self.scratch.take());
        }
    }
}
