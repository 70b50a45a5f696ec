//! From the paths that a user names to the solutions that are judged, each with its language.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use olymp_base::files::{files_under, is_same, name_of};
use olymp_base::interrupt;
use olymp_base::text::{and_more, natural_order};
use olymp_judge::{Entry, Events, Jury, Plan, SolutionResult, is_folder_of_outputs, judge};
use olymp_problem::{Content, Kind, Source};

/// Each source in a folder is a solution of its own. `language` is that of `--language`.
pub fn find(jury: &Jury, paths: &[PathBuf], language: Option<&str>) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    for path in paths {
        if jury.problem().kind == Kind::OutputOnly && olymp_formats::is_archive(path) {
            sources.push(archive_of_outputs(jury, path).with_context(|| path.display().to_string())?);
            continue;
        }
        let holds_several = path.is_dir() && !is_folder_of_outputs(jury.programs(), path);
        let files = if holds_several { sources_in(jury, path)? } else { vec![path.clone()] };
        sources.extend(files.iter().map(|file| source_at(jury, file)));
    }
    match (&mut sources[..], language) {
        ([only], Some(name)) if !paths[0].is_dir() => {
            only.language = Some(jury.executor()?.languages.named(name)?.name.clone());
        }
        (several, Some(name)) => jury.host().set_language_in_its_family(several, name)?,
        (_, None) => {}
    }
    Ok(sources)
}

/// For a command that takes one solution, a folder is one program.
pub fn one(jury: &Jury, path: &Path, language: Option<&str>) -> Result<Source> {
    if path.is_dir() {
        return Ok(Source { language: language.map(Into::into), ..Source::at(path) });
    }
    Ok(find(jury, &[path.into()], language)?.remove(0))
}

pub fn judge_one(jury: &Jury, solution: &Source, events: Events) -> Result<SolutionResult> {
    let entry = Entry { runner: jury, solution, plan: Plan::default() };
    let result = judge(&[entry], jury.jobs(), events)?.remove(0);
    interrupt::check().map(|()| result)
}

fn archive_of_outputs(jury: &Jury, archive: &Path) -> Result<Source> {
    let folder = jury.host().new_folder()?;
    olymp_formats::unpack(archive, &folder)?;
    // A link could point at an answer.
    let is_own = |file: &PathBuf| {
        file.canonicalize().is_ok_and(|real| folder.canonicalize().is_ok_and(|own| real.starts_with(own)))
    };
    let resources: Vec<_> = files_under(&folder)?
        .into_iter()
        .filter(is_own)
        .map(|file| (name_of(&file).into(), Content::File(file)))
        .collect();
    ensure!(!resources.is_empty(), "it holds no file");
    Ok(Source { resources, ..Source::at(archive) })
}

/// A jury's solution is built as its package says, also when it is named by its path.
fn source_at(jury: &Jury, path: &Path) -> Source {
    let own = jury.problem().solutions.iter().find(|own| is_same(own.source.path(), path));
    Source { content: Content::File(path.into()), ..own.map(|own| own.source.clone()).unwrap_or_default() }
}

fn sources_in(jury: &Jury, folder: &Path) -> Result<Vec<PathBuf>> {
    let languages = &jury.executor()?.languages;
    let (mut sources, strays): (Vec<_>, Vec<_>) =
        files_under(folder)?.into_iter().partition(|file| languages.of_file(file).is_some());
    sources.retain(|file| languages.is_program(file));
    if let [first, others @ ..] = &strays[..] {
        let more = and_more(others.len());
        jury.host().warn(&format!("not a source file, so left out: {}{more}", first.display()));
    }
    let is_output_only = jury.problem().kind == Kind::OutputOnly;
    let or_outputs =
        if is_output_only { ", and not one output for a test, named as its input is" } else { "" };
    ensure!(!sources.is_empty(), "{} holds no source file{or_outputs}", folder.display());
    sources.sort_by_cached_key(|file| natural_order(&file.to_string_lossy()));
    Ok(sources)
}
