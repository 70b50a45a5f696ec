//! `judge`: solutions against a problem's tests.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use olymp_base::{files, interrupt};
use olymp_judge::{Entry, Evaluator, Events, Plan, Report, Selection, SolutionResult, judge};
use olymp_problem::{Checker, Source, Verdict};

use super::limits::{self, Timing};
use super::open::{ProblemRequest, warn_of_unused_programs};
use super::{solutions, stress};

/// The time for shrinking, which several failed solutions share down to a sixth each.
const SHRINKING: Duration = Duration::from_secs(3);

pub struct Request {
    pub problem: ProblemRequest,
    /// Files, or folders of them.
    pub solutions: Vec<PathBuf>,
    pub language: Option<String>,
    pub all_tests: bool,
    /// Patterns of the tests to run, and of those to leave out.
    pub only: Vec<String>,
    pub skip: Vec<String>,
    /// Whether the report has room for a shrunk input when there is one solution, and when there are several.
    pub shrinks_one: bool,
    pub shrinks_several: bool,
}

pub fn run(request: &Request, events: Events) -> Result<Report> {
    let host = request.problem.host(events);
    let mut evaluator = request.problem.open(&host)?;
    evaluator.require_tests()?;
    let sources = solutions::find(&evaluator, &request.solutions, request.language.as_deref())?;
    let paths: Vec<&Path> = sources.iter().map(Source::path).collect();
    warn_of_unused_programs(&evaluator, &paths);
    // A solution that happens to be called check.py is not its own checker.
    if let Checker::Programs(checkers, _) = &evaluator.problem.checker
        && request.solutions.iter().any(|solution| files::is_same(solution, checkers[0].path()))
        && request.problem.overrides.checker.is_none()
    {
        evaluator.problem.checker = Checker::default();
    }
    let selection = Selection::new(&request.only, &request.skip, &evaluator.problem.root.tests())?;
    evaluator.prepare()?;
    limits::settle(&mut evaluator, Timing::Cached)?;

    let plan = Plan { all_tests: request.all_tests, selection, demands: Vec::new() };
    let entries: Vec<Entry> =
        sources.iter().map(|solution| Entry { runner: &evaluator, solution, plan: plan.clone() }).collect();
    let mut results = judge(&entries, evaluator.jobs(), events)?;
    if request.shrinks_several || (request.shrinks_one && sources.len() == 1) {
        shrink_failures(&evaluator, &sources, &mut results);
    }
    interrupt::check()?;
    let problem = &evaluator.problem;
    Ok(Report {
        schema: 1,
        problem: problem.name.clone(),
        limits: problem.limits,
        missing_protections: evaluator
            .executor()?
            .missing_protections
            .iter()
            .map(|(name, _)| *name)
            .collect(),
        narrowed: problem.root.tests().iter().any(|test| !plan.selection.includes(test)),
        solutions: results,
    })
}

fn shrink_failures(evaluator: &Evaluator, sources: &[Source], results: &mut [SolutionResult]) {
    let problem = &evaluator.problem;
    if problem.root.rules.spec.is_none()
        || (problem.builtin.is_none() && problem.references().next().is_none())
    {
        return;
    }
    let has_failed =
        |result: &SolutionResult| matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    let share = SHRINKING / results.iter().filter(|result| has_failed(result)).count().clamp(1, 6) as u32;
    let tests = problem.root.tests();
    for (source, result) in sources.iter().zip(results).filter(|(_, result)| has_failed(result)) {
        evaluator.host.begin("shrinking");
        let failed = result.tests.iter().position(|test| test.verdict.is_failure());
        result.shrunk = failed.and_then(|index| stress::shrink_test(evaluator, source, tests[index], share));
    }
}
