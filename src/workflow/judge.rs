//! `judge`: solutions against a problem's tests.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use olymp_base::{files, interrupt};
use olymp_judge::{Entry, Evaluator, Events, Plan, Report, Runner, Selection, SolutionResult, judge};
use olymp_problem::{Checker, Source, Verdict};

use super::limits::{self, Timing};
use super::open::{ProblemRequest, warn_of_unused_programs};
use super::{rerun, solutions, stress};

/// The time for shrinking, which several failed solutions share down to a sixth each.
const SHRINKING: Duration = Duration::from_secs(3);
/// So few tests beside a solution are the user's own examples.
const FEW_TESTS: usize = 10;

pub struct Request {
    /// Without one named, each solution is judged on its own.
    pub problem: ProblemRequest,
    /// Files, or folders of them.
    pub solutions: Vec<PathBuf>,
    pub language: Option<String>,
    pub all_tests: bool,
    /// A person reads the result, and so wants to see every sample of a lone solution.
    pub is_for_reading: bool,
    /// Patterns of the tests to run, and of those to leave out.
    pub only: Vec<String>,
    pub skip: Vec<String>,
    /// Whether the report has room for a shrunk input when there is one solution, and when there are several.
    pub shrinks_one: bool,
    pub shrinks_several: bool,
}

pub struct Judged {
    /// One for each problem.
    pub reports: Vec<Report>,
    /// Why a problem that was named could not be judged in full.
    pub shortfall: Option<anyhow::Error>,
}

pub fn run(request: &Request, events: Events) -> Result<Judged> {
    let mut problems: Vec<(ProblemRequest, Vec<PathBuf>)> = Vec::new();
    for solution in &request.solutions {
        let own = request.problem.for_solution(solution);
        let name = solution.display();
        ensure!(own.argument.is_some() || solution.exists(), "there is no {name}");
        ensure!(
            own.argument.is_some(),
            "found no tests for {name}, here or beside it; name a problem, as in `olymp judge PROBLEM {name}`, add \
             1.in and 1.ans, or get the samples with `olymp listen`"
        );
        match problems.iter_mut().find(|(known, _)| known.argument == own.argument) {
            Some((_, solutions)) => solutions.push(solution.clone()),
            None => problems.push((own, vec![solution.clone()])),
        }
    }
    let mut judged = Judged { reports: Vec::new(), shortfall: None };
    for (problem, solutions) in &problems {
        let host = problem.host(events);
        let mut evaluator = problem.open(&host)?;
        evaluator.require_inputs()?;
        match evaluator.problem.require_answers() {
            Err(unanswered) if evaluator.problem.is_scored => return Err(unanswered),
            Err(unanswered) if request.problem.argument.is_some() => judged.shortfall = Some(unanswered),
            _ => {}
        }
        let tests = evaluator.problem.root.tests();
        if request.problem.argument.is_none() && tests.len() <= FEW_TESTS && !evaluator.problem.is_scored {
            evaluator.problem.root.tests_mut().into_iter().for_each(|test| test.is_sample = true);
        }
        judged.reports.push(judge_on(evaluator, solutions, request)?);
    }
    Ok(judged)
}

fn judge_on(mut evaluator: Evaluator, solutions: &[PathBuf], request: &Request) -> Result<Report> {
    let sources = solutions::find(&evaluator, solutions, request.language.as_deref())?;
    let paths: Vec<&Path> = sources.iter().map(Source::path).collect();
    warn_of_unused_programs(&evaluator, &paths);
    // A solution that happens to be called check.py is not its own checker.
    if let Checker::Programs(checkers, _) = &evaluator.problem.checker
        && solutions.iter().any(|solution| files::is_same(solution, checkers[0].path()))
        && request.problem.overrides.checker.is_none()
    {
        evaluator.problem.checker = Checker::default();
    }
    let selection = Selection::new(&request.only, &request.skip, &evaluator.problem.root.tests())?;
    evaluator.prepare()?;
    limits::settle(&mut evaluator, Timing::Cached)?;

    let is_told_in_full = sources.len() == 1 && request.is_for_reading;
    let all_samples = is_told_in_full || request.problem.argument.is_none();
    let plan = Plan { all_tests: request.all_tests, all_samples, selection, ..Plan::default() };
    let entries: Vec<Entry> =
        sources.iter().map(|solution| Entry { runner: &evaluator, solution, plan: plan.clone() }).collect();
    let mut results = judge(&entries, evaluator.jobs(), evaluator.host.events)?;
    if let ([source], [result]) = (&sources[..], &mut results[..]) {
        rerun::explain_crash(&evaluator, source, result);
    }
    if is_told_in_full && matches!(evaluator.problem.kind.partner(), Some(("interactor", _))) {
        add_dialogue(&evaluator, &sources[0], &mut results[0]);
    }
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

/// Noting a dialogue down slows it, so only the first failure is heard, in a run of its own.
fn add_dialogue(evaluator: &Evaluator, source: &Source, result: &mut SolutionResult) {
    let mut tests = evaluator.problem.root.tests().into_iter().zip(&mut result.tests);
    if let Some((test, failed)) = tests.find(|(_, result)| result.verdict.is_failure())
        && let Some(evidence) = &mut failed.evidence
        && let Ok(submission) = evaluator.build(source).submission
    {
        evaluator.host.begin("running the failed test again, to hear its dialogue");
        evidence.dialogue = evaluator.transcript(&submission, test, failed.verdict).ok().flatten();
    }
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
