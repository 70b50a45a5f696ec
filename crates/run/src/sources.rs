//! Gathers the files of one program, as people save them, for a compiler that sees nothing else.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{self, name_of};
use olymp_imports::without_dots;
use regex_lite::Regex;

use crate::access::Access;
use crate::grader::Grader;
use crate::imports::{Imports, MAX_FILES};
use crate::java;
use crate::key::Key;
use crate::language::{Language, MAX_SOURCE_MIB};

/// What is laid over a program's own files, each by its name in the build.
#[derive(Clone, Default)]
pub struct Added {
    /// These are graders, headers and data. The sources among them are compiled with the program.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// These are only put beside it, and never replace a file of its own. `../NAME` goes above a program of one file.
    pub resources: Vec<(PathBuf, Vec<u8>)>,
    /// The name, without an extension, under which the added files look for a program of one file.
    pub program_stem: Option<String>,
    /// This code is put before the first line of a program of one file.
    pub program_prefix: String,
}

#[derive(Default)]
pub struct Sources {
    /// Each file is listed by its path in the build.
    pub files: BTreeMap<PathBuf, Vec<u8>>,
    /// These files are named on the compiler's command line.
    pub units: Vec<PathBuf>,
    pub entry: PathBuf,
    pub main_class: String,
    /// The name that a program of one file has in the build, and the user's name for it.
    pub renamed: Option<(String, String)>,
    /// The user's own among the files: the name in the build, and the user's path.
    pub originals: Vec<(PathBuf, PathBuf)>,
    /// The headers that are read where they are, by their real paths.
    pub library: BTreeMap<PathBuf, Vec<u8>>,
    pub(crate) grader: Grader,
}

impl Sources {
    /// A source file or a folder of them. `entry` is the file or the class at which it starts.
    pub fn gather(
        access: &Access,
        language: &Language,
        path: &Path,
        added: &Added,
        entry: Option<&Path>,
    ) -> Result<Sources> {
        let mut sources = if path.is_dir() {
            Self::of_folder(language, path)?
        } else {
            Self::of_file(access, language, path, added)?
        };
        for (name, bytes) in &added.resources {
            let beside =
                sources.units.first().filter(|_| name.starts_with("..")).cloned().unwrap_or_default();
            // Nothing is put above the build's own folder.
            let name =
                without_dots(&beside.with_file_name(name)).iter().skip_while(|part| *part == "..").collect();
            sources.files.entry(name).or_insert_with(|| bytes.clone());
        }
        for (name, bytes) in &added.files {
            sources.files.insert(name.clone(), bytes.clone());
            sources.originals.retain(|(own, _)| own != name);
            if language.is_own(name) && !sources.units.contains(name) {
                sources.units.push(name.clone());
            }
        }
        let main_class = |unit: &PathBuf| java_names(language, &sources.files[unit]).main_class;
        let is_named = |unit: &&PathBuf| Some(unit.as_path()) == entry;
        let is_called_main = |unit: &&PathBuf| {
            unit.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
        };
        let units = || sources.units.iter();
        let start = units()
            .find(is_named)
            .or_else(|| units().rfind(is_called_main))
            .or_else(|| units().rfind(|unit| main_class(unit).is_some()))
            .or_else(|| units().next())
            .with_context(|| format!("{} is no {} source by its name", path.display(), language.name))?;
        let named_class =
            entry.filter(|entry| entry != start).map(|class| class.to_string_lossy().into_owned());
        let main_class = named_class.or_else(|| main_class(start)).unwrap_or("Main".into());
        Ok(Sources {
            entry: start.clone(),
            main_class,
            grader: Grader::new(language, &added.files),
            ..sources
        })
    }

    /// A folder's files as they are.
    pub fn verbatim(folder: &Path) -> Result<Sources> {
        Ok(Sources {
            files: read_folder(folder, files::files_under(folder)?, |file| {
                files::read_at_most(file, MAX_SOURCE_MIB)
            })?,
            ..Sources::default()
        })
    }

    /// The same program with nothing in it.
    pub fn emptied(&self) -> Sources {
        Sources {
            files: BTreeMap::from([(self.entry.clone(), Vec::new())]),
            units: vec![self.entry.clone()],
            entry: self.entry.clone(),
            renamed: self.renamed.clone(),
            ..Sources::default()
        }
    }

    pub fn write_to(&self, folder: &Path) -> Result<()> {
        for (name, bytes) in &self.files {
            files::write_scratch(&folder.join(self.grader.path_of(name)), bytes)?;
        }
        self.grader.write_public_files(folder)
    }

    /// The words with which the solution could copy its grader's source into the program, if it has any.
    pub fn embedding(&self, language: &Language) -> Option<String> {
        let pattern = language.embedding.as_deref().filter(|_| self.grader.is_present())?;
        let pattern = Regex::new(pattern).ok()?;
        self.originals.iter().find_map(|(name, _)| {
            Some(pattern.find(&String::from_utf8_lossy(&self.files[name]))?.as_str().into())
        })
    }

    pub fn key(&self, settings: Key) -> String {
        let secret: Vec<&PathBuf> = self.units.iter().filter(|unit| self.grader.has_source(unit)).collect();
        settings.value(&(&self.units, &self.entry, &self.files, &self.library, secret)).finish()
    }

    fn of_folder(language: &Language, folder: &Path) -> Result<Sources> {
        let read = |file: &Path| {
            if language.is_own(file) {
                language.read_source(file)
            } else {
                files::read_at_most(file, MAX_SOURCE_MIB)
            }
        };
        let files = read_folder(folder, language.files_of_program(folder)?, read)?;
        let units = files.keys().filter(|file| language.is_own(file)).cloned().collect();
        let originals = files.keys().map(|name| (name.clone(), folder.join(name))).collect();
        Ok(Sources { files, units, originals, ..Sources::default() })
    }

    /// One source file and the sources that it imports, which keep their places relative to it.
    fn of_file(access: &Access, language: &Language, path: &Path, added: &Added) -> Result<Sources> {
        let climbs = |(name, _): &(PathBuf, _)| name.iter().take_while(|part| *part == "..").count();
        let depth = added.resources.iter().map(climbs).max().unwrap_or(0);
        let imports = Imports::follow(access, language, path)?;
        let root = imports.root(depth);
        let Imports { entry, mut copied, library, .. } = imports;
        let text = copied.remove(&entry).unwrap_or_default();
        let own_stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = match (java_names(language, &text).public_class, &added.program_stem) {
            (Some(class), _) => class,
            (None, Some(stem)) => stem.clone(),
            // Added code may import the program by its own name.
            (None, None) if added.files.iter().any(|(name, _)| language.is_own(name)) => own_stem.into(),
            // One plain name suits every compiler, and shadows no module of a standard library.
            (None, None) => "olymp_main".into(),
        };
        let written = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let known = &language.source_extensions;
        let extension =
            known.iter().find(|known| *known == written).or(known.first()).map_or(written, String::as_str);
        let unit =
            entry.strip_prefix(&root)?.with_file_name(format!("{stem}.{extension}").trim_end_matches('.'));
        let here = std::env::current_dir().unwrap_or_default();
        let (mut files, mut originals) = (BTreeMap::new(), vec![(unit.clone(), path.into())]);
        for (file, mut bytes) in copied {
            // `#pragma once` would take a copy and its original for two headers.
            if let Some(real) = file.canonicalize().ok().filter(|real| library.contains_key(real)) {
                bytes = format!("#include \"{}\"\n", real.display()).into();
            }
            let name = file.strip_prefix(&root)?.to_owned();
            originals.push((name.clone(), file.strip_prefix(&here).unwrap_or(&file).into()));
            files.insert(name, bytes);
        }
        // A compiler takes a byte order mark only at the start of a file.
        let mark = "\u{feff}".as_bytes();
        let text = text.strip_prefix(mark).filter(|_| !added.program_prefix.is_empty()).unwrap_or(&text);
        files.insert(unit.clone(), [added.program_prefix.as_bytes(), text].concat());
        let renamed = Some((unit.to_string_lossy().into(), name_of(path)));
        // The compiler of a project looks for no source by itself.
        let units = match language.project_extension {
            Some(_) => originals.iter().map(|(name, _)| name.clone()).collect(),
            None => vec![unit],
        };
        Ok(Sources { files, units, renamed, originals, library, ..Sources::default() })
    }
}

fn read_folder(
    folder: &Path,
    paths: Vec<PathBuf>,
    read: impl Fn(&Path) -> Result<Vec<u8>>,
) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
    ensure!(paths.len() <= MAX_FILES, "{} holds over {MAX_FILES} files", folder.display());
    paths.iter().map(|file| Ok((file.strip_prefix(folder)?.into(), read(file)?))).collect()
}

fn java_names(language: &Language, text: &[u8]) -> java::Names {
    let runs_a_class = language.run.iter().any(|word| word.contains("{class}"));
    if runs_a_class { java::names(&String::from_utf8_lossy(text)) } else { java::Names::default() }
}
