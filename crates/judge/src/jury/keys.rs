//! Hashes of all that a run's result depends on: one for the solution, and one for the test. While both stay the same,
//! a contest need not run it again.

use std::path::PathBuf;

use anyhow::Result;
use olymp_base::files::{files_under, name_of};
use olymp_problem::{Answer, Checker, Content, Input, Source, TestData};
use olymp_run::Key;

use super::Jury;
use crate::outputs;

impl Jury<'_> {
    /// Also gives the user's files that the solution consists of. Nothing is compiled.
    pub fn solution_key(&self, source: &Source) -> Result<(String, Vec<PathBuf>)> {
        let path = source.path();
        let key = Key::new().text(&format!("{} {:?}", name_of(path), self.options));
        if outputs::handed_in(self.programs(), source).is_some() {
            let files = if path.is_dir() { files_under(path)? } else { vec![path.into()] };
            let key = files.iter().try_fold(key, |key, file| key.text(&name_of(file)).file(file))?;
            return Ok((key.finish(), files));
        }
        let (makings, files) =
            self.executor()?.makings(self.programs().language_of_solution(source, path)?, path)?;
        Ok((key.text(&makings).finish(), files))
    }

    /// What all the tests share. Points and groups are no part of it, since they change no run.
    pub fn problem_key(&self) -> Result<String> {
        let (problem, executor) = (&self.problem, self.executor()?);
        let olymp = std::env::current_exe()
            .and_then(std::fs::metadata)
            .ok()
            .map(|own| (own.len(), own.modified().ok()));
        let (kind, limits) = (format!("{:?}", problem.kind), (problem.limits, &problem.language_limits));
        let files = (
            &problem.also_named,
            problem.ignores_file_case,
            problem.takes_printed_output,
            problem.has_raw_tests,
        );
        let settings =
            (olymp, &executor.missing_protections, limits, files, &problem.defines, problem.needs_addition);
        // A program is known by its fingerprint, and the path of an unpacked one differs from call to call.
        let kind =
            problem.folder.iter().fold(kind, |kind, folder| kind.replace(&*folder.to_string_lossy(), ""));
        let mut key = Key::new().text(&format!("{settings:?} {kind}"));
        if let Some((role, partner)) = problem.kind.partner() {
            key = key.text(&self.programs().helper(role, partner)?.executable.fingerprint);
        }
        key = match &problem.checker {
            Checker::Tokens(comparison) => key.text(&format!("{comparison:?}")),
            Checker::Builtin(builtin) => key.text(builtin.name()),
            Checker::Programs(checkers, protocol) => {
                checkers.iter().try_fold(key.text(protocol.name()), |key, checker| {
                    anyhow::Ok(key.text(&self.programs().helper("checker", checker)?.executable.fingerprint))
                })?
            }
        };
        for addition in &problem.additions {
            key = key.text(&format!("{:?}", (&addition.language, &addition.entry, &addition.solution_stem)));
            key = addition
                .files
                .iter()
                .try_fold(key, |key, (name, file)| with(key.text(&name.to_string_lossy()), file))?;
        }
        Ok(key.finish())
    }

    /// No test is generated for it.
    pub fn test_key(&self, data: &TestData) -> Result<String> {
        let TestData { input, answer, files, .. } = data;
        let settings =
            TestData { input: Input::default(), answer: Answer::Absent, files: Vec::new(), ..data.clone() };
        let mut key = Key::new().text(&format!("{settings:?}"));
        key = files.iter().try_fold(key, |key, (name, file)| key.text(&name.to_string_lossy()).file(file))?;
        key = self.with_input(key, input)?;
        Ok(match answer {
            Answer::Stored(content) => with(key, content)?,
            Answer::FromReference => key.text(&self.reference().fingerprint()?),
            Answer::Absent => key,
        }
        .finish())
    }

    fn with_input(&self, key: Key, input: &Input) -> Result<Key> {
        match input {
            Input::Stored(content) => with(key, content),
            Input::Command { generator, arguments, files } => {
                let generator = self.programs().helper("generator", generator)?;
                Ok(key.text(&generator.executable.fingerprint).text(&format!("{arguments:?} {files:?}")))
            }
            Input::Family { subtask, .. } => {
                let rules = self.problem.rules(*subtask)?;
                Ok(key.text(&format!(
                    "{input:?} {:?} {:?}",
                    rules.require,
                    rules.spec.as_ref().map(|spec| spec.text())
                )))
            }
            Input::Joined(parts) => parts.iter().try_fold(key, |key, part| self.with_input(key, part)),
        }
    }
}

fn with(key: Key, content: &Content) -> Result<Key> {
    match content {
        Content::File(path) => key.file(path),
        Content::Memory { bytes, .. } => Ok(key.bytes(bytes)),
    }
}
