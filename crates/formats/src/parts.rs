//! Finds the files and programs of a package by the names that its layout or its settings give them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{entries, files_under, is_compiled, name_of, read_text, real_path};
use olymp_problem::{Content, Source, Text, TextKind};
use regex_lite::Regex;

use crate::folder::{is_ready_to_run, program_stem};

pub const PYTHON_STRING_OR_COMMENT: &str =
    r#"(?s)""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*"#;

/// Gives a file that a setting names. It must be in the package.
pub fn named(root: &Path, name: &str) -> Result<Content> {
    let path = root.join(name);
    ensure!(path.is_file(), "there is no file {}", path.display());
    ensure!(real_path(&path)?.starts_with(real_path(root)?), "{} is outside the package", path.display());
    Ok(Content::File(path))
}

pub fn stored(path: PathBuf) -> Option<Content> {
    path.is_file().then_some(Content::File(path))
}

/// Gives the files of a folder that may be a program's source.
pub fn sources(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_source = |path: &PathBuf| {
        let has_language = path.extension().is_some() && program_stem(&name_of(path)).is_some();
        has_language && path.is_file() && !is_compiled(path)
    };
    Ok(entries(folder)?.into_iter().filter(is_source).collect())
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

pub fn source(path: &Path) -> Source {
    Source { language: is_python_2(path).then(|| "python2".into()), ..Source::at(path) }
}

/// Gives the program at the first of these places, such as `check/checker`. A source comes before a ready executable,
/// which may be for another machine.
pub fn program(root: &Path, places: &[&str]) -> Result<Option<Source>> {
    let places: Vec<PathBuf> = places.iter().map(|place| root.join(place)).collect();
    for place in &places {
        let beside = sources(place.parent().unwrap_or(root))?;
        if let Some(path) = beside.iter().find(|path| stem(path) == name_of(place)) {
            return Ok(Some(source(path)));
        }
    }
    Ok(places.into_iter().find(|place| is_ready_to_run(place)).map(Source::at))
}

/// Gives the first of these files that is there.
pub fn statement(root: &Path, names: &[&str]) -> Vec<Text> {
    let content = names.iter().find_map(|name| named(root, name).ok());
    Vec::from_iter(content.map(|content| Text { kind: TextKind::Statement, locale: None, content }))
}

/// Says whether a path within a package is one of these parts, or is in one. No Makefile is run, so none counts.
pub fn is_among(path: &Path, parts: &str) -> bool {
    parts.split_whitespace().any(|part| path.starts_with(part)) && !path.ends_with("Makefile")
}

/// Gives the program of a folder that a command names, with or without its extension or as the `.exe` built from it.
pub fn called(root: &Path, folder: &str, name: &str) -> Result<Source> {
    let place = format!("{folder}/{}", name.trim_end_matches(".exe"));
    let path = root.join(&place);
    let found = if path.extension().is_some() && path.is_file() {
        Some(source(&path))
    } else {
        program(root, &[&place])?
    };
    let found =
        found.with_context(|| format!("there is no program `{name}` in {}", root.join(folder).display()))?;
    named(root, &found.path().strip_prefix(root)?.to_string_lossy())?;
    Ok(found)
}

/// Gives the readable texts of a program that is a file or a folder.
pub fn texts(path: &Path, is_wanted: fn(&PathBuf) -> bool) -> impl Iterator<Item = String> {
    let files = if path.is_dir() { files_under(path).unwrap_or_default() } else { vec![path.into()] };
    files.into_iter().filter(is_wanted).filter_map(|file| read_text(&file).ok().flatten())
}

/// Says whether a program is in Python 2 by its shebang.
pub fn has_python_2_shebang(path: &Path) -> bool {
    python_texts(path).any(|text| shebang(&text).contains("python2"))
}

/// Old packages needed no shebang. So a program is also in Python 2 if it has code that Python 3 cannot run.
pub fn is_python_2(path: &Path) -> bool {
    python_texts(path).any(|text| {
        let shebang = shebang(&text);
        shebang.contains("python2") || (!shebang.contains('3') && has_code_of_python_2(&text))
    })
}

fn python_texts(path: &Path) -> impl Iterator<Item = String> {
    texts(path, |file| file.extension().is_some_and(|extension| extension == "py"))
}

fn shebang(text: &str) -> &str {
    text.lines().next().filter(|line| line.starts_with("#!")).unwrap_or_default()
}

fn has_code_of_python_2(text: &str) -> bool {
    const ONLY_IN_2: &str = r#"(?m)^[ \t]*print +["\w]|\b(raw_input|xrange)\b"#;
    const PORTED: &str =
        r"\b(raw_input|xrange) *=|def (raw_input|xrange)\b|NameError|except( Exception)?:|version_info";
    let regex = |pattern| Regex::new(pattern).expect("the pattern is a constant");
    let code = regex(PYTHON_STRING_OR_COMMENT).replace_all(text, "\"\"");
    regex(ONLY_IN_2).is_match(&code) && !regex(PORTED).is_match(&code)
}

/// Fills in a pattern such as `tests/%02d`. It gives `None` if the text is no such pattern.
pub fn numbered(pattern: &str, number: usize) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
    Some(format!("{before}{number:0width$}{after}"))
}
