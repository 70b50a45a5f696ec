//! Validates every test of a problem.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::{Evaluator, Event, Legality, pool};

#[derive(Default)]
pub struct Validation {
    pub distinct_tests: usize,
    /// Whether a spec or a validator looked at any test.
    pub has_run: bool,
    /// By test, with the reason.
    pub illegal: Vec<(String, String)>,
    /// Tests that could not be made or validated.
    pub faults: Vec<(String, String)>,
    /// Why validators did not run.
    pub unchecked: BTreeSet<String>,
}

pub fn run(evaluator: &Evaluator) -> Result<Validation> {
    let (tests, events) = (evaluator.problem.root.tests(), evaluator.host.events);
    events(Event::Stage { label: "validating", steps: Some(tests.len()) });
    let legalities = pool::map(evaluator.jobs(), &tests, |test| {
        interrupt::check()?;
        let legality = evaluator
            .files(test.data)
            .and_then(|files| evaluator.validate(&test.rules, &files.input, &|| false));
        events(Event::Advanced(1));
        legality
    });
    interrupt::check()?;
    let distinct_tests = tests.iter().map(|test| test.data).collect::<HashSet<_>>().len();
    let mut validation = Validation { distinct_tests, ..Validation::default() };
    for (test, legality) in tests.iter().zip(legalities) {
        validation.has_run |= !matches!(legality, Ok(Legality::Unchecked(_)));
        match legality {
            Ok(Legality::Legal) => {}
            Ok(Legality::Illegal(reason)) => validation.illegal.push((test.name.clone(), reason)),
            Ok(Legality::Unchecked(reason) | Legality::LegalInPart(reason)) => {
                validation.unchecked.insert(reason);
            }
            Err(error) => validation.faults.push((test.name.clone(), format!("{error:#}"))),
        }
    }
    Ok(validation)
}
