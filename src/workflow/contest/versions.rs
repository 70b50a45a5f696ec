//! Finds the solutions among a pupil's files. Each is a version for one problem, and all are judged.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::Result;
use olymp_base::files::{folder_of, is_compiled, name_of, read_text};
use olymp_base::text::natural_order;
use olymp_judge::is_folder_of_outputs;
use olymp_problem::{Kind, Source};
use regex_lite::Regex;

use super::copies::{File, LostFile, Pupil};
use super::kinds;
use super::problems::Task;
use super::sorting::Class;
use super::unused::{Reason, Unused};

/// If a problem has more versions than this, the last ones by name are judged.
const MOST_VERSIONS: usize = 20;
const COMPILED_TOGETHER: [&str; 5] = ["c", "cpp", "csharp", "go", "kotlin"];
static MAIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)(^|[;}])\s*(\w+\s+)?main\s*\(|\bstatic\s+\w+\s+Main\s*\(").expect("a test uses it")
});

pub struct Version {
    pub pupil: usize,
    pub problem: usize,
    pub shown: String,
    pub source: Source,
    /// These are all the pupil's files that it consists of.
    pub files: Vec<PathBuf>,
}

/// Gives the versions, and the files that are part of none. `language` applies to the sources of its family.
pub fn find(class: &Class, tasks: &[Task], language: Option<&str>) -> Result<(Vec<Version>, Vec<Unused>)> {
    let (mut all, mut unused) = (Vec::new(), Vec::new());
    for (index, pupil) in class.pupils.iter().enumerate() {
        let mut own = Vec::new();
        for (problem, task) in tasks.iter().enumerate() {
            own.extend(Finder { pupil, index, problem, task, language }.versions()?);
        }
        let is_lacking = |problem: &usize| own.iter().all(|version| version.problem != *problem);
        let lacking: Vec<usize> = (0..tasks.len()).filter(is_lacking).collect();
        for file in pupil.lost.iter().chain(&left_over(pupil, &own, tasks)) {
            let problems = problems_at_stake(file, &lacking, tasks.len());
            unused.push(Unused {
                pupil: Some(index),
                path: file.shown.clone(),
                reason: file.reason.clone(),
                problems,
            });
        }
        all.extend(own);
    }
    Ok((all, unused))
}

/// The pupil's files that are part of no version.
fn left_over(pupil: &Pupil, versions: &[Version], tasks: &[Task]) -> Vec<LostFile> {
    let parts = versions.iter().flat_map(|version| &version.files);
    let used: HashSet<PathBuf> = parts.filter_map(|file| file.canonicalize().ok()).collect();
    let mut left = Vec::new();
    for file in &pupil.files {
        if !file.copy.canonicalize().is_ok_and(|real| used.contains(&real)) {
            let reason = why_unused(file, tasks);
            let is_work = !matches!(reason, Reason::NotSource | Reason::Compiled);
            left.push(LostFile { shown: file.shown.clone(), reason, fit: file.fit.clone(), is_work });
        }
    }
    left
}

fn why_unused(file: &File, tasks: &[Task]) -> Reason {
    if is_compiled(&file.copy) {
        return Reason::Compiled;
    }
    if !is_source(&tasks[0], &file.copy) {
        return match kinds::Kind::of(&name_of(&file.copy)) {
            kinds::Kind::OtherLanguage(language) => Reason::CannotRun(language.into()),
            kinds::Kind::WrongEnding => Reason::WrongEnding,
            _ => Reason::NotSource,
        };
    }
    let names: Vec<String> = file.fit.problems.iter().map(|&problem| tasks[problem].name.clone()).collect();
    match names.len() {
        0 => Reason::NoProblem,
        1 => Reason::TooManyVersions { most: MOST_VERSIONS },
        _ => Reason::SeveralProblems(names),
    }
}

/// The problems whose marks may be too low because this file was not used.
fn problems_at_stake(file: &LostFile, lacking: &[usize], count: usize) -> Vec<usize> {
    let is_lacking = |problem: &usize| lacking.contains(problem);
    let named = file.fit.problems.iter().copied();
    match &file.reason {
        Reason::Generated => Vec::new(),
        // A file such as `sum.docx` matters only if the pupil has nothing else for the problem.
        _ if !file.is_work => named.filter(is_lacking).collect(),
        _ if !file.fit.is_empty() => named.collect(),
        // It could hold a better version of anything.
        Reason::CannotRead(_) => (0..count).collect(),
        _ => lacking.to_vec(),
    }
}

fn is_source(task: &Task, file: &Path) -> bool {
    task.jury.executor().is_ok_and(|executor| executor.languages.of_file(file).is_some())
}

struct Finder<'a> {
    pupil: &'a Pupil,
    index: usize,
    problem: usize,
    task: &'a Task<'a>,
    language: Option<&'a str>,
}

impl Finder<'_> {
    fn versions(&self) -> Result<Vec<Version>> {
        let mut files: Vec<&File> =
            self.pupil.files.iter().filter(|file| file.fit.problem() == Some(self.problem)).collect();
        files.sort_by_cached_key(|file| natural_order(&file.shown));
        let languages = &self.task.jury.executor()?.languages;
        let (sources, others): (Vec<&File>, Vec<&File>) =
            files.into_iter().partition(|file| languages.is_program(&file.copy));
        let judged = &sources[sources.len().saturating_sub(MOST_VERSIONS)..];
        let mut versions: Vec<Version> =
            judged.iter().map(|file| self.version(&file.copy, &file.shown)).collect::<Result<_>>()?;
        // Of equal versions the last one counts, so a whole program must come after its parts.
        versions.sort_by_key(|version| version.files.len() > 1);
        if let Some(folder) = self.one_program_of(&versions) {
            versions.push(self.version_of_folder(folder)?);
        }
        if let Some(output) = others.first().filter(|_| self.task.jury.problem().kind == Kind::OutputOnly)
            && is_folder_of_outputs(self.task.jury.programs(), folder_of(&output.copy))
        {
            versions.push(self.version_of_folder((&output.copy, &output.shown))?);
        }
        Ok(versions)
    }

    /// If a problem's folder holds the sources of one program, which are compiled together, this gives one of them.
    fn one_program_of<'v>(&self, versions: &'v [Version]) -> Option<(&'v Path, &'v str)> {
        let [first, _, ..] = versions else { return None };
        let languages = &self.task.jury.executor().ok()?.languages;
        let language = |version: &Version| languages.of_file(version.source.path()).map(|own| &own.name);
        let (folder, own) = (folder_of(first.source.path()), language(first)?);
        let is_alike = |version: &Version| {
            version.source.path().parent() == Some(folder) && language(version) == Some(own)
        };
        let has_main = |version: &&Version| {
            read_text(version.source.path()).ok().flatten().is_some_and(|code| MAIN.is_match(&code))
        };
        let is_one = folder != self.pupil.folder
            && COMPILED_TOGETHER.contains(&own.as_str())
            && versions.iter().all(is_alike)
            && versions.iter().filter(has_main).count() == 1;
        is_one.then_some((first.source.path(), &first.shown))
    }

    fn version_of_folder(&self, (file, shown): (&Path, &str)) -> Result<Version> {
        self.version(folder_of(file), shown.strip_suffix(&name_of(file)).unwrap_or(shown))
    }

    fn version(&self, path: &Path, shown: &str) -> Result<Version> {
        let (jury, mut source) = (&self.task.jury, Source::at(path));
        if let Some(name) = self.language {
            let languages = &jury.executor()?.languages;
            let wanted = languages.named(name)?;
            let is_of_its_family = languages.of_file(path).is_some_and(|own| own.family == wanted.family);
            source.language = is_of_its_family.then(|| wanted.name.clone());
        }
        let files = jury.files_of_solution(&source).unwrap_or(vec![path.into()]);
        Ok(Version { pupil: self.index, problem: self.problem, shown: shown.into(), source, files })
    }
}
