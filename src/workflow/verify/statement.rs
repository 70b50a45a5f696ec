//! Audits the statement against `input.spec`: contestants read the one, and the tests follow the other.

use olymp_infer::{DoubtKind, Draft};
use olymp_judge::Jury;
use olymp_spec::{LARGEST_SIZE, Spec};

use super::weakness::Weakness;
use crate::workflow::infer;

/// The largest inputs of these seeds show a limit on a total or a length that the spec lacks.
const SEEDS: [u64; 3] = [1, 2, 3];

/// Only the samples shape the draft, since a test that breaks the statement would widen it.
pub fn differences(jury: &Jury) -> Vec<Weakness> {
    let problem = jury.problem();
    let (Some(spec), Ok(Some(statement))) = (&problem.root.rules.spec, infer::statement(jury, None)) else {
        return Vec::new();
    };
    let samples: Vec<Vec<u8>> =
        problem.samples().iter().filter_map(|test| jury.sources().input_bytes(test.data).ok()).collect();
    let samples: Vec<&[u8]> = samples.iter().map(Vec::as_slice).collect();
    let Ok(draft) = olymp_infer::draft(Some(&statement), &samples) else { return Vec::new() };
    let mut differences = bounds_that_differ(&draft, spec);
    if differences.is_empty() && draft.doubts.is_empty() {
        differences.extend(rule_that_the_spec_lacks(&draft, spec));
    }
    differences.into_iter().map(Weakness::StatementDiffers).collect()
}

/// A bound that the draft only guesses says nothing. A doubt about a name may explain why the spec is narrower.
fn bounds_that_differ(draft: &Draft, spec: &Spec) -> Vec<String> {
    let (stated_names, names) = (draft.spec.names(), spec.names());
    let mut differences = Vec::new();
    for (place, &stated_name) in stated_names.iter().enumerate() {
        let by_place = (names.len() == stated_names.len()).then(|| names[place]);
        let Some(name) = by_place.or(names.iter().copied().find(|name| *name == stated_name)) else {
            continue;
        };
        let (Some(stated), Some(own)) = (draft.spec.range(stated_name), spec.range(name)) else { continue };
        let is_about_it =
            |names: &[String]| names.is_empty() || names.iter().any(|known| known == stated_name);
        let doubts: Vec<DoubtKind> =
            draft.doubts.iter().filter(|doubt| is_about_it(&doubt.names)).map(|doubt| doubt.kind).collect();
        for (sign, guess, stated, own, is_wider) in [
            (">=", DoubtKind::GuessedLowerBound, stated.start(), own.start(), own.start() < stated.start()),
            ("<=", DoubtKind::GuessedUpperBound, stated.end(), own.end(), own.end() > stated.end()),
        ] {
            let is_known = !doubts.contains(&guess) && stated.unsigned_abs() < i64::MAX as u64 / 2;
            if is_known && stated != own && (is_wider || doubts.is_empty()) {
                differences.push(format!(
                    "it has {stated_name} {sign} {stated}, and input.spec has {name} {sign} {own}"
                ));
            }
        }
    }
    differences
}

fn rule_that_the_spec_lacks(draft: &Draft, spec: &Spec) -> Option<String> {
    let inputs = SEEDS.iter().filter_map(|&seed| spec.generate(seed, LARGEST_SIZE).ok());
    let mut broken = inputs.filter_map(|input| draft.spec.validate(&mut &input[..]).ok().flatten());
    broken.next().map(|rule| format!("it forbids an input that input.spec allows: {rule}"))
}
