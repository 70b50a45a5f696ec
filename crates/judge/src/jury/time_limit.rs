//! Derives a time limit for a package that states none, from how long its jury's solutions take.

use std::time::Duration;

use anyhow::{Context, Result};
use olymp_base::units::seconds;
use olymp_problem::{JurySolution, Verdict};
use olymp_run::{Key, Shelf};

use super::Jury;
use crate::event::Event;
use crate::result::{Finding, SolutionResult};
use crate::runner::Runner;
use crate::schedule::{Entry, judge};
use crate::score::Plan;
use crate::selection::Selection;
use crate::{fingerprint, pool};

/// The limit while the jury's solutions are timed.
const GENEROUS: Duration = Duration::from_secs(60);

/// Whether an earlier measurement under the same conditions may stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Timing {
    Cached,
    Afresh,
}

/// The CPU milliseconds of the slowest run, and the solution's name.
type Slowest = (u64, String);

impl Jury<'_> {
    /// Sets the time limit if it has to be derived, and says what it derived.
    pub(super) fn derive_time_limit(&mut self, timing: Timing) -> Result<()> {
        let Some(derivation) = self.problem.limits.derivation.take() else { return Ok(()) };
        self.problem.limits.time = GENEROUS;
        let (cpu_ms, solution) = slowest_run(self, timing)?;
        let limit = derivation.limit(Duration::from_millis(cpu_ms));
        self.problem.limits.time = limit;
        (self.host.events)(Event::Note(&format!(
            "the package states no time limit; derived {} s from {solution} ({cpu_ms} ms, times {})",
            seconds(limit),
            derivation.multiplier
        )));
        Ok(())
    }
}

fn slowest_run(jury: &Jury, timing: Timing) -> Result<Slowest> {
    let timed: Vec<&JurySolution> =
        jury.problem.solutions.iter().filter(|solution| !solution.timed_tests.is_empty()).collect();
    jury.host.begin("compiling the jury's solutions");
    let (store, key) = (&jury.executor()?.store, conditions(jury, &timed)?);
    if timing == Timing::Cached
        && let Some(slowest) = store.recall(Shelf::Limits, &key)
    {
        return Ok(slowest);
    }
    (jury.host.events)(Event::Note("timing the jury's solutions, as the package states no time limit"));
    let (mut runs, mut failure) = (Vec::new(), None);
    for (solution, result) in timed.iter().zip(time_solutions(jury, &timed)?) {
        if has_ended_well(solution, &result) {
            runs.extend(result.tally().cpu_ms.map(|cpu_ms| (cpu_ms, solution.name.clone())));
        } else if !matches!(result.finding, Finding::Skipped(_)) {
            let cause = result.gist().unwrap_or_default();
            failure = Some(format!("{} got {} ({cause})", solution.name, result.verdict));
        }
    }
    let slowest = runs.into_iter().max().with_context(|| {
        let why = failure.as_deref().unwrap_or("it has no accepted solution that runs here");
        format!("the package states no time limit, and none can be derived: {why}; pass --time-limit")
    })?;
    match failure {
        Some(failure) => jury.host.warn(&format!("{failure}, so the time limit may leave it no room")),
        None => store.keep(Shelf::Limits, &key, &slowest)?,
    }
    Ok(slowest)
}

fn time_solutions(jury: &Jury, timed: &[&JurySolution]) -> Result<Vec<SolutionResult>> {
    let tests = jury.problem.root.tests();
    let mut entries = Vec::new();
    for solution in timed {
        let only = if solution.timed_tests.len() < tests.len() { &solution.timed_tests[..] } else { &[] };
        let plan = Plan { selection: Selection::new(only, &[], &tests)?, ..Plan::default() };
        entries.push(Entry { runner: jury, solution: &solution.source, plan });
    }
    // These results are no report's business.
    let progress_only = |event: Event| {
        if !matches!(event, Event::Judged { .. }) {
            (jury.host.events)(event);
        }
    };
    judge(&entries, jury.jobs(), &progress_only)
}

/// A run that was cut short says nothing of the time that it needs. A solution that is meant to fail may do so.
fn has_ended_well(solution: &JurySolution, result: &SolutionResult) -> bool {
    let is_expected =
        !solution.is_reference && matches!(result.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    result.verdict == Verdict::Accepted || is_expected
}

/// A hash of all that the measurement depends on.
fn conditions(jury: &Jury, timed: &[&JurySolution]) -> Result<String> {
    let problem = &jury.problem;
    let parts = [fingerprint::running(jury.programs())?, fingerprint::limits(problem)];
    let mut key = Key::new().value(&(parts, jury.jobs()));
    if problem.kind.has_dialogue() {
        key = key.value(&fingerprint::decider(jury.programs())?);
    }
    let builds = pool::map(jury.jobs(), timed, |solution| Ok(jury.build(&solution.source)));
    for (solution, build) in timed.iter().zip(builds) {
        let built =
            build?.submission.ok().map(|built| jury.solution_key(&solution.source, &built)).transpose()?;
        key = key.value(&(&solution.name, built, &solution.timed_tests));
    }
    for data in &problem.data {
        key = key
            .value(&fingerprint::input(jury.programs(), &data.input)?)
            .value(&fingerprint::test_settings(data)?);
    }
    Ok(key.finish())
}
