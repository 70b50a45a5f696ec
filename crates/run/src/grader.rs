//! Keeps the source of a problem's grader from the solution that is built with it.
//!
//! The compiler has to read both. So the grader is in a folder whose name the solution cannot guess, and its source
//! is removed after the build. The lines of it that the compiler quotes are taken out of its messages.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files;
use regex_lite::Regex;

use crate::language::Language;

/// What a problem builds into a solution. It is empty for any other program.
#[derive(Clone, Default)]
pub(crate) struct Grader {
    /// The secret sources, by their names in the build.
    sources: Vec<(PathBuf, Vec<u8>)>,
    /// The headers and the data, which the solution may read too.
    public_files: Vec<(PathBuf, Vec<u8>)>,
    /// Where the compiler finds the sources. The name is new for each build, or empty if they are beside the solution.
    folder: PathBuf,
}

impl Grader {
    pub fn new(language: &Language, added: &[(PathBuf, Vec<u8>)]) -> Grader {
        let (sources, public_files): (Vec<_>, Vec<_>) =
            added.iter().cloned().partition(|(name, _)| language.is_own(name));
        let mut folder = PathBuf::new();
        if language.moves_grader && !sources.is_empty() {
            folder.push(format!("grader-{:016x}", RandomState::new().hash_one(())));
        }
        Grader { sources, public_files, folder }
    }

    pub fn is_present(&self) -> bool {
        !self.sources.is_empty()
    }

    /// Where the compiler finds a file of the build, which may be the solution's.
    pub fn path_of(&self, name: &Path) -> PathBuf {
        if self.has_source(name) { self.folder.join(name) } else { name.into() }
    }

    /// Gives a grader that was moved its own copy of the headers, so that it includes no file of the solution's.
    pub fn write_public_files(&self, build: &Path) -> Result<()> {
        for (name, bytes) in &self.public_files {
            files::write_scratch(&build.join(&self.folder).join(name), bytes)?;
        }
        Ok(())
    }

    pub fn remove_sources(&self, build: &Path) -> Result<()> {
        for (name, _) in &self.sources {
            fs::remove_file(build.join(self.path_of(name)))?;
        }
        Ok(())
    }

    pub fn has_source(&self, name: &Path) -> bool {
        self.sources.iter().any(|(own, _)| own == name)
    }

    /// A compiler's message without the grader's lines. It still says what is wrong, and where. `files` are all those
    /// of the build.
    pub fn without_quotes(&self, complaint: &str, files: &BTreeMap<PathBuf, Vec<u8>>) -> Result<String> {
        if !self.is_present() {
            return Ok(complaint.into());
        }
        let (mut secret, mut public) = (String::new(), String::new());
        for (name, bytes) in files {
            let all = if self.has_source(name) { &mut secret } else { &mut public };
            *all += &without_spaces(&String::from_utf8_lossy(bytes));
        }
        // GCC and rustc put a line's number before it. rustc may show the line with its own changes.
        let numbered = Regex::new(r"^\s*\d+\s+[-+~|](?:\s+[/|])*(.*)")?;
        let marks = Regex::new(r"^\s*(?:\||[\s^~]+$)")?;
        let (mut kept, mut was_removed, mut is_after_cut) = (Vec::new(), false, false);
        for line in complaint.lines() {
            let text = without_spaces(line);
            was_removed = match numbered.captures(line) {
                Some(found) => !public.contains(&without_spaces(&found[1])),
                // A long message is cut in the middle of a line, which so loses its number.
                None if is_after_cut => true,
                None if marks.is_match(line) => was_removed,
                None => secret.contains(&text) && !public.contains(&text),
            };
            is_after_cut = line == "...";
            if !was_removed {
                kept.push(line);
            }
        }
        let message = kept.join("\n");
        Ok(match self.folder.to_str() {
            Some("") | None => message,
            Some(folder) => message.replace(&format!("./{folder}/"), "").replace(&format!("{folder}/"), ""),
        })
    }
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(complaint: &str) -> String {
        let sources = vec![("grader".into(), b"int key = 7;\n\tprint(f(key)); // secret\n".into())];
        let mut files = BTreeMap::from_iter(sources.clone());
        files.insert("own".into(), b"oops();\n".into());
        Grader { sources, ..Grader::default() }.without_quotes(complaint, &files).unwrap()
    }

    #[test]
    fn only_the_lines_of_the_solution_are_quoted() {
        let own = "a.c:1:1: error: bad\n    1 | oops();\n      | ^~~~";
        let gcc = format!("g.c:2:1: error: no f\n    2 |   print(f(key)); // secret\n      | ^\n{own}");
        assert_eq!(shown(&gcc), format!("g.c:2:1: error: no f\n{own}"));
        let javac = "G.java:2: error: no symbol\n\tprint(f(key)); // secret\n\t  ^\n  symbol: method f";
        assert_eq!(shown(javac), "G.java:2: error: no symbol\n  symbol: method f");
        assert_eq!(shown("help: add it\n2 | print(f(key, 0)); // secret\n  |    +++"), "help: add it");
        assert_eq!(shown("error\n...\n| print(f(key)); // secret\nend"), "error\n...\nend");
    }
}
