//! Validates every test of a problem.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_judge::{Event, Jury, Legality, pool};
use olymp_problem::Test;
use olymp_spec::Reach;

#[derive(Default)]
pub struct Validation {
    pub distinct_tests: usize,
    /// Whether a spec or a validator looked at any test.
    pub has_run: bool,
    /// Each item is a test's name and the reason.
    pub illegal: Vec<(String, String)>,
    /// These tests could not be made or validated.
    pub faults: Vec<(String, String)>,
    /// These are the reasons why validators did not run.
    pub unchecked: BTreeSet<String>,
    /// This says, by a test's name, which bounds of the spec the test reaches.
    pub reaches: HashMap<String, Reach>,
}

pub fn run(jury: &Jury) -> Result<Validation> {
    let (tests, events) = (jury.problem().root.tests(), jury.host().events);
    events(Event::Stage { label: "validating", steps: Some(tests.len()) });
    let legalities = pool::map(jury.jobs(), &tests, |test| {
        interrupt::check()?;
        let legality = examine(jury, test);
        events(Event::Advanced(1));
        legality
    });
    interrupt::check()?;
    let distinct_tests = tests.iter().map(|test| test.data).collect::<HashSet<_>>().len();
    let mut validation = Validation { distinct_tests, ..Validation::default() };
    for (test, legality) in tests.iter().zip(legalities) {
        let legality = legality.map(|(legality, reach)| {
            validation.reaches.extend(reach.map(|reach| (test.name.clone(), reach)));
            legality
        });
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

fn examine(jury: &Jury, test: &Test) -> Result<(Legality, Option<Reach>)> {
    let input = jury.files(test.data)?.input;
    let reach = match &test.rules.spec {
        Some(spec) => match spec.measure(&mut files::open(&input)?)? {
            Ok(reach) => Some(reach),
            Err(broken) => return Ok((Legality::Illegal(broken), None)),
        },
        None => None,
    };
    Ok((jury.validators().ask_validators(&test.rules, &input, &|| false)?, reach))
}
