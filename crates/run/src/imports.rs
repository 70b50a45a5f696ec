//! Finds the local files that a source imports, by the patterns of its language's table.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, ensure};
use olymp_base::files;
use regex_lite::Regex;

use crate::access::Access;
use crate::language::Language;

pub const MAX_FILES: usize = 2000;
/// A library as large as Boost is followed no further. The compiler's own list still tells when it changes.
const MAX_LIBRARY_FILES: usize = 500;

/// A source and all that it imports, by their paths under the deepest folder that holds them all.
pub struct Closure {
    pub root: PathBuf,
    pub entry: PathBuf,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// The headers that the compiler reads where they lie, by their real paths.
    pub library: BTreeMap<PathBuf, Vec<u8>>,
}

/// The root is at least `depth` folders above the source's own.
pub fn closure(access: &Access, language: &Language, path: &Path, depth: usize) -> Result<Closure> {
    let entry = files::real_path(path)?;
    let finder = Finder { access, language, entry: &entry };
    let mut found = BTreeMap::from([(entry.clone(), language.read_source(&entry)?)]);
    let (mut unscanned, mut header_names) = (vec![entry.clone()], BTreeSet::new());
    while let Some(importer) = unscanned.pop() {
        for name in imported_names(language, &String::from_utf8_lossy(&found[&importer])) {
            if language.has_headers() {
                header_names.insert(name.clone());
                if Path::new(&name).is_absolute() {
                    continue;
                }
            }
            for file in finder.files_named(&name, &importer)? {
                if !found.contains_key(&file) {
                    ensure!(found.len() < MAX_FILES, "{} imports over {MAX_FILES} files", path.display());
                    found.insert(file.clone(), language.read_source(&file)?);
                    unscanned.push(file);
                }
            }
        }
    }
    let root = entry.ancestors().skip(1 + depth).find(|root| found.keys().all(|file| file.starts_with(root)));
    let root = root.unwrap_or(Path::new("/"));
    let relative = |file: &Path| file.strip_prefix(root).unwrap_or(file).to_owned();
    Ok(Closure {
        root: root.into(),
        entry: relative(&entry),
        library: finder.library(header_names)?,
        files: found.into_iter().map(|(file, bytes)| (relative(&file), bytes)).collect(),
    })
}

fn imported_names(language: &Language, text: &str) -> BTreeSet<String> {
    let statements = first_groups(language.imports.as_deref(), text);
    match language.import_names.as_deref() {
        Some(pattern) => statements.iter().flat_map(|list| first_groups(Some(pattern), list)).collect(),
        None => statements,
    }
}

/// Of each match, the first group that took part.
fn first_groups(pattern: Option<&str>, text: &str) -> BTreeSet<String> {
    let Some(pattern) = pattern.and_then(|pattern| Regex::new(pattern).ok()) else { return BTreeSet::new() };
    let groups = pattern.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next());
    groups.map(|group| group.as_str().into()).collect()
}

struct Finder<'a> {
    access: &'a Access,
    language: &'a Language,
    entry: &'a Path,
}

impl Finder<'_> {
    /// The files that `importer` may mean by `name`, beside itself or beside the entry.
    fn files_named(&self, name: &str, importer: &Path) -> Result<Vec<PathBuf>> {
        let stem = importer.file_stem().unwrap_or_default().to_string_lossy();
        let mut found = Vec::new();
        for pattern in &self.language.import_files {
            let relative =
                pattern.replace("{stem}", &stem).replace("{lower}", &name.to_lowercase()).replace("{}", name);
            for folder in BTreeSet::from([importer, self.entry].map(files::folder_of)) {
                let path = without_dots(&folder.join(&relative));
                let candidates = if pattern.ends_with('/') { files::files_under(&path)? } else { vec![path] };
                let is_named_in_full = pattern == "{}";
                let is_meant =
                    |file: &PathBuf| self.is_source(file) && (is_named_in_full || self.is_library(file));
                found.extend(candidates.into_iter().filter(is_meant));
            }
        }
        if !found.is_empty() && self.language.is_standard_module(name) {
            found.clear();
        }
        Ok(found)
    }

    /// The headers that these names mean in the include folders or as full paths, and all that those include.
    fn library(&self, names: BTreeSet<String>) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let (folders, mut library) = (self.language.include_folders()?, BTreeMap::new());
        let mut wanted: Vec<(String, PathBuf)> =
            names.into_iter().map(|name| (name, PathBuf::new())).collect();
        while let Some((name, beside)) = wanted.pop().filter(|_| library.len() < MAX_LIBRARY_FILES) {
            let mut candidates = [&beside].into_iter().chain(&folders).map(|folder| folder.join(&name));
            let Some(file) = candidates.find(|file| file.is_absolute() && self.is_source(file)) else {
                continue;
            };
            if let Entry::Vacant(entry) = library.entry(file.canonicalize()?) {
                let bytes = entry.insert(self.language.read_source(&file)?);
                let names = imported_names(self.language, &String::from_utf8_lossy(bytes));
                wanted.extend(names.into_iter().map(|name| (name, files::folder_of(&file).into())));
            }
        }
        Ok(library)
    }

    /// Only sources, so that no import brings an answer or a document before the compiler.
    fn is_source(&self, file: &Path) -> bool {
        let Some(real) = file.canonicalize().ok().filter(|real| real.is_file()) else { return false };
        // C++ libraries have headers such as `atcoder/all`.
        let is_bare_header = || {
            real.extension().is_none()
                && [&b"#include"[..], b"#pragma "].contains(&&files::read_start(&real, 8)[..])
        };
        (self.language.is_importable(&real) || is_bare_header())
            && !self.access.is_secret_from(&real, self.entry)
            && self
                .access
                .fence_around(self.entry)
                .is_none_or(|fence| real.starts_with(fence) || self.is_included(&real))
    }

    fn is_included(&self, real: &Path) -> bool {
        let folders = self.language.include_folders().unwrap_or_default();
        !real.starts_with(&self.access.fences) && folders.iter().any(|folder| real.starts_with(folder))
    }

    /// A classmate's whole program may bear the name of a library.
    fn is_library(&self, file: &Path) -> bool {
        let has_mark = |mark: &str| {
            let text = files::read_text(file).ok().flatten().unwrap_or_default();
            Regex::new(mark).is_ok_and(|mark| mark.is_match(&text))
        };
        !self.language.is_own(file)
            || (self.language.library_mark.as_deref().is_none_or(has_mark)
                && !self.language.program_mark.as_deref().is_some_and(has_mark))
    }
}

pub fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}
