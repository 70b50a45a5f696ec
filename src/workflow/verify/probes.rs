//! Audits the validators and the checker: gives them broken copies of two small tests.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_judge::{Jury, Legality, pool};
use olymp_problem::{Checker, Test};
use olymp_run::{BadEnding, Key};

use super::damage::{self, Damaged, Role, Shape};
use super::weakness::Weakness;

/// This many files, from the smallest to the largest, are read to see what all files have in common.
const MOST_READ: usize = 32;
const SMALL_BYTES: u64 = 16 << 10;
/// A huge count may send a program into a long loop. A program that is stopped has shown nothing.
const PATIENCE: Duration = Duration::from_secs(10);

/// The problem's files in one role, as far as they are read.
struct Survey<'a> {
    role: Role,
    shapes: Vec<Shape>,
    /// These are the smallest test that has tokens and the small test with the most tokens, each with its file.
    chosen: Vec<(&'a Test, Vec<u8>)>,
}

impl<'a> Survey<'a> {
    fn of(jury: &'a Jury, role: Role) -> Result<Survey<'a>> {
        let sized = |test: &'a Test| -> Option<(u64, &Test, PathBuf)> {
            let files = jury.files(test.data).ok()?;
            let size = files.answer.iter().chain([&files.input]).filter_map(|file| file.metadata().ok());
            let size = size.map(|file| file.len()).sum();
            Some((size, test, if role == Role::Input { files.input } else { files.answer? }))
        };
        let mut seen = HashSet::new();
        let distinct = jury.problem().root.tests().into_iter().filter(|test| seen.insert(test.data));
        let mut tests: Vec<_> = distinct.filter_map(sized).collect();
        tests.sort_by_key(|&(size, ..)| size);
        let count = tests.len().min(MOST_READ);
        let (mut shapes, mut small, mut contents) = (Vec::new(), Vec::new(), HashSet::new());
        for step in 0..count {
            let (size, test, file) = &tests[step * (tests.len() - 1) / (count - 1).max(1)];
            let bytes = files::read(file)?;
            // Equal files count only once.
            if contents.insert(Key::new().value(bytes.trim_ascii()).finish()) {
                let shape = Shape::of(&bytes);
                if *size <= SMALL_BYTES || small.is_empty() {
                    small.push((shape.tokens(), *test, bytes));
                }
                shapes.push(shape);
            }
        }
        let smallest = small.iter().position(|&(tokens, ..)| tokens > 0).unwrap_or(0);
        let fullest = (0..small.len()).max_by_key(|&index| small[index].0);
        let mut chosen = Vec::new();
        for (index, (_, test, bytes)) in small.into_iter().enumerate() {
            if index == smallest || Some(index) == fullest {
                chosen.push((test, bytes));
            }
        }
        Ok(Survey { role, shapes, chosen })
    }

    fn copies(&self, whole: &[u8]) -> Vec<Damaged> {
        damage::copies(whole, self.role, &self.shapes)
    }
}

pub fn of_validators(jury: &Jury) -> Result<Vec<Weakness>> {
    if !jury.validators().has_programs() {
        return Ok(Vec::new());
    }
    let (survey, mut found, mut reported) = (Survey::of(jury, Role::Input)?, Vec::new(), HashSet::new());
    let mut has_refused = false;
    for (test, whole) in &survey.chosen {
        let mut copies = survey.copies(whole);
        copies.retain(|copy| match &test.rules.spec {
            Some(spec) => matches!(spec.validate(&mut &copy.bytes[..]), Ok(Some(_))),
            None => copy.is_surely_broken,
        });
        copies.retain(|copy| !reported.contains(copy.damage));
        let accepts = pool::map(jury.jobs(), &copies, |copy| {
            let (file, start) = (jury.host().keep("input", &copy.bytes)?, Instant::now());
            let legality =
                jury.validators().ask_validators(&test.rules, &file, &|| start.elapsed() > PATIENCE);
            Ok(matches!(legality, Ok(Legality::Legal)))
        });
        interrupt::check()?;
        let mut damages = Vec::new();
        for (copy, is_accepted) in copies.iter().zip(accepts) {
            if is_accepted? {
                damages.push(copy.damage);
            } else {
                has_refused = true;
            }
        }
        reported.extend(damages.iter().copied());
        if !damages.is_empty() {
            found.push(Weakness::ValidatorAccepts { test: test.name.clone(), damages });
        }
    }
    // Beside a spec, a validator needs to check only what the spec cannot say.
    Ok(if has_refused && jury.problem().root.rules.spec.is_some() { Vec::new() } else { found })
}

pub fn of_checker(jury: &Jury) -> Result<Vec<Weakness>> {
    let problem = jury.problem();
    if !matches!(problem.checker, Checker::Programs(..)) || problem.kind.has_dialogue() {
        return Ok(Vec::new());
    }
    let (survey, mut found, mut reported) = (Survey::of(jury, Role::Answer)?, Vec::new(), HashSet::new());
    for (test, whole) in &survey.chosen {
        let (data, files) = (&problem.data[test.data], jury.files(test.data)?);
        let check = |bytes: &[u8]| {
            let (output, start) = (jury.host().keep("output", bytes)?, Instant::now());
            let check = jury.decider().check_until(data, &files, &output, &|| start.elapsed() > PATIENCE);
            if start.elapsed() > PATIENCE { Ok(None) } else { check.map(Some) }
        };
        // An answer may be only a hint for the checker, and no output at all.
        let right = check(whole).ok().flatten().filter(|check| check.is_accepted);
        let mut copies = survey.copies(whole);
        copies.retain(|copy| !reported.contains(copy.damage));
        let checks = pool::map(jury.jobs(), &copies, |copy| check(&copy.bytes));
        interrupt::check()?;
        let (mut accepted, mut broken, mut first_fault) = (Vec::new(), Vec::new(), None);
        for (copy, check) in copies.iter().zip(checks) {
            // If all the answers are the same, nothing shows that the output matters.
            let is_wrong = copy.is_surely_broken && survey.shapes.len() > 1;
            match (check, &right) {
                (Ok(Some(check)), Some(right))
                    if is_wrong && check.is_accepted && check.points == right.points =>
                {
                    accepted.push(copy.damage);
                }
                (Err(fault), _) if right.is_some() || fault.is::<BadEnding>() => {
                    broken.push(copy.damage);
                    first_fault.get_or_insert(format!("{fault:#}"));
                }
                _ => {}
            }
        }
        reported.extend(accepted.iter().chain(&broken).copied());
        if !accepted.is_empty() {
            found.push(Weakness::CheckerAccepts { test: test.name.clone(), damages: accepted });
        }
        found.extend(first_fault.map(|fault| Weakness::CheckerCrashes {
            test: test.name.clone(),
            damages: broken,
            fault,
        }));
    }
    Ok(found)
}
