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

use super::problems::Task;
use super::sorting::{Class, File, Pupil};
use super::unused::{Reason, Unused};

/// Of more than this many for one problem, the last by name are judged.
const MOST_VERSIONS: usize = 20;
const COMPILED_TOGETHER: [&str; 4] = ["c", "cpp", "go", "kotlin"];
static MAIN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)(^|[;}])\s*(\w+\s+)?main\s*\(").expect("a test uses it"));

pub struct Version {
    pub pupil: usize,
    pub problem: usize,
    pub shown: String,
    pub source: Source,
    /// All the pupil's files that it consists of.
    pub files: Vec<PathBuf>,
}

/// The versions, and the files that are part of none. `language` applies in its family.
pub fn find(class: &Class, tasks: &[Task], language: Option<&str>) -> Result<(Vec<Version>, Vec<Unused>)> {
    let (mut all, mut unused) = (Vec::new(), Vec::new());
    for (index, pupil) in class.pupils.iter().enumerate() {
        let first = all.len();
        for (problem, task) in tasks.iter().enumerate() {
            let finder = Finder { pupil, index, problem, task, language };
            all.extend(finder.versions()?);
        }
        let parts = all[first..].iter().flat_map(|version: &Version| &version.files);
        let used: HashSet<PathBuf> = parts.filter_map(|file| file.canonicalize().ok()).collect();
        for file in
            pupil.files.iter().filter(|file| !file.copy.canonicalize().is_ok_and(|real| used.contains(&real)))
        {
            unused.push(Unused {
                pupil: Some(index),
                path: file.shown.clone(),
                reason: why_unused(file, tasks),
                problems: Vec::new(),
            });
        }
    }
    Ok((all, unused))
}

fn why_unused(file: &File, tasks: &[Task]) -> Reason {
    match file.problem {
        _ if is_compiled(&file.copy) => Reason::Compiled,
        _ if !is_source(&tasks[0], &file.copy) => Reason::NotSource,
        None => Reason::NoProblem,
        Some(_) => Reason::TooManyVersions { most: MOST_VERSIONS },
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
            self.pupil.files.iter().filter(|file| file.problem == Some(self.problem)).collect();
        files.sort_by_cached_key(|file| natural_order(&file.shown));
        let (sources, others): (Vec<&File>, Vec<&File>) =
            files.into_iter().partition(|file| is_source(self.task, &file.copy));
        let judged = &sources[sources.len().saturating_sub(MOST_VERSIONS)..];
        let mut versions: Vec<Version> =
            judged.iter().map(|file| self.version(&file.copy, &file.shown)).collect::<Result<_>>()?;
        // Of equals the last counts, and a part of a program should not stand for it.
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

    /// One of its files, if a problem's folder may hold the sources of one program that are compiled together.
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
