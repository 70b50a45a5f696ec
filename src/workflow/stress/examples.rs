//! The searches behind `judge` and the feedback pages, which give a small failing input or nothing.

use std::collections::HashSet;
use std::time::Duration;

use olymp_judge::{Counterexample, Jury, Runner};
use olymp_problem::{Source, Verdict};
use olymp_search::schedule::Sizes;
use olymp_search::{Budget, Failure, Kind, Request, Trust};

use super::sources::{self, NewInputs};
use super::target::JuryTarget;

/// This is far from the seeds that anyone gives a test.
const SEED: u64 = 982_451_653;

/// Shrinks the problem's test with this index. Gives `None` if nothing smaller was found to fail in that time.
pub fn shrink_test(
    jury: &Jury,
    solution: &Source,
    index: usize,
    duration: Duration,
) -> Option<Counterexample> {
    let request = Request::new(vec![sources::of_tests(jury, vec![index])], Budget::Time(duration));
    let failure = find(jury, solution, request)?;
    let original = jury.sources().input_bytes(jury.problem().root.tests()[index].data).ok()?;
    (failure.input != original).then(|| failure.counterexample())
}

pub fn can_find_fresh(jury: &Jury) -> bool {
    jury.reference().exists()
        && !jury.sources().new_inputs(jury.problem().root.rules.spec.as_ref()).is_empty()
}

/// Finds an input that gives away no test. No input with one of the `secret` hashes is tried.
pub fn find_fresh(
    jury: &Jury,
    solution: &Source,
    secret: &HashSet<u64>,
    duration: Duration,
) -> Option<Counterexample> {
    let spec = jury.problem().root.rules.spec.as_ref();
    let wanted = NewInputs { spec, sizes: Sizes::Any, seed: SEED, trust: Trust::Promised };
    let mut sources = sources::of_new_inputs(jury, wanted);
    // A test's command with another seed may print much of that test.
    sources.retain(|source| source.kind() != Kind::Commands);
    let request = Request { secret: Some(secret), ..Request::new(sources, Budget::Time(duration)) };
    let found = find(jury, solution, request)?.counterexample();
    matches!(found.verdict, Verdict::WrongAnswer | Verdict::RuntimeError).then_some(found)
}

fn find(jury: &Jury, solution: &Source, request: Request) -> Option<Failure> {
    let submission = jury.build(solution).submission.ok()?;
    Some(olymp_search::run(&JuryTarget::new(jury, &submission), request).ok()?.finding?.failure)
}
