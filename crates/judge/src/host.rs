//! What all the problems of one call of olymp share: the executor and the stream of events.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, anyhow};
use olymp_run::Executor;

use crate::event::{Event, Events};

pub struct Host<'a> {
    pub events: Events<'a>,
    is_sandboxed: bool,
    secrets: Vec<PathBuf>,
    executor: OnceLock<Result<Executor>>,
    warned: Mutex<HashSet<String>>,
}

impl<'a> Host<'a> {
    /// No program can read what is under `secrets`.
    pub fn new(events: Events<'a>, is_sandboxed: bool, secrets: Vec<PathBuf>) -> Host<'a> {
        Host { events, is_sandboxed, secrets, executor: OnceLock::new(), warned: Mutex::default() }
    }

    /// Opened at first use, so that a command which runs no program needs no Unix and no temporary folder.
    pub fn executor(&self) -> Result<&Executor> {
        let open = || {
            let executor = Executor::open(self.is_sandboxed, &self.secrets)?;
            for (name, meaning) in &executor.missing_protections {
                self.warn(&format!("protection is off ({name}): {meaning}"));
            }
            Ok(executor)
        };
        self.executor.get_or_init(open).as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Gives each warning once, however many tests meet its cause.
    pub fn warn(&self, warning: &str) {
        if self.warned.lock().is_ok_and(|mut warned| warned.insert(warning.into())) {
            (self.events)(Event::Warning(warning));
        }
    }

    pub fn finish_stage(&self) {
        (self.events)(Event::Finished);
    }

    /// Says that work of unknown length begins.
    pub fn begin(&self, label: &str) {
        (self.events)(Event::Stage { label, steps: None });
    }
}
