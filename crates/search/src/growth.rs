//! Times a slow solution on the pattern that it failed on, at doubling sizes.

use std::time::Duration;

use olymp_judge::TestRun;
use olymp_problem::Verdict;

use crate::finding::{Failure, Growth};
use crate::patience::SizeClass;
use crate::source::{Attempt, SizedInput, Source};
use crate::target::Start;
use crate::trying::{Run, Settings, Tester, Tried};

/// The first size is that of the failure, halved this many times.
const HALVINGS: u32 = 6;
/// A pattern may use only a part of the size that it is given, so it may need more doublings than there were halvings.
const MOST_DOUBLINGS: u32 = 16;
/// The table gets this long even if the search has used all its time.
const EXTRA_TIME: Duration = Duration::from_secs(3);

/// Measures the times at doubling sizes, up to the first that is too slow.
pub fn growth(
    tester: &Tester,
    source: &dyn Source,
    attempt: Attempt,
    settings: Settings,
    failure: &Failure,
) -> Vec<Growth> {
    let start = tester.target.now();
    let is_late = || (tester.is_over() && tester.since(start) > EXTRA_TIME) || tester.target.is_interrupted();
    let make = |size| source.make_with_size(Attempt { size, ..attempt }, &is_late).ok();
    let Some(SizedInput { size: largest, .. }) = make(attempt.size) else { return Vec::new() };
    if largest == 0 {
        return Vec::new();
    }
    // A size above three quarters of the largest would be much the same row as the failure's own.
    let is_nearly_largest = |size: u64| 4 * size > 3 * u64::from(largest);
    let (mut points, mut last_size) = (Vec::new(), 0);
    for doublings in 0..MOST_DOUBLINGS {
        let asked = (u64::from(largest) << doublings) >> HALVINGS;
        if asked >= attempt.size.into() || is_nearly_largest(2 * u64::from(last_size)) || is_late() {
            break;
        }
        let Some(SizedInput { input, size }) = make(asked.max(1) as u32) else { continue };
        if is_nearly_largest(size.into()) {
            break;
        }
        if size <= last_size {
            continue;
        }
        last_size = size;
        let settings = Settings {
            run: Run::Alone,
            start: Start::Cold,
            size_class: SizeClass::Size(size),
            may_overrun: false,
            ..settings
        };
        let run = match tester.try_input(settings, &input, &is_late) {
            Ok(Tried::Passed { run, .. }) => run,
            Ok(Tried::Failed(failure)) => failure.run,
            Ok(Tried::Unwanted) => continue,
            Ok(Tried::Cancelled | Tried::Blocked(..)) | Err(_) => break,
        };
        points.extend(point(size, &run));
        if run.verdict == Verdict::TimeLimit {
            return points;
        }
    }
    // After a gap, the failure's own time would seem to be only one doubling away from the last row.
    if points.last().is_none_or(|last| is_nearly_largest(2 * u64::from(last.size))) {
        points.extend(point(largest, &failure.run));
    }
    points
}

fn point(size: u32, run: &TestRun) -> Option<Growth> {
    let outcome = run.outcome.as_ref()?;
    Some(Growth { size, cpu: outcome.cpu, was_stopped: outcome.exceeded.is_some() })
}
