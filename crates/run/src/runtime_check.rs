//! Tells a runtime that the sandbox breaks from a program that crashes, by running the language's smallest program.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_sandbox::{Allowance, Exceeded, Outcome, Streams};

use crate::build::BuildRequest;
use crate::excerpt::read_ends;
use crate::executable::Executable;
use crate::executor::{Executor, Job};
use crate::language::Language;
use crate::options::BuildOptions;
use crate::sources::Added;

const ALLOWANCE: Allowance = Allowance {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(20),
    memory_mib: 512,
    output_mib: 16,
};

/// Each language that was checked has an entry here. It says how the runtime fails, if it does.
pub(crate) type CheckedRuntimes = Mutex<HashMap<String, Option<String>>>;

impl Executor {
    /// Returns an error if this run of the program failed, and no program in its language can run in the sandbox.
    pub fn check_runtime(&self, program: &Executable, outcome: &Outcome) -> Result<()> {
        let has_crashed_or_hung = match outcome.exceeded {
            None => outcome.exit_code() != Some(0),
            Some(exceeded) => exceeded == Exceeded::Wall,
        };
        let Some(name) = program.runtime_of.as_ref().filter(|_| has_crashed_or_hung && self.is_sandboxed)
        else {
            return Ok(());
        };
        let mut checked = self.checked_runtimes.lock().unwrap_or_else(PoisonError::into_inner);
        if !checked.contains_key(name) {
            checked.insert(name.clone(), self.failure_of_runtime(self.languages.named(name)?)?);
        }
        if let Some(failure) = &checked[name] {
            bail!(
                "the runtime for {name} does not work in the sandbox. If it needs more files, add them to \
                 languages.{name}.reads in the config file; or use --no-sandbox. An empty program {failure}"
            );
        }
        Ok(())
    }

    /// Says how the smallest program fails in the sandbox, if it works outside it. It has no code of the user's, so it
    /// can do no harm there.
    fn failure_of_runtime(&self, language: &Language) -> Result<Option<String>> {
        let scratch = self.scratch()?;
        let extension = language.source_extensions.first().map_or("", String::as_str);
        let path = scratch.path().join("empty").with_extension(extension);
        files::write_scratch(&path, language.empty_program.as_bytes())?;
        let request = BuildRequest {
            path: &path,
            language: Some(language),
            standard: None,
            tries_other_standards: false,
            entry: None,
            added: Added::default(),
            options: &BuildOptions::default(),
        };
        let Ok(program) = self.build(&request)? else { return Ok(None) };
        let Some(failure) = self.failure_of(&program)? else { return Ok(None) };
        let works_outside = self.failure_of(&Executable { is_trusted: true, ..program })?.is_none();
        Ok(works_outside.then_some(failure))
    }

    fn failure_of(&self, program: &Executable) -> Result<Option<String>> {
        let folder = self.run_folder()?;
        let job = Job { may_start_processes: false, ..Job::new(program, &folder.work, ALLOWANCE) };
        let streams = Streams::to_files(None, &folder.stdout, &folder.stderr)?;
        let outcome = self.spawn(job, streams)?.wait(&|| false)?;
        if outcome.exit_code() == Some(0) {
            return Ok(None);
        }
        let errors = program.tidy(&read_ends(&folder.stderr, 1000, 1000)?);
        Ok(Some(format!("{outcome}\n{errors}").trim_end().into()))
    }
}
