//! A value that is made at its first use, and only once.

use std::sync::OnceLock;

use anyhow::{Result, anyhow};
use olymp_run::MissingTool;

/// If making the value fails, every later use gets the same error.
pub(crate) struct Once<T>(OnceLock<Result<T>>);

impl<T> Default for Once<T> {
    fn default() -> Once<T> {
        Once(OnceLock::new())
    }
}

impl<T: Clone> Once<T> {
    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<T> {
        match self.0.get_or_init(make) {
            Ok(made) => Ok(made.clone()),
            Err(error) if error.is::<MissingTool>() => Err(MissingTool(format!("{error:#}")).into()),
            Err(error) => Err(anyhow!("{error:#}")),
        }
    }
}
