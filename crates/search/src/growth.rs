//! Times a slow solution on the pattern that it failed on, at doubling sizes.

use std::time::Duration;

use olymp_judge::TestRun;
use olymp_problem::Verdict;

use crate::finding::{Failure, Growth};
use crate::patience::Bulk;
use crate::source::{Attempt, LARGEST, Source};
use crate::target::Start;
use crate::tokens::count_tokens;
use crate::trying::{Run, Terms, Tester, Tried};

const HALVINGS: u32 = 6;
/// The table gets this long even if the search has used all its time.
const EXTRA_TIME: Duration = Duration::from_secs(3);

/// Measures the times at doubling sizes, up to the first that is too slow.
pub fn growth(
    tester: &Tester,
    source: &dyn Source,
    (attempt, terms): (Attempt, Terms),
    failure: &Failure,
) -> Vec<Growth> {
    let point = |size, run: &TestRun| {
        let outcome = run.outcome.as_ref()?;
        Some(Growth { size, cpu: outcome.cpu, was_stopped: outcome.exceeded.is_some() })
    };
    let make = |size| source.make(Attempt { size, ..attempt }, &|| false).ok();
    let largest = real_size(attempt.size, failure, &make);
    let (mut points, start) = (Vec::new(), tester.target.now());
    let is_late = || tester.is_over() && tester.since(start) > EXTRA_TIME || tester.target.is_interrupted();
    for size in (1..=HALVINGS).rev().map(|halvings| largest >> halvings).filter(|&size| size > 0) {
        let Some(input) = make(size) else { continue };
        let terms = Terms {
            run: Run::Alone,
            start: Start::Cold,
            bulk: Bulk::Size(size),
            may_overrun: false,
            ..terms
        };
        let run = match tester.try_input(terms, &input, &is_late) {
            Ok(Tried::Passed { run, .. }) => run,
            Ok(Tried::Failed(failure)) => failure.run,
            Ok(Tried::Unwanted) => continue,
            Ok(Tried::Cancelled) if points.is_empty() => break,
            Ok(Tried::Cancelled) => return points,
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

/// The size that the input has, which may be less than the one that was asked for. It is one of the input's first numbers, if one of those fits.
fn real_size(asked: u32, failure: &Failure, make: &dyn Fn(u32) -> Option<Vec<u8>>) -> u32 {
    let length = failure.input.len();
    let is_shorter = |size| make(size).is_some_and(|input| input.len() < length / 10 * 9);
    let mut size = u32::try_from(length.min(count_tokens(&failure.input).max(length / 8))).unwrap_or(LARGEST);
    if asked <= size && is_shorter(asked / 2) {
        return asked;
    }
    size = size.min(asked);
    while size > 1 && !is_shorter(size / 2) {
        size /= 2;
    }
    let numbers = crate::tokens::tokens(&failure.input).take(5);
    let mut numbers = numbers.filter_map(|token| str::from_utf8(token).ok()?.parse::<u32>().ok());
    numbers.find(|number| (size / 2 + 1..=size.saturating_mul(8)).contains(number)).unwrap_or(size)
}
