//! Tries inputs until one fails, looks for a smaller one, and then shrinks it or measures its growth.
//!
//! A failure with a doubt does not end the search, since a later one may have none. Nor does one that needs the checks
//! to show, or that is near the time limit.

use anyhow::Result;
use olymp_problem::Verdict;

use crate::finding::{Failure, Finding, Search, Shrinking};
use crate::growth::growth;
use crate::patience::{Patience, TINY};
use crate::request::{Budget, Request};
use crate::shrink::{Guide, Steps, shrink};
use crate::source::{Attempt, Kind, LARGEST};
use crate::supply::Pick;
use crate::sweep::{SMALL_INPUTS_AFTER_LARGE, Sweeper};
use crate::target::Target;
use crate::tokens::{count_tokens, hash_of_bytes};
use crate::trying::{Run, Tester};

/// If a generator's failure cannot be shrunk, this many more inputs are made in the hope of a smaller one.
const MORE_SEEDS: usize = 200;
/// Up to this size a time-out is an endless loop, which is worth shrinking, and not slowness.
const SMALL: u32 = 100;

/// Ctrl-C and the end of the budget end the search with the best that it has found.
pub fn run(target: &dyn Target, request: Request) -> Result<Search> {
    let Request { sources, budget, draft, secret } = request;
    let tester =
        Tester { target, budget, start: target.now(), draft, secret, patience: Patience::new(budget) };
    let mut sweeper = Sweeper::new(&tester, sources.into_iter().map(|source| source as _).collect());
    let (pick, failure) = match (sweeper.first_plain_failure(), sweeper.reserve.take()) {
        (Ok(Some((pick, failure))), _) => smallest_like(&mut sweeper, pick, failure),
        // A later fault of the jury must not lose a failure that is proved.
        (Err(_), Some((pick, failure))) if failure.doubts.is_empty() => (pick, failure),
        (Err(fault), _) => return Err(fault),
        (Ok(None), Some(reserve)) => reserve,
        (Ok(None), None) => {
            sweeper.require_new_inputs(1)?;
            return Ok(Search { coverage: sweeper.coverage, finding: None, undecided: None });
        }
    };
    let finding = finish(&sweeper, pick, failure, Steps::WithNoNewDoubt);
    if !finding.failure.doubts.is_empty() {
        return Ok(Search { coverage: sweeper.coverage, finding: None, undecided: Some(finding) });
    }
    // If doubts have kept a proved input large, a small one that may be illegal can still show the bug.
    let mut undecided = None;
    if finding.shrinking == Shrinking::HeldBack && !finding.failure.is_readable() {
        let smaller = finish(&sweeper, pick, finding.failure.clone(), Steps::Any);
        undecided = (!smaller.failure.doubts.is_empty()).then_some(smaller);
    }
    Ok(Search { coverage: sweeper.coverage, finding: Some(finding), undecided })
}

/// A smaller input from the same source is a better start for shrinking, and without a validator it is the only hope.
/// The limits come early, so a failure there may also have come before a small input that shows a plainer bug.
fn smallest_like(sweeper: &mut Sweeper, mut pick: Pick, mut failure: Failure) -> (Pick, Failure) {
    let (kind, size) = (sweeper.sources[pick.source].kind(), most_size(pick, &failure));
    let can_shrink = guide(sweeper, pick, &failure).is_some();
    // A spec's tiny sizes have had their turn, and shrinking needs the time.
    let is_tiny = matches!(kind, Kind::Spec | Kind::Cautious) && size <= TINY;
    if can_shrink && kind.has_sizes() && !is_tiny {
        sweeper.supply.put_first(smaller_sizes(pick, size, kind));
    }
    let is_at_limits = matches!(kind, Kind::Limits | Kind::Attacks) && !failure.is_readable();
    sweeper.supply.keep_to_small_inputs();
    sweeper.supply.limit(match kind {
        Kind::Generator if !can_shrink => MORE_SEEDS,
        _ if is_at_limits => SMALL_INPUTS_AFTER_LARGE,
        _ => 0,
    });
    sweeper.shorter_than = failure.input.len();
    // A fault from here on must not lose the failure that is known.
    while let Ok(Some((other_pick, other))) = sweeper.first_plain_failure() {
        if failure.is_like(&other) || is_at_limits && !other.is_large() {
            sweeper.shorter_than = other.input.len();
            (pick, failure) = (other_pick, other);
        }
        if is_at_limits && failure.is_readable() {
            break;
        }
    }
    (pick, failure)
}

/// Shrinks the failure, or else measures how its time grows.
fn finish(sweeper: &Sweeper, pick: Pick, mut failure: Failure, steps: Steps) -> Finding {
    let (tester, found_tokens) = (sweeper.tester, count_tokens(&failure.input));
    let (source, settings) = (&*sweeper.sources[pick.source], sweeper.settings(pick));
    let has_growth = is_slow(sweeper, pick, &failure) && matches!(tester.budget, Budget::Time(_));
    let found_hash = hash_of_bytes(&failure.input);
    let mut shrinking = Shrinking::NotTried;
    if let Some(guide) = guide(sweeper, pick, &failure) {
        tester.target.show_progress(&format!("shrinking {found_tokens} numbers"));
        (failure, shrinking) = shrink(tester, settings.place, guide, steps, failure);
    }
    let growth =
        if has_growth { growth(tester, source, pick.attempt, settings, &failure) } else { Vec::new() };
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
        Guide::choose(sweeper.tester, sweeper.settings(pick).place, failure)
    }
}

fn is_slow(sweeper: &Sweeper, pick: Pick, failure: &Failure) -> bool {
    let is_large = match sweeper.tester.budget {
        // A test that was shrunk to just above the time limit would fail on some machines only.
        Budget::Count { .. } if !sweeper.sources[pick.source].kind().has_sizes() => failure.is_large(),
        _ => most_size(pick, failure) > SMALL,
    };
    is_large && failure.run.verdict == Verdict::TimeLimit
}

/// Gives a bound on the size of the input. No count in an input is more than its length in bytes.
fn most_size(pick: Pick, failure: &Failure) -> u32 {
    pick.attempt.size.min(failure.input.len().try_into().unwrap_or(LARGEST))
}

/// Goes through the same source from the tiniest size up to `limit`, with more seeds where runs are cheap. A recipe
/// keeps its own seed.
fn smaller_sizes(pick: Pick, limit: u32, kind: Kind) -> Vec<Pick> {
    let has_seeds = matches!(kind, Kind::Families | Kind::Spec | Kind::Cautious);
    let (mut picks, mut size) = (Vec::new(), 2);
    while size < limit {
        let steps = match size {
            _ if !has_seeds => 0..=0,
            ..=SMALL => 1..=8,
            _ => 1..=1,
        };
        for step in steps {
            let attempt = Attempt { size, seed: pick.attempt.seed.wrapping_add(step), ..pick.attempt };
            picks.push(Pick { source: pick.source, attempt, run: Run::Compared });
        }
        size = size.saturating_add(size / 2);
    }
    picks
}
