//! Sorts a task's grader files by language, for every layout that keeps them all together.

use std::path::{Path, PathBuf};

use olymp_problem::{Addition, Content};

use crate::extensions::{LANGUAGES, language_of};

/// A program starts at the file that has one of these names.
const ENTRIES: [&str; 3] = ["grader", "stub", "main"];

/// Makes an addition for each language that has a source among `files`, or for C and C++ if there are only headers. A
/// file of no language goes to all of them. `solution_stem` is the name under which a grader imports the solution.
pub fn additions(files: &[Content], solution_stem: Option<&str>) -> Vec<Addition> {
    let named: Vec<(PathBuf, Content)> =
        files.iter().map(|file| (file.file_name().into(), file.clone())).collect();
    let is_data = |name: &Path| {
        language_of(name).is_none()
            && !is_other_source(name)
            && !LANGUAGES.iter().any(|(.., included)| is_of(name, included))
    };
    let has_sources = named.iter().any(|(name, _)| language_of(name).is_some());
    let mut additions = Vec::new();
    for (language, _, included) in LANGUAGES {
        let is_own = |name: &Path| language_of(name) == Some(language);
        if !named.iter().any(|(name, _)| if has_sources { is_own(name) } else { is_of(name, included) }) {
            continue;
        }
        let is_wanted =
            |(name, _): &&(PathBuf, Content)| is_own(name) || is_of(name, included) || is_data(name);
        let called = |stem: &&str| {
            let is_called = |name: &Path| name.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem));
            named.iter().map(|(name, _)| name.clone()).find(|name| is_own(name) && is_called(name))
        };
        additions.push(Addition {
            language: Some(language.into()),
            entry: ENTRIES.iter().find_map(called),
            solution_stem: solution_stem.map(Into::into),
            ..Addition::of_files(named.iter().filter(is_wanted).cloned().collect())
        });
    }
    let data: Vec<_> = named.iter().filter(|(name, _)| is_data(name)).cloned().collect();
    if !data.is_empty() && !has_sources {
        additions.push(Addition { files: data, ..Addition::default() });
    }
    additions
}

/// Makes sure that one of the additions is for the languages that have none of their own.
pub fn cover_every_language(additions: &mut Vec<Addition>) {
    if additions.iter().all(|addition| addition.language.is_some()) {
        additions.push(Addition::default());
    }
}

/// These sources are not built, but a solution or a grader may include them.
pub fn add_includable(additions: &mut [Addition], sources: &[Content]) {
    for addition in additions {
        for source in sources {
            addition.files.push((source.file_name().into(), source.clone()));
            addition.only_included.push(source.file_name().into());
        }
    }
}

/// A grader in a language that olymp lacks, or an editor's copy of one, must not be given to solutions as data.
fn is_other_source(name: &Path) -> bool {
    is_of(name, &["bak", "orig", "d", "hs", "ml", "php", "rb", "scala", "swift", "vb"])
        || name.to_string_lossy().ends_with('~')
}

fn is_of(name: &Path, extensions: &[&str]) -> bool {
    name.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(names: &str) -> Vec<String> {
        let file = |name: &str| Content::Memory { name: name.into(), bytes: b"".into() };
        let describe = |addition: &Addition| {
            let names: Vec<_> = addition.files.iter().map(|(name, _)| name.display().to_string()).collect();
            let entry = addition.entry.as_ref().map_or("-".into(), |entry| entry.display().to_string());
            format!("{} {entry}: {}", addition.language.as_deref().unwrap_or("all"), names.join(" "))
        };
        additions(&names.split(' ').map(file).collect::<Vec<_>>(), None).iter().map(describe).collect()
    }

    #[test]
    fn each_language_gets_its_own_files_and_the_data() {
        assert_eq!(
            sorted("a/grader.cpp sum.h lib.py stub.py words.txt grader.hs grader.cpp~"),
            ["cpp grader.cpp: grader.cpp sum.h words.txt", "python stub.py: lib.py stub.py words.txt"]
        );
        assert_eq!(
            sorted("sum.h words.txt"),
            ["c -: sum.h words.txt", "cpp -: sum.h words.txt", "all -: words.txt"]
        );
    }
}
