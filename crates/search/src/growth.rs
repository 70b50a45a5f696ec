//! Times a slow solution on the pattern that it failed on, at doubling sizes.

use olymp_judge::TestRun;
use olymp_problem::Verdict;

use crate::finding::{Failure, Growth};
use crate::patience::Bulk;
use crate::source::{Attempt, LARGEST, Source};
use crate::target::Start;
use crate::tokens::count_tokens;
use crate::trying::{Run, Terms, Tester, Tried};

const HALVINGS: u32 = 6;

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
    let largest = match attempt.size {
        LARGEST => size_of_largest(failure, &make),
        size => size,
    };
    let (mut points, is_interrupted) = (Vec::new(), || tester.target.is_interrupted());
    for size in (1..=HALVINGS).rev().map(|halvings| largest >> halvings).filter(|&size| size > 0) {
        let Some(input) = make(size) else { continue };
        let terms = Terms { run: Run::Alone, start: Start::Cold, bulk: Bulk::Size(size), ..terms };
        let run = match tester.try_input(terms, &input, &is_interrupted) {
            Ok(Tried::Passed { run, .. }) => run,
            Ok(Tried::Failed(failure)) => failure.run,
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

/// The size that the largest input has. It is one of the input's first numbers, if one of those fits.
fn size_of_largest(failure: &Failure, make: &dyn Fn(u32) -> Option<Vec<u8>>) -> u32 {
    let length = failure.input.len();
    let is_shorter = |size| make(size).is_some_and(|input| input.len() < length / 10 * 9);
    let mut size = u32::try_from(length.min(count_tokens(&failure.input).max(length / 8))).unwrap_or(LARGEST);
    while size > 1 && !is_shorter(size / 2) {
        size /= 2;
    }
    let numbers = crate::tokens::tokens(&failure.input).take(5);
    let mut numbers = numbers.filter_map(|token| str::from_utf8(token).ok()?.parse::<u32>().ok());
    numbers.find(|number| (size / 2 + 1..=size.saturating_mul(8)).contains(number)).unwrap_or(size)
}
