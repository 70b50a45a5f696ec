//! The keys under which results are remembered. A result is used again only while all of its keys are the same.

use std::path::PathBuf;

use anyhow::Result;
use olymp_base::files::{files_under, name_of};
use olymp_problem::{Answer, Source, TestData};
use olymp_run::Key;

use super::Jury;
use crate::runner::Submission;
use crate::sources::InputSource;
use crate::{fingerprint, outputs};

impl Jury<'_> {
    /// The user's files that a solution consists of. Nothing is compiled.
    pub fn files_of_solution(&self, source: &Source) -> Result<Vec<PathBuf>> {
        let path = source.path();
        if outputs::handed_in(self.programs(), source).is_some() {
            return if path.is_dir() { files_under(path) } else { Ok(vec![path.into()]) };
        }
        self.executor()?.source_files(self.programs().language_of_solution(source, path)?, path)
    }

    /// The key of a solution that was built, so all that its compiler read is a part of it.
    pub fn solution_key(&self, source: &Source, submission: &Submission) -> Result<String> {
        let path = source.path();
        let mut key = Key::new().value(&(name_of(path), &self.options, &submission.executable.fingerprint));
        if submission.outputs.is_some() {
            for file in self.files_of_solution(source)? {
                key = key.value(&name_of(&file)).file(&file)?;
            }
        } else if let Some(language) = self.programs().language_of_solution(source, path)? {
            let time_factor = language.time_factor.map(f64::to_bits);
            key = key.value(&(&language.name, &language.run, time_factor, &language.out_of_memory));
        }
        Ok(key.finish())
    }

    /// The key of all that the tests share. Points and groups are no part of it, since they change no run.
    pub fn problem_key(&self) -> Result<String> {
        let olymp = std::env::current_exe().unwrap_or_default();
        let key = Key::new().file_state(&olymp).value(&self.executor()?.missing_protections);
        let programs = self.programs();
        let parts = [
            fingerprint::running(programs)?,
            fingerprint::decider(programs)?,
            fingerprint::limits(&self.problem),
        ];
        Ok(key.value(&parts).finish())
    }

    /// The key of one test. The test is not generated for this.
    pub fn test_key(&self, data: &TestData) -> Result<String> {
        let key = Key::new().value(&fingerprint::test_settings(data)?);
        let key = key.value(&fingerprint::input(self.programs(), &data.input)?);
        let key = match &data.answer {
            Answer::Stored(content) => fingerprint::with_content(key, content)?,
            Answer::FromReference => key.value(&self.reference().fingerprint()?),
            Answer::Absent => key,
        };
        Ok(key.finish())
    }

    /// The key of what a search for new inputs needs beyond the problem's key: sources, legality and the reference.
    pub fn search_key(&self) -> Result<String> {
        let rules = &self.problem.root.rules;
        let mut key =
            Key::new().value(&self.validators().fingerprint(rules)?).value(&self.reference().fingerprint()?);
        for source in self.sources().new_inputs(rules.spec.as_ref()) {
            key = match source {
                InputSource::Generator(generator, arguments) | InputSource::Command(generator, arguments) => {
                    key.value(&fingerprint::command(self.programs(), generator, arguments)?)
                }
                InputSource::Families(builtin, _) => key.value(builtin.name()),
                InputSource::Spec(spec) => key.value(spec.text()),
            };
        }
        Ok(key.finish())
    }

    /// This is the same for two tests only if a solution cannot tell them apart.
    pub fn contents_key(&self, data: usize) -> Result<String> {
        let files = self.files(data)?;
        let mut key =
            Key::new().value(&fingerprint::test_settings(&self.problem.data[data])?).file(&files.input)?;
        // An interactor may take its secret from the answer.
        if let Some(answer) = files.answer.filter(|_| self.problem.kind.has_dialogue()) {
            key = key.file(&answer)?;
        }
        Ok(key.finish())
    }
}
