//! Explains a crash that named no line, by running its test again with the checks of `--debug`.

use std::time::{Duration, Instant};

use olymp_judge::{Evaluator, Runner, SolutionResult};
use olymp_problem::{Source, Test, Verdict};
use olymp_run::{BuildOptions, Debugging, Fault};

/// Nobody asked for the rerun, so it gets no longer than this.
const PATIENCE: Duration = Duration::from_secs(10);

/// Gives the first failed test its fault, if one is found. Verdicts and measurements stay those of the normal run.
pub fn explain_crash(evaluator: &Evaluator, source: &Source, result: &mut SolutionResult) {
    let Some(index) = result.tests.iter().position(|test| test.verdict.is_failure()) else { return };
    let failed = &mut result.tests[index];
    let Some(evidence) = &mut failed.evidence else { return };
    // An endless recursion fills the memory before it ends the stack.
    let has_crashed = matches!(failed.verdict, Verdict::RuntimeError | Verdict::MemoryLimit);
    let is_explained = evidence.fault.as_ref().is_some_and(|fault| fault.place.is_some());
    let language = evaluator.executor().and_then(|executor| executor.languages.named(&result.language));
    if has_crashed
        && !is_explained
        && evaluator.options.debug == Debugging::AfterCrash
        && language.is_ok_and(|language| language.has_checks())
        && let Some(fault) = fault_on(evaluator, source, evaluator.problem.root.tests()[index])
        && (fault.place.is_some() || evidence.fault.is_none())
    {
        evidence.fault = Some(Fault { from_rerun: true, ..fault });
    }
}

/// Whatever goes wrong here costs only the explanation.
fn fault_on(evaluator: &Evaluator, source: &Source, test: &Test) -> Option<Fault> {
    evaluator.host.begin("looking for the line of the crash");
    let options = BuildOptions { debug: Debugging::Always, ..evaluator.options.clone() };
    let submission = evaluator.build_solution(source, &options).submission.ok()?;
    let start = Instant::now();
    evaluator.run(&submission, test, &|| start.elapsed() > PATIENCE).ok()?.evidence?.fault
}
