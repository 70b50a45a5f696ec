//! The searches of a build. Each ends after a number of inputs and not at a time, so it ends alike on every machine.

use anyhow::Result;
use olymp_base::interrupt;
use olymp_judge::{Jury, Submission};
use olymp_problem::{Group, Source as Program};
use olymp_search::schedule::Sizes;
use olymp_search::{Budget, Kind, Obstacle, Request, Search, Source, SpecInputs, Trust};

use super::attacking;
use super::suite::patience;
use crate::workflow::stress::JuryTarget;
use crate::workflow::stress::source_code::SourceCode;
use crate::workflow::stress::sources::{self, NewInputs};

const SEED: u64 = 1;
/// A brute force is compared only on tiny inputs.
pub const BRUTE_FORCE_SIZES: Sizes = Sizes::UpTo(8);

/// Tries new inputs of a subtask or of the root, and shrinks the first failure within its rules.
pub fn try_new_inputs(
    jury: &Jury,
    solution: &Program,
    submission: &Submission,
    group: &Group,
    sizes: Sizes,
    mut inputs: usize,
) -> Result<Search> {
    let code = SourceCode::read([solution]);
    let reference_code = SourceCode::read(jury.reference().source().ok());
    let facts = attacking::for_solution(&code, &reference_code);
    let dictionary = code.followed_by(reference_code).dictionary();
    let from_spec = group.rules.spec.as_ref().map(|spec| SpecInputs::new(spec, &dictionary, SEED));
    // A generator knows nothing of subtasks, so an input that breaks their rules is only skipped.
    let wanted = NewInputs { from_spec: from_spec.clone(), sizes, seed: SEED, trust: Trust::Guessed };
    let mut sources = sources::of_new_inputs(jury, wanted);
    match sizes {
        BRUTE_FORCE_SIZES => sources.retain(|source| source.kind().has_sizes()),
        // The largest inputs are so few that each source needs its own share.
        Sizes::Largest => inputs *= sources.iter().filter(|source| source.kind() != Kind::Commands).count(),
        Sizes::Any | Sizes::UpTo(_) => {}
    }
    if let (Some(from_spec), Sizes::Any | Sizes::Largest) = (from_spec, sizes) {
        let attacks = from_spec.spec.attack_recipes(&facts);
        sources.push(from_spec.attacks(|| attacks));
    }
    let has_generator = sources.iter().any(|source| source.kind() == Kind::Generator);
    let search = run(jury, JuryTarget::new(jury, submission).within(group), sources, inputs)?;
    if let Some((_, first)) = search.coverage.skipped.get(&Obstacle::NotMade)
        && has_generator
        && !search.coverage.sources.contains_key(Kind::Generator.name())
    {
        jury.host().warn(&format!("no input of the generator was tried; {first}"));
    }
    Ok(search)
}

/// Runs the problem's test with this index, and shrinks it if it fails.
pub fn shrink_test(jury: &Jury, submission: &Submission, index: usize) -> Result<Search> {
    run(jury, JuryTarget::new(jury, submission), vec![sources::of_tests(jury, vec![index])], 1)
}

fn run(jury: &Jury, target: JuryTarget, sources: Vec<Box<dyn Source + '_>>, inputs: usize) -> Result<Search> {
    let budget = Budget::Count { inputs, patience: patience(jury) };
    let search = olymp_search::run(&target, Request::new(sources, budget));
    interrupt::check().and(search)
}
