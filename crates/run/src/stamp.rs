//! The stamp of a cache entry: the state of its own files, and of the other files that it was made from.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use olymp_base::files;

use crate::key::Key;

const LAST_LINE: &str = "end\n";

pub struct Stamp<'a> {
    /// The folder of the whole cache.
    pub cache: &'a Path,
    pub entry: &'a Path,
}

impl Stamp<'_> {
    /// Finishes the entry. The making of it began at `started`, and read the `outside` files.
    pub fn write(&self, outside: Vec<PathBuf>, started: SystemTime) -> Result<()> {
        let mut paths = BTreeSet::from_iter(outside);
        paths.extend(files::files_under(&self.entry.join("files"))?);
        let mut text = String::new();
        for path in paths.iter().filter(|path| path.to_str().is_some_and(|path| !path.contains(['\r', '\n'])))
        {
            let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
            let is_new = modified.is_ok_and(|time| (started..=SystemTime::now()).contains(&time));
            // Nobody knows which version of such a file was read, so it gets a state that never matches.
            let state = if is_new && !path.starts_with(self.cache) {
                files::name_of(self.entry)
            } else {
                self.state_of(path)
            };
            text += &format!("{state}\t{}\n", path.display());
        }
        let unfinished = self.entry.join("unfinished");
        files::write_scratch(&unfinished, (text + LAST_LINE).as_bytes())?;
        Ok(fs::rename(unfinished, self.entry.join("stamp"))?)
    }

    /// Whether the entry is finished, and every file is as it was then.
    pub fn holds(&self) -> bool {
        self.read().is_some_and(|lines| lines.iter().all(|(state, path)| *state == self.state_of(path)))
    }

    /// A hash of the files outside the cache that the entry was made from.
    pub fn outside_files(&self) -> String {
        let mut lines = self.read().unwrap_or_default();
        lines.retain(|(_, path)| !path.starts_with(self.cache));
        Key::new().value(&lines).finish()
    }

    fn read(&self) -> Option<Vec<(String, PathBuf)>> {
        let text = fs::read_to_string(self.entry.join("stamp")).ok()?;
        let parse = |line: &str| line.split_once('\t').map(|(state, path)| (state.into(), path.into()));
        text.strip_suffix(LAST_LINE)?.lines().map(parse).collect()
    }

    /// The system's headers are many and precompiled ones are large, so those are known by their size and time.
    fn state_of(&self, path: &Path) -> String {
        let is_of_system = path.starts_with("/usr") && !path.starts_with("/usr/local");
        let state = if path.starts_with(self.entry) {
            Key::new().file_state(path).value(&checksum(path).ok())
        } else if is_of_system || path.starts_with(self.cache) {
            Key::new().file_state(path)
        } else {
            Key::new().file(path).unwrap_or_default()
        };
        state.finish()
    }
}

fn checksum(path: &Path) -> Result<u32> {
    let (mut file, mut block, mut hasher) = (files::open(path)?, [0; 64 << 10], crc32fast::Hasher::new());
    while let length @ 1.. = file.read(&mut block)? {
        hasher.update(&block[..length]);
    }
    Ok(hasher.finalize())
}
