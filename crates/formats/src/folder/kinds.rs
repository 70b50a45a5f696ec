//! Finds out what kind of task a problem folder is, and what it builds into solutions.

use anyhow::{Context, Result, bail, ensure};
use olymp_problem::{Content, Kind, Pipes, Problem};

use super::listing::Listing;
use super::programs::{Programs, program_stem};
use super::settings::{KindName, Settings};
use crate::graders;

/// `problem.kind` is batch or interactive so far, with its files and protocol.
pub fn set_kind(problem: &mut Problem, settings: &Settings, programs: &mut Programs) -> Result<()> {
    let manager = programs.find("manager", "manager", settings.manager.as_deref())?;
    let name = settings.kind.or(manager.is_some().then_some(KindName::Communication));
    ensure!(
        name == Some(KindName::Communication) || (settings.processes.is_none() && !settings.fifos),
        "`processes` and `fifos` are for a problem with a manager"
    );
    ensure!(
        name == Some(KindName::MultiPass) || settings.passes.is_none(),
        "`passes` needs kind = \"multi-pass\""
    );
    problem.has_stated_kind = name.is_some();
    let plain = std::mem::take(&mut problem.kind);
    problem.kind = match name {
        None => plain,
        Some(KindName::Interactive) if plain.is_interactive() => plain,
        Some(KindName::Interactive) => {
            problem.missing_checker = Some(
                "the problem is interactive, and has no interactor: write one with `olymp add interact`, or play the \
                 jury yourself with `olymp run`. If it is not interactive, remove `kind` from problem.toml"
                    .into(),
            );
            plain
        }
        Some(KindName::MultiPass) => Kind::Passes {
            most: settings.passes.map_or(2, |passes| passes.get().into()),
            each: Box::new(plain),
            ends_in_batch: false,
        },
        Some(_) if plain != Kind::default() => {
            bail!("this kind of problem has no interactor and no named files")
        }
        Some(KindName::Batch) => plain,
        Some(KindName::Communication) => Kind::Managed {
            manager: manager.context("a communication problem needs manager.EXT, or the key `manager`")?,
            processes: settings.processes.map_or(1, |processes| processes.get().into()),
            pipes: if settings.fifos { Pipes::Named } else { Pipes::Standard },
        },
        Some(KindName::TwoSteps) => Kind::TwoSteps,
        Some(KindName::OutputOnly) => Kind::OutputOnly,
    };
    Ok(())
}

/// Says whether a solution talks to the jury, so that what it prints is no answer.
pub fn has_dialogue(settings: &Settings, listing: &Listing) -> bool {
    let has_manager =
        settings.manager.is_some() || listing.top().any(|(name, _)| program_stem(name) == Some("manager"));
    settings.kind.map_or(has_manager, |kind| matches!(kind, KindName::Communication | KindName::MultiPass))
}

/// Sets the files of `graders`, and the defines.
pub fn set_additions(problem: &mut Problem, settings: &Settings, listing: &Listing) {
    let in_graders = listing.files.iter().filter(|(name, _)| name.starts_with("graders/"));
    let files: Vec<Content> = in_graders.map(|(_, file)| file.clone()).collect();
    problem.additions =
        graders::additions(&files, Some(settings.solution_name.as_deref().unwrap_or("solution")));
    problem.needs_addition = problem.additions.iter().any(|addition| addition.entry.is_some());
    problem.defines = settings.defines.clone();
}
