//! Keeps one of the jury's programs as the files that a package gets.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use olymp_imports::{Destination, InMemory, inline_headers};
use olymp_problem::Source;

use crate::extensions::{CPP_HEADERS, language_of};
use crate::sorting::put_first;

const TESTLIB: &str = "testlib.h";

#[derive(Clone, Default)]
pub struct Program {
    /// Messages call it by this name.
    pub title: String,
    /// Each name is relative, with `/` between its parts. The file at which the program starts comes first.
    pub files: Vec<(String, Vec<u8>)>,
    /// This is olymp's name for the language, if the extension does not tell it.
    pub stated_language: Option<String>,
    pub standard: Option<String>,
    /// All its sources are compiled, not only the first.
    pub is_folder: bool,
}

/// A program in one of these languages can be adapted to another protocol.
#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    C,
    Cpp,
    /// This names the interpreter.
    Python(&'static str),
}

impl Language {
    fn of(name: &str) -> Option<Language> {
        match language_of(name.as_ref())? {
            "c" => Some(Language::C),
            "cpp" => Some(Language::Cpp),
            "python" => Some(Language::Python("python3")),
            _ => None,
        }
    }

    /// Says whether a compiler of C or C++ takes this file.
    pub fn is_c_or_cpp(name: &str) -> bool {
        matches!(Language::of(name), Some(Language::C | Language::Cpp))
    }
}

impl Program {
    pub fn new(source: &Source, mut files: Vec<(String, Vec<u8>)>) -> Program {
        let is_folder = source.path().is_dir();
        if is_folder {
            let is_entry = |name: &str| {
                source.entry.as_deref() == Some(name.as_ref()) || ["main.py", "__main__.py"].contains(&name)
            };
            // The last of these orders counts most.
            put_first(&mut files, |(name, _)| Language::of(name).is_some());
            put_first(&mut files, |(name, _)| is_entry(name));
            put_first(&mut files, |(name, _)| Language::is_c_or_cpp(name));
        }
        let (stated_language, standard) = (source.language.clone(), source.standard.clone());
        Program { title: source.content.file_name(), files, stated_language, standard, is_folder }
    }

    /// Makes a program of code that olymp wrote.
    pub fn written(name: &str, code: String) -> Program {
        Program { title: name.into(), files: vec![(name.into(), code.into())], ..Program::default() }
    }

    pub fn entry(&self) -> &str {
        self.files.first().map_or("", |(name, _)| name)
    }

    /// This is also `None` for a program that has its own scripts to build and run it.
    pub fn language(&self) -> Option<Language> {
        let has_scripts =
            self.is_folder && self.files.iter().any(|(name, _)| name == "build" || name == "run");
        match Language::of(self.entry()).filter(|_| !has_scripts)? {
            Language::Python(_) if self.stated_language.as_deref() == Some("python2") => {
                Some(Language::Python("python2"))
            }
            language => Some(language),
        }
    }

    /// Gives its text, apart from the libraries that come with a format.
    pub fn code(&self) -> String {
        let own =
            self.files.iter().filter(|(name, _)| !name.contains("testlib.") && !name.ends_with("validate.h"));
        own.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect()
    }

    /// Removes the sources that the program does not use, since Polygon gives every program all its resources.
    pub fn trimmed(mut self) -> Program {
        let (code, entry) = (self.code(), self.entry().to_owned());
        let is_python = matches!(self.language(), Some(Language::Python(_)));
        let is_needed = |name: &str| match extension(name) {
            "py" if is_python => true,
            "py" | "pas" | "java" => code.contains(file_name(name)),
            _ => !(is_header(name) || Language::is_c_or_cpp(name)) || code.contains(file_name(name)),
        };
        let is_folder = self.is_folder;
        self.files.retain(|(name, _)| is_folder || *name == entry || is_needed(name));
        self
    }

    /// Puts the own headers of a source in C or C++ into it. `testlib.h` stays apart, as importers bring their own.
    pub fn inlined(self) -> Program {
        let mut program = self.trimmed();
        let units = program.files.iter().filter(|(name, _)| Language::is_c_or_cpp(name)).count();
        if units != 1 || !matches!(program.language(), Some(Language::C | Language::Cpp)) {
            return program;
        }
        let own = program.files.iter().filter(|(name, _)| name != TESTLIB);
        let own = InMemory::new(own.map(|(name, code)| (name.as_str(), code.as_slice())));
        // What cannot be inlined, such as a header that a macro names, keeps its files.
        match inline_headers(&own, program.entry().as_ref(), &[PathBuf::new()], Destination::Package) {
            Ok(inlined) if inlined.remarks.is_empty() => program.files[0].1 = inlined.text,
            _ => return program,
        }
        program.files.retain(|(name, _)| !is_header(name) || name == TESTLIB);
        program.trimmed()
    }

    /// Makes it one source called `stem`, with its other files beside it, for a format that takes no more.
    pub fn flat(self, stem: &str) -> Result<Program> {
        let mut program = self.trimmed();
        let (title, entry) = (&program.title, program.entry().to_owned());
        let units = program.files.iter().filter(|(name, _)| Language::is_c_or_cpp(name)).count();
        ensure!(
            !program.is_folder || (program.language().is_some() && units <= 1),
            "{title} is a folder with several sources or with scripts, and this format takes one source; join it into one file"
        );
        ensure!(
            program.files.iter().all(|(name, _)| !name.contains('/')),
            "{title} has files in other folders, and this format keeps a program's files side by side; move them beside it"
        );
        // A Java source is named after its class.
        if program.language().is_some() {
            let extension = if program.language() == Some(Language::Cpp) { "cpp" } else { extension(&entry) };
            program.files[0].0 = format!("{stem}.{extension}");
        }
        Ok(Program { is_folder: false, ..program })
    }

    /// Gives the shell command that compiles it to `output`, if it is in C or C++.
    pub fn compiler(&self, flags: &str, output: &str) -> Result<String> {
        let units = self.files.iter().map(|(name, _)| name).filter(|name| Language::is_c_or_cpp(name));
        let units: Vec<String> =
            units.take(if self.is_folder { usize::MAX } else { 1 }).map(|name| format!("./{name}")).collect();
        let units = shlex::try_join(units.iter().map(String::as_str))?;
        let standard = self.standard.as_deref().unwrap_or("20");
        let compiler = if self.language() == Some(Language::C) {
            "cc".into()
        } else {
            format!("c++ -std=gnu++{standard}")
        };
        Ok(format!("{compiler} {flags} -I. -o {output} {units} -lm"))
    }
}

pub fn extension(name: &str) -> &str {
    file_name(name).rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

pub fn is_header(name: &str) -> bool {
    CPP_HEADERS.contains(&extension(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_own_header_is_inlined_once_and_the_unused_ones_go() {
        let files = [
            ("a.cpp", "#include \"../b.h\"\n# include <c.h>\n#include \"testlib.h\"\nA\n"),
            ("../b.h", "#pragma once\n#include \"c.h\"\nB"),
            ("c.h", "#pragma once\nC"),
            ("unused.h", ""),
            ("testlib.h", "T"),
        ];
        let files = files.map(|(name, code)| (name.into(), code.into())).into();
        let inlined = Program { files, ..Program::default() }.inlined();
        assert_eq!(inlined.code(), "C\nB\n#include \"testlib.h\"\nA\n");
        assert_eq!(Vec::from_iter(inlined.files.iter().map(|(name, _)| name)), ["a.cpp", "testlib.h"]);
    }

    #[test]
    fn a_header_under_a_condition_is_inlined_again_after_it() {
        let source = "#ifdef LOCAL\n#include \"b.h\"\n#endif\n#include \"b.h\"\n";
        let files = [("a.cpp", source), ("b.h", "#pragma once\nB")];
        let files = files.map(|(name, code)| (name.into(), code.into())).into();
        let copy = "#ifndef BUNDLED_1\n#define BUNDLED_1\nB\n#endif\n";
        let inlined = Program { files, ..Program::default() }.inlined();
        assert_eq!(inlined.code(), format!("#ifdef LOCAL\n{copy}#endif\n{copy}"));
    }
}
