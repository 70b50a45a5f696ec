//! `build`: makes a problem's tests from its spec, and more that stop its wrong solutions.

mod answers;
mod attacking;
mod drawing;
mod folder;
mod inputs;
mod plan;
mod searching;
mod solutions;
mod suite;

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use folder::BuiltFolder;
use olymp_base::interrupt;
use olymp_judge::{Events, Purpose};
pub use solutions::{Disagreement, Note};
use suite::Suite;
pub use suite::Tally;

use super::open::ProblemRequest;
use super::stress;
use super::verify::validation;

pub struct Request {
    pub problem: ProblemRequest,
    /// One search tries this many new inputs.
    pub inputs: usize,
}

pub enum BuildResult {
    Built(Built),
    /// Nothing in the problem's folder has changed.
    Disagreed(Box<Disagreement>),
}

pub struct Built {
    pub folder: PathBuf,
    pub tests: usize,
    pub tallies: Vec<Tally>,
    /// Each note comes after the name of its solution.
    pub notes: Vec<(String, Note)>,
    /// These are the user's own files in the folder, which stay.
    pub kept: Vec<String>,
}

pub fn run(request: &Request, events: Events) -> Result<BuildResult> {
    interrupt::catch()?;
    let folder = BuiltFolder::of(&own_folder(&request.problem)?);
    let host = request.problem.host(events);
    let mut suite = Suite::new(&request.problem, &host, folder.rest_of_problem()?);

    let jury = suite.open()?;
    if let Some(comment) = stress::saved_draft::doubts_in_spec(&jury).first() {
        bail!(
            "the tests could be illegal, because input.spec still has this comment: {comment}\nCheck the spec against \
             the statement, correct it if needed, and delete each such comment"
        );
    }
    if let Some((test, reason)) = validation::run(&jury)?.illegal.first() {
        bail!("test {test} is illegal: {reason}");
    }
    stress::check_reference_on_samples(&jury, suite::patience(&jury))?;
    // This is noted before the work starts, so that an edit during the build makes the tests out of date.
    let origin = jury.origin_of_new_tests()?;
    suite.note_own_tests(&jury)?;
    drawing::draw_tests(&jury, &mut suite)?;

    let mut notes = solutions::stop_wrong_solutions(&mut suite, request.inputs)?;
    if let Some(disagreement) =
        solutions::compare_right_solutions(&suite.open()?, request.inputs, &mut notes)?
    {
        return Ok(BuildResult::Disagreed(Box::new(disagreement)));
    }
    host.begin("writing the tests");
    let kept = folder.replace(&suite.files(), &origin)?;
    Ok(BuildResult::Built(Built {
        folder: folder.path,
        tests: suite.len(),
        tallies: suite.tallies(),
        notes,
        kept,
    }))
}

/// Gives the problem's folder, and fails if tests cannot be built in it.
fn own_folder(request: &ProblemRequest) -> Result<PathBuf> {
    // Its warnings may be about the old tests. The others come again when the suite is opened.
    let host = request.host(&|_| {});
    let jury = request.open(Purpose::Reading, &host)?;
    let problem = jury.problem();
    let name = &problem.name;
    let folder = problem.own_folder.clone().with_context(|| {
        format!("{name} is not a problem folder, and olymp builds tests only in such a folder; make one with `olymp export --format folder`")
    })?;
    ensure!(
        problem.root.rules.spec.is_some(),
        "{name} has no input.spec to make tests from; `olymp infer` drafts one from the statement and the samples"
    );
    ensure!(
        jury.reference().exists() || problem.kind.has_dialogue(),
        "{name} has no solution to give the answers; put one in solutions/accepted"
    );
    Ok(folder)
}
