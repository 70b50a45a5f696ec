//! The folders of the user's own headers: from the config, from the environment, and from `-I` among the flags.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::language::Language;

impl Language {
    /// All of them, in the order in which the compiler searches.
    pub fn include_folders(&self) -> Result<Vec<PathBuf>> {
        let joined = self.flags.iter().filter_map(|flag| flag.strip_prefix("-I"));
        let pairs = self.flags.windows(2).filter(|pair| ["-I", "-isystem"].contains(&&*pair[0]));
        let in_flags = joined.chain(pairs.map(|pair| &*pair[1])).map(PathBuf::from);
        Ok(in_flags.filter(|folder| folder.is_absolute()).chain(self.folders_beyond_flags()?).collect())
    }

    /// The flags for those that `flags` does not name.
    pub(crate) fn include_flags(&self) -> Result<Vec<String>> {
        Ok(self.folders_beyond_flags()?.iter().map(|folder| format!("-I{}", folder.display())).collect())
    }

    fn folders_beyond_flags(&self) -> Result<Vec<PathBuf>> {
        let configured = self.include.iter().map(|folder| self.configured_folder(folder));
        let mut folders = configured.collect::<Result<Vec<_>>>()?;
        for list in self.include_variables.iter().filter_map(env::var_os) {
            // Shell profiles collect empty and stale entries.
            folders.extend(env::split_paths(&list).filter_map(|folder| folder.canonicalize().ok()));
        }
        folders.retain(|folder| folder.is_dir());
        Ok(folders)
    }

    fn configured_folder(&self, written: &Path) -> Result<PathBuf> {
        let folder = match written.strip_prefix("~") {
            Ok(rest) => etcetera::home_dir()?.join(rest),
            Err(_) => written.into(),
        };
        let key = format!("the config's languages.{}.include names {}", self.name, written.display());
        ensure!(folder.is_absolute(), "{key}; write it in full, from `/` or `~/`");
        ensure!(folder.is_dir(), "{key}, which is no folder");
        Ok(folder.canonicalize()?)
    }
}
