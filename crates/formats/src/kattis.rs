//! Reads Kattis packages: legacy with DOMjudge's extensions, 2023-07-draft and 2025-09.

mod data;
mod metadata;
mod programs;
mod self_tests;
mod settings;
mod submissions;
mod validators;

use std::path::Path;

use anyhow::Result;
use metadata::Metadata;
use olymp_base::files::{entries, name_of};
use olymp_problem::{Checker, Compilers, Content, Kind, Problem, Protocol, Text, TextKind};
use validators::Validators;

/// These are the files and folders that judging reads.
const USED: [&str; 12] = [
    "problem.yaml",
    "domjudge-problem.ini",
    ".timelimit",
    "data",
    "submissions",
    "include",
    "graders",
    "input_validators",
    "input_format_validators",
    "answer_validators",
    "output_validators",
    "output_validator",
];

/// Says whether judging may read this path within a package. Statements and generators often have links that leave it.
pub fn is_used(path: &Path) -> bool {
    let is_script = path
        .extension()
        .is_some_and(|extension| ["sh", "py", "cpp", "h"].iter().any(|script| extension == *script));
    let is_generator = path.parent() == Some(Path::new("data")) && is_script;
    USED.iter().any(|used| path.starts_with(used)) && !is_generator
}

pub fn read(root: &Path) -> Result<Problem> {
    let metadata = Metadata::read(root)?;
    let validators = Validators::find(root, &metadata)?;
    let (mut tree, data) = data::read(root, &metadata, &validators)?;
    tree.take_rules_from_last_tests();
    let (mut kind, checker) = match &validators.output[..] {
        [] => (Kind::default(), Checker::default()),
        [interactor, ..] if metadata.is_interactive => (
            Kind::Interactive { interactor: interactor.clone(), protocol: Protocol::Kattis },
            Checker::default(),
        ),
        checkers => (Kind::default(), Checker::Programs(checkers.into(), Protocol::Kattis)),
    };
    if let Some(most) = metadata.passes {
        kind = Kind::Passes { most, each: Box::new(kind), ends_in_batch: false };
    }
    let mut warnings = data.warnings;
    // Judging does not need them.
    let self_tests = self_tests::read(root, &metadata, &validators).unwrap_or_else(|error| {
        warnings.push(format!("the self-tests are not read: {error:#}"));
        Vec::new()
    });
    Ok(Problem {
        title: metadata.title.clone(),
        texts: texts(root)?,
        kind: if metadata.is_output_only { Kind::OutputOnly } else { kind },
        limits: metadata.limits,
        checker,
        additions: programs::additions(&root.join("include"), &metadata.constants)?,
        compilers: Compilers::plain(),
        preferred_language: Some("pypy".into()),
        solutions: submissions::find(&root.join("submissions"), &metadata, &tree)?,
        root: tree,
        data: data.tests,
        is_scored: metadata.is_scored,
        self_tests,
        validators: validators.input,
        answer_validators: validators.answer,
        warnings: [metadata.warnings, warnings, validators.warnings].concat(),
        ..Problem::default()
    })
}

/// Reads `problem.LOCALE.md` or `.tex` among the statements, and `solution.LOCALE.md` or `.tex` for the editorial.
fn texts(root: &Path) -> Result<Vec<Text>> {
    let (mut texts, real_root) = (Vec::new(), root.canonicalize()?);
    for folder in ["statement", "problem_statement", "solution"] {
        for path in entries(&root.join(folder))? {
            let name = name_of(&path);
            let (stem, locale) = match name.split('.').collect::<Vec<_>>()[..] {
                [stem, "md" | "tex"] => (stem, None),
                [stem, locale, "md" | "tex"] => (stem, Some(locale.to_owned())),
                _ => continue,
            };
            let kind = match stem {
                "problem" => TextKind::Statement,
                "solution" => TextKind::Editorial,
                _ => continue,
            };
            // These folders' links were not checked.
            if path.canonicalize().is_ok_and(|real| real.starts_with(&real_root)) {
                texts.push(Text { kind, locale, content: Content::File(path) });
            }
        }
    }
    Ok(texts)
}
