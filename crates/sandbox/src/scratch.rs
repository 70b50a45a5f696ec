//! Temporary folders, removed whatever a program made in them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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
        if let Some(path) = self.0.as_ref().filter(|path| fs::remove_dir_all(path).is_err()) {
            grant_all(path);
            let _ = fs::remove_dir_all(path);
        }
    }
}

/// Gives the owner every right on all under `path`, following no link.
pub fn grant_all(path: &Path) {
    if fs::symlink_metadata(path).is_ok_and(|metadata| !metadata.is_symlink()) {
        #[cfg(unix)]
        let _ = fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
        fs::read_dir(path).into_iter().flatten().flatten().for_each(|entry| grant_all(&entry.path()));
    }
}
