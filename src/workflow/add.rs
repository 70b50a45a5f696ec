//! `add`: writes a checker, a brute force or an interactor that reads the input already, for the user to finish.

mod program;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::entries;
use olymp_base::save::{self, Batch};
use olymp_formats::{Listing, is_one_problem, problem_of, read_own};
use olymp_judge::{Events, Jury, Purpose};
use olymp_problem::{Answer, Checker, Content, Kind, Problem, Protocol, Source};
use olymp_run::Languages;
use olymp_spec::Spec;
pub use program::Role;

use super::infer;
use super::open::{ProblemRequest, main_source};
use crate::builtin;

pub struct Added {
    pub role: Role,
    pub file: PathBuf,
    pub reading: InputReading,
    /// The problem does not find the file by itself, so a flag has to name it.
    pub needs_flag: bool,
}

/// Says how the new program knows what an input looks like.
pub enum InputReading {
    Spec,
    /// This is the text of the draft.
    Draft(String),
    /// The user has to read the input, for this reason.
    ByHand(String),
}

pub fn run(role: Role, request: &ProblemRequest, events: Events) -> Result<Added> {
    let request =
        ProblemRequest { argument: request.argument.clone().or_else(problem_here), ..request.clone() };
    let host = request.host(events);
    let jury = request.open(Purpose::Reading, &host)?;
    let problem = jury.problem();
    let folder = problem.own_folder.as_deref().unwrap_or(Path::new("."));
    let needs_flag = problem.own_folder.is_none() && request.argument.is_some();
    let file = folder.join(role.file_name());
    let file = file.strip_prefix(".").unwrap_or(&file).to_owned();
    ensure!(
        !needs_flag || !is_one_problem(folder),
        "olymp cannot add {} to {}, and does not write it into a problem's folder; run this in another folder",
        file.display(),
        problem.name
    );
    refuse_second_program(role, problem, folder, &file)?;

    let (spec, reading) = find_spec(role, &jury);
    let text = program::write(role, spec.as_ref(), &problem.kind)?;
    if problem.own_folder.is_some() {
        check_that_it_fits(role, folder, &text).with_context(|| format!("cannot add {}", file.display()))?;
    }
    let mut batch = Batch::default();
    batch.create(&file, text.as_bytes())?;
    batch.commit()?;
    let has_both = match role {
        Role::Check => problem.kind.is_interactive(),
        Role::Interact => matches!(problem.checker, Checker::Programs(..)),
        Role::Brute => false,
    };
    if has_both && !needs_flag {
        host.warn(
            "beside an interactor, a checker reads only what the interactor writes to the file in its second \
             argument; most interactive problems need no checker",
        );
    }
    Ok(Added { role, file, reading, needs_flag })
}

fn problem_here() -> Option<PathBuf> {
    let here = Path::new(".");
    if is_one_problem(here) { Some(here.into()) } else { problem_of(&main_source(None).ok()?) }
}

fn refuse_second_program(role: Role, problem: &Problem, folder: &Path, file: &Path) -> Result<()> {
    let has_same_stem = |path: &PathBuf| {
        Languages::is_source(path)
            && path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role.stem()))
    };
    ensure!(!save::is_taken(file), "{} exists already, and `add` never replaces a file", file.display());
    let own = program_in_role(role, problem).filter(|_| problem.own_folder.is_some());
    let existing = own.map(|source| source.path().to_owned());
    if let Some(existing) = existing.or(entries(folder)?.into_iter().find(has_same_stem)) {
        bail!("{} is the {} already; edit it, or move it away first", existing.display(), role.title());
    }
    Ok(())
}

fn program_in_role(role: Role, problem: &Problem) -> Option<&Source> {
    match (role, &problem.checker, &problem.kind) {
        (Role::Check, Checker::Programs(checkers, _), _) => checkers.first(),
        (Role::Interact, _, kind) => kind.partner().map(|partner| partner.source()),
        (Role::Brute, ..) => problem.brute_force.as_ref(),
        _ => None,
    }
}

fn find_spec(role: Role, jury: &Jury) -> (Option<Spec>, InputReading) {
    let problem = jury.problem();
    if let Some(spec) = &problem.root.rules.spec {
        return (Some(spec.clone()), InputReading::Spec);
    }
    if problem.root.tests().is_empty() {
        return (
            None,
            InputReading::ByHand("there is no input.spec, and no sample to draft one from".into()),
        );
    }
    // A judge's page shows the two sides of a dialogue as an input and an answer.
    let has_answers = problem.data.iter().any(|data| matches!(data.answer, Answer::Stored(_)));
    if role == Role::Interact && problem.missing_checker.is_some() && has_answers {
        let why = "there is no input.spec, and the samples look like a dialogue, not like the jury's inputs";
        return (None, InputReading::ByHand(why.into()));
    }
    match infer::draft(jury, None, None) {
        Ok(draft) => (Some(draft.spec), InputReading::Draft(draft.text)),
        Err(error) => (None, InputReading::ByHand(format!("{error:#}"))),
    }
}

/// Reads the folder as it would be with the new file, since `problem.toml` may not allow such a program.
fn check_that_it_fits(role: Role, folder: &Path, text: &str) -> Result<()> {
    let mut listing = Listing::of_folder(folder)?;
    let name = role.file_name();
    listing
        .files
        .insert(name.clone(), Content::Memory { name: name.into(), bytes: text.as_bytes().to_vec().into() });
    let problem = read_own(&listing, &builtin::builtins())?;
    let protocol = match (role, &problem.checker, &problem.kind) {
        (Role::Check, Checker::Programs(_, protocol), _) => *protocol,
        (Role::Interact, _, Kind::Interactive { protocol, .. }) => *protocol,
        _ => return Ok(()),
    };
    ensure!(
        matches!(protocol, Protocol::Testlib | Protocol::Ejudge),
        "it follows testlib's protocol, but problem.toml asks for `{}`; remove `checker_protocol` there",
        protocol.name()
    );
    Ok(())
}
