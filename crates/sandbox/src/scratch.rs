//! Temporary folders, removed whatever a program made in them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::folders::remove_folder;

/// A private folder that is removed when dropped, whatever a program made in it.
pub struct Scratch(Option<PathBuf>);

impl Scratch {
    pub fn new_in(parent: &Path) -> Result<Scratch> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder =
            std::path::absolute(parent).and_then(|parent| builder.prefix("olymp-").tempdir_in(parent));
        let folder =
            folder.with_context(|| format!("cannot make a temporary folder in {}", parent.display()))?;
        Ok(Scratch(Some(folder.keep())))
    }

    pub fn path(&self) -> &Path {
        self.0.as_deref().unwrap_or(Path::new(""))
    }

    /// A new folder inside.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path().join(name);
        fs::create_dir(&path).with_context(|| format!("cannot create {}", path.display()))?;
        Ok(path)
    }

    pub fn keep(mut self) {
        self.0 = None;
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            remove_folder(path);
        }
    }
}
