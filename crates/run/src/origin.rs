//! Traces a frame of a stack back to a line in one of the user's files.

use std::path::PathBuf;

use olymp_base::{files, text};
use olymp_imports::without_dots;
use regex_lite::Captures;
use serde::{Deserialize, Serialize};

const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// This is the user's name for the file.
    pub file: String,
    pub line: usize,
    /// The text of that line.
    pub source: String,
}

/// What it takes to trace a report back to the user's files.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    /// A table of `faults.toml`.
    pub runtime: Option<String>,
    pub build_folder: PathBuf,
    /// The user's files: the name in the build, and the user's path.
    pub files: Vec<(PathBuf, PathBuf)>,
}

impl Origin {
    /// Returns `None` for a frame in a library, or in code that the problem added.
    pub fn place(&self, frame: &Captures) -> Option<Place> {
        let groups = || frame.iter().skip(1).flatten().map(|group| group.as_str());
        let line: usize = groups().find_map(|group| group.parse().ok())?;
        let named = without_dots(&self.build_folder.join(groups().find(|group| group.contains('.'))?));
        let named = named.strip_prefix(&self.build_folder).ok()?;
        // Java and Pascal leave the folder out.
        let (name, path) = (self.files.iter().find(|(name, _)| name == named))
            .or_else(|| self.files.iter().find(|(name, _)| name.file_name() == Some(named.as_os_str())))?;
        let bytes = files::read(&self.build_folder.join(name)).ok()?;
        let whole = text::decode(&bytes).replace("\r\n", "\n");
        let source = whole.split(['\n', '\r']).nth(line.checked_sub(1)?)?.trim();
        Some(Place { file: path.display().to_string(), line, source: text::cut(source, LONGEST_LINE).into() })
    }
}
