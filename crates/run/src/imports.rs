//! Follows a source's imports to all the files of its program.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use olymp_base::files;
use olymp_imports::{File, HeaderSearch, Location, RustFile, headers_named, rust_files_named, without_dots};
use regex_lite::Regex;

use crate::access::Access;
use crate::language::{ImportsLike, Language};
use crate::project::has_mark;

pub const MAX_FILES: usize = 2000;
/// A library as large as Boost is followed no further. The compiler's own list still tells when it changes.
const MAX_LIBRARY_FILES: usize = 500;

/// A source and all that it imports.
#[derive(Default)]
pub struct Imports {
    /// The real path of the source itself.
    pub entry: PathBuf,
    /// The files that are copied for the compiler, the entry too, by their full paths.
    pub copied: BTreeMap<PathBuf, Vec<u8>>,
    /// The headers that the compiler reads where they are, by their real paths.
    pub library: BTreeMap<PathBuf, Vec<u8>>,
    /// Every path that was tried. A new file at one of these may change the program.
    pub tried: BTreeSet<PathBuf>,
}

impl Imports {
    pub fn follow(access: &Access, language: &Language, path: &Path) -> Result<Imports> {
        let entry = files::real_path(path)?;
        let mut finder = Finder {
            access,
            language,
            include_folders: &language.include_folders()?,
            entry: &entry,
            found: Imports { entry: entry.clone(), ..Imports::default() },
            waiting: vec![Import::copied(entry.clone())],
        };
        for part in language.parts_of_project(&entry)? {
            if finder.try_path(&part) {
                finder.waiting.push(Import::copied(part));
            }
        }
        let mut seen = BTreeSet::new();
        while let Some(import) = finder.waiting.pop() {
            if seen.insert(import.clone()) {
                ensure!(
                    finder.found.copied.len() < MAX_FILES,
                    "{} imports over {MAX_FILES} files",
                    path.display()
                );
                finder.read(&import)?;
            }
        }
        Ok(finder.found)
    }

    /// The deepest folder that holds all the copied files, and is at least `depth` folders above the entry's own.
    pub fn root(&self, depth: usize) -> PathBuf {
        let holds_all = |folder: &&Path| self.copied.keys().all(|file| file.starts_with(folder));
        self.entry.ancestors().skip(1 + depth).find(holds_all).unwrap_or(Path::new("/")).into()
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Import {
    /// In Rust, where its modules are depends on how it was imported.
    Copied {
        path: PathBuf,
        children: PathBuf,
    },
    Library(PathBuf),
}

impl Import {
    fn copied(path: PathBuf) -> Import {
        Import::Copied { children: files::folder_of(&path).into(), path }
    }
}

fn imported_names(language: &Language, text: &str) -> BTreeSet<String> {
    let statements = first_groups(language.imports.as_deref(), text);
    match language.import_names.as_deref() {
        Some(pattern) => statements.iter().flat_map(|list| first_groups(Some(pattern), list)).collect(),
        None => statements,
    }
}

/// Returns the first group that took part in each match.
fn first_groups(pattern: Option<&str>, text: &str) -> BTreeSet<String> {
    let Some(pattern) = pattern.and_then(|pattern| Regex::new(pattern).ok()) else { return BTreeSet::new() };
    let groups = pattern.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next());
    groups.map(|group| group.as_str().into()).collect()
}

struct Finder<'a> {
    access: &'a Access,
    language: &'a Language,
    include_folders: &'a [PathBuf],
    entry: &'a Path,
    found: Imports,
    /// These are found and not yet read.
    waiting: Vec<Import>,
}

impl Finder<'_> {
    fn read(&mut self, import: &Import) -> Result<()> {
        let (Import::Copied { path, .. } | Import::Library(path)) = import;
        if matches!(import, Import::Library(_)) && self.found.library.len() >= MAX_LIBRARY_FILES {
            return Ok(());
        }
        let bytes = self.language.read_source(path)?;
        match (self.language.imports_like(), import) {
            (Some(ImportsLike::C), _) => self.follow_headers(import, &File::new(path, &bytes))?,
            (Some(ImportsLike::Rust), Import::Copied { children, .. }) => {
                for RustFile { path, children } in rust_files_named(&File::new(path, &bytes), children) {
                    let (path, children) = (without_dots(&path), without_dots(&children));
                    if self.try_path(&path) {
                        self.waiting.push(Import::Copied { path, children });
                    }
                }
            }
            _ => {}
        }
        if let Import::Library(_) = import {
            self.found.library.insert(path.clone(), bytes);
            return Ok(());
        }
        for name in imported_names(self.language, &String::from_utf8_lossy(&bytes)) {
            self.follow_name(&name, path)?;
        }
        self.found.copied.insert(path.clone(), bytes);
        Ok(())
    }

    fn follow_headers(&mut self, importer: &Import, file: &File) -> Result<()> {
        let search =
            HeaderSearch { include_folders: self.include_folders, own_folder: files::folder_of(self.entry) };
        for header in headers_named(file) {
            for candidate in search.candidates(&header, file) {
                let is_copied = match candidate.location {
                    Location::Beside => matches!(importer, Import::Copied { .. }),
                    Location::Library => false,
                    Location::OwnFolder => true,
                };
                let path = if is_copied { without_dots(&candidate.path) } else { candidate.path };
                if self.try_path(&path) {
                    let import = if is_copied {
                        Import::copied(path)
                    } else {
                        Import::Library(files::real_path(&path)?)
                    };
                    self.waiting.push(import);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Follows a name that the language's patterns found, to the files beside `importer` or beside the entry.
    fn follow_name(&mut self, name: &str, importer: &Path) -> Result<()> {
        let stem = importer.file_stem().unwrap_or_default().to_string_lossy();
        let mut meant = Vec::new();
        for pattern in &self.language.import_files {
            let relative =
                pattern.replace("{stem}", &stem).replace("{lower}", &name.to_lowercase()).replace("{}", name);
            for folder in BTreeSet::from([importer, self.entry].map(files::folder_of)) {
                let path = without_dots(&folder.join(&relative));
                let mut candidates =
                    if pattern.ends_with('/') { files::files_under(&path)? } else { Vec::new() };
                candidates.push(path);
                let is_named_in_full = pattern == "{}";
                for file in candidates {
                    if self.try_path(&file) && (is_named_in_full || self.is_library(&file)) {
                        meant.push(file);
                    }
                }
            }
        }
        if !meant.is_empty() && !self.language.is_standard_module(name) {
            self.waiting.extend(meant.into_iter().map(Import::copied));
        }
        Ok(())
    }

    /// Notes that the path was tried, and says whether an import may lead there.
    fn try_path(&mut self, path: &Path) -> bool {
        self.found.tried.insert(path.into());
        self.is_source(path)
    }

    /// Only a source may be imported, so that no import brings an answer or a document before the compiler.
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
        !real.starts_with(&self.access.fences)
            && self.include_folders.iter().any(|folder| real.starts_with(folder))
    }

    /// A classmate's whole program may bear the name of a library.
    fn is_library(&self, file: &Path) -> bool {
        let has_library_mark =
            || self.language.library_mark.as_deref().is_none_or(|mark| has_mark(file, mark));
        !self.language.is_own(file) || (has_library_mark() && !self.language.has_program_mark(file))
    }
}
