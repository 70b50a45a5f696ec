//! `bundle`: one file to submit, from a solution and its own libraries or from a built-in solver.

mod solver;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use olymp_imports::{Destination, Inlined, Remark, inline_headers, inline_modules};
use olymp_judge::{Event, Events};
use olymp_run::{ImportsLike, Language, Languages};

use super::open::ProblemRequest;

/// What many judges accept.
const USUAL_LIMIT_KIB: usize = 64;

pub fn run(request: &ProblemRequest, events: Events) -> Result<Vec<u8>> {
    if let Some(path) = request.argument.as_ref().filter(|path| path.extension().is_some() && !path.is_dir())
        && let Some(language) = Languages::load()?.of_file(path)
    {
        return of_source(path, language, events);
    }
    solver::run(request, events).map(String::into_bytes)
}

fn of_source(path: &Path, language: &Language, events: Events) -> Result<Vec<u8>> {
    let Inlined { text: bundle, remarks } = match language.imports_like() {
        Some(ImportsLike::C) => {
            inline_headers(language, path, &language.include_folders()?, Destination::Judge)?
        }
        Some(ImportsLike::Rust) => inline_modules(language, path)?,
        None => bail!("{} is in {}, and only C, C++ and Rust can be bundled", path.display(), language.name),
    };
    for remark in &remarks {
        events(match remark {
            Remark::Note(text) => Event::Note(text),
            Remark::Warning(text) => Event::Warning(text),
        });
    }
    ensure!(!bundle.trim_ascii().is_empty(), "{} is empty", path.display());
    if bundle.len() > USUAL_LIMIT_KIB << 10 {
        let size = bundle.len().div_ceil(1024);
        events(Event::Warning(&format!(
            "the bundle has {size} KiB, and some judges take only {USUAL_LIMIT_KIB}"
        )));
    }
    Ok(bundle)
}
