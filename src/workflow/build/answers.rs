//! Runs the reference on new tests, and chooses among the random ones by their answers.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use olymp_base::text::counted;
use olymp_base::units::seconds;
use olymp_base::{files, interrupt};
use olymp_judge::{Jury, pool};
use olymp_problem::TestData;

use super::plan::Kind;
use super::suite::{NewTest, patience};
use crate::workflow::stress;

/// An accepted solution may be slow on a pattern or two. After this many, it is taken to be slow on all longer inputs.
const MOST_LATE_ANSWERS: usize = 4;

/// Keeps the tests that the reference can answer, in their order. Its crash is an error, unless it is a brute force.
pub fn answered(jury: &Jury, mut tests: Vec<NewTest>, losses: &mut Vec<String>) -> Result<Vec<NewTest>> {
    jury.reference().prepare()?;
    let (patience, is_slow) = (patience(jury), jury.reference().is_slow());
    let most_faults = if is_slow { 1 } else { MOST_LATE_ANSWERS };
    // Each test is known by its length and its index, so that the shortest come first.
    let mut order: Vec<(u64, usize)> = tests.iter().map(|test| test.bytes).zip(0..).collect();
    order.sort_unstable();
    let faults = Mutex::new(Vec::new());
    let faults = || faults.lock().unwrap_or_else(PoisonError::into_inner);
    let answers = pool::map(jury.jobs(), &order, |&place| {
        let (answer, start) = (jury.host().keep("answer", b"")?, Instant::now());
        let is_late = || start.elapsed() > patience;
        let is_given_up = || faults().iter().filter(|&&fault| fault < place).count() >= most_faults;
        let is_cancelled = || is_late() || interrupt::is_requested() || is_given_up();
        ensure!(!is_cancelled(), "cancelled");
        let solved =
            jury.reference().solve(&TestData::default(), &tests[place.1].input, &answer, &is_cancelled);
        if solved.is_err() {
            faults().push(place);
        }
        match solved {
            Err(_) if is_late() => Ok(Err(format!("the reference took over {} s", seconds(patience)))),
            Err(fault) if is_slow => Ok(Err(format!("{fault:#}"))),
            solved => solved.map(|()| Ok(answer)),
        }
    });
    interrupt::check()?;
    jury.executor()?.check_disk()?;
    let mut unanswered = Vec::new();
    for ((_, index), answer) in order.into_iter().zip(answers) {
        match answer {
            _ if unanswered.len() == most_faults => break,
            Ok(Ok(answer)) => tests[index].answer = Some(answer),
            Ok(Err(why)) => unanswered.push((index, why)),
            Err(fault) => {
                let example = stress::Example { input: &files::read(&tests[index].input)?, answer: None };
                let saved = stress::save_input(jury, example, stress::Keep::OutsideTests)?.input;
                bail!("on a legal input, now saved as {}, {fault:#}", saved.display());
            }
        }
    }
    if let Some((first, why)) = unanswered.first() {
        let lost = counted(tests.iter().filter(|test| test.answer.is_none()).count(), "test");
        let NewTest { bytes, purpose, .. } = &tests[*first];
        let pattern = purpose.as_ref().map_or(String::new(), |purpose| format!(" on {purpose}"));
        losses.push(format!(
            "skipped {lost} of {bytes} bytes or more, because solutions/accepted has no fast solution: {why}{pattern}"
        ));
    }
    tests.retain(|test| test.answer.is_some());
    Ok(tests)
}

/// Keeps at most this many of the random tests. Each kind of answer gets its turn, so that a rare one is not lost.
pub fn with_varied_answers(tests: Vec<NewTest>, most_random: usize) -> Result<Vec<NewTest>> {
    let (random, mut kept): (Vec<_>, Vec<_>) = tests.into_iter().partition(|test| test.kind == Kind::Random);
    let (mut counts, mut turns) = (HashMap::new(), Vec::new());
    for test in random {
        let answer = test.answer.as_deref().map(files::read).transpose()?.unwrap_or_default();
        // This tells YES from NO, and -1 from 0 and from a large number.
        let count = counts.entry((answer.len().checked_ilog2(), answer.first().copied())).or_insert(0);
        *count += 1;
        turns.push((*count, test));
    }
    turns.sort_by_key(|(turn, _)| *turn);
    kept.extend(turns.into_iter().take(most_random).map(|(_, test)| test));
    Ok(kept)
}
