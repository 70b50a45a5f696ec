//! From a `PROBLEM` argument and the flags about it to a jury.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use olymp_base::files::{entries, folder_of, is_same, name_of};
use olymp_base::text::{did_you_mean, shell_word};
use olymp_formats::{Opening, is_archive, is_one_problem, kept_for, problem_of};
use olymp_judge::{Events, Flags, Host, Jury, Purpose};
use olymp_problem::Problem;
use olymp_run::Languages;

use crate::builtin;

#[derive(Clone, Default)]
pub struct ProblemRequest {
    /// A built-in name, a folder or an archive. Without one, the problem is only what the flags give.
    pub argument: Option<PathBuf>,
    pub layout: Option<String>,
    pub allowed_links: Vec<PathBuf>,
    pub no_sandbox: bool,
    pub flags: Flags,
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

    pub fn open<'a>(&self, purpose: Purpose, host: &'a Host<'a>) -> Result<Jury<'a>> {
        Jury::open(self.read(host)?, &self.flags, purpose, host)
    }

    /// The problem as its reader found it, without the flags.
    pub fn read(&self, host: &Host) -> Result<Problem> {
        match &self.argument {
            Some(argument) => self.find(argument, host),
            None => Ok(Problem { name: "generated inputs".into(), ..Problem::default() }),
        }
    }

    /// The files and folders that the problem is read from.
    pub fn paths(&self) -> Vec<PathBuf> {
        let programs = self.flags.overrides.checker.iter().chain(&self.flags.overrides.interactor);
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
            "`{name}` looks like a solution; the problem comes first, as in `olymp judge choice {}`",
            shell_word(&name)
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

/// The solution when none is named: the one `main.EXT` in the problem's folder, or else in the current folder.
pub fn main_source(problem: Option<&Path>) -> Result<PathBuf> {
    let is_main = |path: &PathBuf| {
        path.is_file()
            && Languages::is_source(path)
            && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
    };
    let here = Path::new(".");
    let own_folder = problem.filter(|path| path.is_dir() && !is_same(path, here));
    for folder in own_folder.into_iter().chain([here]) {
        let place = if folder == here { "this folder".into() } else { folder.display().to_string() };
        match &entries(folder)?.into_iter().filter(is_main).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => return Ok(only.strip_prefix(".").unwrap_or(only).into()),
            several => {
                let names: Vec<String> = several.iter().map(|path| name_of(path)).collect();
                bail!("{place} has {}; name the one that you mean", names.join(" and "));
            }
        }
    }
    let also = own_folder.map_or(String::new(), |folder| format!("in {} or ", folder.display()));
    bail!(
        "a solution is missing: none is named, and there is no main.cpp, main.py or other main.EXT {also}here"
    )
}

/// Whether the only word of a command names its problem, and not its solution. A folder or an archive can be either.
/// It is the solution if another problem is at hand.
pub fn names_problem(word: &Path) -> bool {
    if !word.exists() {
        return !Languages::is_source(word);
    }
    let may_be_problem = if word.is_dir() { is_one_problem(word) } else { is_archive(word) };
    may_be_problem && problem_of(word).is_none_or(|nearby| is_same(&nearby, word))
}

/// Points to `judge` when a program is given in place of a test or an output.
pub fn refuse_source(problem: &Problem, path: &Path) -> Result<()> {
    let source = path.to_string_lossy();
    ensure!(
        !Languages::is_source(path),
        "{source} looks like a program; to run it on the tests: olymp judge {} {}",
        shell_word(&problem.name),
        shell_word(&source)
    );
    Ok(())
}
