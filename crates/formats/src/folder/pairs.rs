//! Finds the stored tests of a folder by their names, and pairs each input with its answer in any letter case.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use olymp_base::files;
use olymp_base::text::natural_order;
use olymp_problem::Content;

use super::built::{self, Built};
use super::listing::Listing;
use super::solutions::is_in_verdict_folder;
use crate::sorting::put_first;

/// These are parts of a name between dots, as in `1.in` or `x.in.1a`. An earlier answer is preferred to a later one.
const INPUT_PARTS: [&str; 3] = ["in", "inp", "dat"];
const ANSWER_PARTS: [&str; 5] = ["ans", "out", "a", "sol", "ok"];
const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 5] = ["out", "output", "outputs", "ans", "answers"];
/// These are starts of a name, as in `input1.txt` or USACO's `I.1`.
const PREFIXES: [(&str, &str); 2] = [("input", "output"), ("i.", "o.")];
/// These are files of build systems that end in `.in`.
const NOT_TESTS: [&str; 5] = ["makefile", "configure", "manifest", "requirements", "config.h"];

pub struct StoredTest {
    /// `file` is the input's name in the folder, and `name` is the same without its extension.
    pub file: String,
    pub name: String,
    pub input: Content,
    pub answer: Option<Content>,
    /// This comes from `NAME.desc`.
    pub purpose: Option<String>,
    pub built: Option<Built>,
}

/// This is what a file's name says that it is.
struct Role {
    is_answer: bool,
    /// This is the path without the mark of an input or an answer, so both have the same key.
    key: String,
    /// It is a test's file even without its other half.
    is_sure: bool,
    /// Among several answers, the lowest is taken.
    rank: usize,
}

/// Gives the tests in natural order with the built ones last, and a warning if answers lack their inputs.
pub fn find(listing: &Listing) -> Result<(Vec<StoredTest>, Option<String>)> {
    let files = listing.files.iter().filter(|(name, _)| !is_in_verdict_folder(name));
    let (answers, inputs): (Vec<_>, Vec<_>) = files
        .filter_map(|(name, content)| Some((role(name)?, name, content)))
        .partition(|(role, ..)| role.is_answer);
    let mut by_key: HashMap<String, Vec<(&Role, &Content)>> = HashMap::new();
    for (role, _, content) in &answers {
        by_key.entry(role.key.to_lowercase()).or_default().push((role, content));
    }
    let (mut tests, mut paired) = (Vec::new(), HashSet::new());
    for (role, file, input) in inputs {
        let candidates = by_key.get(&role.key.to_lowercase()).into_iter().flatten();
        let answer = candidates
            .min_by_key(|(other, _)| (other.key != role.key, other.rank))
            .map(|&(_, answer)| answer);
        if answer.is_none() && !role.is_sure {
            continue;
        }
        for content in answer.into_iter().chain([input]) {
            if let Content::File(path) = content {
                files::open(path)?;
            }
        }
        let name = without_extension(file).to_owned();
        let purpose = listing.files.get(&format!("{name}.desc")).map(Content::text).transpose()?;
        let purpose = purpose.map(|purpose| purpose.trim().into());
        tests.push(StoredTest {
            file: file.clone(),
            built: built::recognise(listing, &name),
            name,
            input: input.clone(),
            answer: answer.cloned(),
            purpose,
        });
        paired.insert(role.key.to_lowercase());
    }
    tests.sort_by_cached_key(|test| {
        natural_order(test.built.as_ref().map_or(&test.name, |built| &built.name))
    });
    put_first(&mut tests, |test| test.built.is_none());
    let mut orphans = answers.iter().filter(|(role, _, content)| {
        role.is_sure && !paired.contains(&role.key.to_lowercase()) && !content.is_compiled()
    });
    let warning = orphans.next().map(|(_, _, first)| match orphans.count() {
        0 => format!("{} is an answer without an input, so it is not judged", first.path().display()),
        more => format!(
            "{} and {more} more are answers without inputs, so they are not judged",
            first.path().display()
        ),
    });
    Ok((tests, warning))
}

pub fn is_surely_input(name: &str) -> bool {
    role(name).is_some_and(|role| role.is_sure && !role.is_answer)
}

fn without_extension(file: &str) -> &str {
    match file.rsplit_once('.') {
        Some((stem, last)) if position(&INPUT_PARTS, last).is_some() || last.eq_ignore_ascii_case("txt") => {
            stem
        }
        _ => file,
    }
}

fn position(words: &[&str], word: &str) -> Option<usize> {
    words.iter().position(|known| known.eq_ignore_ascii_case(word))
}

fn role(path: &str) -> Option<Role> {
    let mut folders: Vec<&str> = path.split('/').collect();
    let name = folders.pop()?;
    let marked = folders
        .iter()
        .rposition(|part| position(&INPUT_FOLDERS, part).or(position(&ANSWER_FOLDERS, part)).is_some());
    let folder_is_answer = marked.map(|place| position(&ANSWER_FOLDERS, folders.remove(place)).is_some());
    let has_number = path.contains(|character: char| character.is_ascii_digit());
    let plain =
        |is_answer, is_sure| Role { is_answer, key: without_extension(name).into(), is_sure, rank: 0 };
    let role = match (role_by_name(name, has_number), folder_is_answer) {
        (Some(role), Some(true)) => Role { is_answer: true, ..role },
        (Some(role), _) => role,
        (None, Some(is_answer)) => plain(is_answer, has_number && !name.ends_with(".desc")),
        (None, None) if !name.contains('.') => plain(false, name.bytes().all(|byte| byte.is_ascii_digit())),
        (None, None) => return None,
    };
    Some(Role { key: format!("{}/{}", folders.join("/"), role.key), ..role })
}

fn role_by_name(name: &str, path_has_number: bool) -> Option<Role> {
    let mut parts: Vec<&str> = name.split('.').collect();
    parts.pop_if(|last| last.eq_ignore_ascii_case("txt"));
    // The mark comes last, or before a test's number.
    let is_numbered = parts.last()?.starts_with(|character: char| character.is_ascii_digit());
    if let Some(place) = parts.len().checked_sub(1 + usize::from(is_numbered)).filter(|&place| place > 0) {
        let (input, answer) = (position(&INPUT_PARTS, parts[place]), position(&ANSWER_PARTS, parts[place]));
        if let Some(rank) = input.or(answer) {
            parts.remove(place);
            let key = parts.join(".");
            // The other marks are common on files that are no tests.
            let is_sure =
                (rank < 2 || (path_has_number && answer.is_some())) && position(&NOT_TESTS, &key).is_none();
            return Some(Role { is_answer: answer.is_some(), key, is_sure, rank });
        }
    }
    let stem = parts.join(".");
    let after = |prefix: &str| {
        stem.split_at_checked(prefix.len()).filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
    };
    // cf-tool has `in1.txt` and `ans1.txt`. Many other names start so, and therefore a number must follow.
    if let Some((start, number)) = after("in").or(after("ans"))
        && number.parse::<u32>().is_ok()
        && stem != name
    {
        return Some(Role { is_answer: start.len() > 2, key: format!("in{number}"), is_sure: true, rank: 0 });
    }
    let (input, answer) =
        PREFIXES.into_iter().find(|(input, answer)| after(input).or(after(answer)).is_some())?;
    let (is_answer, (_, rest)) = (after(answer).is_some(), after(input).or(after(answer))?);
    if rest.contains('.') {
        return None;
    }
    // Without a number it is often a student's own scratch file, or a description.
    let is_sure =
        rest.contains(|character: char| character.is_ascii_digit()) || (rest.is_empty() && path_has_number);
    Some(Role { is_answer, key: format!("{input}{rest}"), is_sure, rank: 0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Gives each test as `name=answer`, and the warning.
    fn paired(names: &str) -> (String, Option<String>) {
        let file = |name: &str| (name.into(), Content::Memory { name: name.into(), bytes: b"".into() });
        let (tests, warning) =
            find(&Listing { root: "".into(), files: names.split(' ').map(file).collect() }).unwrap();
        let answer = |test: &StoredTest| {
            test.answer.as_ref().map_or("?".into(), |answer| answer.path().display().to_string())
        };
        (
            tests.iter().map(|test| format!("{}={}", test.name, answer(test))).collect::<Vec<_>>().join(" "),
            warning,
        )
    }

    #[test]
    fn names_pair_up_in_every_usual_style_and_any_letter_case() {
        for (names, expected) in [
            ("1.in 1.out 1.ans 2.IN 2.Out", "1=1.ans 2=2.Out"),
            ("a.in A.in a.out A.out", "A=A.out a=a.out"),
            ("01 01.a README", "01=01.a"),
            ("Input/input0.txt OUTPUT/Output0.txt", "Input/input0=OUTPUT/Output0.txt"),
            ("in/1.in out/1.out in/b out/b", "in/1=out/1.out in/b=out/b"),
            ("in/01-01.txt out/01-01.txt", "in/01-01=out/01-01.txt"),
            ("x.in.1a x.out.1a", "x.in.1a=x.out.1a"),
            ("I.1 O.1", "I.1=O.1"),
            ("in1.txt ans1.txt in2.txt index.txt info1.txt", "in1=ans1.txt in2=?"),
            ("T1/X.INP T1/x.out 2.dat 2.sol", "2=2.sol T1/X=T1/x.out"),
            ("tc1/input.txt tc1/output.txt", "tc1/input=tc1/output.txt"),
            ("2.in.txt 2.ans", "2.in=2.ans"),
            ("Makefile.in input.txt input_format.txt words.dat input1.cpp lib.a 3.in", "3=?"),
        ] {
            assert_eq!(paired(names), (expected.into(), None), "{names}");
        }
    }

    #[test]
    fn an_answer_without_its_input_gets_a_warning() {
        for orphan in ["2.ans", "2.a", "output2.txt", "out/2.txt", "x.out.2"] {
            assert!(paired(&format!("1.in 1.ans {orphan}")).1.unwrap().starts_with(orphan));
        }
    }
}
