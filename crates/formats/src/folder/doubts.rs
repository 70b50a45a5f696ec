//! Gives warnings for a folder that can be read, but perhaps not as its owner meant.

use std::collections::{BTreeMap, HashSet};

use olymp_problem::Source;

use super::listing::Listing;
use super::pairs::StoredTest;
use super::programs::looks_like_a_problem;

/// A folder with one of these words in its name is a group of one problem's tests.
const GROUP_WORDS: [&str; 18] = [
    "test", "sample", "example", "secret", "sub", "group", "batch", "case", "small", "large", "big", "easy",
    "hard", "public", "private", "hidden", "random", "built",
];

/// Warns of a file among the tests that looks like a test, but was not taken for one.
pub fn of_problem_folder(listing: &Listing, tests: &[StoredTest]) -> Option<String> {
    let halves = tests.iter().flat_map(|test| test.answer.iter().chain([&test.input]));
    let taken: HashSet<_> = halves.map(|half| half.path()).collect();
    let (name, _) = listing.files.iter().find(|(name, content)| {
        (name.starts_with("tests/") || name.starts_with("samples/"))
            && (name.ends_with(".txt") || !name.contains('.'))
            && !name.to_lowercase().contains("readme")
            && !taken.contains(content.path())
            && !content.is_compiled()
    })?;
    Some(format!("{name} is not judged, since an input is called NAME.in"))
}

/// `deciders` are the checker and the interactor that were found by their names.
pub fn of_bare_folder(listing: &Listing, tests: &[StoredTest], deciders: &[Source]) -> Vec<String> {
    let mut warnings = Vec::from_iter(several_problems(tests));
    let is_misnamed =
        |name: &&str| name.to_lowercase().starts_with("problem.toml") && *name != "problem.toml";
    if let Some(name) = listing.top().map(|(name, _)| name).find(is_misnamed) {
        warnings.push(format!("{name} is not read, since the settings are called problem.toml"));
    }
    if !looks_like_a_problem(&listing.root) {
        warnings.extend(deciders.iter().filter(|decider| !was_added_by_olymp(decider)).map(|decider| {
            format!(
                "{} gives the verdicts, because of its name; rename it if it should not",
                decider.path().display()
            )
        }));
    }
    warnings
}

/// The user asked `olymp add` for such a program, so its name is no accident.
fn was_added_by_olymp(program: &Source) -> bool {
    program.content.text().is_ok_and(|text| text.contains("\n# olymp wrote the rest."))
}

/// Looks at the first level of folders at which the paths of the tests differ.
fn several_problems(tests: &[StoredTest]) -> Option<String> {
    let paths: Vec<Vec<&str>> = tests.iter().map(|test| test.file.split('/').collect()).collect();
    let level = (0..paths.first()?.len())
        .find(|&level| paths.iter().any(|path| path.get(level) != paths[0].get(level)))?;
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for path in paths.iter().filter(|path| path.len() > level + 1) {
        *counts.entry(path[level]).or_default() += 1;
    }
    let is_group = |name: &str| {
        let letters = name.to_lowercase().replace(|character: char| !character.is_alphabetic(), "");
        matches!(&letters[..], "" | "st") || GROUP_WORDS.iter().any(|word| letters.contains(word))
    };
    let mut others = counts.into_iter().filter(|&(name, count)| count > 1 && !is_group(name));
    let ((first, _), (second, _)) = (others.next()?, others.next()?);
    Some(format!(
        "the tests in {first} and in {second} are judged as one problem; if they are several problems, name one folder"
    ))
}
