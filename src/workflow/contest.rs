//! `contest`: marks a class's hand-ins on several problems.

mod classes;
mod feedback;
mod handins;
mod likeness;
mod marking;
mod memory;
mod names;
mod problems;
mod sharing;
mod sorting;
mod standings;
mod versions;

use std::path::PathBuf;

use anyhow::Result;
pub use feedback::Feedback;
use olymp_judge::{Events, Host};
pub use standings::{Cell, Column, Move, Row, Standings};

use super::open::ProblemRequest;

pub struct Request {
    /// Its argument is a folder of problems, a `contest.toml` or one problem. Its flags hold for each problem.
    pub problems: ProblemRequest,
    pub handins: PathBuf,
    pub language: Option<String>,
    /// Each takes the place of the contest's own.
    pub pattern: Option<String>,
    pub roster: Option<PathBuf>,
    /// The files that reports will replace.
    pub reports: Vec<PathBuf>,
    /// No earlier result is used.
    pub is_fresh: bool,
    pub gives_feedback: bool,
}

pub struct Marked {
    pub standings: Standings,
    /// For each row, if it was asked for.
    pub feedback: Vec<Feedback>,
}

pub fn run(request: &Request, events: Events) -> Result<Marked> {
    let plan = problems::Plan::read(request)?;
    let host = Host::new(
        events,
        !request.problems.no_sandbox,
        plan.paths().chain([request.handins.clone()]).collect(),
    );
    let tasks = plan.open(&request.problems, &host)?;
    host.begin("sorting the hand-ins");
    let class = sorting::sort(handins::list(&request.handins, &host)?, &plan, &tasks, &host)?;
    let (versions, unused) = versions::find(&class, &tasks, request.language.as_deref())?;
    let marks = marking::mark(&versions, &tasks, request.is_fresh, &host)?;
    let mut standings = Standings::new(&plan.name, &tasks, &class, &versions, marks, unused);
    standings.missing_protections =
        host.executor()?.missing_protections.iter().map(|(name, _)| *name).collect();
    standings.point_out_likenesses();
    standings.compare_with_last_time(request, host.executor()?)?;
    let feedback = if request.gives_feedback {
        feedback::for_all(&standings, &versions, &tasks, request.is_fresh, &host)?
    } else {
        Vec::new()
    };
    Ok(Marked { standings, feedback })
}
