//! Finds the jury's programs of a problem folder by their names, such as `check.py`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use olymp_base::files::{entries, is_compiled, name_of, read_start};
use olymp_problem::{Content, Source};

use super::listing::Listing;

/// These are files that may share a program's stem without being it.
const NOT_SOURCES: [&str; 27] = [
    "in", "inp", "out", "ans", "a", "txt", "md", "log", "desc", "dat", "csv", "html", "pdf", "tex", "json",
    "yaml", "yml", "toml", "cfg", "h", "hpp", "o", "exe", "dll", "class", "jar", "bak",
];
/// Other judges give these names to the programs that decide a verdict.
const OTHER_NAMES: [&str; 12] = [
    "check",
    "checker",
    "chk",
    "spj",
    "scorer",
    "compare",
    "correttore",
    "grader",
    "stub",
    "manager",
    "interact",
    "interactor",
];

pub struct Programs<'a> {
    listing: &'a Listing,
    resources: Vec<(PathBuf, Content)>,
    pub warnings: Vec<String>,
}

impl<'a> Programs<'a> {
    /// Each program finds the `data_files` beside it when it runs.
    pub fn new(listing: &'a Listing, data_files: &[String]) -> Result<Programs<'a>> {
        let resource = |name: &String| Ok((name.into(), listing.named(name)?));
        let resources = data_files.iter().map(resource).collect::<Result<_>>().context("files")?;
        Ok(Programs { listing, resources, warnings: Vec::new() })
    }

    /// Gives the program that the setting `key` names, or else the one that is called `stem`.
    pub fn find(&mut self, stem: &str, key: &str, setting: Option<&str>) -> Result<Option<Source>> {
        if let Some(name) = setting {
            return self.named(name).map(Some).with_context(|| key.to_owned());
        }
        let candidates = self.called(stem);
        if let [first, second, ..] = &candidates[..] {
            let (first, second) = (first.path().display(), second.path().display());
            self.warnings.push(format!("using {first}, not {second}; `{key}` in problem.toml chooses"));
        }
        if let ([], [other, ..]) = (&candidates[..], &self.called(key)[..])
            && !is_decider(other.path())
            && self.listing.files.contains_key("problem.toml")
        {
            self.warnings
                .push(format!("{} is not used; call it {stem}.EXT, or set `{key}`", other.path().display()));
        }
        Ok(candidates.into_iter().next())
    }

    /// Gives a program by its file's name, with or without the extension.
    pub fn named(&self, name: &str) -> Result<Source> {
        match self.called(name).into_iter().next() {
            Some(source) => Ok(source),
            None => Ok(self.source(self.listing.named(name)?)),
        }
    }

    /// Gives the sources with this stem, or else a ready executable.
    fn called(&self, stem: &str) -> Vec<Source> {
        let is_called = |name: &str| program_stem(name).is_some_and(|own| own.eq_ignore_ascii_case(stem));
        let (sources, bare): (Vec<_>, Vec<_>) =
            self.listing.top().filter(|(name, _)| is_called(name)).partition(|(name, _)| name.contains('.'));
        let ready = bare.into_iter().filter(|(_, content)| is_ready_to_run(content.path())).collect();
        let found = if sources.is_empty() { ready } else { sources };
        found.into_iter().map(|(_, content)| self.source(content.clone())).collect()
    }

    fn source(&self, content: Content) -> Source {
        Source { resources: self.resources.clone(), ..Source::new(content) }
    }

    /// Gives the files that look like a checker or a grader, in the folder or just above it.
    pub fn likely_deciders(&self) -> Vec<PathBuf> {
        let inside = self.listing.files.iter().filter(|(name, _)| !name.starts_with("solutions/"));
        let above = entries(&self.listing.root.join("..")).unwrap_or_default();
        let paths = inside.map(|(_, content)| content.path().to_owned()).chain(above);
        paths.filter(|path| is_decider(path)).collect()
    }
}

fn is_decider(path: &Path) -> bool {
    let name = name_of(path).to_lowercase();
    let is_named_so = program_stem(&name)
        .is_some_and(|stem| stem.split(['_', '-']).any(|word| OTHER_NAMES.contains(&word)));
    is_named_so && path.is_file() && (name.contains('.') || is_ready_to_run(path))
}

pub fn is_ready_to_run(path: &Path) -> bool {
    is_compiled(path) || read_start(path, 2) == b"#!"
}

/// Gives the name without its extension, if that may be a program's.
pub fn program_stem(name: &str) -> Option<&str> {
    match name.rsplit_once('.') {
        Some((_, extension)) if NOT_SOURCES.iter().any(|other| other.eq_ignore_ascii_case(extension)) => None,
        Some((stem, _)) => Some(stem),
        None => Some(name),
    }
}

/// Says whether a folder has parts that only a whole problem has, and a group of tests does not.
pub fn looks_like_a_problem(folder: &Path) -> bool {
    let is_part = |path: &PathBuf| {
        let name = name_of(path).to_lowercase();
        (name == "tests" && path.is_dir()) || name.starts_with("statement.") || name == "input.spec"
    };
    entries(folder).is_ok_and(|paths| paths.iter().any(is_part))
}
