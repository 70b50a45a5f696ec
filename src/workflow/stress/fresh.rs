//! A small failing input that gives away none of a problem's tests.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use olymp_judge::{Counterexample, Jury, Runner};
use olymp_problem::{Source, Verdict};

use super::supply::{self, Origin};
use super::target::Target;
use super::{outline, search};

/// Far from the seeds that anyone gives a test.
const SEED: u64 = 982_451_653;

pub fn can_find_fresh(jury: &Jury) -> bool {
    jury.reference().exists()
        && !jury.sources().new_inputs(jury.problem().root.rules.spec.as_ref()).is_empty()
}

pub fn hash_of_tokens(input: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    outline::tokens(input).for_each(|span| input[span].hash(&mut hasher));
    hasher.finish()
}

/// No input with one of the `secret` hashes is tried, so the result is none of them.
pub fn find_fresh(
    jury: &Jury,
    solution: &Source,
    secret: &HashSet<u64>,
    duration: Duration,
) -> Option<Counterexample> {
    let (problem, submission) = (jury.problem(), jury.build(solution).submission.ok()?);
    let (spec, is_secret) =
        (problem.root.rules.spec.as_ref(), |input: &[u8]| secret.contains(&hash_of_tokens(input)));
    let attempts = supply::of_jury(jury, spec, SEED);
    // A test's command with another seed may print much of that test.
    let attempts =
        attempts.filter(|attempt| !matches!(attempt.origin, Origin::Test(_) | Origin::Command(..)));
    let mut target = Target::new(jury, &submission, duration);
    target.is_barred = &is_secret;
    let found = search::run(&target, Box::new(attempts)).ok()?.finding?.failure.counterexample();
    matches!(found.verdict, Verdict::WrongAnswer | Verdict::RuntimeError).then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_known_by_its_tokens_and_not_by_their_places() {
        assert_eq!(hash_of_tokens(b"1 1\n"), hash_of_tokens(b"1  1\r\n"));
        assert_ne!(hash_of_tokens(b"1 1\n"), hash_of_tokens(b"9 9\n"));
    }
}
