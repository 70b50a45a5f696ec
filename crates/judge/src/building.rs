//! Builds a solution with what the problem adds to it, and the jury's programs with what they need.

use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files;
use olymp_problem::{Addition, Content, Source, Verdict};
use olymp_run::{Added, BuildOptions, BuildRequest, Built, Language, MissingTool};

use crate::evaluator::Evaluator;
use crate::runner::{Build, Submission};
use crate::testlib;

const MAX_ADDED_MIB: u64 = 64;

impl<'a> Evaluator<'a> {
    pub fn build_solution(&self, source: &Source, options: &BuildOptions) -> Build {
        let mut language = String::new();
        let (submission, lacks_tool) = match self.submission(source, options, &mut language) {
            Ok(built) => (built.map_err(|said| (Verdict::CompileError, said)), false),
            Err(error) => (Err((Verdict::JudgeError, format!("{error:#}"))), error.is::<MissingTool>()),
        };
        Build { language, submission, lacks_tool }
    }

    /// The inner error is what the compiler said. `language_name` is set as soon as it is known.
    fn submission(
        &self,
        source: &Source,
        options: &BuildOptions,
        language_name: &mut String,
    ) -> Result<Result<Submission, String>> {
        let (problem, path) = (&self.problem, self.stage(source)?);
        let language = self.language_of_solution(source, &path)?;
        *language_name = language.map_or("executable", |language| &language.name).into();
        let addition = self.addition_for(language);
        if problem.needs_addition && language.is_some() && addition.is_none() {
            let known: Vec<&str> =
                problem.additions.iter().filter_map(|own| own.language.as_deref()).collect();
            return Err(MissingTool(format!(
                "the problem has no grader for {language_name}, only for {}",
                known.join(", ")
            ))
            .into());
        }
        let addition = addition.cloned().unwrap_or_default();
        let mut defines = problem.defines.iter().map(|define| define.parse()).collect::<Result<Vec<_>>>()?;
        defines.extend(options.defines.iter().cloned());
        let built = self.executor()?.build(&BuildRequest {
            path: &path,
            language,
            standard: source.standard.as_deref(),
            tries_other_standards: problem.solutions.iter().any(|jury| jury.source == *source),
            entry: addition.entry.as_deref().or(source.entry.as_deref()),
            added: Added {
                files: read_all(&addition.files)?,
                resources: read_all(&source.resources)?,
                program_stem: addition.solution_stem,
            },
            options: &BuildOptions { defines, ..options.clone() },
        })?;
        let own_limits = |name: &String| problem.language_limits.get(name).copied();
        let limits =
            language.and_then(|own| own_limits(&own.name).or(own_limits(&own.family))).unwrap_or_default();
        let may_start_processes = addition.starts_processes;
        Ok(built.map(|executable| Submission { executable, may_start_processes, limits, outputs: None }))
    }

    pub(crate) fn build_helper(&self, source: &Source) -> Result<Built> {
        let (executor, path) = (self.executor()?, self.stage(source)?);
        if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
            return executor.build_scripted(&path);
        }
        let resources = [source.resources.clone(), Vec::from_iter(self.missing_testlib(source))].concat();
        let built = executor.build(&BuildRequest {
            path: &path,
            language: executor.languages.choose(&path, source.language.as_deref())?,
            standard: source.standard.as_deref(),
            tries_other_standards: true,
            entry: source.entry.as_deref(),
            added: Added { resources: read_all(&resources)?, ..Added::default() },
            options: &BuildOptions::default(),
        })?;
        Ok(built.map_err(testlib::with_advice))
    }

    pub(crate) fn language_of_solution(&self, source: &Source, path: &Path) -> Result<Option<&'a Language>> {
        let languages = &self.executor()?.languages;
        let own = languages.choose(path, source.language.as_deref())?;
        if let (Some(own), None, Some(name)) = (own, &source.language, &self.problem.preferred_language) {
            let preferred = languages.named(name)?;
            if preferred.family == own.name && preferred.is_installed() {
                return Ok(Some(preferred));
            }
        }
        Ok(own)
    }

    fn addition_for(&self, language: Option<&Language>) -> Option<&Addition> {
        let of = |name: Option<&String>| {
            self.problem.additions.iter().find(|addition| addition.language.as_ref() == name)
        };
        language.and_then(|language| of(Some(&language.name)).or(of(Some(&language.family)))).or(of(None))
    }
}

fn read_all(named: &[(PathBuf, Content)]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let read = |content: &Content| match content {
        Content::File(path) => files::read_at_most(path, MAX_ADDED_MIB),
        Content::Memory { bytes, .. } => Ok(bytes.to_vec()),
    };
    named.iter().map(|(name, content)| Ok((name.clone(), read(content)?))).collect()
}
