//! `judge`: solutions against a problem's tests.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use olymp_base::interrupt;
use olymp_base::text::shell_word;
use olymp_judge::{Entry, Events, Jury, Plan, Purpose, Report, Selection, SolutionResult, judge};
use olymp_problem::{Source, Verdict};

use super::open::ProblemRequest;
use super::stress::answers::AnswerRules;
use super::{infer, rerun, solutions, stress};

/// The time for shrinking, which several failed solutions share down to a sixth each.
const SHRINKING: Duration = Duration::from_secs(3);

pub struct Request {
    /// Without one named, each solution is judged on its own.
    pub problem: ProblemRequest,
    /// Files, or folders of them.
    pub solutions: Vec<PathBuf>,
    pub language: Option<String>,
    pub all_tests: bool,
    /// A person reads the result, and so wants to see every sample of a lone solution.
    pub is_for_reading: bool,
    /// A page is written, which has room for the dialogue of each solution.
    pub is_for_page: bool,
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
    let mut problems: Vec<ProblemRequest> = Vec::new();
    for solution in &request.solutions {
        let own = request.problem.for_solution(solution);
        let name = solution.display();
        ensure!(own.argument.is_some() || solution.exists(), "there is no {name}");
        ensure!(
            own.argument.is_some(),
            "found no tests for {name}, here or beside it; name a problem, as in `olymp judge PROBLEM {name}`, add \
             1.in and 1.ans, or get the samples with `olymp listen`"
        );
        let known = problems.iter().position(|known| known.argument == own.argument);
        let index = known.unwrap_or(problems.len());
        if known.is_none() {
            problems.push(own);
        }
        problems[index].flags.solutions.push(solution.clone());
    }
    let mut judged = Judged { reports: Vec::new(), shortfall: None };
    let purpose =
        if request.problem.argument.is_some() { Purpose::Judging } else { Purpose::JudgingExamples };
    for problem in &problems {
        let host = problem.host(events);
        let jury = problem.open(purpose.clone(), &host)?;
        if purpose == Purpose::Judging {
            judged.shortfall = judged.shortfall.or(jury.problem().require_answers().err());
        }
        judged.reports.push(judge_on(&jury, &problem.flags.solutions, request)?);
    }
    Ok(judged)
}

fn judge_on(jury: &Jury, solutions: &[PathBuf], request: &Request) -> Result<Report> {
    let sources = solutions::find(jury, solutions, request.language.as_deref())?;
    let selection = Selection::new(&request.only, &request.skip, &jury.problem().root.tests())?;
    let is_told_in_full = sources.len() == 1 && request.is_for_reading;
    let all_samples = is_told_in_full || request.problem.argument.is_none();
    let plan = Plan { all_tests: request.all_tests, all_samples, selection, ..Plan::default() };
    let entries: Vec<Entry> =
        sources.iter().map(|solution| Entry { runner: jury, solution, plan: plan.clone() }).collect();
    let mut results = judge(&entries, jury.jobs(), jury.host().events)?;
    if let ([source], [result]) = (&sources[..], &mut results[..]) {
        rerun::explain_crash(jury, source, result);
    }
    if (is_told_in_full || request.is_for_page) && rerun::has_interactor(jury) {
        for (source, result) in sources.iter().zip(&mut results) {
            rerun::add_dialogue(jury, source, result);
        }
    }
    if request.shrinks_several || (request.shrinks_one && sources.len() == 1) {
        shrink_failures(jury, &sources, &mut results);
    }
    mention_a_checker(jury, &results);
    interrupt::check()?;
    let problem = jury.problem();
    Ok(Report {
        schema: 1,
        problem: problem.name.clone(),
        limits: problem.limits,
        from_statement: jury.settings_from_statement().into(),
        missing_protections: jury.executor()?.missing_protections.iter().map(|(name, _)| *name).collect(),
        narrowed: problem.root.tests().iter().any(|test| !plan.selection.includes(test)),
        solutions: results,
    })
}

/// The verdict stands, since only tokens can be compared, but the user must know that it may be unfair.
fn mention_a_checker(jury: &Jury, results: &[SolutionResult]) {
    let tests = results.iter().flat_map(|result| &result.tests);
    let wrong: Vec<_> = tests.filter(|test| test.verdict == Verdict::WrongAnswer).collect();
    if wrong.is_empty() {
        return;
    }
    let statement = infer::statement(jury, None).unwrap_or_default();
    if let Some(rules) = AnswerRules::of(jury, statement.as_deref())
        && let Some(cause) = rules.why_several()
        && !wrong
            .iter()
            .all(|test| test.evidence.as_ref().is_some_and(|shown| rules.disagree_on_existence(shown)))
    {
        let problem = shell_word(&jury.problem().name);
        jury.host().warn(&format!(
            "without a checker, only the stored answer is accepted; {cause}\nTo accept any right answer: olymp add check {problem}"
        ));
    }
}

fn shrink_failures(jury: &Jury, sources: &[Source], results: &mut [SolutionResult]) {
    let problem = jury.problem();
    if problem.root.rules.spec.is_none() || !jury.reference().exists() {
        return;
    }
    let has_failed =
        |result: &SolutionResult| matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    let share = SHRINKING / results.iter().filter(|result| has_failed(result)).count().clamp(1, 6) as u32;
    for (source, result) in sources.iter().zip(results).filter(|(_, result)| has_failed(result)) {
        jury.host().begin("shrinking");
        let failed = result.tests.iter().position(|test| test.verdict.is_failure());
        if let (Some(index), Ok(proof)) = (failed, stress::proof_for(jury, source)) {
            result.shrunk = stress::shrink_test(&proof, index, share);
        }
    }
}
