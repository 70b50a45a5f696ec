//! `contest`: marks a class's hand-ins on several problems.

mod cell;
mod classes;
mod copies;
mod corrections;
mod dialogues;
mod feedback;
mod handins;
mod kinds;
mod likeness;
mod marking;
mod matching;
mod moves;
mod names;
mod patterns;
mod problem_names;
mod problems;
mod pupils;
mod request;
mod roster;
mod slips;
mod sorting;
mod standings;
mod unused;
mod versions;

use anyhow::Result;
pub use cell::{Cell, Fault, Judged, SourceFile};
use corrections::PlacedFiles;
pub use likeness::SuspectTest;
use marking::Keys;
use olymp_judge::{Events, Host};
pub use problems::ContestSetup;
pub use request::Request;
pub use standings::{Column, Move, Row, Standings};
pub use unused::Reason;

pub struct Marked {
    pub standings: Standings,
    /// If feedback was asked for, this has what each pupil may see of their own row.
    pub feedback: Vec<Row>,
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
    let items = handins::list(&request.handins, &host)?;
    let placed = PlacedFiles::find(&setup.handins, &items, &tasks)?;
    let class = sorting::sort(items, &setup, &placed.problems, &tasks, &host)?;
    let coach_marks = corrections::coach_marks(&setup.marks, &class, &tasks, &host)?;
    let (versions, unused) = versions::find(&class, &tasks, request.language.as_deref())?;
    placed.require_pupils(class.unused.iter().chain(&unused))?;
    let keys: Vec<Keys> = tasks.iter().map(Keys::of).collect::<Result<_>>()?;
    let results = marking::mark(&versions, &tasks, &keys, request.is_fresh, &host)?;
    let mut standings = Standings::new(&setup, &tasks, &class, &versions, results, unused, coach_marks);
    standings.missing_protections =
        host.executor()?.missing_protections.iter().map(|(name, _)| *name).collect();
    standings.moves = moves::since_last_time(&standings, request, &host)?;
    if request.gives_page || request.gives_feedback {
        dialogues::add(&mut standings, &versions, &tasks, &keys, request.is_fresh, &host)?;
    }
    let feedback = if request.gives_feedback {
        feedback::for_all(&standings, &versions, &tasks, &keys, request.is_fresh, &host)?
    } else {
        Vec::new()
    };
    Ok(Marked { standings, feedback })
}
