//! The cache: builds, precompiled headers, generated tests, derived limits and results, each under a hash of its makings.
//!
//! An entry lives in `SHELF/KEY/RANDOM/files`, and counts once the `stamp` beside it has been renamed into place.
//! Nothing is ever replaced, so two olymps may make the same thing at once, and a killed one leaves only an ignored
//! folder. The stamp lists the size, time and checksum of every file, so a damaged entry is made again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use olymp_base::files;
use olymp_sandbox::Scratch;
use sha2::{Digest, Sha256};

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);
const KEPT_UNFINISHED: Duration = Duration::from_secs(24 * 3600);
const LAST_LINE: &str = "end\n";

/// No program can read it, but for its own build.
pub struct Store(PathBuf);

/// A kind of entry.
#[derive(Clone, Copy)]
pub enum Shelf {
    Builds,
    Tests,
    Limits,
    Headers,
    Results,
}

/// A hash of what an entry is made from.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn new() -> Key {
        Key::default()
    }

    pub fn bytes(mut self, part: &[u8]) -> Key {
        self.0.update((part.len() as u64).to_le_bytes());
        self.0.update(part);
        self
    }

    pub fn text(self, part: &str) -> Key {
        self.bytes(part.as_bytes())
    }

    /// The file's contents, not its name.
    pub fn file(mut self, path: &Path) -> Result<Key> {
        let length = io::copy(&mut files::open(path)?, &mut self.0)?;
        Ok(self.bytes(&length.to_le_bytes()))
    }

    pub fn finish(self) -> String {
        format!("{:x}", self.0.finalize())[..32].into()
    }
}

impl Store {
    /// Without a usable cache folder, entries go under `fallback`.
    pub(crate) fn open(fallback: &Path) -> Store {
        let named = std::env::var_os("OLYMP_CACHE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let root = named.or_else(|| Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("olymp")));
        let is_usable =
            |root: &PathBuf| fs::create_dir_all(root).is_ok() && tempfile::tempfile_in(root).is_ok();
        let root = root.filter(is_usable).and_then(|root| root.canonicalize().ok());
        // Commands are text, so the folder's name must be too.
        Store(root.filter(|root| root.to_str().is_some()).unwrap_or_else(|| fallback.join("cache")))
    }

    pub(crate) fn at(root: PathBuf) -> Store {
        Store(root)
    }

    pub(crate) fn root(&self) -> &Path {
        &self.0
    }

    /// The folder of the newest whole entry.
    pub fn find(&self, shelf: Shelf, key: &str) -> Option<PathBuf> {
        let is_whole = |entry: &PathBuf| {
            let stamp = fs::read_to_string(entry.join("stamp")).unwrap_or_default();
            stamp_of(entry, stamp.lines().filter_map(|line| Some(line.split_once('\t')?.1.into()))) == stamp
        };
        let made = |entry: &PathBuf| fs::metadata(entry).and_then(|metadata| metadata.modified()).ok();
        let entry = listed(&self.folder(shelf).join(key)).filter(is_whole).max_by_key(made)?;
        let _ = File::open(entry.join("stamp")).and_then(|stamp| stamp.set_modified(SystemTime::now()));
        Some(entry.join("files"))
    }

    /// Makes a new entry, which `fill` gets as an empty folder.
    pub fn put(&self, shelf: Shelf, key: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let draft = self.draft(shelf, key)?;
        fill(&draft.folder)?;
        draft.publish(Vec::new())
    }

    pub fn find_or_put(
        &self,
        shelf: Shelf,
        key: &str,
        fill: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        self.find(shelf, key).map_or_else(|| self.put(shelf, key, fill), Ok)
    }

    pub(crate) fn draft(&self, shelf: Shelf, key: &str) -> Result<Draft> {
        self.prune(shelf);
        let parent = self.folder(shelf).join(key);
        fs::create_dir_all(&parent).with_context(|| format!("cannot create {}", parent.display()))?;
        let entry = Scratch::new_in(&parent)?;
        Ok(Draft { folder: entry.folder("files")?, entry })
    }

    fn folder(&self, shelf: Shelf) -> PathBuf {
        self.0.join(match shelf {
            Shelf::Builds => "builds",
            Shelf::Tests => "tests",
            Shelf::Limits => "limits",
            Shelf::Headers => "headers",
            Shelf::Results => "results",
        })
    }

    /// Removes all but the entries that were used last.
    pub(crate) fn keep_newest(&self, shelf: Shelf, count: usize) {
        let mut entries: Vec<PathBuf> = listed(&self.folder(shelf)).flat_map(|key| listed(&key)).collect();
        entries.sort_by_cached_key(|entry| {
            fs::metadata(entry.join("stamp")).and_then(|stamp| stamp.modified()).ok()
        });
        for entry in entries.iter().rev().skip(count) {
            let _ = fs::remove_dir_all(entry);
        }
    }

    /// Removes what has long been unused, at most once a day.
    fn prune(&self, shelf: Shelf) {
        let age = |path: &Path| fs::metadata(path).ok()?.modified().ok()?.elapsed().ok();
        let is_abandoned = |path: &Path| age(path).is_some_and(|age| age > KEPT_UNFINISHED);
        let last_time = self.folder(shelf).with_extension("pruned");
        if last_time.exists() && !is_abandoned(&last_time) {
            return;
        }
        let _ = fs::write(last_time, "\n");
        for key in listed(&self.folder(shelf)).filter(|key| is_abandoned(key)) {
            for entry in listed(&key) {
                if age(&entry.join("stamp")).map_or_else(|| is_abandoned(&entry), |age| age > KEPT_UNUSED) {
                    let _ = fs::remove_dir_all(entry);
                }
            }
            let _ = fs::remove_dir(key);
        }
    }
}

/// An entry that is being made. It is removed unless it is published.
pub(crate) struct Draft {
    pub folder: PathBuf,
    entry: Scratch,
}

impl Draft {
    /// The entry stays valid while its own files, and these others, stay as they are.
    pub fn publish(self, mut depends_on: Vec<PathBuf>) -> Result<PathBuf> {
        depends_on.extend(files::files_under(&self.folder)?);
        depends_on.retain(|path| path.to_str().is_some_and(|path| !path.contains(['\r', '\n'])));
        let unfinished = self.entry.path().join("unfinished");
        files::write(&unfinished, stamp_of(self.entry.path(), depends_on.into_iter()).as_bytes())?;
        fs::rename(unfinished, self.entry.path().join("stamp"))?;
        self.entry.keep();
        Ok(self.folder)
    }
}

/// The absolute paths in a rule for `make`.
pub(crate) fn outside_headers(depfile: &str) -> Vec<PathBuf> {
    let words = depfile.replace("\\ ", "\0");
    let paths = words.split_ascii_whitespace().filter(|path| path.starts_with('/'));
    paths.map(|path| path.replace('\0', " ").into()).collect()
}

/// Only the entry's own files are read. The others are the system's headers, which are many.
fn stamp_of(entry: &Path, paths: impl Iterator<Item = PathBuf>) -> String {
    let line = |path: PathBuf| {
        let checksum = if path.starts_with(entry) { checksum(&path).ok() } else { None };
        format!("{checksum:?} {}\n", describe_file(&path))
    };
    paths.map(line).collect::<String>() + LAST_LINE
}

fn checksum(path: &Path) -> Result<u32> {
    let (mut file, mut block, mut hasher) = (files::open(path)?, [0; 64 << 10], crc32fast::Hasher::new());
    while let length @ 1.. = file.read(&mut block)? {
        hasher.update(&block[..length]);
    }
    Ok(hasher.finalize())
}

/// A file's size, time and path.
pub(crate) fn describe_file(path: &Path) -> String {
    let state = fs::metadata(path).ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
    format!("{state:?}\t{}", path.display())
}

fn listed(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_with_a_damaged_file_or_stamp_is_not_found() {
        for damaged in ["deep/inside/file", "../stamp"] {
            let root = tempfile::tempdir().unwrap();
            let store = Store(root.path().into());
            let folder = store
                .put(Shelf::Tests, "key", |folder| files::write(&folder.join("deep/inside/file"), b"whole"))
                .unwrap();
            assert_eq!(store.find(Shelf::Tests, "key"), Some(folder.clone()));
            let before = fs::metadata(folder.join(damaged)).unwrap();
            fs::write(folder.join(damaged), vec![0; before.len() as usize]).unwrap();
            File::open(folder.join(damaged)).unwrap().set_modified(before.modified().unwrap()).unwrap();
            assert_eq!(store.find(Shelf::Tests, "key"), None);
        }
    }
}
