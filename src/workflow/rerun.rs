//! Runs a failed test again to learn more: the line of a crash, with the checks of `--debug`, or the dialogue.

use std::time::{Duration, Instant};

use anyhow::Result;
use olymp_judge::{Jury, Runner, SolutionResult, Submission, TestRun, Transcript};
use olymp_problem::{Partner, Source, Verdict};
use olymp_run::{BuildOptions, Debugging, Fault};

/// Nobody asked for the rerun, so it gets no longer than this.
const PATIENCE: Duration = Duration::from_secs(10);

/// Gives the first failed test its fault, if one is found. Verdicts and measurements stay those of the normal run.
pub fn explain_crash(jury: &Jury, source: &Source, result: &mut SolutionResult) {
    let Some(index) = result.tests.iter().position(|test| test.verdict.is_failure()) else { return };
    let failed = &mut result.tests[index];
    let Some(evidence) = &mut failed.evidence else { return };
    let run = |submission: &Submission, is_late: &dyn Fn() -> bool| {
        jury.run(submission, jury.problem().root.tests()[index], is_late)
    };
    evidence.fault = best_fault(jury, source, failed.verdict, evidence.fault.take(), run);
}

/// Explains a run that got this verdict. It gives the run's `own` fault, or a better one that `run` finds with checks.
pub fn best_fault(
    jury: &Jury,
    source: &Source,
    verdict: Verdict,
    own: Option<Fault>,
    run: impl FnOnce(&Submission, &dyn Fn() -> bool) -> Result<TestRun>,
) -> Option<Fault> {
    // An endless recursion fills the memory before it ends the stack.
    let has_crashed = matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit);
    let is_explained = own.as_ref().is_some_and(|fault| fault.place.is_some());
    let has_checks = jury.programs().has_checks(source);
    if !has_crashed || is_explained || !has_checks || jury.options().debug != Debugging::AfterCrash {
        return own;
    }
    jury.host().begin("looking for the line of the crash");
    let options = BuildOptions { debug: Debugging::Always, ..jury.options().clone() };
    // If anything goes wrong here, only the explanation is lost.
    let rerun = || {
        let submission = jury.programs().build_solution(source, &options).submission.ok()?;
        let start = Instant::now();
        run(&submission, &|| start.elapsed() > PATIENCE).ok()?.evidence?.fault
    };
    match rerun() {
        Some(found) if found.place.is_some() || own.is_none() => Some(Fault { from_rerun: true, ..found }),
        _ => own,
    }
}

/// Whether the solution talks to an interactor, whose dialogue olymp can write down.
pub fn has_interactor(jury: &Jury) -> bool {
    matches!(jury.problem().kind.partner(), Some(Partner::Interactor(_)))
}

/// Adds its dialogue to the first failed test.
pub fn add_dialogue(jury: &Jury, source: &Source, result: &mut SolutionResult) {
    let mut tests = jury.problem().root.tests().into_iter().zip(&mut result.tests);
    if let Some((test, failed)) = tests.find(|(_, result)| result.verdict.is_failure())
        && let Some(evidence) = &mut failed.evidence
        && let Ok(submission) = jury.build(source).submission
    {
        jury.host().begin("running the failed test again, to record its dialogue");
        evidence.dialogue = dialogue(jury, &submission, test.data, failed.verdict);
    }
}

/// Recording a dialogue slows it, so it gets a run of its own. Gives `None` unless that run ends in this verdict.
pub fn dialogue(jury: &Jury, submission: &Submission, data: usize, verdict: Verdict) -> Option<Transcript> {
    let files = jury.files(data).ok()?;
    jury.transcript(submission, &jury.problem().data[data], &files, verdict).ok()?
}
