//! `verify-problem`: checks that a problem's tests are legal, and that its solutions get their declared verdicts.
//! It also audits the problem for weak places.

mod answers;
mod coverage;
mod damage;
mod lengths;
mod margin;
mod probes;
mod self_tests;
mod statement;
pub(super) mod validation;
mod weakness;

use anyhow::Result;
pub use margin::Margin;
use olymp_judge::{Entry, Event, Events, Finding, Plan, Purpose, SolutionResult, judge};
use olymp_problem::Limits;
pub use self_tests::SelfTestResult;
pub use validation::Validation;
pub use weakness::{Timed, Weakness};

use super::open::ProblemRequest;

pub struct Request {
    pub problem: ProblemRequest,
    pub language: Option<String>,
    pub all_tests: bool,
}

pub struct Verification {
    pub problem: String,
    pub limits: Limits,
    pub validation: Validation,
    /// Each result comes after the name of its self-test.
    pub self_tests: Vec<(String, SelfTestResult)>,
    /// Each result comes after the name of its solution.
    pub solutions: Vec<(String, SolutionResult)>,
    pub margin: Margin,
    /// These are only warnings. They do not make the problem unsound.
    pub weaknesses: Vec<Weakness>,
}

impl Verification {
    fn judged(&self) -> impl Iterator<Item = &SolutionResult> {
        self.solutions
            .iter()
            .map(|(_, result)| result)
            .filter(|result| !matches!(result.finding, Finding::Skipped(_)))
    }

    fn count_self_tests(&self, has_outcome: impl Fn(&SelfTestResult) -> bool) -> usize {
        self.self_tests.iter().filter(|(_, outcome)| has_outcome(outcome)).count()
    }

    pub fn failed_self_tests(&self) -> usize {
        self.count_self_tests(|outcome| matches!(outcome, SelfTestResult::Failed(_)))
    }

    pub fn has_checked_nothing(&self) -> bool {
        !self.validation.has_run
            && self.judged().next().is_none()
            && self.count_self_tests(|outcome| !matches!(outcome, SelfTestResult::Skipped(_))) == 0
    }

    /// Whether olymp or the jury's programs could not do all of the job.
    pub fn is_incomplete(&self) -> bool {
        self.has_checked_nothing()
            || !self.validation.faults.is_empty()
            || self.count_self_tests(|outcome| matches!(outcome, SelfTestResult::NotRun(_))) > 0
            || self.judged().any(SolutionResult::has_judge_error)
    }

    pub fn is_sound(&self) -> bool {
        self.validation.illegal.is_empty()
            && self.failed_self_tests() == 0
            && self.judged().all(|result| result.finding == Finding::AsDeclared)
    }
}

pub fn run(request: &Request, events: Events) -> Result<Verification> {
    let host = request.problem.host(events);
    let mut problem = request.problem.clone();
    problem.flags.jury_language.clone_from(&request.language);
    let jury = problem.open(Purpose::Verifying, &host)?;
    let solutions = &jury.problem().solutions;
    events(Event::Judging(jury.problem()));
    let validation = validation::run(&jury)?;
    let self_tests = self_tests::run(&jury)?;
    let entries: Vec<Entry> = solutions
        .iter()
        .map(|solution| {
            let plan =
                Plan { all_tests: request.all_tests, demands: solution.demands.clone(), ..Plan::default() };
            Entry { runner: &jury, solution: &solution.source, plan }
        })
        .collect();
    let results = judge(&entries, jury.jobs(), events)?;
    host.begin("auditing");
    let margin = margin::measure(&jury, &results)?;
    let mut weaknesses = probes::of_validators(&jury)?;
    weaknesses.extend(probes::of_checker(&jury)?);
    weaknesses.extend(statement::differences(&jury));
    weaknesses.extend(margin.weaknesses());
    weaknesses.extend(coverage::unreached_bounds(jury.problem(), &validation.reaches));
    weaknesses.extend(coverage::duplicates(&jury));
    weaknesses.extend(answers::trivial_answers(&jury));
    Ok(Verification {
        problem: jury.problem().name.clone(),
        limits: jury.problem().limits,
        margin,
        weaknesses,
        validation,
        self_tests,
        solutions: solutions.iter().map(|solution| solution.name.clone()).zip(results).collect(),
    })
}
