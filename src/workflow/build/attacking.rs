//! Chooses the attacks of a build. They know nothing of this machine's compiler, so the tests are the same everywhere.
//! They are not aimed at the reference's own hash either, since a collision there would store a wrong answer.

use olymp_judge::Jury;
use olymp_problem::Source;
use olymp_spec::{Attack, AttackFacts};

use crate::workflow::stress::attacks::facts_of;
use crate::workflow::stress::reading::Reading;

pub fn for_unseen_solutions(jury: &Jury) -> AttackFacts {
    let suspected = vec![Attack::GccTable, Attack::ShortestPaths];
    let all = AttackFacts { suspected, ..AttackFacts::default() };
    let facts = AttackFacts { skipped: skipped_attacks(jury), ..all.clone() };
    if let Some(spec) = &jury.problem().root.rules.spec
        && spec.attack_recipes(&facts).len() < spec.attack_recipes(&all).len()
    {
        jury.host().warn("no test has Thue-Morse words, since the reference may use a hash that they break");
    }
    facts
}

pub fn for_solution(jury: &Jury, solution: &Source) -> AttackFacts {
    AttackFacts { skipped: skipped_attacks(jury), ..facts_of(&[solution], &Reading::of(&[solution])) }
}

fn skipped_attacks(jury: &Jury) -> Vec<Attack> {
    let reference = Reading::of(&Vec::from_iter(jury.reference().source().ok()));
    let may_wrap = reference.mentions(&["unsigned", "uint", "u64", "u32"]);
    let may_hash = reference.mentions(&["hash", "hsh", "base"]);
    Vec::from_iter((may_wrap && may_hash).then_some(Attack::PolynomialHash))
}
