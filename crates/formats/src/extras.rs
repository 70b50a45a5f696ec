//! Reads what a package has for people: credits, titles, attachments and the dialogues of samples. Judging needs none
//! of it, so what cannot be read is only listed, and an export warns of it.

mod kattis;
mod polygon;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use olymp_base::files::{entries, files_under, name_of};
use olymp_problem::{Dialogue, Input, Problem};

use crate::{parts, yaml};

/// Each row has a layout and a folder of its attachments.
const ATTACHMENTS: [(&str, &str); 9] = [
    ("olymp", "attachments"),
    ("kattis", "attachments"),
    ("sinol", "attachments"),
    ("ejudge", "attachments"),
    ("tps", "attachments"),
    ("tps", "public"),
    ("italian", "att"),
    ("hydro", "additional_file"),
    ("uoj", "download"),
];
/// A statement in PDF is in one of these folders, and has one of these words in its name.
const PDF_FOLDERS: [&str; 6] = ["", "statement", "problem_statement", "statements", "testo", "doc"];
const PDF_WORDS: [&str; 5] = ["statement", "problem", "testo", "zad", "english"];
/// A dialogue in one of these folders needs no test beside it.
const SAMPLE_FOLDERS: [&str; 3] = ["samples", "tests/sample", "data/sample"];

pub fn read(root: &Path, layout: &str, problem: &mut Problem) {
    let of_settings = match layout {
        "kattis" => kattis::read(root, problem),
        "polygon" => polygon::read(root, problem),
        "sinol" => read_sinol_titles(root, problem),
        "hydro" => read_hydro_tags(root, problem),
        _ => Ok(()),
    };
    let outcomes = [
        ("the statement", read_ready_statement(root, problem)),
        ("the credits and titles", of_settings),
        ("the attachments", read_attachments(root, layout, problem)),
        ("the dialogues of the samples", read_dialogues(root, problem)),
    ];
    for (what, outcome) in outcomes {
        if let Err(cause) = outcome {
            problem.extras.unread.push(format!("{what} ({cause:#})"));
        }
    }
}

/// `config.yml` has `title_en` and the like.
fn read_sinol_titles(root: &Path, problem: &mut Problem) -> Result<()> {
    for (key, title) in yaml::verbatim(&yaml::read(&root.join("config.yml"))?) {
        if let (Some(locale), Some(title)) = (key.strip_prefix("title_"), title.as_str()) {
            problem.extras.titles.insert(locale.into(), title.into());
        }
    }
    Ok(())
}

fn read_hydro_tags(root: &Path, problem: &mut Problem) -> Result<()> {
    if let Some(tags) = yaml::verbatim(&yaml::read(&root.join("problem.yaml"))?).get("tag") {
        problem.extras.keywords = yaml::words(tags);
    }
    Ok(())
}

/// Where there is a statement's source, a PDF or DOMjudge's page was only made from it.
fn read_ready_statement(root: &Path, problem: &mut Problem) -> Result<()> {
    if problem.statement().is_some() {
        return Ok(());
    }
    for folder in PDF_FOLDERS {
        for file in entries(&root.join(folder))? {
            let (name, inside) = (name_of(&file), file.strip_prefix(root)?.to_string_lossy());
            let is_pdf = name.ends_with(".pdf") && PDF_WORDS.iter().any(|word| name.contains(word));
            if is_pdf && problem.extras.only_pdf.is_none() {
                problem.extras.only_pdf = Some(parts::named(root, &inside)?);
            } else if name.ends_with(".pdf") || name == "problem.html" || name == "problem.txt" {
                problem.extras.unread.push(inside.into());
            }
        }
    }
    Ok(())
}

fn read_attachments(root: &Path, layout: &str, problem: &mut Problem) -> Result<()> {
    for (_, folder) in ATTACHMENTS.iter().filter(|(owner, _)| *owner == layout) {
        let path = root.join(folder);
        if !path.is_dir() {
            continue;
        }
        for file in files_under(&path)? {
            let name = file.strip_prefix(&path)?.to_string_lossy().replace('\\', "/");
            match parts::named(root, &format!("{folder}/{name}")) {
                Ok(content) => problem.extras.attachments.push((name, content)),
                Err(cause) => problem.extras.unread.push(format!("the attachment {name} ({cause:#})")),
            }
        }
    }
    Ok(())
}

/// Reads `NAME.interaction`, or else `NAME.in.statement` with `NAME.ans.statement`. Those beside a secret test are
/// secret too, so they are not read.
fn read_dialogues(root: &Path, problem: &mut Problem) -> Result<()> {
    if !problem.kind.has_dialogue() {
        return Ok(());
    }
    // This has each sample's name, and its path without an extension.
    let mut stems: BTreeMap<String, PathBuf> = BTreeMap::new();
    for sample in problem.samples() {
        if let Input::Stored(input) = &problem.data[sample.data].input
            && let Ok(inside) = input.path().strip_prefix(root)
        {
            stems.insert(name_of(sample.name.as_ref()), inside.with_extension(""));
        }
    }
    for folder in SAMPLE_FOLDERS {
        for file in entries(&root.join(folder))? {
            let name = name_of(&file);
            if let Some(stem) = name.strip_suffix(".interaction").or(name.strip_suffix(".in.statement")) {
                stems.insert(stem.into(), Path::new(folder).join(stem));
            }
        }
    }
    for (name, stem) in stems {
        let text = |extension: &str| {
            let file = format!("{}.{extension}", stem.display());
            if root.join(&file).is_file() { parts::named(root, &file)?.text() } else { Ok(String::new()) }
        };
        let (turns, jury, solution) = (text("interaction")?, text("in.statement")?, text("ans.statement")?);
        if !turns.trim().is_empty() {
            problem.extras.dialogues.push(Dialogue::of_turns(&name, &turns));
        } else if !jury.is_empty() {
            problem.extras.dialogues.push(Dialogue::of_columns(&name, &jury, &solution));
        }
    }
    Ok(())
}
