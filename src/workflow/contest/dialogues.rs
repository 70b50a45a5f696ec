//! Records the dialogues that the pages show for interactive problems. Each takes a run of its own, so it is kept.

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::{Host, Runner, SolutionResult, Transcript, pool};
use olymp_run::{Key, Shelf};

use super::cell::Judged;
use super::marking::Keys;
use super::problems::Task;
use super::standings::Standings;
use super::versions::Version;
use crate::workflow::rerun;

pub fn add(
    standings: &mut Standings,
    versions: &[Version],
    tasks: &[Task],
    keys: &[Keys],
    is_fresh: bool,
    host: &Host,
) -> Result<()> {
    for (problem, task) in tasks.iter().enumerate().filter(|(_, task)| rerun::has_interactor(&task.jury)) {
        host.begin("running failed tests again, to record their dialogues");
        let recorder = Recorder { task, keys: &keys[problem], is_fresh };
        let cells = standings.rows.iter_mut().map(|row| &mut row.cells[problem]);
        let counted: Vec<&mut Judged> = cells.filter_map(|cell| cell.best.as_mut()).collect();
        let recorded = pool::map(task.jury.jobs(), &counted, |judged| {
            let record = |place| (place, recorder.record(&versions[judged.version], &judged.result, place));
            Ok(shown_places(&judged.result).into_iter().map(record).collect::<Vec<_>>())
        });
        interrupt::check()?;
        for (judged, dialogues) in counted.into_iter().zip(recorded) {
            for (place, dialogue) in dialogues? {
                if let Some(evidence) = &mut judged.result.tests[place].evidence {
                    evidence.dialogue = dialogue;
                }
            }
        }
    }
    Ok(())
}

/// Gives the samples that lost points, and the first secret test that did. Only the coach sees that one.
fn shown_places(result: &SolutionResult) -> Vec<usize> {
    let tests = &result.tests;
    let lost = (0..tests.len()).filter(|&place| tests[place].has_lost_points());
    let (mut places, secret): (Vec<usize>, Vec<usize>) = lost.partition(|&place| tests[place].is_sample);
    places.extend(secret.first());
    places
}

struct Recorder<'a> {
    task: &'a Task<'a>,
    keys: &'a Keys,
    is_fresh: bool,
}

impl Recorder<'_> {
    /// Whatever goes wrong here costs only the dialogue.
    fn record(&self, version: &Version, result: &SolutionResult, place: usize) -> Option<Transcript> {
        interrupt::check().ok()?;
        let (jury, verdict) = (&self.task.jury, result.tests[place].verdict);
        let (store, data) = (&jury.executor().ok()?.store, jury.problem().root.tests()[place].data);
        let build = jury.build(&version.source);
        let solution = self.keys.of_solution(jury, &version.source, &build)?;
        let key = Key::new().value(&("dialogue", solution, &self.keys.tests[data], verdict.code())).finish();
        if let Some(known) = store.recall(Shelf::Results, &key).filter(|_| !self.is_fresh) {
            return Some(known);
        }
        let dialogue = rerun::dialogue(jury, &build.submission.ok()?, data, verdict)?;
        // If it is not kept, the next call records it again.
        let _ = store.keep(Shelf::Results, &key, &dialogue);
        Some(dialogue)
    }
}
