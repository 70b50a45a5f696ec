//! The hash behind every key of the cache.

use std::hash::{Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use anyhow::Result;
use olymp_base::files;
use sha2::{Digest, Sha256};

/// A hash of all that an entry is made from. Different parts, or parts that are cut differently, give different keys.
#[derive(Clone, Default)]
pub struct Key(Sha256);

impl Key {
    pub fn new() -> Key {
        Key::default()
    }

    /// Adds a value of any type that implements `Hash`. Give an `f64` as `to_bits()`.
    pub fn value(mut self, value: &(impl Hash + ?Sized)) -> Key {
        let mut parts = Parts(Sha256::new());
        value.hash(&mut parts);
        self.0.update(parts.0.finalize());
        self
    }

    /// Adds the file's contents, not its name.
    pub fn file(mut self, path: &Path) -> Result<Key> {
        let mut contents = Sha256::new();
        io::copy(&mut files::open(path)?, &mut contents)?;
        self.0.update(contents.finalize());
        Ok(self)
    }

    /// Adds the file's path, size and time without reading it, or the fact that it is missing.
    pub fn file_state(self, path: &Path) -> Key {
        let state = fs::metadata(path).ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        self.value(&(path, state))
    }

    pub fn finish(self) -> String {
        format!("{:x}", self.0.finalize())[..32].into()
    }
}

/// Puts the length before each piece of a value, so that two values never run together into the same bytes.
struct Parts(Sha256);

impl Hasher for Parts {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update((bytes.len() as u64).to_le_bytes());
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let hash = self.0.clone().finalize();
        u64::from_le_bytes(std::array::from_fn(|index| hash[index]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn values_that_are_cut_differently_get_different_keys() {
        let keys = [
            Key::new().value(&("ab", "c")),
            Key::new().value(&("a", "bc")),
            Key::new().value("ab").value("c"),
            Key::new().value(&(vec!["ab"], vec!["c"])),
            Key::new().value(&(vec!["ab", "c"], Vec::<&str>::new())),
            Key::new().value(Path::new("ab/c")),
            Key::new().value(Path::new("a/bc")),
            Key::new().value(&Some("")),
            Key::new().value(&None::<&str>),
        ];
        let keys = keys.map(Key::finish);
        assert_eq!(HashSet::<&String>::from_iter(&keys).len(), keys.len());
        assert_eq!(Key::new().value(&(String::from("ab"), "c")).finish(), keys[0]);
    }
}
