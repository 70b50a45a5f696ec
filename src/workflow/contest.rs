//! `contest`: marks a class's hand-ins on several problems.

mod classes;
mod feedback;
mod handins;
mod likeness;
mod marking;
mod names;
mod problems;
mod request;
mod sorting;
mod standings;
mod versions;

use anyhow::Result;
pub use feedback::Feedback;
use olymp_judge::{Events, Host};
pub use problems::ContestSetup;
pub use request::Request;
pub use standings::{Cell, Column, Move, Row, Standings};

pub struct Marked {
    pub standings: Standings,
    /// For each row, if it was asked for.
    pub feedback: Vec<Feedback>,
}

pub fn run(request: &Request, events: Events) -> Result<Marked> {
    let setup = ContestSetup::read(request)?;
    let host = Host::new(
        events,
        !request.problems.no_sandbox,
        setup.paths().chain([request.handins.clone()]).collect(),
    );
    let tasks = setup.open(&request.problems, &host)?;
    host.begin("sorting the hand-ins");
    let class = sorting::sort(handins::list(&request.handins, &host)?, &setup, &tasks, &host)?;
    let (versions, unused) = versions::find(&class, &tasks, request.language.as_deref())?;
    let marks = marking::mark(&versions, &tasks, request.is_fresh, &host)?;
    let mut standings = Standings::new(&setup.name, &tasks, &class, &versions, marks, unused);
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
