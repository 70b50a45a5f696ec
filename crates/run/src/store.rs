//! The cache: builds, precompiled headers, generated tests, derived limits and results, each under a hash of its inputs.
//!
//! An entry lives in `SHELF/KEY/RANDOM/files`, and counts once the `stamp` beside it has been renamed into place.
//! Nothing is ever replaced, so two olymps may make the same thing at once, and a killed one leaves only an ignored
//! folder. A damaged entry no longer matches its stamp, and is made again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use olymp_base::files;
use olymp_sandbox::Scratch;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::pruning;
use crate::stamp::Stamp;

/// Pruning looks at every entry, so it is not done after each command.
const BETWEEN_PRUNINGS: Duration = Duration::from_secs(10 * 60);
const MOST_BYTES: u64 = 4 << 30;
const VALUE: &str = "value.json";

/// No program can read it, but for its own build.
pub struct Store {
    root: PathBuf,
    /// Each olymp that uses the cache holds a shared lock on this file. Its time is that of the last pruning.
    lock: Option<File>,
    has_grown: AtomicBool,
}

/// A kind of entry.
#[derive(Clone, Copy)]
pub enum Shelf {
    Builds,
    Tests,
    Limits,
    Headers,
    Results,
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
        Store::at(root.filter(|root| root.to_str().is_some()).unwrap_or_else(|| fallback.join("cache")))
    }

    pub(crate) fn at(root: PathBuf) -> Store {
        let lock = open_lock(&root.join(".olymp-lock")).ok().filter(|lock| lock.lock_shared().is_ok());
        Store { root, lock, has_grown: AtomicBool::new(false) }
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// The folder of the newest whole entry.
    pub fn find(&self, shelf: Shelf, key: &str) -> Option<PathBuf> {
        let is_whole = |entry: &PathBuf| self.stamp(entry).holds();
        let made = |entry: &PathBuf| fs::metadata(entry).and_then(|metadata| metadata.modified()).ok();
        let entry = pruning::entries_under(&self.folder(shelf).join(key))
            .into_iter()
            .filter(is_whole)
            .max_by_key(made)?;
        pruning::touch(&entry);
        Some(entry.join("files"))
    }

    /// Makes a new entry, which `fill` gets as an empty folder.
    fn put(&self, shelf: Shelf, key: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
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

    /// The value that `keep` has put under this key. One that cannot be read back counts as missing.
    pub fn recall<T: DeserializeOwned>(&self, shelf: Shelf, key: &str) -> Option<T> {
        serde_json::from_slice(&fs::read(self.find(shelf, key)?.join(VALUE)).ok()?).ok()
    }

    pub fn keep(&self, shelf: Shelf, key: &str, value: &impl Serialize) -> Result<()> {
        let bytes = serde_json::to_vec(value)?;
        self.put(shelf, key, |entry| files::write_scratch(&entry.join(VALUE), &bytes)).map(drop)
    }

    pub(crate) fn draft(&self, shelf: Shelf, key: &str) -> Result<Draft<'_>> {
        self.has_grown.store(true, Ordering::Relaxed);
        let parent = self.folder(shelf).join(key);
        fs::create_dir_all(&parent).with_context(|| format!("cannot create {}", parent.display()))?;
        let entry = Scratch::new_in(&parent)?;
        pruning::mark(entry.path())?;
        Ok(Draft { folder: entry.folder("files")?, entry, store: self, started: SystemTime::now() })
    }

    pub(crate) fn stamp<'a>(&'a self, entry: &'a Path) -> Stamp<'a> {
        Stamp { cache: &self.root, entry }
    }

    pub(crate) fn folder(&self, shelf: Shelf) -> PathBuf {
        self.root.join(match shelf {
            Shelf::Builds => "builds",
            Shelf::Tests => "tests",
            Shelf::Limits => "limits",
            Shelf::Headers => "headers",
            Shelf::Results => "results",
        })
    }
}

impl Drop for Store {
    /// The last olymp to leave prunes the cache, so nothing that is in use is removed.
    fn drop(&mut self) {
        let Some(lock) = &self.lock else { return };
        let last_time = lock.metadata().and_then(|lock| lock.modified());
        let was_just_pruned =
            last_time.is_ok_and(|time| time.elapsed().is_ok_and(|age| age < BETWEEN_PRUNINGS));
        if *self.has_grown.get_mut() && !was_just_pruned && lock.unlock().is_ok() && lock.try_lock().is_ok() {
            let _ = lock.set_modified(SystemTime::now());
            let shelves = [Shelf::Builds, Shelf::Tests, Shelf::Limits, Shelf::Headers, Shelf::Results];
            pruning::prune(&shelves.map(|shelf| self.folder(shelf)), MOST_BYTES);
        }
    }
}

/// Opens a file that is only ever locked. If it is already there, its contents stay.
pub(crate) fn open_lock(path: &Path) -> io::Result<File> {
    File::options().read(true).append(true).create(true).open(path)
}

/// An entry that is being made. It is removed unless it is published.
pub(crate) struct Draft<'a> {
    pub folder: PathBuf,
    entry: Scratch,
    store: &'a Store,
    started: SystemTime,
}

impl Draft<'_> {
    /// The entry stays valid while its own files, and the `outside` files that it was made from, stay as they are.
    pub fn publish(self, outside: Vec<PathBuf>) -> Result<PathBuf> {
        self.store.stamp(self.entry.path()).write(outside, self.started)?;
        self.entry.keep();
        Ok(self.folder)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_with_a_damaged_file_or_stamp_is_not_found() {
        for damaged in ["deep/inside/file", "../stamp"] {
            let root = tempfile::tempdir().unwrap();
            let store = Store::at(root.path().into());
            let folder = store
                .put(Shelf::Tests, "key", |folder| {
                    files::write_scratch(&folder.join("deep/inside/file"), b"whole")
                })
                .unwrap();
            assert_eq!(store.find(Shelf::Tests, "key"), Some(folder.clone()));
            let before = fs::metadata(folder.join(damaged)).unwrap();
            fs::write(folder.join(damaged), vec![0; before.len() as usize]).unwrap();
            File::open(folder.join(damaged)).unwrap().set_modified(before.modified().unwrap()).unwrap();
            assert_eq!(store.find(Shelf::Tests, "key"), None);
        }
    }

    /// Makes every file and folder under `path` look as if it was last used that many days ago.
    fn make_old(path: &Path, days: u64) {
        for inner in fs::read_dir(path).into_iter().flatten() {
            make_old(&inner.unwrap().path(), days);
        }
        let long_ago = SystemTime::now() - Duration::from_secs(days * 24 * 3600);
        File::open(path).unwrap().set_modified(long_ago).unwrap();
    }

    #[test]
    fn pruning_removes_only_what_olymp_made_and_nobody_uses() {
        let root = tempfile::tempdir().unwrap();
        let put = |key| Store::at(root.path().into()).put(Shelf::Results, key, |_| Ok(())).unwrap();
        let old = put("old");
        let mark = fs::read(old.with_file_name("olymp-entry")).unwrap();
        let own_files = [
            "results/2025/autumn/marks.csv",
            "results/old/notes.txt",
            "results/old/olymp-a1b2c3/stamp",
            "results/old/copy/olymp-entry",
            "results.pruned",
            ".olymp-lock",
        ];
        for name in own_files {
            files::write_scratch(&root.path().join(name), &mark).unwrap();
        }
        fs::create_dir_all(root.path().join("tests/empty")).unwrap();
        make_old(root.path(), 365);

        let other_olymp = Store::at(root.path().into());
        let new = put("new");
        assert!(old.exists());
        drop(other_olymp);
        put("newer");
        assert!(!old.exists() && new.exists() && root.path().join("tests/empty").exists());
        for name in own_files {
            assert_eq!(fs::read(root.path().join(name)).unwrap(), mark);
        }
    }

    #[test]
    fn past_the_size_limit_the_entries_that_were_used_first_go() {
        let root = tempfile::tempdir().unwrap();
        let store = Store::at(root.path().into());
        let put = |key| {
            store.put(Shelf::Tests, key, |folder| files::write_scratch(&folder.join("a"), &[0; 100_000]))
        };
        let entries = ["used again", "old", "new"].map(|key| put(key).unwrap());
        for entry in &entries[..2] {
            make_old(&entry.with_file_name("olymp-entry"), 2);
        }
        store.find(Shelf::Tests, "used again").unwrap();
        pruning::prune(&[store.folder(Shelf::Tests)], 350_000);
        assert_eq!(entries.map(|entry| entry.exists()), [true, false, true]);
    }

    #[test]
    fn an_entry_is_not_found_if_a_file_changed_while_it_was_made() {
        let (root, outside) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
        let store = Store::at(root.path().into());
        let draft = store.draft(Shelf::Builds, "key").unwrap();
        outside.as_file().set_modified(SystemTime::now()).unwrap();
        draft.publish(vec![outside.path().into()]).unwrap();
        assert_eq!(store.find(Shelf::Builds, "key"), None);
        store.draft(Shelf::Builds, "key").unwrap().publish(vec![outside.path().into()]).unwrap();
        assert!(store.find(Shelf::Builds, "key").is_some());
    }
}
