//! What a contest keeps in the cache between calls. Whatever cannot be read back is made again.

use anyhow::Result;
use olymp_base::files;
use olymp_run::{Executor, Key, Shelf};
use serde::Serialize;
use serde::de::DeserializeOwned;

const FILE: &str = "kept.json";

/// `about` are all that it depends on.
pub fn recall<T: DeserializeOwned>(executor: &Executor, about: &[&str]) -> Option<T> {
    let entry = executor.store.find(Shelf::Results, &key(about))?;
    serde_json::from_slice(&files::read(&entry.join(FILE)).ok()?).ok()
}

pub fn keep(executor: &Executor, about: &[&str], value: &impl Serialize) -> Result<()> {
    let bytes = serde_json::to_vec(value)?;
    executor
        .store
        .put(Shelf::Results, &key(about), |entry| files::write_scratch(&entry.join(FILE), &bytes))
        .map(drop)
}

fn key(about: &[&str]) -> String {
    about.iter().fold(Key::new(), |key, part| key.text(part)).finish()
}
