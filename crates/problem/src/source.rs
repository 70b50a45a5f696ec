//! A program as its author wrote it, and the files that a problem adds to solutions.

use std::path::{Path, PathBuf};

use crate::content::Content;

/// A solution, or one of the jury's programs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source {
    /// A source file, a folder of them, or a ready executable.
    pub content: Content,
    /// This is olymp's name for the language, where the extension does not tell it.
    pub language: Option<String>,
    /// The version of the language, such as `17` for C++.
    pub standard: Option<String>,
    /// The file or class at which a folder of sources starts.
    pub entry: Option<PathBuf>,
    /// Files that lie beside it when it is built and run, each by its name there.
    pub resources: Vec<(PathBuf, Content)>,
    /// Texts to replace in its files, such as Kattis's constants.
    pub replacements: Vec<(String, String)>,
}

impl Source {
    pub fn new(content: Content) -> Source {
        Source { content, ..Source::default() }
    }

    pub fn at(path: impl Into<PathBuf>) -> Source {
        Source::new(Content::File(path.into()))
    }

    /// One of its files with the replacements made. What is not text stays as it is.
    pub fn replace_in(&self, bytes: Vec<u8>) -> Vec<u8> {
        let replace =
            |text: String| self.replacements.iter().fold(text, |text, (old, new)| text.replace(old, new));
        String::from_utf8(bytes).map_or_else(|binary| binary.into_bytes(), |text| replace(text).into_bytes())
    }

    pub fn path(&self) -> &Path {
        self.content.path()
    }
}

/// What is built into every solution in one language: a grader, headers, data files.
#[derive(Clone, Debug, Default)]
pub struct Addition {
    /// With `None`, it is for every language that has no addition of its own.
    pub language: Option<String>,
    /// Each file comes with its name in the build.
    pub files: Vec<(PathBuf, Content)>,
    /// These sources among `files` are not named to the compiler. A solution may include them.
    pub only_included: Vec<PathBuf>,
    /// The added file at which the program starts, in a language whose `main` does not say.
    pub entry: Option<PathBuf>,
    /// The name, without an extension, under which the added files import the solution.
    pub solution_stem: Option<String>,
    /// This code is put before the first line of a solution of one file.
    pub solution_prefix: String,
    /// The added code may run the solution in processes of its own.
    pub starts_processes: bool,
}

impl Addition {
    /// These files for every language. olymp cannot know what code does without running it, so it may start processes.
    pub fn of_files(files: Vec<(PathBuf, Content)>) -> Addition {
        Addition { starts_processes: !files.is_empty(), files, ..Addition::default() }
    }
}
