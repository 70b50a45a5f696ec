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
