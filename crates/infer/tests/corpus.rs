//! Each statement in `corpus/` must give the draft that is written after it.
//!
//! A file there holds any number of cases, and each has this form, with one or more samples:
//!
//! ```text
//! === a-name-for-the-case
//! The statement.
//! --- sample
//! An input.
//! --- draft
//! The draft, with its comments. Indents and runs of spaces do not count.
//! ```
//!
//! `corpus/pasted/` has cases again as Chromium copied them from a page, under the same `===` line. Each file is for
//! one way to set formulas: MathJax 2 with its TeX fonts or with STIX's italics, KaTeX with its default output or
//! with HTML only, and plain `<sup>` and `<sub>`. The spaces at the ends of their lines are a part of the paste.

use std::fs;
use std::path::Path;

struct Case {
    name: String,
    statement: String,
    samples: Vec<String>,
    draft: String,
}

/// The name and the text of each case in the files of a folder.
fn entries(folder: &str) -> Vec<(String, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let mut entries = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        if path.is_file() {
            let text = format!("\n{}", fs::read_to_string(path).unwrap());
            for entry in text.split("\n=== ").skip(1) {
                let (name, rest) = entry.split_once('\n').unwrap();
                entries.push((name.to_string(), rest.to_string()));
            }
        }
    }
    assert!(!entries.is_empty());
    entries.sort();
    entries
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (name, text) in entries("corpus") {
        let Some((given, draft)) = text.split_once("\n--- draft\n") else { panic!("{name} has no draft") };
        let mut parts = given.split("\n--- sample\n").map(|part| format!("{part}\n"));
        let statement = parts.next().unwrap();
        cases.push(Case { name, statement, samples: parts.collect(), draft: squeezed(draft) });
    }
    cases
}

fn squeezed(draft: &str) -> String {
    let lines = draft.trim().lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.collect::<Vec<_>>().join("\n")
}

fn drafted(statement: &str, samples: &[String]) -> String {
    let samples: Vec<&[u8]> = samples.iter().map(String::as_bytes).collect();
    match olymp_infer::draft(Some(statement), &samples) {
        Ok(draft) => squeezed(&draft.text),
        Err(error) => format!("no draft: {error}"),
    }
}

#[test]
fn each_statement_gives_its_draft() {
    let mut faults = Vec::new();
    for case in cases() {
        let draft = drafted(&case.statement, &case.samples);
        if draft != case.draft {
            faults.push(format!("=== {}\n--- expected\n{}\n--- drafted\n{draft}", case.name, case.draft));
        }
    }
    assert!(faults.is_empty(), "{} drafts differ:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn a_paste_gives_the_draft_of_its_source() {
    // A doubt quotes its sentence, which a paste has with other spaces and without the quotes of typewriter text.
    let bare = |draft: &str| draft.replace([' ', '"'], "");
    let cases = cases();
    let mut faults = Vec::new();
    for (name, paste) in entries("corpus/pasted") {
        let case = cases.iter().find(|case| case.name == name).expect("a paste has a source");
        let draft = drafted(&paste, &case.samples);
        if bare(&draft) != bare(&case.draft) {
            faults.push(format!("=== {name}\n{paste}\n--- expected\n{}\n--- drafted\n{draft}", case.draft));
        }
    }
    assert!(faults.is_empty(), "{} drafts differ:\n{}", faults.len(), faults.join("\n"));
}

/// People select a part of a page, which may start or end within a formula.
#[test]
fn a_paste_that_is_cut_anywhere_does_not_spoil_the_text_before_it() {
    // A statement has one language, and the text before the paste is English.
    let in_english = entries("corpus/pasted").into_iter().filter(|(name, _)| !name.starts_with("ru-"));
    for (number, (name, paste)) in in_english.enumerate() {
        let characters: Vec<char> = paste.chars().collect();
        let (head, tail) = characters.split_at(number * 37 % characters.len());
        for part in [head, tail] {
            let part: String = part.iter().collect();
            let statement =
                format!("Output\nIf there are several answers, print any of them.\n\nNote\n{part}");
            assert!(olymp_infer::output_rules(&statement).several_answers.is_some(), "{name}\n{part}");
        }
    }
}
