//! Builds a solution with what the problem adds to it, and the jury's programs with what they need.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use olymp_base::{files, text};
use olymp_problem::{Addition, Content, Problem, Source, Verdict};
use olymp_run::{Added, BuildOptions, BuildRequest, Built, Executor, Helper, Language, MissingTool};

use crate::complaint;
use crate::host::Host;
use crate::once::Once;
use crate::prompts::Prompts;
use crate::runner::{Build, Submission};
use crate::testlib;

const MAX_ADDED_MIB: u64 = 64;

#[derive(Clone, Copy)]
pub struct Programs<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) host: &'a Host<'a>,
    helpers: &'a Helpers,
}

/// The jury's programs that were asked for so far. Each is built once.
pub(crate) type Helpers = Mutex<HashMap<Source, Arc<Once<Arc<Helper>>>>>;

impl<'a> Programs<'a> {
    pub(crate) fn new(problem: &'a Problem, host: &'a Host<'a>, helpers: &'a Helpers) -> Programs<'a> {
        Programs { problem, host, helpers }
    }

    pub(crate) fn executor(&self) -> Result<&'a Executor> {
        self.host.executor()
    }

    /// Builds one of the jury's programs. `role` names it in messages.
    pub fn helper(&self, role: &str, source: &Source) -> Result<Arc<Helper>> {
        let mut helpers = self.helpers.lock().unwrap_or_else(PoisonError::into_inner);
        let once = Arc::clone(helpers.entry(source.clone()).or_default());
        drop(helpers);
        once.get(|| {
            let title = format!("the {role} {}", source.content.file_name());
            let built = self.build_helper(source).with_context(|| title.clone())?;
            let executable = built.map_err(|said| anyhow!("{title} does not compile:\n{said}"))?;
            Ok(Arc::new(Helper { title, executable }))
        })
    }

    /// `testlib.h` as a resource, if the program needs it and the archive has one elsewhere.
    pub fn missing_testlib(&self, source: &Source) -> Option<(PathBuf, Content)> {
        let folder = self.problem.folder.as_deref()?;
        let is_needed =
            !source.path().is_dir() && !testlib::is_beside(source) && self.includes_testlib(source).ok()?;
        if is_needed { testlib::find_for(folder) } else { None }
    }

    /// Whether following the program's includes leads to `testlib.h`, even if that file is not there.
    pub fn includes_testlib(&self, source: &Source) -> Result<bool> {
        let (executor, path) = (self.executor()?, self.host.stage(source)?);
        for file in if path.is_dir() { files::files_under(&path)? } else { vec![path] } {
            if let Some(language) = executor.languages.of_file(&file)
                && executor.import_paths(language, &file)?.iter().any(|tried| tried.ends_with(testlib::NAME))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn build_solution(&self, source: &Source, options: &BuildOptions) -> Build {
        let staged =
            self.host.stage(source).and_then(|path| Ok((self.language_of_solution(source, &path)?, path)));
        let (language, path) = match staged {
            Ok(staged) => staged,
            Err(error) => return Build::failed(String::new(), &error),
        };
        let name = language.map_or("executable", |language| &language.name).into();
        match self.submission(source, &path, language, options) {
            Ok(Ok(submission)) => Build::ready(name, submission),
            Ok(Err(said)) => Build {
                language: name,
                hint: language.and_then(|language| complaint::hint(&language.family, &said, &path)),
                submission: Err((Verdict::CompileError, said)),
                lacks_tool: false,
            },
            Err(error) => Build::failed(name, &error),
        }
    }

    /// The inner error is what the compiler said.
    fn submission(
        &self,
        source: &Source,
        path: &Path,
        language: Option<&Language>,
        options: &BuildOptions,
    ) -> Result<Result<Submission, String>> {
        let problem = self.problem;
        let addition = self.addition_for(language);
        if let Some(language) = language.filter(|_| problem.needs_addition && addition.is_none()) {
            let known: Vec<&str> =
                problem.additions.iter().filter_map(|own| own.language.as_deref()).collect();
            return Err(MissingTool(format!(
                "the problem has no grader for {}, only for {}",
                language.name,
                known.join(", ")
            ))
            .into());
        }
        let addition = addition.cloned().unwrap_or_default();
        let own_defines = for_language(&problem.compilers.defines, language).into_iter().flatten();
        let defines = problem.defines.iter().chain(own_defines);
        let mut defines = defines.map(|define| define.parse()).collect::<Result<Vec<_>>>()?;
        defines.extend(options.defines.iter().cloned());
        let standard = source.standard.as_ref().or(for_language(&problem.compilers.standards, language));
        let (included, compiled): (Vec<_>, Vec<_>) = read_all(&addition.files)?
            .into_iter()
            .partition(|(name, _)| addition.only_included.contains(name));
        let built = self.executor()?.build(&BuildRequest {
            path,
            language,
            standard: standard.map(String::as_str),
            tries_other_standards: problem.solutions.iter().any(|jury| jury.source == *source),
            entry: addition.entry.as_deref().or(source.entry.as_deref()),
            added: Added {
                files: compiled,
                resources: [included, read_all(&source.resources)?].concat(),
                program_stem: addition.solution_stem,
                program_prefix: addition.solution_prefix,
            },
            options: &self.with_compiler_settings(BuildOptions { defines, ..options.clone() }),
        })?;
        let limits = for_language(&problem.language_limits, language).copied().unwrap_or_default();
        let may_start_processes = addition.starts_processes;
        let is_python = language.is_some_and(|language| language.family == "python");
        // A solution that is a folder has no bytes of its own.
        let bytes = files::read(path).unwrap_or_default();
        let prompts = if is_python { Prompts::in_python(&bytes) } else { Prompts::default() };
        Ok(built.map(|executable| Submission {
            executable,
            may_start_processes,
            limits,
            outputs: None,
            prompts,
            has_old_encoding: !text::is_unicode(&bytes),
        }))
    }

    fn build_helper(&self, source: &Source) -> Result<Built> {
        let (executor, path) = (self.executor()?, self.host.stage(source)?);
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
            options: &self.with_compiler_settings(BuildOptions::default()),
        })?;
        Ok(built.map_err(testlib::with_advice))
    }

    fn with_compiler_settings(&self, options: BuildOptions) -> BuildOptions {
        let compilers = &self.problem.compilers;
        BuildOptions {
            omits_online_judge: !compilers.online_judge,
            omits_delphi_mode: !compilers.delphi_mode,
            ..options
        }
    }

    /// Whether `--debug` adds checks to this program.
    pub fn has_checks(&self, source: &Source) -> bool {
        let language = self.language_of_solution(source, source.path());
        language.is_ok_and(|language| language.is_some_and(Language::has_checks))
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

/// The setting for a language itself, or else for its family.
fn for_language<'a, T>(settings: &'a BTreeMap<String, T>, language: Option<&Language>) -> Option<&'a T> {
    settings.get(&language?.name).or(settings.get(&language?.family))
}

fn read_all(named: &[(PathBuf, Content)]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let read = |content: &Content| match content {
        Content::File(path) => files::read_at_most(path, MAX_ADDED_MIB),
        Content::Memory { bytes, .. } => Ok(bytes.to_vec()),
    };
    named.iter().map(|(name, content)| Ok((name.clone(), read(content)?))).collect()
}
