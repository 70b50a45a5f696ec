//! The files of a program, on a disk or in memory.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

pub trait Files {
    /// The one name that all paths to this file share; `None` if there is no such file.
    fn identify(&self, path: &Path) -> Option<PathBuf>;

    /// The file as its compiler would get it.
    fn read(&self, path: &Path) -> Result<Vec<u8>>;
}

pub struct InMemory<'a>(BTreeMap<PathBuf, &'a [u8]>);

impl<'a> InMemory<'a> {
    pub fn new(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> InMemory<'a> {
        InMemory(files.map(|(name, bytes)| (without_dots(name.as_ref()), bytes)).collect())
    }
}

impl Files for InMemory<'_> {
    fn identify(&self, path: &Path) -> Option<PathBuf> {
        Some(without_dots(path)).filter(|name| self.0.contains_key(name))
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes =
            self.0.get(&without_dots(path)).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(bytes.to_vec())
    }
}

pub struct File {
    pub(crate) path: PathBuf,
    /// Every line ends with LF, the last one too.
    pub(crate) text: Vec<u8>,
}

impl File {
    pub fn new(path: &Path, saved: &[u8]) -> File {
        let mut text = Vec::new();
        for line in saved.strip_suffix(b"\n").unwrap_or(saved).split(|&byte| byte == b'\n') {
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            text.extend(line.iter().map(|&byte| if byte == b'\r' { b'\n' } else { byte }));
            text.push(b'\n');
        }
        File { path: path.into(), text }
    }

    /// Returns the place of the byte at `offset`, such as `a.cpp:3`.
    pub(crate) fn place(&self, offset: usize) -> String {
        let line = self.text[..offset].split(|&byte| byte == b'\n').count();
        format!("{}:{line}", self.path.display())
    }

    pub(crate) fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// Resolves `.` and `..` without looking at the disk. A relative path may still begin with `..`.
pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.has_root() || plain.file_name().is_some() => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}
