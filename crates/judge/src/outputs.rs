//! A solution to an output-only problem that is no program: which of its files is for which test.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files::{files_under, name_of};
use olymp_problem::{Input, Kind, Source, Verdict};

use crate::programs::Programs;
use crate::runner::{Build, Submission};

const INPUT_WORDS: [&str; 3] = ["input", "inp", "in"];
const OTHER_WORDS: [&str; 9] = ["output", "out", "answer", "ans", "sol", "ok", "corr", "dat", "txt"];

/// Whether a folder holds outputs for this problem, and no program.
pub fn is_folder_of_outputs(programs: Programs, folder: &Path) -> bool {
    let files = files_under(folder).unwrap_or_default();
    programs.problem.kind == Kind::OutputOnly && !files.is_empty() && outputs_among(programs, &files).is_ok()
}

/// Returns `None` for a program. The files of an archive are the source's resources.
pub(crate) fn handed_in(programs: Programs, source: &Source) -> Option<Build> {
    let (path, languages) = (source.path(), &programs.executor().ok()?.languages);
    let files: Vec<PathBuf> = match &source.resources[..] {
        _ if programs.problem.kind != Kind::OutputOnly || languages.of_file(path).is_some() => return None,
        _ if path.is_dir() => files_under(path).ok()?,
        [] if outputs_among(programs, &[path.into()]).is_ok() => vec![path.into()],
        [] => return None,
        unpacked => unpacked.iter().map(|(_, file)| file.path().into()).collect(),
    };
    let submission = match outputs_among(programs, &files) {
        Ok(outputs) => Ok(Submission { outputs: Some(outputs), ..Submission::default() }),
        Err(_) if path.is_dir() && files.iter().any(|file| languages.of_file(file).is_some()) => {
            return None;
        }
        Err(why) => Err((Verdict::CompileError, why)),
    };
    Some(Build { language: "outputs".into(), submission, lacks_tool: false, hint: None })
}

/// Returns each output by the index of its test's data.
fn outputs_among(programs: Programs, files: &[PathBuf]) -> Result<HashMap<usize, PathBuf>, String> {
    let languages = &programs.executor().map_err(|error| error.to_string())?.languages;
    let is_output = |file: &&PathBuf| {
        languages.of_file(file).is_none()
            && !words(&name_of(file)).iter().any(|word| INPUT_WORDS.contains(&&**word))
    };
    let (tests, mut outputs) = (programs.problem.root.tests(), HashMap::new());
    for test in &tests {
        let own = match &programs.problem.data[test.data].input {
            Input::Stored(input) => input.path(),
            _ => Path::new(&test.name),
        };
        let is_for_it = |file: &&PathBuf| key(file) == key(own);
        let mut found: Vec<&PathBuf> = files.iter().filter(is_output).filter(is_for_it).collect();
        // Tests of one name are told apart by their folders.
        let folder = |path: &Path| path.parent().map(name_of);
        if found.len() > 1 && found.iter().any(|file| folder(file) == folder(own)) {
            found.retain(|file| folder(file) == folder(own));
        }
        match found[..] {
            [] => {}
            [file] => drop(outputs.insert(test.data, file.clone())),
            [one, other, ..] => {
                return Err(format!(
                    "both {} and {} are for test {}",
                    name_of(one),
                    name_of(other),
                    test.name
                ));
            }
        }
    }
    match tests.last() {
        Some(test) if outputs.is_empty() => {
            Err(format!("no file is named after a test, as {}.out would be", name_of(test.name.as_ref())))
        }
        _ => Ok(outputs),
    }
}

/// The runs of letters and of digits, in lower case and without leading zeros.
fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let class = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
    let runs = letters.chunk_by(|one, next| class(one) == class(next)).filter(|run| run[0].is_alphanumeric());
    let word = |run: &[char]| String::from_iter(run);
    runs.map(word).map(|word| word.parse::<u64>().map_or(word, |number| number.to_string())).collect()
}

/// The same for a test's input and for its output.
fn key(file: &Path) -> Vec<String> {
    let name = name_of(file);
    let mut words = words(name.strip_suffix(".a").unwrap_or(&name));
    words.retain(|word| !INPUT_WORDS.contains(&&**word) && !OTHER_WORDS.contains(&&**word));
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_output_is_named_after_its_input_in_any_usual_way() {
        let is_same = |one: &str, other: &str| key(one.as_ref()) == key(other.as_ref());
        for (input, output) in [
            ("input0.txt", "output_000.txt"),
            ("t/01.in", "1.OUT"),
            ("x.in.1b", "x.out.1b"),
            ("a.in", "a.ans"),
            ("001.dat", "1.out"),
        ] {
            assert!(is_same(input, output), "{input}");
        }
        for (input, output) in [
            ("1.in", "10.out"),
            ("1-1.in", "11.out"),
            ("a.in", "b.out"),
            ("x.in.1a", "x.out.1"),
            ("a1.in", "1.out"),
        ] {
            assert!(!is_same(input, output), "{input}");
        }
    }
}
