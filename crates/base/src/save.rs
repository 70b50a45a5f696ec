//! The one way to write a user's files: each whole or not at all, and related files together or not at all.
//!
//! Everything is first written under a hidden name beside its destination, and then renamed. What is dropped
//! before that leaves nothing behind. `create` never overwrites. `replace` and `remove` are only for a file that
//! olymp can tell it wrote, or that a flag names as the destination.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{TempDir, TempPath};

use crate::files::folder_of;

const TAKEN: &str = "it exists already, and olymp never overwrites it";

/// Whether anything has this name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Writes one file in place of the old one, if there is one.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut batch = Batch::default();
    batch.replace(path, bytes)?;
    batch.commit()
}

/// Changes to files that belong together. None of them shows before `commit`.
#[derive(Default)]
pub struct Batch {
    changes: Vec<(PathBuf, Change)>,
    /// The folders that were made on the way, the outermost first.
    new_folders: Vec<PathBuf>,
}

/// A `backup` is a hidden second name of the old file, from which the change can be undone.
enum Change {
    Create { draft: TempPath },
    Replace { draft: TempPath, backup: TempPath },
    Remove { backup: TempPath },
}

impl Batch {
    pub fn create(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut file = self.create_empty(path)?;
        fill(&mut file, bytes).with_context(|| cannot_write(path))
    }

    /// The same as `create`, for a caller that writes the file bit by bit.
    pub fn create_empty(&mut self, path: &Path) -> Result<File> {
        ensure!(!is_taken(path), "{}: {TAKEN}", cannot_write(path));
        self.make_folder(folder_of(path)).with_context(|| cannot_write(path))?;
        let (file, draft) = hidden_file_beside(path).with_context(|| cannot_write(path))?;
        self.changes.push((path.into(), Change::Create { draft }));
        Ok(file)
    }

    /// A link stays a link, and the file keeps its permissions.
    pub fn replace(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        if !is_taken(path) {
            return self.create(path, bytes);
        }
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
            // A pipe or a device, such as /dev/stdout, has no contents to lose, and cannot be renamed over.
            return fs::write(path, bytes).with_context(|| cannot_write(path));
        };
        let prepare = || -> io::Result<Change> {
            let (mut file, draft) = hidden_file_beside(&real)?;
            file.set_permissions(fs::metadata(&real)?.permissions())?;
            fill(&mut file, bytes)?;
            Ok(Change::Replace { draft, backup: backup_of(&real)? })
        };
        let change = prepare().with_context(|| cannot_write(path))?;
        self.changes.push((real, change));
        Ok(())
    }

    pub fn remove(&mut self, path: &Path) -> Result<()> {
        let backup = backup_of(path).with_context(|| format!("cannot remove {}", path.display()))?;
        self.changes.push((path.into(), Change::Remove { backup }));
        Ok(())
    }

    /// Makes the changes in the order in which they were added. If one fails, the earlier ones are undone.
    pub fn commit(mut self) -> Result<()> {
        for (done, (path, change)) in self.changes.iter().enumerate() {
            if let Err(error) = change.apply(path) {
                for (path, change) in self.changes[..done].iter().rev() {
                    // The first error is the one to report.
                    let _ = change.undo(path);
                }
                return Err(error).with_context(|| cannot_write(path));
            }
        }
        self.new_folders.clear();
        Ok(())
    }

    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let is_missing = |above: &&Path| !above.as_os_str().is_empty() && !is_taken(above);
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        for above in missing.into_iter().rev() {
            // `a/..` is there as soon as `a` is.
            if !above.is_dir() {
                fs::create_dir(above)?;
                self.new_folders.push(above.into());
            }
        }
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.changes.clear();
        for folder in self.new_folders.iter().rev() {
            // This fails, as it should, if someone else has put a file there.
            let _ = fs::remove_dir(folder);
        }
    }
}

impl Change {
    fn apply(&self, path: &Path) -> io::Result<()> {
        match self {
            // Unlike a rename, a link fails if the name is taken. Some file systems have no links.
            Change::Create { draft } => match fs::hard_link(draft, path) {
                Err(_) if is_taken(path) => Err(io::Error::new(ErrorKind::AlreadyExists, TAKEN)),
                Err(_) => fs::rename(draft, path),
                Ok(()) => Ok(()),
            },
            Change::Replace { draft, .. } => fs::rename(draft, path),
            Change::Remove { .. } => fs::remove_file(path),
        }
    }

    fn undo(&self, path: &Path) -> io::Result<()> {
        match self {
            Change::Create { .. } => fs::remove_file(path),
            Change::Replace { backup, .. } | Change::Remove { backup } => fs::rename(backup, path),
        }
    }
}

/// A folder that is filled under a hidden name, and then moved to its destination in one step.
pub struct DraftFolder {
    destination: PathBuf,
    /// It holds the new folder, and for a moment the old one.
    holder: TempDir,
}

impl DraftFolder {
    pub fn new(destination: &Path) -> Result<DraftFolder> {
        // A link to another disk stays a link.
        let destination = destination.canonicalize().unwrap_or_else(|_| destination.into());
        let draft = DraftFolder { holder: hidden().tempdir_in(folder_of(&destination))?, destination };
        fs::create_dir(draft.path())?;
        Ok(draft)
    }

    /// Where the folder is while it is being filled.
    pub fn path(&self) -> PathBuf {
        self.holder.path().join("new")
    }

    /// The path for a new file in the folder. The folders on its way are made.
    pub fn place(&self, name: impl AsRef<Path>) -> io::Result<PathBuf> {
        let path = self.path().join(name);
        fs::create_dir_all(folder_of(&path))?;
        Ok(path)
    }

    pub fn create(self) -> Result<()> {
        // A rename alone would replace someone's empty folder.
        ensure!(!is_taken(&self.destination), TAKEN);
        Ok(fs::rename(self.path(), &self.destination)?)
    }

    /// The old folder is deleted with all that it holds, so whatever must stay has to be in the draft.
    pub fn replace(self) -> Result<()> {
        if !is_taken(&self.destination) {
            return self.create();
        }
        let old = self.holder.path().join("old");
        fs::rename(&self.destination, &old)?;
        let moved = fs::rename(self.path(), &self.destination);
        if moved.is_err() && fs::rename(&old, &self.destination).is_err() {
            return moved.context(format!("the old files are in {}", self.holder.keep().display()));
        }
        Ok(moved?)
    }
}

fn hidden() -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".olymp-");
    builder
}

/// The file gets the usual permissions, not the private ones of a temporary file.
fn hidden_file_beside(path: &Path) -> io::Result<(File, TempPath)> {
    Ok(hidden().make_in(folder_of(path), |name| File::create_new(name))?.into_parts())
}

fn backup_of(path: &Path) -> io::Result<TempPath> {
    if let Ok(link) = hidden().make_in(folder_of(path), |name| fs::hard_link(path, name)) {
        return Ok(link.into_temp_path());
    }
    let (mut copy, name) = hidden_file_beside(path)?;
    io::copy(&mut File::open(path)?, &mut copy)?;
    Ok(name)
}

/// Some file systems report a full disk only when the file is synced.
fn fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_data()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests;
