//! The projects of an editor such as Visual Studio, in which all the sources of a folder are one program.

use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files;
use regex_lite::Regex;

use crate::language::Language;

/// A source is at most this many folders below its project, as in `obj/x64/Debug/net8.0/A.cs`.
const MOST_FOLDERS: usize = 5;

impl Language {
    /// The files in the folder of a program, without those that an editor made when it built the program.
    pub(crate) fn files_of_program(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut files = files::files_under(folder)?;
        files.retain(|file| !self.is_made_by_editor(file.strip_prefix(folder).unwrap_or(file)));
        Ok(files)
    }

    /// The sources of the project that is beside this source, except for other programs.
    pub(crate) fn parts_of_project(&self, source: &Path) -> Result<Vec<PathBuf>> {
        let folder = files::folder_of(source);
        if !self.holds_project(folder) {
            return Ok(Vec::new());
        }
        let mut parts = self.files_of_program(folder)?;
        parts.retain(|file| self.is_own(file) && !self.has_program_mark(file));
        Ok(parts)
    }

    /// Whether this source belongs to a project, and is not the one at which a program starts.
    pub(crate) fn is_part_of_project(&self, source: &Path) -> bool {
        let mut folders = source.ancestors().skip(1).take(MOST_FOLDERS);
        let Some(project) = folders.find(|folder| self.holds_project(folder)) else { return false };
        if self.is_made_by_editor(source.strip_prefix(project).unwrap_or(source)) {
            return true;
        }
        let is_program = |file: &PathBuf| self.is_own(file) && self.has_program_mark(file);
        !self.has_program_mark(source) && files::entries(project).unwrap_or_default().iter().any(is_program)
    }

    pub(crate) fn has_program_mark(&self, source: &Path) -> bool {
        self.program_mark.as_deref().is_some_and(|mark| has_mark(source, mark))
    }

    fn holds_project(&self, folder: &Path) -> bool {
        let Some(wanted) = &self.project_extension else { return false };
        let is_project =
            |file: &PathBuf| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
        files::entries(folder).unwrap_or_default().iter().any(is_project)
    }

    fn is_made_by_editor(&self, relative: &Path) -> bool {
        relative.iter().any(|name| self.editor_folders.iter().any(|folder| name == folder.as_str()))
    }
}

/// Whether the text of the file matches this regular expression.
pub(crate) fn has_mark(source: &Path, mark: &str) -> bool {
    let text = files::read_text(source).ok().flatten().unwrap_or_default();
    Regex::new(mark).is_ok_and(|mark| mark.is_match(&text))
}
