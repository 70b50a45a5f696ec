//! Makes each subtask's inputs by their recipes, and has them validated and answered.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::text::counted;
use olymp_base::units::seconds;
use olymp_base::{files, interrupt};
use olymp_judge::{Jury, Legality, hash_of_plain, pool};
use olymp_problem::{Group, TestData};

use super::recipes::{self, Recipe};
use super::suite::{NewTest, Suite, parts, patience};
use crate::workflow::stress;

pub fn draw_tests(jury: &Jury, suite: &mut Suite) -> Result<()> {
    for (part, group) in parts(jury.problem()) {
        let title = part.map_or(jury.problem().name.clone(), |number| format!("subtask {number}"));
        jury.host().begin(&format!("making the tests of {title}"));
        let mut losses = Vec::new();
        let mut tests = legal_inputs(jury, group, part.unwrap_or(0), &mut losses).context(title.clone())?;
        if !jury.problem().kind.has_dialogue() {
            tests = answered(jury, tests, &mut losses).context(title.clone())?;
        }
        let needed: Vec<usize> = group.needs.iter().filter_map(|name| name.parse().ok()).collect();
        let is_new = |test: &NewTest| !needed.iter().any(|&number| suite.has(Some(number), &test.hash));
        if tests.iter().any(is_new) {
            tests.retain(is_new);
        }
        for test in tests {
            let stem = format!("{:02}-{}", suite.len() + 1, test.kind.name());
            suite.add(test, &stem, &[part]);
        }
        losses.dedup();
        ensure!(!suite.is_bare(part), "{title} gets no test: {}", losses.join("; "));
        losses.iter().for_each(|loss| jury.host().warn(&format!("{title}: {loss}")));
    }
    Ok(())
}

enum Drawn {
    Legal(NewTest),
    Refused(String),
    NotMade(String),
}

/// The shortest first. `losses` gets the reasons why there are not more.
fn legal_inputs(
    jury: &Jury,
    group: &Group,
    subtask: usize,
    losses: &mut Vec<String>,
) -> Result<Vec<NewTest>> {
    let spec = group.rules.spec.as_ref().context("there is no input.spec")?;
    let recipes = recipes::of(spec, subtask);
    let drawn = pool::map(jury.jobs(), &recipes, |recipe: &Recipe| {
        interrupt::check()?;
        let bytes = match recipe.make(spec) {
            Ok(bytes) => bytes,
            Err(why) => return Ok(Drawn::NotMade(why)),
        };
        let (input, purpose) = (jury.host().keep("input", &bytes)?, recipe.conditions.clone());
        Ok(match jury.validators().validate(&group.rules, &input, &interrupt::is_requested)? {
            Legality::Illegal(reason) => Drawn::Refused(reason),
            _ => Drawn::Legal(NewTest {
                kind: recipe.kind,
                hash: hash_of_plain(&bytes),
                input,
                answer: None,
                purpose,
            }),
        })
    });
    interrupt::check()?;
    let (mut tests, mut refusals) = (Vec::<NewTest>::new(), Vec::new());
    for (recipe, drawn) in recipes.iter().zip(drawn) {
        match drawn? {
            Drawn::Legal(test) if tests.iter().all(|known| known.hash != test.hash) => tests.push(test),
            Drawn::Refused(reason) => refusals.push(reason),
            Drawn::NotMade(why) if recipe.conditions.is_none() => losses.push(format!("input.spec: {why}")),
            Drawn::Legal(_) | Drawn::NotMade(_) => {}
        }
    }
    if let Some(first) = refusals.first() {
        let inputs = counted(refusals.len(), "input");
        losses.push(format!("the validator refuses {inputs} that input.spec allows, such as: {first}"));
    }
    tests.sort_by_cached_key(|test| fs::metadata(&test.input).map_or(0, |file| file.len()));
    Ok(tests)
}

/// A slow reference answers as far as it can. Only a brute force may also crash.
fn answered(jury: &Jury, tests: Vec<NewTest>, losses: &mut Vec<String>) -> Result<Vec<NewTest>> {
    jury.reference().prepare()?;
    let (patience, first_fault) = (patience(jury), AtomicUsize::new(usize::MAX));
    let numbered: Vec<(usize, &NewTest)> = tests.iter().enumerate().collect();
    let answers = pool::map(jury.jobs(), &numbered, |&(index, test)| {
        let (answer, start) = (jury.host().keep("answer", b"")?, Instant::now());
        let is_late = || start.elapsed() > patience;
        let is_cancelled =
            || is_late() || interrupt::is_requested() || first_fault.load(Ordering::Relaxed) < index;
        ensure!(!is_cancelled(), "cancelled");
        let solved = jury.reference().solve(&TestData::default(), &test.input, &answer, &is_cancelled);
        if solved.is_err() {
            first_fault.fetch_min(index, Ordering::Relaxed);
        }
        match solved {
            Err(_) if is_late() => Ok(Err(format!("the reference took over {} s", seconds(patience)))),
            Err(fault) if jury.reference().is_slow() => Ok(Err(format!("{fault:#}"))),
            solved => solved.map(|()| Ok(answer)),
        }
    });
    interrupt::check()?;
    jury.executor()?.check_disk()?;
    let (all, mut answered) = (tests.len(), Vec::new());
    for (test, answer) in tests.into_iter().zip(answers) {
        match answer {
            Ok(Ok(answer)) => answered.push(NewTest { answer: Some(answer), ..test }),
            Ok(Err(why)) => {
                let (lost, bytes) = (counted(all - answered.len(), "test"), fs::metadata(test.input)?.len());
                losses.push(format!(
                    "left out {lost} of {bytes} bytes or more, for lack of a fast solution in solutions/accepted: {why}"
                ));
                break;
            }
            Err(fault) => {
                let example = stress::Example { input: &files::read(&test.input)?, answer: None };
                let saved = stress::save_input(jury, example, stress::Keep::OutsideTests)?.input;
                bail!("on a legal input, now saved as {}, {fault:#}", saved.display());
            }
        }
    }
    Ok(answered)
}
