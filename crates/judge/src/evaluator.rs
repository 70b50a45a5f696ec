//! One problem on this machine: it holds the jury's programs and the tests' files, each made once.
//!
//! What is done with them is in the modules beside this one: `building`, `test_files`, `running`, `checking` and `validating`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail, ensure};
use olymp_base::files;
use olymp_problem::{Answer, Checker, Content, Kind, Problem, Protocol, Source, Test};
use olymp_run::{BuildOptions, Executor, Helper, MissingTool};

use crate::host::Host;
use crate::runner::Submission;

pub struct Evaluator<'a> {
    pub problem: Problem,
    pub host: &'a Host<'a>,
    /// For the solutions under test, and never for the jury's programs.
    pub options: BuildOptions,
    helpers: Mutex<HashMap<Source, Arc<Once<Arc<Helper>>>>>,
    reference: Once<Arc<Helper>>,
    /// That of a checker which was taken for testlib's, and turned out to print its verdict.
    pub printed_protocol: OnceLock<Protocol>,
    /// By the index of a test's data.
    pub(crate) inputs: Vec<Once<PathBuf>>,
    pub(crate) answers: Vec<Once<Option<PathBuf>>>,
}

/// Something that is made at most once, even if that fails.
pub(crate) struct Once<T>(OnceLock<Result<T>>);

impl<T: Clone> Once<T> {
    fn new() -> Once<T> {
        Once(OnceLock::new())
    }

    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<T> {
        match self.0.get_or_init(make) {
            Ok(made) => Ok(made.clone()),
            Err(error) if error.is::<MissingTool>() => Err(MissingTool(format!("{error:#}")).into()),
            Err(error) => Err(anyhow!("{error:#}")),
        }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(problem: Problem, host: &'a Host<'a>) -> Evaluator<'a> {
        Evaluator {
            inputs: problem.data.iter().map(|_| Once::new()).collect(),
            answers: problem.data.iter().map(|_| Once::new()).collect(),
            options: BuildOptions::default(),
            helpers: Mutex::default(),
            reference: Once::new(),
            printed_protocol: OnceLock::new(),
            problem,
            host,
        }
    }

    pub fn executor(&self) -> Result<&'a Executor> {
        self.host.executor()
    }

    pub fn jobs(&self) -> usize {
        self.problem.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Refuses what cannot be run, and builds the programs that checking needs, so that their faults show first.
    pub fn prepare(&self) -> Result<()> {
        let Problem { name, kind, limits, .. } = &self.problem;
        if let Some(reason) = &self.problem.missing_checker {
            bail!("{reason}");
        }
        let languages = &self.executor()?.languages;
        if let Some(language) = &self.problem.preferred_language {
            languages
                .named(language)
                .with_context(|| format!("{name}: the key `language` of problem.toml"))?;
        }
        for language in self.problem.language_limits.keys() {
            languages.named(language).with_context(|| format!("{name}: a language's own limits"))?;
        }
        if let Some(mib) = olymp_run::stack_ceiling_mib().filter(|&mib| mib < limits.memory_mib) {
            self.host.warn(&format!(
                "this shell's hard limit keeps the stack to {mib} MiB; deep recursion may crash"
            ));
        }
        self.host.begin("compiling the jury's programs");
        kind.partner().map(|(role, source)| self.helper(role, source)).transpose()?;
        let has_jury = kind.partner().is_some() || matches!(self.problem.checker, Checker::Programs(..));
        ensure!(
            has_jury || !matches!(kind, Kind::Passes { .. }),
            "{name}: several passes need a checker or an interactor"
        );
        if let Checker::Programs(checkers, _) = &self.problem.checker {
            checkers.iter().try_for_each(|checker| self.helper("checker", checker).map(drop))?;
        }
        let mut graders = self.problem.root.groups().into_iter().filter_map(|group| group.grader.as_ref());
        graders.try_for_each(|grader| self.helper("grader", &grader.source).map(drop))
    }

    /// Refuses a problem whose tests cannot give a verdict or a score.
    pub fn require_tests(&self) -> Result<()> {
        self.require_inputs()?;
        self.problem.require_answers()
    }

    /// The same, but a test may lack its answer.
    pub fn require_inputs(&self) -> Result<()> {
        let Problem { name, root, data, kind, .. } = &self.problem;
        ensure!(
            !root.tests().is_empty(),
            "{name} has no tests: expected NAME.in with NAME.ans or NAME.out, NN with NN.a, or input1.txt with output1.txt"
        );
        if let Some(empty) = self.problem.subtasks().iter().find(|subtask| subtask.children.is_empty()) {
            bail!(
                "{name}: subtask {0} has no tests; put them in tests/{0}, give it `tests` or `generate`, or run `olymp build`",
                empty.name
            );
        }
        let unanswered =
            root.tests().into_iter().find(|test| matches!(data[test.data].answer, Answer::Absent));
        let Some(Test { name: test, .. }) = unanswered.filter(|test| self.problem.can_check(test)) else {
            return Ok(());
        };
        if !kind.has_dialogue() && data.iter().any(|data| !matches!(data.answer, Answer::Absent)) {
            self.host.warn(&format!(
                "test {test} has no answer, though others have, so the checker gets an empty one; a solution in solutions/accepted would give it"
            ));
        }
        Ok(())
    }

    /// One of the jury's programs. `role` names it in messages.
    pub fn helper(&self, role: &str, source: &Source) -> Result<Arc<Helper>> {
        let mut helpers = self.helpers.lock().unwrap_or_else(PoisonError::into_inner);
        let once = Arc::clone(helpers.entry(source.clone()).or_insert_with(|| Arc::new(Once::new())));
        drop(helpers);
        once.get(|| {
            let title = format!("the {role} {}", source.content.file_name());
            let built = self.build_helper(source).with_context(|| title.clone())?;
            let executable = built.map_err(|said| anyhow!("{title} does not compile:\n{said}"))?;
            Ok(Arc::new(Helper { title, executable }))
        })
    }

    /// The first of the problem's right solutions that can be built here.
    pub fn reference(&self) -> Result<Arc<Helper>> {
        self.reference.get(|| {
            let mut first_fault = None;
            for source in self.problem.references() {
                let title = format!("the reference {}", source.content.file_name());
                match self.build_solution(source, &BuildOptions::default()).submission {
                    Ok(Submission { executable, .. }) => return Ok(Arc::new(Helper { title, executable })),
                    Err((_, message)) => first_fault.get_or_insert(anyhow!("{title}: {message}")),
                };
            }
            let name = &self.problem.name;
            Err(first_fault
                .unwrap_or(anyhow!("{name} has no reference solution; put one in solutions/accepted")))
        })
    }

    /// The program itself, or a temporary copy if it is held in memory or has texts to replace.
    pub fn stage(&self, source: &Source) -> Result<PathBuf> {
        let path = self.on_disk(&source.content)?;
        if source.replacements.is_empty() {
            return Ok(path);
        }
        let (copy, parent) = (self.new_folder()?, path.parent().unwrap_or(&path));
        for file in if path.is_dir() { files::files_under(&path)? } else { vec![path.clone()] } {
            files::write(&copy.join(file.strip_prefix(parent)?), &source.replace_in(files::read(&file)?))?;
        }
        Ok(copy.join(path.strip_prefix(parent)?))
    }

    pub(crate) fn on_disk(&self, content: &Content) -> Result<PathBuf> {
        match content {
            Content::File(path) => Ok(path.clone()),
            Content::Memory { bytes, .. } => self.keep(&content.file_name(), bytes),
        }
    }

    /// A file that lasts as long as this call of olymp.
    pub fn keep(&self, name: &str, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.new_folder()?.join(name);
        files::write(&path, bytes).map(|()| path)
    }

    /// A folder that lasts as long as this call of olymp.
    pub fn new_folder(&self) -> Result<PathBuf> {
        let scratch = self.executor()?.scratch()?;
        let path = scratch.path().to_owned();
        scratch.keep();
        Ok(path)
    }
}
