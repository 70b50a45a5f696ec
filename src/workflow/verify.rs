//! `verify-problem`: whether a problem's tests are legal, and its jury's solutions are judged as declared.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::{Entry, Evaluator, Event, Events, Finding, Legality, Plan, SolutionResult, judge, pool};
use olymp_problem::Source;

use super::limits::{self, Timing};
use super::open::{ProblemRequest, warn_of_unused_programs};
use super::solutions;

pub struct Request {
    pub problem: ProblemRequest,
    pub language: Option<String>,
    pub all_tests: bool,
}

pub struct Verification {
    pub validation: Validation,
    /// Each with its name among the jury's.
    pub solutions: Vec<(String, SolutionResult)>,
}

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

impl Verification {
    fn judged(&self) -> impl Iterator<Item = &SolutionResult> {
        self.solutions
            .iter()
            .map(|(_, result)| result)
            .filter(|result| !matches!(result.finding, Finding::Skipped(_)))
    }

    pub fn has_checked_nothing(&self) -> bool {
        !self.validation.has_run && self.judged().next().is_none()
    }

    /// Olymp or the jury's programs could not do all of the job.
    pub fn is_incomplete(&self) -> bool {
        self.has_checked_nothing()
            || !self.validation.faults.is_empty()
            || self.judged().any(SolutionResult::has_judge_error)
    }

    pub fn is_sound(&self) -> bool {
        self.validation.illegal.is_empty()
            && self.judged().all(|result| result.finding == Finding::AsDeclared)
    }
}

pub fn run(request: &Request, events: Events) -> Result<Verification> {
    let host = request.problem.host(events);
    let mut evaluator = request.problem.open(&host)?;
    evaluator.require_tests()?;
    warn_of_unused_programs(&evaluator, &[]);
    if let Some(name) = &request.language {
        let mut sources: Vec<Source> =
            evaluator.problem.solutions.iter().map(|solution| solution.source.clone()).collect();
        solutions::set_language_in_its_family(&evaluator, &mut sources, name)?;
        evaluator
            .problem
            .solutions
            .iter_mut()
            .zip(sources)
            .for_each(|(solution, source)| solution.source = source);
    }
    evaluator.prepare()?;
    limits::settle(&mut evaluator, Timing::Afresh)?;

    let jury = &evaluator.problem.solutions;
    events(Event::Judging(&evaluator.problem));
    let validation = validate_tests(&evaluator)?;
    let entries: Vec<Entry> = jury
        .iter()
        .map(|solution| {
            let plan =
                Plan { all_tests: request.all_tests, demands: solution.demands.clone(), ..Plan::default() };
            Entry { runner: &evaluator, solution: &solution.source, plan }
        })
        .collect();
    let results = judge(&entries, evaluator.jobs(), events)?;
    Ok(Verification {
        validation,
        solutions: jury.iter().map(|solution| solution.name.clone()).zip(results).collect(),
    })
}

fn validate_tests(evaluator: &Evaluator) -> Result<Validation> {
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
