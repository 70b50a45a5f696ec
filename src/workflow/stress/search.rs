//! Tries inputs until one fails, looks for a smaller one, and has it shrunk or its growth measured.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hasher};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use olymp_judge::{TestRun, pool};
use olymp_problem::Verdict;

use super::coverage::{Coverage, Obstacle};
use super::supply::{Attempt, Attempts, LARGEST, Origin};
use super::target::{Failure, Target, Tried, count_tokens};

/// Inputs tried side by side. It does not depend on `--jobs`, so the result does not either.
const BATCH: usize = 16;
/// Without a validator: how many more inputs are generated in the hope of a smaller failure.
const MORE_SEEDS: usize = 200;
/// Below this size a time-out is an endless loop, worth shrinking, and not slowness.
const SMALL: u32 = 100;
/// A reference that is slow at this size is slow because of some value, and may be quick on the next input.
const TINY: u32 = 10;
/// When this many new inputs have been passed over and none was tried, something is broken.
const HOPELESS: usize = 200;

pub struct Search {
    pub coverage: Coverage,
    pub finding: Option<Finding>,
}

pub struct Finding {
    pub failure: Failure,
    pub origin: String,
    pub purpose: Option<String>,
    /// It is not one of the problem's tests.
    pub is_new: bool,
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
pub fn run(target: &Target, mut attempts: Attempts) -> Result<Search> {
    let mut searcher = Searcher {
        target,
        coverage: Coverage::default(),
        largest_answered: LARGEST.into(),
        passed: HashSet::new(),
        just_passed: Mutex::default(),
    };
    let Some((mut attempt, mut failure)) = searcher.first_failure(&mut attempts, usize::MAX)? else {
        searcher.require_new_inputs(1)?;
        return Ok(Search { coverage: searcher.coverage, finding: None });
    };
    if matches!(attempt.origin, Origin::Spec(_)) && attempt.size == LARGEST {
        attempt.size = attempt.size.min(failure.input.len().try_into()?);
    }
    let is_slow = failure.run.verdict == Verdict::TimeLimit && attempt.size > SMALL;
    let can_shrink = !is_slow && target.can_shrink(&target.place(&attempt), &failure);
    // A smaller input from the same source is a better start, and without a validator the only hope.
    let mut others: Attempts = match attempt.origin {
        // The spec's tiny sizes have had their turn, and shrinking needs the time.
        Origin::Spec(_) if attempt.size <= TINY => Box::new(std::iter::empty()),
        Origin::Family(..) | Origin::Spec(_) if can_shrink => Box::new(smaller_sizes(attempt)),
        Origin::Generator(..) if !can_shrink => Box::new(attempts.take(MORE_SEEDS)),
        _ => Box::new(std::iter::empty()),
    };
    while let Ok(Some(smaller)) = searcher.first_failure(&mut others, failure.input.len()) {
        if failure.is_like(&smaller.1.run) {
            (attempt, failure) = smaller;
        }
    }
    let (found_tokens, mut is_minimal) = (count_tokens(&failure.input), None);
    if can_shrink {
        target.jury.host().begin(&format!("shrinking {found_tokens} numbers"));
        let (shrunk, is_finished) = target.shrink(&target.place(&attempt), failure);
        (failure, is_minimal) = (shrunk, Some(is_finished));
    }
    let growth =
        if is_slow && target.is_timed() { searcher.growth(attempt, &failure.run) } else { Vec::new() };
    let (origin, purpose) = (attempt.describe(), attempt.purpose());
    let is_new = attempt.test().is_none() || count_tokens(&failure.input) < found_tokens;
    let finding = Finding { failure, origin, purpose, is_new, found_tokens, is_minimal, growth };
    Ok(Search { coverage: searcher.coverage, finding: Some(finding) })
}

struct Searcher<'a> {
    target: &'a Target<'a>,
    coverage: Coverage,
    /// Past this size the reference has been too slow.
    largest_answered: AtomicU32,
    /// Hashes of the spec's inputs that passed, since small ones come up again and again. Those of the
    /// current batch are kept apart, so that what is skipped does not depend on which run ends first.
    passed: HashSet<u64>,
    just_passed: Mutex<Vec<u64>>,
}

impl Searcher<'_> {
    /// The first in order, whichever ends first. Only inputs of under `shorter_than` bytes are run.
    fn first_failure<'t>(
        &mut self,
        attempts: &mut Attempts<'t>,
        shorter_than: usize,
    ) -> Result<Option<(Attempt<'t>, Failure)>> {
        let target = self.target;
        while !target.is_over() {
            let batch: Vec<Attempt> = attempts.take(BATCH).collect();
            let Some(first) = batch.first() else { break };
            target.jury.host().begin(&format!(
                "{} inputs tried; {}",
                self.coverage.tried(),
                first.describe()
            ));
            for (attempt, mut result) in batch.iter().zip(self.try_batch(&batch, shorter_than)) {
                if matches!(&result, Ok(Tried::Failed(failure)) if failure.run.is_doubtful) {
                    result = self.try_attempt(attempt, shorter_than, &|| target.is_over());
                }
                let is_checked = target.is_checked(&target.place(attempt));
                match result {
                    Ok(Tried::Passed { tokens, run }) => self.coverage.add(attempt, tokens, &run, is_checked),
                    Ok(Tried::Failed(failure)) => {
                        self.coverage.add(attempt, count_tokens(&failure.input), &failure.run, is_checked);
                        return Ok(Some((*attempt, failure)));
                    }
                    Ok(Tried::PassedOver(obstacle, cause)) => {
                        self.coverage.pass_over(attempt, obstacle, &cause)
                    }
                    Err(error) if !target.is_over() || self.coverage.tried() == 0 => {
                        return Err(error).context(attempt.describe());
                    }
                    Ok(Tried::Skipped) | Err(_) => {}
                }
            }
            self.passed.extend(self.just_passed.get_mut().unwrap_or_else(PoisonError::into_inner).drain(..));
            self.require_new_inputs(HOPELESS)?;
        }
        Ok(None)
    }

    /// An error if no new input could be tried, and at least this many were passed over for a fault of the problem's.
    fn require_new_inputs(&self, passed_over: usize) -> Result<()> {
        let Some((obstacle, (_, first))) = self.coverage.passed_over.first_key_value() else { return Ok(()) };
        let is_broken = match obstacle {
            Obstacle::ReferenceFailed => true,
            Obstacle::NotMade => self.target.jury.problem().root.rules.spec.is_some(),
            Obstacle::Illegal | Obstacle::ReferenceTooSlow => self.coverage.tried() == 0,
        };
        if is_broken && self.coverage.new == 0 && self.coverage.count_passed_over() >= passed_over {
            bail!("no new input could be tried; {first}");
        }
        Ok(())
    }

    /// What comes after a failure or an error is stopped.
    fn try_batch(&self, batch: &[Attempt], shorter_than: usize) -> Vec<Result<Tried>> {
        let earliest = AtomicUsize::new(usize::MAX);
        let numbered: Vec<(usize, &Attempt)> = batch.iter().enumerate().collect();
        pool::map(self.target.jury.jobs(), &numbered, |&(index, attempt)| {
            let is_cancelled = || self.target.is_over() || earliest.load(Ordering::Relaxed) < index;
            let result = self.try_attempt(attempt, shorter_than, &is_cancelled);
            if result.is_err() || matches!(&result, Ok(Tried::Failed(failure)) if !failure.run.is_doubtful) {
                earliest.fetch_min(index, Ordering::Relaxed);
            }
            result
        })
    }

    fn try_attempt(
        &self,
        attempt: &Attempt,
        shorter_than: usize,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Tried> {
        let is_cancelled = &|| is_cancelled() || attempt.size > self.largest_answered.load(Ordering::Relaxed);
        if is_cancelled() {
            return Ok(Tried::Skipped);
        }
        let input = match attempt.make(self.target.jury, is_cancelled) {
            Ok(input) if input.len() >= shorter_than => return Ok(Tried::Skipped),
            Err(_) if is_cancelled() => return Ok(Tried::Skipped),
            Err(error) if attempt.is_own_idea() => {
                return Ok(Tried::PassedOver(Obstacle::NotMade, format!("{error:#}")));
            }
            made => made?,
        };
        let hash = matches!(attempt.origin, Origin::Spec(_)).then(|| hash_of(&input));
        if hash.is_some_and(|hash| self.passed.contains(&hash)) {
            return Ok(Tried::Skipped);
        }
        let tried = self.target.try_input(&self.target.place(attempt), input, is_cancelled)?;
        match &tried {
            Tried::Passed { .. } => {
                self.just_passed.lock().unwrap_or_else(PoisonError::into_inner).extend(hash)
            }
            Tried::PassedOver(Obstacle::Illegal, reason) if !attempt.is_own_idea() => bail!("{reason}"),
            Tried::PassedOver(Obstacle::ReferenceTooSlow, _) if attempt.size > TINY => {
                self.largest_answered.fetch_min(attempt.size - 1, Ordering::Relaxed);
            }
            _ => {}
        }
        Ok(tried)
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
            let run = match self.try_attempt(&Attempt { size, ..attempt }, usize::MAX, &|| false) {
                Ok(Tried::Passed { run, .. } | Tried::Failed(Failure { run, .. })) => run,
                Ok(Tried::Skipped) => continue,
                _ => break,
            };
            points.extend(point(size, &run));
            if run.verdict == Verdict::TimeLimit {
                return points;
            }
        }
        points.into_iter().chain(point(attempt.size, last)).collect()
    }
}

fn hash_of(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(input);
    hasher.finish()
}

/// The same source from the tiniest size up, with more seeds where runs are cheap.
fn smaller_sizes(attempt: Attempt) -> impl Iterator<Item = Attempt> {
    let sizes = std::iter::successors(Some(2_u32), |size| size.checked_add(size / 2))
        .take_while(move |&size| size < attempt.size);
    let seeds = |size| if size <= SMALL { 1..=8 } else { 1..=1 };
    sizes.flat_map(move |size| {
        seeds(size).map(move |step| Attempt { size, seed: attempt.seed.wrapping_add(step), ..attempt })
    })
}
