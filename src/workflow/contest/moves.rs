//! Finds the scores that have changed since the last call with the same problems and hand-ins.

use std::collections::BTreeMap;

use anyhow::Result;
use olymp_base::units::marks;
use olymp_judge::Host;
use olymp_run::{Key, Shelf};

use super::request::Request;
use super::standings::{Move, Standings};

/// Each score, by the names of its pupil and its problem.
type Scores = BTreeMap<(String, String), f64>;

/// Compares the scores with the stored ones, and stores them for the next call.
pub fn since_last_time(standings: &Standings, request: &Request, host: &Host) -> Result<Vec<Move>> {
    let store = &host.executor()?.store;
    let places = request.problems.argument.iter().chain([&request.handins]);
    let places: Vec<_> = places.map(|place| place.canonicalize().unwrap_or(place.clone())).collect();
    let key = Key::new().value(&("scores", format!("{places:?}"))).finish();

    let now = scores_of(standings);
    // The store writes JSON, where a pair cannot be a key, so the scores are kept as a list.
    let before = store.recall::<Vec<((String, String), f64)>>(Shelf::Results, &key).map(Scores::from_iter);
    let moves = before.as_ref().map_or(Vec::new(), |before| differences(before, &now));
    let has_changed = before.is_none() || !moves.is_empty();
    if has_changed && let Err(error) = store.keep(Shelf::Results, &key, &Vec::from_iter(now)) {
        host.warn(&format!("the scores are not kept for next time: {}", error.root_cause()));
    }
    Ok(moves)
}

fn scores_of(standings: &Standings) -> Scores {
    let mut scores = Scores::new();
    for row in &standings.rows {
        for (column, cell) in standings.columns.iter().zip(&row.cells) {
            if let Some(score) = cell.score() {
                scores.insert((row.name.clone(), column.name.clone()), score);
            }
        }
    }
    scores
}

fn differences(before: &Scores, now: &Scores) -> Vec<Move> {
    let mut moves = Vec::new();
    let new_keys = now.keys().filter(|key| !before.contains_key(*key));
    for key in before.keys().chain(new_keys) {
        let (from, to) = (before.get(key).copied(), now.get(key).copied());
        if from.map(marks) != to.map(marks) {
            let (pupil, problem) = key.clone();
            moves.push(Move { pupil, problem, from, to });
        }
    }
    moves
}
