//! Tries inputs until one fails, looks for a smaller one, and then shrinks it or measures its growth.
//!
//! A failure with a doubt does not end the search, since a later one may have none.

use anyhow::Result;
use olymp_judge::TestRun;
use olymp_problem::Verdict;

use crate::finding::{Failure, Finding, Growth, Search, Shrinking};
use crate::request::{Budget, Request};
use crate::shrink::{Guide, Steps, shrink};
use crate::source::{Attempt, Kind, LARGEST};
use crate::supply::{Pick, Supply};
use crate::sweep::{Sweeper, TINY};
use crate::target::Target;
use crate::tokens::{count_tokens, hash_of_bytes};
use crate::trying::{Tester, Tried};

/// If a generator's failure cannot be shrunk, this many more inputs are made in the hope of a smaller one.
const MORE_SEEDS: usize = 200;
/// Inputs that are close to the samples come first for at most this share of the time, or else a program that starts
/// slowly would get no other.
const SHARE_FOR_CAUTIOUS: f64 = 0.4;
/// Up to this size a time-out is an endless loop, which is worth shrinking, and not slowness.
const SMALL: u32 = 100;
/// The same limit in bytes, for a source that has no sizes.
const SMALL_BYTES: usize = 1000;

/// Ctrl-C and the end of the budget end the search with the best that it has found.
pub fn run(target: &dyn Target, request: Request) -> Result<Search> {
    let Request { sources, budget, draft, secret } = request;
    let tester = Tester { target, budget, start: target.now(), draft, secret };
    let mut sweeper = Sweeper::new(&tester, sources.into_iter().map(|source| source as _).collect());
    let mut supply = Supply::new(match budget {
        Budget::Time(_) => usize::MAX,
        Budget::Count { inputs, .. } => inputs,
    });
    let proved = sweeper.first_proved_failure(&mut |sources| {
        if tester.has_used(SHARE_FOR_CAUTIOUS) {
            supply.end_cautious_start();
        }
        supply.next(sources)
    })?;
    let (pick, failure) = match (proved, sweeper.undecided.take()) {
        (Some((pick, failure)), _) => smallest_like(&mut sweeper, &mut supply, pick, failure),
        (None, Some(undecided)) => undecided,
        (None, None) => {
            sweeper.require_new_inputs(1)?;
            return Ok(Search { coverage: sweeper.coverage, finding: None, undecided: None });
        }
    };
    let finding = finish(&mut sweeper, pick, failure, Steps::WithNoNewDoubt);
    if !finding.failure.doubts.is_empty() {
        return Ok(Search { coverage: sweeper.coverage, finding: None, undecided: Some(finding) });
    }
    // If doubts have kept a proved input large, a small one that may be illegal can still show the bug.
    let mut undecided = None;
    if finding.shrinking == Shrinking::HeldBack && !finding.failure.is_readable() {
        let smaller = finish(&mut sweeper, pick, finding.failure.clone(), Steps::Any);
        undecided = (!smaller.failure.doubts.is_empty()).then_some(smaller);
    }
    Ok(Search { coverage: sweeper.coverage, finding: Some(finding), undecided })
}

/// A smaller input from the same source is a better start for shrinking, and without a validator it is the only hope.
fn smallest_like(
    sweeper: &mut Sweeper,
    supply: &mut Supply,
    mut pick: Pick,
    mut failure: Failure,
) -> (Pick, Failure) {
    let (kind, size) = (sweeper.sources[pick.source].kind(), real_size(pick, &failure));
    let can_shrink = guide(sweeper, pick, &failure).is_some();
    // A spec's tiny sizes have had their turn, and shrinking needs the time.
    let is_tiny = matches!(kind, Kind::Spec | Kind::Cautious) && size <= TINY;
    let mut smaller = smaller_sizes(pick, if can_shrink && kind.has_sizes() && !is_tiny { size } else { 0 });
    supply.limit(if kind == Kind::Generator && !can_shrink { MORE_SEEDS } else { 0 });
    sweeper.shorter_than = failure.input.len();
    // A fault from here on must not lose the failure that is known.
    while let Ok(Some((other_pick, other))) =
        sweeper.first_proved_failure(&mut |sources| smaller.next().or_else(|| supply.next(sources)))
    {
        if failure.is_like(&other.run) {
            sweeper.shorter_than = other.input.len();
            (pick, failure) = (other_pick, other);
        }
    }
    (pick, failure)
}

/// Shrinks the failure, or else measures how its time grows.
fn finish(sweeper: &mut Sweeper, pick: Pick, mut failure: Failure, steps: Steps) -> Finding {
    let (tester, found_tokens) = (sweeper.tester, count_tokens(&failure.input));
    let has_growth = is_slow(sweeper, pick, &failure) && matches!(tester.budget, Budget::Time(_));
    let found_hash = hash_of_bytes(&failure.input);
    let mut shrinking = Shrinking::NotTried;
    if let Some(guide) = guide(sweeper, pick, &failure) {
        tester.target.show_progress(&format!("shrinking {found_tokens} numbers"));
        (failure, shrinking) = shrink(tester, sweeper.place(pick), guide, steps, failure);
    }
    let growth = if has_growth { growth(sweeper, pick, &failure) } else { Vec::new() };
    let source = &sweeper.sources[pick.source];
    Finding {
        origin: source.describe(pick.attempt),
        purpose: source.purpose(pick.attempt),
        is_new: source.kind() != Kind::Tests || hash_of_bytes(&failure.input) != found_hash,
        failure,
        found_tokens,
        shrinking,
        growth,
    }
}

fn guide<'a>(sweeper: &Sweeper<'a>, pick: Pick, failure: &Failure) -> Option<Guide<'a>> {
    if is_slow(sweeper, pick, failure) {
        None
    } else {
        Guide::choose(sweeper.tester, sweeper.place(pick), failure)
    }
}

fn is_slow(sweeper: &Sweeper, pick: Pick, failure: &Failure) -> bool {
    let is_large = match sweeper.tester.budget {
        // A test that was shrunk to just above the time limit would fail on some machines only.
        Budget::Count { .. } if !sweeper.sources[pick.source].kind().has_sizes() => {
            failure.input.len() > SMALL_BYTES
        }
        _ => real_size(pick, failure) > SMALL,
    };
    is_large && failure.run.verdict == Verdict::TimeLimit
}

/// No count in the largest input is more than its length in bytes.
fn real_size(pick: Pick, failure: &Failure) -> u32 {
    match pick.attempt.size {
        LARGEST => failure.input.len().try_into().unwrap_or(LARGEST),
        size => size,
    }
}

/// Goes through the same source from the tiniest size up to `limit`, with more seeds where runs are cheap.
fn smaller_sizes(pick: Pick, limit: u32) -> impl Iterator<Item = Pick> {
    let sizes = std::iter::successors(Some(2_u32), |size| size.checked_add(size / 2));
    sizes.take_while(move |&size| size < limit).flat_map(move |size| {
        let seeds = if size <= SMALL { 1..=8 } else { 1..=1 };
        seeds.map(move |step| {
            let seed = pick.attempt.seed.wrapping_add(step);
            Pick { attempt: Attempt { size, seed, ..pick.attempt }, ..pick }
        })
    })
}

/// Measures the times at doubling sizes, up to the first that is too slow.
fn growth(sweeper: &mut Sweeper, pick: Pick, failure: &Failure) -> Vec<Growth> {
    let point = |size, run: &TestRun| {
        let outcome = run.outcome.as_ref()?;
        Some(Growth { size, cpu: outcome.cpu, was_stopped: outcome.exceeded.is_some() })
    };
    let (mut points, largest) = (Vec::new(), real_size(pick, failure));
    sweeper.shorter_than = usize::MAX;
    for size in (1..=6).rev().map(|halvings| largest >> halvings) {
        let run = match sweeper.try_alone(Pick { attempt: Attempt { size, ..pick.attempt }, ..pick }) {
            Ok(Tried::Passed { run, .. } | Tried::Failed(Failure { run, .. })) => run,
            Ok(Tried::Unwanted | Tried::Cancelled) => continue,
            Ok(Tried::Blocked(..)) | Err(_) => break,
        };
        points.extend(point(size, &run));
        if run.verdict == Verdict::TimeLimit {
            return points;
        }
    }
    points.extend(point(largest, &failure.run));
    points
}
