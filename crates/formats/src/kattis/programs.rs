//! A Kattis package's programs as sources of the model: their constants, their language, and what `include` adds.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{entries, files_under, name_of, read_at_most};
use olymp_problem::{Addition, Content, Source};

use crate::parts::is_python_2;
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
