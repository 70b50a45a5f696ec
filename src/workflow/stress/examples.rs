//! The searches behind `judge` and the feedback pages, which give a small failing input or nothing.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
use olymp_judge::{Counterexample, Doubt, Jury, Runner};
use olymp_problem::{Source, Verdict};
use olymp_search::schedule::Sizes;
use olymp_search::{Budget, Failure, Kind, Request, SpecInputs, Trust};
use olymp_spec::Dictionary;

use super::proof::Proof;
use super::sources::{self, NewInputs};
use super::target::JuryTarget;
use crate::workflow::{infer, rerun};

/// This is far from the seeds that anyone gives a test.
const SEED: u64 = 982_451_653;

/// Shrinks the problem's test with this index. Gives `None` if nothing smaller was found to fail in that time.
pub fn shrink_test(proof: &Proof, index: usize, duration: Duration) -> Option<Counterexample> {
    let jury = proof.jury;
    let request = Request::new(vec![sources::of_tests(jury, vec![index])], Budget::Time(duration));
    let failure = find(proof, request)?;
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
    let from_spec = spec.map(|spec| SpecInputs::new(spec, &Dictionary::default(), SEED));
    let wanted = NewInputs { from_spec, sizes: Sizes::Any, seed: SEED, trust: Trust::Promised };
    let mut sources = sources::of_new_inputs(jury, wanted);
    // A test's command with another seed may print much of that test.
    sources.retain(|source| source.kind() != Kind::Commands);
    let request = Request { secret: Some(secret), ..Request::new(sources, Budget::Time(duration)) };
    let found = find(&proof_for(jury, solution).ok()?, request)?.counterexample();
    // A pupil can check the statement, but knows nothing of the reference.
    let is_useful = !found.doubts.iter().any(Doubt::is_about_the_jury);
    (is_useful && matches!(found.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)).then_some(found)
}

/// An error means that the reference cannot be trusted at all.
pub fn proof_for<'a>(jury: &'a Jury<'a>, solution: &'a Source) -> Result<Proof<'a>> {
    let mut proof = Proof::new(jury, solution, infer::statement(jury, None)?.as_deref());
    proof.compare_reference_with_samples(jury.problem().limits.time)?;
    Ok(proof)
}

/// Gives a proved failure if there is one, and else an undecided one.
fn find(proof: &Proof, request: Request) -> Option<Failure> {
    let submission = proof.jury.build(proof.solution).submission.ok()?;
    let target = JuryTarget::new(proof.jury, &submission).with_proof(proof);
    let search = olymp_search::run(&target, request).ok()?;
    let mut failure = search.finding.or(search.undecided)?.failure;
    if rerun::has_interactor(proof.jury)
        && let Some(evidence) = &mut failure.run.evidence
    {
        evidence.dialogue = target.dialogue_on(&failure.input, failure.run.verdict).ok().flatten();
    }
    Some(failure)
}
