//! A Kattis package's programs as sources of the model: their constants, their language, and what `include` adds.

use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files::{entries, files_under, name_of, read_at_most, read_text};
use olymp_problem::{Addition, Content, Source};
use regex_lite::Regex;

use crate::yaml::{self, Map, Value};

const MAX_INCLUDED_MIB: u64 = 64;

/// What `{{name}}` and `{{name.variant}}` stand for.
#[derive(Clone, Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn new(written: &Map<String, Value>) -> Constants {
        let mut pairs = Vec::new();
        for (name, value) in written {
            let variants = value
                .as_object()
                .cloned()
                .unwrap_or_else(|| Map::from_iter([("value".into(), value.clone())]));
            for (variant, value) in variants {
                if variant == "value" {
                    pairs.push((format!("{{{{{name}}}}}"), yaml::text(&value)));
                }
                pairs.push((format!("{{{{{name}.{variant}}}}}"), yaml::text(&value)));
            }
        }
        Constants(pairs)
    }

    pub fn fill(&self, bytes: Vec<u8>) -> Vec<u8> {
        self.source(Path::new("")).replace_in(bytes)
    }

    fn source(&self, path: &Path) -> Source {
        Source { replacements: self.0.clone(), ..Source::at(path) }
    }

    /// A file, a folder of sources, or a folder with `build` and `run` scripts.
    pub fn program(&self, path: &Path, is_legacy: bool) -> Source {
        Source { language: is_python_2(path, is_legacy).then(|| "python2".into()), ..self.source(path) }
    }
}

/// Each folder of `include` is named for a language, or is `default`.
pub fn additions(include: &Path, constants: &Constants) -> Result<Vec<Addition>> {
    let mut additions = Vec::new();
    for folder in entries(include)?.into_iter().filter(|folder| folder.is_dir()) {
        let language = match name_of(&folder).as_str() {
            "default" => None,
            "python3" => Some("python".into()),
            code => Some(code.into()),
        };
        let mut files = Vec::new();
        for path in files_under(&folder)? {
            let bytes = constants.fill(read_at_most(&path, MAX_INCLUDED_MIB)?).into();
            files.push((path.strip_prefix(&folder)?.into(), Content::Memory { name: path, bytes }));
        }
        additions.push(Addition { language, ..Addition::of_files(files) });
    }
    Ok(additions)
}

/// The readable texts of a program that is a file or a folder.
pub fn texts(path: &Path, is_wanted: fn(&PathBuf) -> bool) -> impl Iterator<Item = String> {
    let files = if path.is_dir() { files_under(path).unwrap_or_default() } else { vec![path.into()] };
    files.into_iter().filter(is_wanted).filter_map(|file| read_text(&file).ok().flatten())
}

/// By its shebang or, as a legacy package needed none, by code that Python 3 cannot run.
fn is_python_2(path: &Path, is_legacy: bool) -> bool {
    const STRING_OR_COMMENT: &str =
        r#"(?s)""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*"#;
    const ONLY_IN_2: &str = r#"(?m)^[ \t]*print +["\w]|\b(raw_input|xrange)\b"#;
    const PORTED: &str =
        r"\b(raw_input|xrange) *=|def (raw_input|xrange)\b|NameError|except( Exception)?:|version_info";
    let finds = |pattern, code: &str| Regex::new(pattern).is_ok_and(|pattern| pattern.is_match(code));
    let is_old = |text: &str| {
        let code = Regex::new(STRING_OR_COMMENT)
            .map_or(text.into(), |quoted| quoted.replace_all(text, "\"\"").into_owned());
        finds(ONLY_IN_2, &code) && !finds(PORTED, &code)
    };
    texts(path, |file| file.extension().is_some_and(|extension| extension == "py")).any(|text| {
        match text.lines().next().filter(|line| line.starts_with("#!")) {
            Some(shebang) if shebang.contains("python2") => true,
            Some(shebang) if shebang.contains('3') => false,
            _ => is_legacy && is_old(&text),
        }
    })
}
