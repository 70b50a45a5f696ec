//! Runs a failed test again to learn more: the line of a crash, with the checks of `--debug`, or the dialogue.

use std::time::{Duration, Instant};

use anyhow::Result;
use olymp_judge::{Jury, Runner, SolutionResult, Submission, TestRun};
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
    evidence.fault = best_fault(jury, source, (failed.verdict, evidence.fault.take()), run);
}

/// The fault of a run that ended so: its own, or one that `run` finds with a checked build.
pub fn best_fault(
    jury: &Jury,
    source: &Source,
    (verdict, own): (Verdict, Option<Fault>),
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
    // Whatever goes wrong here costs only the explanation.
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

/// Adds the dialogue to the tests at these places. Writing a dialogue down slows it, so each gets a run of its own.
pub fn add_dialogues(jury: &Jury, source: &Source, result: &mut SolutionResult, places: &[usize]) {
    if !has_interactor(jury) || places.is_empty() {
        return;
    }
    let Ok(submission) = jury.build(source).submission else { return };
    jury.host().begin("running a failed test again, to record its dialogue");
    let (problem, tests) = (jury.problem(), jury.problem().root.tests());
    for &place in places {
        let (data, failed) = (tests[place].data, &mut result.tests[place]);
        if let Some(evidence) = &mut failed.evidence
            && let Ok(files) = jury.files(data)
        {
            let recorded = jury.transcript(&submission, &problem.data[data], &files, failed.verdict);
            evidence.dialogue = recorded.ok().flatten();
        }
    }
}
