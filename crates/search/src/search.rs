//! Tries inputs until one fails, looks for a smaller one, and then shrinks it or measures its growth.

use anyhow::Result;
use olymp_judge::TestRun;
use olymp_problem::Verdict;

use crate::finding::{Failure, Finding, Growth, Search, Shrinking};
use crate::request::{Budget, Request};
use crate::shrink::{Guide, shrink};
use crate::source::{Attempt, Kind, LARGEST};
use crate::supply::{Pick, Supply};
use crate::sweep::{Sweeper, TINY};
use crate::target::Target;
use crate::tokens::count_tokens;
use crate::trying::{Tester, Tried};

/// If a generator's failure cannot be shrunk, this many more inputs are made in the hope of a smaller one.
const MORE_SEEDS: usize = 200;
/// Up to this size a time-out is an endless loop, which is worth shrinking, and not slowness.
const SMALL: u32 = 100;
/// The same limit in bytes, for a source that has no sizes.
const SMALL_BYTES: usize = 1000;

/// Ctrl-C and the end of the budget end the search with the best that it has found.
pub fn run(target: &dyn Target, request: Request) -> Result<Search> {
    let Request { sources, budget, draft, secret } = request;
    let tester = Tester { target, budget, start: target.now(), secret };
    let mut sweeper = Sweeper::new(&tester, sources);
    let mut supply = Supply::new(match budget {
        Budget::Time(_) => usize::MAX,
        Budget::Count { inputs, .. } => inputs,
    });
    let Some((mut pick, mut failure)) = sweeper.first_failure(&mut |sources| supply.next(sources))? else {
        sweeper.require_new_inputs(1)?;
        return Ok(Search { coverage: sweeper.coverage, finding: None });
    };

    let (kind, size) = (sweeper.sources[pick.source].kind(), real_size(pick, &failure));
    let is_slow = failure.run.verdict == Verdict::TimeLimit
        && match budget {
            // A test that was shrunk to just above the time limit would fail on some machines only.
            Budget::Count { .. } if !kind.has_sizes() => failure.input.len() > SMALL_BYTES,
            _ => size > SMALL,
        };
    let can_shrink = !is_slow && Guide::choose(target, sweeper.place(pick), draft, &failure).is_some();

    // A smaller input from the same source is a better start, and without a validator it is the only hope.
    // But a spec's tiny sizes have had their turn, and shrinking needs the time.
    let wants_smaller_sizes = can_shrink && kind.has_sizes() && !(kind == Kind::Spec && size <= TINY);
    let mut smaller = smaller_sizes(pick, if wants_smaller_sizes { size } else { 0 });
    supply.limit(if kind == Kind::Generator && !can_shrink { MORE_SEEDS } else { 0 });
    sweeper.shorter_than = failure.input.len();
    // A fault from here on must not lose the failure that is known.
    while let Ok(Some((other_pick, other))) =
        sweeper.first_failure(&mut |sources| smaller.next().or_else(|| supply.next(sources)))
    {
        if failure.is_like(&other.run) {
            sweeper.shorter_than = other.input.len();
            (pick, failure) = (other_pick, other);
        }
    }

    let (found_tokens, place) = (count_tokens(&failure.input), sweeper.place(pick));
    let mut shrinking = Shrinking::NotTried;
    if can_shrink && let Some(guide) = Guide::choose(target, place, draft, &failure) {
        target.show_progress(&format!("shrinking {found_tokens} numbers"));
        (failure, shrinking) = shrink(&tester, place, guide, failure);
    }
    let has_growth = is_slow && matches!(budget, Budget::Time(_));
    let growth = if has_growth { growth(&mut sweeper, pick, &failure) } else { Vec::new() };
    let source = &sweeper.sources[pick.source];
    let finding = Finding {
        origin: source.describe(pick.attempt),
        purpose: source.purpose(pick.attempt),
        is_new: source.kind() != Kind::Tests || count_tokens(&failure.input) < found_tokens,
        failure,
        found_tokens,
        shrinking,
        growth,
    };
    Ok(Search { coverage: sweeper.coverage, finding: Some(finding) })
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
