//! What built tests were made from, and whether the problem has changed since then.
//!
//! The origin is a set of lines, each with a part of the problem and a hash of its source text. So it is the same on
//! every machine. Tests are stale if the problem has a part that is not in their origin. A part that is only
//! missing changes nothing: a folder that is handed out without its solutions keeps its tests.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use olymp_base::files;
use olymp_problem::{Answer, Source};

use super::Jury;
use crate::plain::hash_of_plain;

const REFERENCE: &str = "the reference solution";

/// One thing that decides whether an input is legal, or what its answer is.
struct Part {
    name: String,
    hash: String,
}

impl Part {
    fn new(name: &str, text: impl AsRef<[u8]>) -> Part {
        Part { name: name.into(), hash: hash_of_plain(text.as_ref().trim_ascii_end()) }
    }

    fn line(&self) -> String {
        format!("{}: {}", self.name, self.hash)
    }

    fn is_in(&self, origin: &BTreeSet<String>) -> bool {
        origin.contains(&self.line())
    }
}

impl Jury<'_> {
    /// The origin of tests that are built now.
    pub fn origin_of_new_tests(&self) -> Result<BTreeSet<String>> {
        let mut parts = self.parts_of_legality()?;
        if !self.problem.kind.has_dialogue() {
            parts.extend(self.parts_of_graders()?);
            match self.reference().builtin() {
                Some(builtin) => parts.push(Part::new(REFERENCE, builtin.name())),
                None => parts.extend(self.parts_of_program(REFERENCE, self.reference().source()?)?),
            }
        }
        Ok(parts.iter().map(Part::line).collect())
    }

    pub(super) fn refuse_stale_tests(&self) -> Result<()> {
        match self.why_tests_are_stale()? {
            Some(reason) => bail!(reason),
            None => Ok(()),
        }
    }

    /// A search makes its own inputs, so it can go on without the built ones.
    pub(super) fn leave_out_stale_tests(&mut self) -> Result<()> {
        if let Some(reason) = self.why_tests_are_stale()?
            && let Some(built) = self.problem.built.take()
        {
            self.host.warn(&format!("{reason}; until then they are not used"));
            self.problem.root.remove_tests(&built.data);
        }
        Ok(())
    }

    fn why_tests_are_stale(&self) -> Result<Option<String>> {
        let Some(built) = &self.problem.built else { return Ok(None) };
        let has_answers =
            built.data.iter().any(|&data| matches!(self.problem.data[data].answer, Answer::Stored(_)));
        let mut parts = self.parts_of_legality()?;
        if has_answers {
            parts.extend(self.parts_of_graders()?);
        }
        let changed = match parts.iter().find(|part| !part.is_in(&built.origin)) {
            Some(part) => &part.name,
            None if has_answers && self.has_reference_changed(&built.origin) => REFERENCE,
            None => return Ok(None),
        };
        Ok(Some(format!(
            "{}: {changed} has changed since the tests in built/ were made; run `olymp build` to make them again",
            self.problem.name
        )))
    }

    fn parts_of_legality(&self) -> Result<Vec<Part>> {
        let (problem, mut parts) = (&self.problem, Vec::new());
        if let Some(spec) = &problem.root.rules.spec {
            parts.push(Part::new("input.spec", spec.without_comments()));
        }
        for validator in &problem.validators {
            parts.extend(self.parts_of_program("the validator", &validator.source)?);
        }
        for subtask in problem.subtasks() {
            let (number, rules) = (&subtask.name, &subtask.rules);
            let require = rules.require.as_deref().unwrap_or_default();
            parts
                .push(Part::new(&format!("subtask {number}"), String::from_iter(require.split_whitespace())));
            if !problem.validators.is_empty() {
                let name = format!("`validator_args` of subtask {number}");
                parts.push(Part::new(&name, rules.arguments.concat().join("\n")));
            }
        }
        Ok(parts)
    }

    fn parts_of_graders(&self) -> Result<Vec<Part>> {
        let added = self.problem.additions.iter().flat_map(|addition| &addition.files);
        added.map(|(_, file)| Ok(Part::new("a grader", file.read()?))).collect()
    }

    /// Answers stay right for as long as the program that made them is declared right, whatever its name is now.
    fn has_reference_changed(&self, origin: &BTreeSet<String>) -> bool {
        let problem = &self.problem;
        if let Some(builtin) = problem.builtin {
            return !Part::new(REFERENCE, builtin.name()).is_in(origin);
        }
        let made_the_answers = |source: &Source| {
            let parts = self.parts_of_program(REFERENCE, source);
            parts.is_ok_and(|parts| !parts.is_empty() && parts.iter().all(|part| part.is_in(origin)))
        };
        let right: Vec<&Source> = problem.references().collect();
        if right.is_empty() {
            // It is either gone, or among the wrong solutions now.
            return problem.solutions.iter().any(|solution| made_the_answers(&solution.source));
        }
        !right.into_iter().any(made_the_answers)
    }

    /// A program's own text, and the text of the local files that it imports.
    fn parts_of_program(&self, name: &str, source: &Source) -> Result<Vec<Part>> {
        let (executor, path) = (self.executor()?, source.path());
        if path.is_dir() {
            let sources = files::files_under(path)?.into_iter().filter(|file| !files::is_compiled(file));
            return sources.map(|file| Ok(Part::new(name, files::read(&file)?))).collect();
        }
        let mut parts = vec![Part::new(name, source.content.read()?)];
        if let Ok(Some(language)) = executor.languages.choose(path, source.language.as_deref()) {
            for (_, text) in executor.source_with_imports(language, path)?.into_iter().skip(1) {
                parts.push(Part::new(&format!("a file that {name} imports"), text));
            }
        }
        Ok(parts)
    }
}
