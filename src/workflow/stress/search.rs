//! Tries inputs until one fails, looks for a smaller one, and has it shrunk or its growth measured.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use olymp_judge::{TestRun, pool};
use olymp_problem::Verdict;

use super::supply::{Attempt, Supply};
use super::target::{Failure, Target, Tried, count_tokens};

/// Inputs tried side by side. It does not depend on `--jobs`, so the result does not either.
const BATCH: usize = 16;
/// Without a validator: how many more inputs are generated in the hope of a smaller failure.
const MORE_SEEDS: usize = 200;
/// Below this size a time-out is an endless loop, worth shrinking, and not slowness.
const SMALL: u32 = 100;

#[derive(Default)]
pub struct Search {
    pub tried: usize,
    /// The most tokens in an input that was tried.
    pub largest: usize,
    pub finding: Option<Finding>,
}

pub struct Finding {
    pub failure: Failure,
    pub origin: String,
    pub purpose: Option<String>,
    /// The tokens of the input as it was generated.
    pub found_tokens: usize,
    /// Whether shrinking came to its end; `None` if it was not tried.
    pub is_minimal: Option<bool>,
    /// For a slow solution, at rising sizes of the family.
    pub growth: Vec<Growth>,
}

pub struct Growth {
    pub size: u32,
    pub cpu: Duration,
    pub was_stopped: bool,
}

/// Ctrl-C and the target's deadline end it with the best so far.
pub fn run(target: &Target, supply: &Supply, seed: u64) -> Result<Search> {
    let mut searcher = Searcher { target, supply, search: Search::default() };
    let mut attempts = supply.attempts(&target.evaluator.problem, seed);
    let Some((mut attempt, mut failure)) = searcher.first_failure(&mut attempts, usize::MAX)? else {
        return Ok(searcher.search);
    };
    let is_slow = failure.run.verdict == Verdict::TimeLimit && attempt.size > SMALL;
    let place = target.place(attempt.test);
    let can_shrink = !is_slow && target.can_shrink(&place, &failure.input);
    // A smaller input from the same source is a better start, and without a validator the only hope.
    let mut others: Box<dyn Iterator<Item = Attempt>> = match supply {
        Supply::Families(_) if can_shrink => Box::new(smaller_sizes(attempt)),
        Supply::Program(_) if !can_shrink => Box::new(attempts.take(MORE_SEEDS)),
        _ => Box::new(std::iter::empty()),
    };
    while let Ok(Some(smaller)) = searcher.first_failure(&mut others, failure.input.len()) {
        if failure.is_like(&smaller.1.run) {
            (attempt, failure) = smaller;
        }
    }
    let (found_tokens, mut is_minimal) = (count_tokens(&failure.input), None);
    if can_shrink {
        target.evaluator.host.begin(&format!("shrinking {found_tokens} numbers"));
        let (shrunk, is_finished) = target.shrink(&place, failure);
        (failure, is_minimal) = (shrunk, Some(is_finished));
    }
    let growth = if is_slow { searcher.growth(attempt, &failure.run) } else { Vec::new() };
    let (origin, purpose) = (supply.describe(attempt), supply.purpose(attempt));
    Ok(Search {
        finding: Some(Finding { failure, origin, purpose, found_tokens, is_minimal, growth }),
        ..searcher.search
    })
}

struct Searcher<'a> {
    target: &'a Target<'a>,
    supply: &'a Supply<'a>,
    search: Search,
}

/// One attempt that ran to its end. Only a failing input is kept.
struct Finished {
    tokens: usize,
    input: Option<Vec<u8>>,
    run: TestRun,
}

impl Searcher<'_> {
    /// The first in order, whichever ends first. Only inputs of under `shorter_than` bytes are run.
    fn first_failure<'t>(
        &mut self,
        attempts: &mut dyn Iterator<Item = Attempt<'t>>,
        shorter_than: usize,
    ) -> Result<Option<(Attempt<'t>, Failure)>> {
        let (target, supply) = (self.target, self.supply);
        while !target.is_over() {
            let batch: Vec<(usize, Attempt)> = attempts.take(BATCH).enumerate().collect();
            let Some(&(_, first)) = batch.first() else { break };
            target.evaluator.host.begin(&format!(
                "{} inputs tried; {}",
                self.search.tried,
                supply.describe(first)
            ));
            let earliest = AtomicUsize::new(usize::MAX);
            let results = pool::map(target.evaluator.jobs(), &batch, |&(index, attempt)| {
                let is_cancelled = || target.is_over() || earliest.load(Ordering::Relaxed) < index;
                let result = if is_cancelled() {
                    Ok(None)
                } else {
                    self.try_attempt(attempt, shorter_than, &is_cancelled)
                };
                let is_failure = |finished: &Finished| finished.input.is_some() && !finished.run.is_doubtful;
                if result.as_ref().map_or(true, |finished| finished.as_ref().is_some_and(is_failure)) {
                    earliest.fetch_min(index, Ordering::Relaxed);
                }
                result
            });
            for ((_, attempt), mut result) in batch.into_iter().zip(results) {
                if matches!(&result, Ok(Some(finished)) if finished.run.is_doubtful) {
                    result = self.try_attempt(attempt, shorter_than, &|| target.is_over());
                }
                let Finished { tokens, input, run } = match result {
                    Ok(Some(finished)) => finished,
                    Err(error) if !target.is_over() || self.search.tried == 0 => {
                        return Err(error).context(supply.describe(attempt));
                    }
                    _ => continue,
                };
                (self.search.tried, self.search.largest) =
                    (self.search.tried + 1, self.search.largest.max(tokens));
                if let Some(input) = input {
                    return Ok(Some((attempt, Failure { input, run })));
                }
            }
        }
        Ok(None)
    }

    /// `None` if the input is too long or the run was cancelled.
    fn try_attempt(
        &self,
        attempt: Attempt,
        shorter_than: usize,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Finished>> {
        let input = self.supply.make(self.target.evaluator, attempt, is_cancelled)?;
        if input.len() >= shorter_than {
            return Ok(None);
        }
        match self.target.try_input(&self.target.place(attempt.test), &input, is_cancelled)? {
            Tried::Illegal(reason) => bail!("the input is not legal: {reason}"),
            Tried::Ran(run) if run.was_cancelled() => Ok(None),
            Tried::Ran(run) => Ok(Some(Finished {
                tokens: count_tokens(&input),
                input: run.verdict.is_failure().then_some(input),
                run,
            })),
        }
    }

    /// The times at doubling sizes, up to the first that is too slow.
    fn growth(&self, attempt: Attempt, last: &TestRun) -> Vec<Growth> {
        let point = |size, run: &TestRun| {
            run.outcome.as_ref().map(|outcome| Growth {
                size,
                cpu: outcome.cpu,
                was_stopped: outcome.exceeded.is_some(),
            })
        };
        let mut points = Vec::new();
        for size in (1..=6).rev().map(|halvings| attempt.size >> halvings) {
            let Ok(Some(Finished { run, .. })) =
                self.try_attempt(Attempt { size, ..attempt }, usize::MAX, &|| false)
            else {
                break;
            };
            points.extend(point(size, &run));
            if run.verdict == Verdict::TimeLimit {
                return points;
            }
        }
        points.into_iter().chain(point(attempt.size, last)).collect()
    }
}

/// The same family from the tiniest size up, with more seeds where runs are cheap.
fn smaller_sizes(attempt: Attempt) -> impl Iterator<Item = Attempt> {
    let sizes = std::iter::successors(Some(2), |size| Some(size + size / 2))
        .take_while(move |&size| size < attempt.size);
    let seeds = |size| if size <= SMALL { 1..=8 } else { 1..=1 };
    sizes.flat_map(move |size| {
        seeds(size).map(move |step| Attempt { size, seed: attempt.seed.wrapping_add(step), ..attempt })
    })
}
