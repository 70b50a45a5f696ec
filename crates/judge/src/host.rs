//! What all the problems of one call of olymp share: the executor, temporary files and the stream of events.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, anyhow};
use olymp_base::files;
use olymp_problem::{Content, Source};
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

    /// Writes a file that lasts as long as this call of olymp.
    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.new_folder()?.join(name);
        files::write_scratch(&path, bytes).map(|()| path)
    }

    /// Makes a folder that lasts as long as this call of olymp.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let scratch = self.executor()?.scratch()?;
        let path = scratch.path().to_owned();
        scratch.keep();
        Ok(path)
    }

    pub(crate) fn on_disk(&self, content: &Content) -> Result<PathBuf> {
        match content {
            Content::File(path) => Ok(path.clone()),
            Content::Memory { bytes, .. } => self.keep(&content.file_name(), bytes),
        }
    }

    /// The program itself, or a temporary copy if it is held in memory or has texts to replace.
    pub fn stage(&self, source: &Source) -> Result<PathBuf> {
        let path = self.on_disk(&source.content)?;
        if source.replacements.is_empty() {
            return Ok(path);
        }
        let (copy, parent) = (self.new_folder()?, path.parent().unwrap_or(&path));
        for file in if path.is_dir() { files::files_under(&path)? } else { vec![path.clone()] } {
            files::write_scratch(
                &copy.join(file.strip_prefix(parent)?),
                &source.replace_in(files::read(&file)?),
            )?;
        }
        Ok(copy.join(path.strip_prefix(parent)?))
    }

    /// Among several solutions, `--language pypy` leaves those in C++ alone.
    pub fn set_language_in_its_family<'s>(
        &self,
        sources: impl IntoIterator<Item = &'s mut Source>,
        name: &str,
    ) -> Result<()> {
        let languages = &self.executor()?.languages;
        let (language, mut is_used) = (languages.named(name)?, false);
        for source in sources {
            let own = languages.of_file(source.path());
            if own.map_or(!source.path().is_dir(), |own| own.family == language.family) {
                (source.language, is_used) = (Some(language.name.clone()), true);
            }
        }
        if !is_used {
            self.warn(&format!("--language {name} has no effect: no solution is of that family"));
        }
        Ok(())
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
