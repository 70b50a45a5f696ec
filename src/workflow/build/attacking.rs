//! Chooses the attacks of a build. They know nothing of this machine's compiler, so the tests are the same everywhere.
//! They are not aimed at the reference's own hash either, since a collision there would store a wrong answer.

use olymp_judge::Jury;
use olymp_spec::{Attack, AttackFacts};

use crate::workflow::stress::attacks::facts_of;
use crate::workflow::stress::source_code::SourceCode;

/// Chooses the attacks on the contestants' solutions, which nobody has seen yet.
pub fn for_unseen_solutions(jury: &Jury) -> AttackFacts {
    let suspected = vec![Attack::GccTable, Attack::ShortestPaths];
    let all = AttackFacts { suspected, ..AttackFacts::default() };
    let reference = SourceCode::read(jury.reference().source().ok());
    let facts = AttackFacts { skipped: attacks_that_break(&reference), ..all.clone() };
    if let Some(spec) = &jury.problem().root.rules.spec
        && spec.attack_recipes(&facts).len() < spec.attack_recipes(&all).len()
    {
        jury.host().warn("no test has Thue-Morse words, since the reference may use a hash that they break");
    }
    facts
}

pub fn for_solution(solution: &SourceCode, reference: &SourceCode) -> AttackFacts {
    AttackFacts { skipped: attacks_that_break(reference), ..facts_of(solution) }
}

fn attacks_that_break(reference: &SourceCode) -> Vec<Attack> {
    let may_wrap = reference.mentions(&["unsigned", "uint", "u64", "u32"]);
    let may_hash = reference.mentions(&["hash", "hsh", "base"]);
    if may_wrap && may_hash { vec![Attack::PolynomialHash] } else { Vec::new() }
}
