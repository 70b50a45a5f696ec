//! Removes old entries from the cache.
//!
//! `OLYMP_CACHE` may name a folder that also holds the user's files, under any names. So every entry gets a mark when
//! it is made, and only a folder with that mark is ever removed.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use olymp_base::files::{self, folder_of, name_of};
use olymp_sandbox::{folder_size, remove_folder};

const MARK: &str = "olymp-entry";
const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 3600);

/// Says that olymp made this folder. The mark names the folder, so a copy under another name is the user's.
pub fn mark(entry: &Path) -> Result<()> {
    files::write_scratch(&entry.join(MARK), mark_of(entry).as_bytes())
}

fn mark_of(entry: &Path) -> String {
    format!("olymp made {}/{}, and may remove it.\n", name_of(folder_of(entry)), name_of(entry))
}

/// The entries that olymp made under one key.
pub fn entries_under(key: &Path) -> Vec<PathBuf> {
    let mut entries = folders_in(key);
    entries.retain(|entry| files::read_start(&entry.join(MARK), 1000) == mark_of(entry).as_bytes());
    entries
}

/// Removes the entries that have not been used for a long time, and the oldest of those that do not fit.
pub fn prune(shelves: &[PathBuf], most_bytes: u64) {
    let mut bytes: u64 = 0;
    for entry in newest_first(shelves) {
        bytes = bytes.saturating_add(folder_size(&entry));
        if bytes > most_bytes || last_use(&entry).elapsed().is_ok_and(|age| age > KEPT_UNUSED) {
            remove(&entry);
        }
    }
}

/// Removes all entries of a shelf but the `count` that were used last.
pub fn keep_newest(shelf: PathBuf, count: usize) {
    for entry in newest_first(&[shelf]).iter().skip(count) {
        remove(entry);
    }
}

fn newest_first(shelves: &[PathBuf]) -> Vec<PathBuf> {
    let keys = shelves.iter().flat_map(|shelf| folders_in(shelf));
    let mut entries: Vec<PathBuf> = keys.flat_map(|key| entries_under(&key)).collect();
    entries.sort_by_cached_key(|entry| Reverse(last_use(entry)));
    entries
}

/// Notes that the entry is used now.
pub fn touch(entry: &Path) {
    let _ = fs::File::open(entry.join(MARK)).and_then(|mark| mark.set_modified(SystemTime::now()));
}

fn last_use(entry: &Path) -> SystemTime {
    fs::metadata(entry.join(MARK)).and_then(|mark| mark.modified()).unwrap_or(SystemTime::UNIX_EPOCH)
}

/// The folder of its key goes too, if nothing else is in it.
fn remove(entry: &Path) {
    remove_folder(entry);
    let _ = fs::remove_dir(folder_of(entry));
}

/// Links are left out, since they may lead anywhere.
fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
    folders.map(|entry| entry.path()).collect()
}
