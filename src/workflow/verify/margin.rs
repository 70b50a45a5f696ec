//! Audits the time limit: how far the right solutions stay under it, and the slow ones go over it.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::{Finding, Jury, OVERRUN, Runner, SolutionResult, Submission, TestResult, pool};
use olymp_problem::{Demand, JurySolution, Test, Verdict};

use super::lengths::input_length;
use super::weakness::{Timed, Weakness};

/// Solutions that are barely too slow run on more tests. These are the most runs for all of them, and for each one.
const MOST_RUNS: usize = 12;
const MOST_RUNS_EACH: usize = 4;

#[derive(Default)]
pub struct Margin {
    pub slowest_right: Option<Timed>,
    pub fastest_slow: Option<Timed>,
}

impl Margin {
    /// Says how many times slower the slow solution is than the right one. Each time is a share of its own limit.
    pub fn factor(&self) -> Option<f64> {
        let (right, slow) = self.slowest_right.as_ref().zip(self.fastest_slow.as_ref())?;
        Some(slow.share_of_limit() / Timed { cpu_ms: right.cpu_ms.max(1), ..right.clone() }.share_of_limit())
    }

    /// No verdict should change on a machine that is [`OVERRUN`] times slower or faster.
    pub fn weaknesses(&self) -> impl Iterator<Item = Weakness> {
        let right = self.slowest_right.clone().filter(|run| run.share_of_limit() * OVERRUN > 1.0);
        let slow = self.fastest_slow.clone().filter(|run| !run.was_stopped);
        right.map(Weakness::RightButSlow).into_iter().chain(slow.map(Weakness::BarelyTooSlow))
    }
}

/// `results` are in the order of the jury's solutions.
pub fn measure(jury: &Jury, results: &[SolutionResult]) -> Result<Margin> {
    let judged = jury.problem().solutions.iter().zip(results);
    let judged: Vec<_> = judged.filter(|(_, result)| result.finding == Finding::AsDeclared).collect();
    let right = judged
        .iter()
        .filter(|(solution, result)| solution.is_reference && result.verdict == Verdict::Accepted);
    let slowest_right = right
        .filter_map(|(solution, result)| Timer::new(jury, solution)?.slowest_run(result))
        .max_by(by_share);
    let slow: Vec<_> =
        judged.iter().filter(|(solution, result)| is_meant_to_be_slow(solution, result)).collect();
    let runs = (MOST_RUNS / slow.len().max(1)).clamp(1, MOST_RUNS_EACH);
    let timed = pool::map(jury.jobs(), &slow, |(solution, result)| {
        Ok(Timer::new(jury, solution).and_then(|timer| timer.slowest_failure(result, runs)))
    });
    interrupt::check()?;
    let fastest_slow = timed.into_iter().filter_map(|run| run.ok()?).min_by(by_share);
    Ok(Margin { slowest_right, fastest_slow })
}

/// A solution that is also allowed to pass says nothing about the limit.
fn is_meant_to_be_slow(solution: &JurySolution, result: &SolutionResult) -> bool {
    let demands_failure = |demand: &Demand| demand.needs_failure() || matches!(demand, Demand::Score { .. });
    result.first_failure().is_some_and(|test| test.verdict == Verdict::TimeLimit)
        && solution.demands.iter().any(demands_failure)
}

struct Timer<'a> {
    jury: &'a Jury<'a>,
    solution: &'a JurySolution,
    submission: Submission,
}

impl<'a> Timer<'a> {
    fn new(jury: &'a Jury, solution: &'a JurySolution) -> Option<Timer<'a>> {
        Some(Timer { jury, solution, submission: jury.build(&solution.source).submission.ok()? })
    }

    fn timed(&self, test: &Test, cpu_ms: u64) -> Timed {
        let limit = self.jury.limits_for(&self.submission, &self.jury.problem().data[test.data]).time;
        let (solution, test) = (self.solution.name.clone(), test.name.clone());
        Timed { solution, test, cpu_ms, limit_ms: limit.as_millis() as u64, was_stopped: false }
    }

    /// If olymp stopped the run, its time is known only to be over the limit.
    fn too_slow(&self, test: &Test, cpu_ms: u64) -> Timed {
        let timed = self.timed(test, cpu_ms);
        let most_ms = (timed.limit_ms as f64 * OVERRUN) as u64;
        let was_stopped = !(timed.limit_ms..most_ms).contains(&cpu_ms);
        Timed { cpu_ms: cpu_ms.clamp(timed.limit_ms, most_ms), was_stopped, ..timed }
    }

    fn slowest_run(&self, result: &SolutionResult) -> Option<Timed> {
        let runs = self.jury.problem().root.tests().into_iter().zip(&result.tests);
        runs.filter_map(|(test, run)| Some(self.timed(test, run.cpu_ms?))).max_by(by_share)
    }

    /// Finds the slowest run in the subtask that stopped the solution. If that run was only just too slow, the largest
    /// tests that were skipped are run too.
    fn slowest_failure(&self, result: &SolutionResult, most_runs: usize) -> Option<Timed> {
        let (problem, first) = (self.jury.problem(), &result.first_failure()?.name);
        let runs: HashMap<&String, &TestResult> = result.tests.iter().map(|run| (&run.name, run)).collect();
        let mut parts = problem.parts().into_iter().chain([&problem.root]).map(|part| part.tests());
        let (mut failures, mut skipped) = (Vec::new(), Vec::new());
        for test in parts.find(|tests| tests.iter().any(|test| test.name == *first))? {
            match runs.get(&test.name)? {
                TestResult { verdict: Verdict::TimeLimit, cpu_ms, .. } => {
                    failures.push(self.too_slow(test, (*cpu_ms)?))
                }
                TestResult { verdict: Verdict::Skipped, .. } => skipped.push(test),
                _ => {}
            }
        }
        skipped.sort_by_cached_key(|test| Reverse(input_length(self.jury, test.data)));
        for test in skipped.into_iter().take(most_runs) {
            if failures.iter().any(|run| run.was_stopped) {
                break;
            }
            let run = self.jury.run(&self.submission, test, &interrupt::is_requested).ok()?;
            if run.verdict == Verdict::TimeLimit {
                failures.push(self.too_slow(test, run.outcome?.cpu.as_millis() as u64));
            }
        }
        failures.into_iter().max_by(by_share)
    }
}

/// A run that was stopped is slower than any that ended.
fn by_share(one: &Timed, other: &Timed) -> Ordering {
    one.was_stopped.cmp(&other.was_stopped).then(one.share_of_limit().total_cmp(&other.share_of_limit()))
}
