//! Fills in the constants of a Kattis package's programs, and reads what `include` adds to solutions.

use std::path::Path;

use anyhow::Result;
use olymp_base::files::{entries, files_under, name_of, read_at_most};
use olymp_problem::{Addition, Content, Source};

use crate::yaml::{self, Map, Value};

const MAX_INCLUDED_MIB: u64 = 64;

/// This says what `{{name}}` and `{{name.variant}}` stand for.
#[derive(Clone, Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn new(written: &Map<String, Value>) -> Constants {
        let in_braces = |name: &str| ["{{", name, "}}"].concat();
        let mut pairs = Vec::new();
        for (name, value) in written {
            let Some(variants) = value.as_object() else {
                pairs.push((in_braces(name), yaml::text(value)));
                pairs.push((in_braces(&format!("{name}.value")), yaml::text(value)));
                continue;
            };
            for (variant, value) in variants {
                if variant == "value" {
                    pairs.push((in_braces(name), yaml::text(value)));
                }
                pairs.push((in_braces(&format!("{name}.{variant}")), yaml::text(value)));
            }
        }
        Constants(pairs)
    }

    pub fn fill(&self, bytes: Vec<u8>) -> Vec<u8> {
        self.source(Path::new("")).replace_in(bytes)
    }

    pub fn source(&self, path: &Path) -> Source {
        Source { replacements: self.0.clone(), ..Source::at(path) }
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
