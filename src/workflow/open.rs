//! From a `PROBLEM` argument and the flags about it to a problem that is ready for any command.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use olymp_base::files::{folder_of, is_same};
use olymp_base::text::did_you_mean;
use olymp_formats::{Opening, kept_for, problem_of};
use olymp_judge::{Evaluator, Events, Host};
use olymp_problem::{Overrides, Problem};
use olymp_run::{BuildOptions, Languages};

use crate::builtin;

#[derive(Clone, Default)]
pub struct ProblemRequest {
    /// A built-in name, a folder or an archive. Without one, the problem is only what the flags give.
    pub argument: Option<PathBuf>,
    pub layout: Option<String>,
    pub allowed_links: Vec<PathBuf>,
    pub no_sandbox: bool,
    pub overrides: Overrides,
    pub build: BuildOptions,
}

impl ProblemRequest {
    /// This request, with the solution's own problem if none is named. Naming the folder that an editor shares among
    /// several sources is the same as naming none.
    pub fn for_solution(&self, solution: &Path) -> ProblemRequest {
        let argument = match &self.argument {
            None => problem_of(solution),
            Some(named) if self.layout.is_none() && is_same(named, folder_of(solution)) => {
                problem_of(solution).filter(|own| own == solution).or(Some(named.clone()))
            }
            named => named.clone(),
        };
        ProblemRequest { argument, ..self.clone() }
    }

    /// A host on which no program can read this problem's files.
    pub fn host<'a>(&self, events: Events<'a>) -> Host<'a> {
        Host::new(
            events,
            !self.no_sandbox,
            self.argument.iter().chain(&self.allowed_links).cloned().collect(),
        )
    }

    pub fn open<'a>(&self, host: &'a Host<'a>) -> Result<Evaluator<'a>> {
        let mut evaluator = Evaluator::new(self.read(host)?, host);
        evaluator.options = self.build.clone();
        Ok(evaluator)
    }

    /// The problem with the flags applied. Its reader's warnings become events.
    pub fn read(&self, host: &Host) -> Result<Problem> {
        let mut problem = match &self.argument {
            Some(argument) => self.find(argument, host)?,
            None => Problem { name: "generated inputs".into(), ..Problem::default() },
        };
        self.overrides.clone().apply(&mut problem)?;
        problem.warnings.iter().for_each(|warning| host.warn(warning));
        Ok(problem)
    }

    /// The files and folders that the problem is read from.
    pub fn paths(&self) -> Vec<PathBuf> {
        let programs = self.overrides.checker.iter().chain(&self.overrides.interactor);
        self.argument.iter().cloned().chain(programs.map(|program| program.path().into())).collect()
    }

    fn find(&self, argument: &Path, host: &Host) -> Result<Problem> {
        let name = argument.to_string_lossy();
        if let Some(problem) = builtin::find(&name)? {
            if argument.is_dir() {
                host.warn(&format!(
                    "`{name}` is the built-in problem; for the folder here, write `./{name}`"
                ));
            }
            ensure!(
                self.layout.is_none(),
                "`{name}` is a built-in problem, and --layout is for a folder or an archive"
            );
            return Ok(problem);
        }
        if !argument.exists() {
            let all =
                || format!("; the built-in ones are {}", builtin::names().collect::<Vec<_>>().join(", "));
            bail!(
                "`{name}` is no built-in problem, folder or package{}",
                did_you_mean(&name, builtin::names()).unwrap_or_else(all)
            );
        }
        ensure!(
            argument.is_dir() || !Languages::is_source(argument) || !kept_for(argument).is_empty(),
            "`{name}` looks like a solution; the problem comes first, as in `olymp judge choice {name}`"
        );
        let opening = Opening {
            layout: self.layout.as_deref(),
            allowed_links: &self.allowed_links,
            builtins: &builtin::builtins(),
            temporary_folder: &|| Ok(host.executor()?.temporary_folder().into()),
        };
        olymp_formats::open(argument, &opening)
    }
}

/// Warns of a file that looks as if it should decide the verdict, unless it is one of the `solutions`.
pub fn warn_of_unused_programs(evaluator: &Evaluator, solutions: &[&Path]) {
    let is_solution = |path: &&PathBuf| solutions.iter().any(|solution| is_same(solution, path));
    if let Some(path) = evaluator.problem.unused_programs.iter().find(|path| !is_solution(path)) {
        evaluator.host.warn(&format!(
            "{} looks like a checker or a grader, but is not used; --checker or --interactor names one",
            path.display()
        ));
    }
}

/// Points to `judge` when a program is given in place of a test or an output.
pub fn refuse_source(problem: &Problem, path: &Path) -> Result<()> {
    let (name, source) = (&problem.name, path.display());
    ensure!(
        !Languages::is_source(path),
        "{source} looks like a program; to run it on the tests: olymp judge {name} {source}"
    );
    Ok(())
}
