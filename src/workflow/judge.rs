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

/// Failed solutions share this time for shrinking, but each gets at least a sixth of it.
const SHRINKING: Duration = Duration::from_secs(3);

pub struct Request {
    /// If no problem is named, each solution is judged on its own tests.
    pub problem: ProblemRequest,
    /// These are files, or folders of files.
    pub solutions: Vec<PathBuf>,
    pub language: Option<String>,
    pub all_tests: bool,
    pub prints_json: bool,
    /// A page has room for the details of every solution. A terminal shows them only for a single solution.
    pub writes_page: bool,
    pub may_shrink: bool,
    /// These are the patterns of the tests to run, and of the tests to skip.
    pub only: Vec<String>,
    pub skip: Vec<String>,
}

pub struct Judged {
    /// Each problem has its own report.
    pub reports: Vec<Report>,
    /// This says why a problem that was named could not be judged in full.
    pub shortfall: Option<anyhow::Error>,
}

pub fn run(request: &Request, events: Events) -> Result<Judged> {
    let mut problems: Vec<ProblemRequest> = Vec::new();
    for solution in &request.solutions {
        let mut own = request.problem.for_solution(solution);
        let name = solution.display();
        ensure!(own.argument.is_some() || solution.exists(), "there is no {name}");
        ensure!(
            own.argument.is_some(),
            "found no tests for {name}, here or beside it; name a problem, as in `olymp judge PROBLEM {name}`, add \
             1.in and 1.ans, or get the samples with `olymp listen`"
        );
        if let Some(known) = problems.iter_mut().find(|known| known.argument == own.argument) {
            known.flags.solutions.push(solution.clone());
        } else {
            own.flags.solutions.push(solution.clone());
            problems.push(own);
        }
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
    let prints_details = sources.len() == 1 && !request.prints_json;
    let shows_details = prints_details || request.writes_page;
    let all_samples = prints_details || request.problem.argument.is_none();
    let plan = Plan { all_tests: request.all_tests, all_samples, selection, ..Plan::default() };
    let entries: Vec<Entry> =
        sources.iter().map(|solution| Entry { runner: jury, solution, plan: plan.clone() }).collect();
    let mut results = judge(&entries, jury.jobs(), jury.host().events)?;
    if let ([source], [result]) = (&sources[..], &mut results[..]) {
        rerun::explain_crash(jury, source, result);
    }
    if shows_details && rerun::has_interactor(jury) {
        for (source, result) in sources.iter().zip(&mut results) {
            rerun::add_dialogue(jury, source, result);
        }
    }
    if shows_details && request.may_shrink {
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

/// Warns that a WA may be unfair. The verdict stays, because without a checker olymp can only compare tokens.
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
