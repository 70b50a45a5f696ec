//! Gives each subtask the tests that come from its spec, whatever wrong solutions the problem has.

use anyhow::{Context, Result, ensure};
use olymp_judge::Jury;
use olymp_problem::Group;
use olymp_spec::{AttackFacts, Dictionary};

use super::inputs::{self, Inputs};
use super::plan::Kind;
use super::suite::{NewTest, Part, Suite, parts};
use super::{answers, attacking};
use crate::workflow::stress::source_code::SourceCode;

/// Random tests fill a problem up to this many, and a subtask up to half as many.
const USUAL_TESTS: usize = 100;
/// However many other tests there are, the random ones get this share.
const RANDOM_PERCENT: usize = 40;

pub fn draw_tests(jury: &Jury, suite: &mut Suite) -> Result<()> {
    let sources = jury.problem().solutions.iter().map(|solution| &solution.source);
    let dictionary = SourceCode::read(sources).dictionary();
    let facts = attacking::for_unseen_solutions(jury);
    for (part, group) in parts(jury.problem()) {
        let title = part.map_or(jury.problem().name.clone(), |number| format!("subtask {number}"));
        jury.host().begin(&format!("making the tests of {title}"));
        let Inputs { mut tests, large_bytes, lacks_large_inputs, losses } =
            chosen_tests(jury, part, group, &dictionary, &facts).context(title.clone())?;
        let has_own_large = suite.longest_own(part) >= Some(large_bytes);
        let has_new_large = tests.iter().any(|test| test.bytes >= large_bytes);
        let needed: Vec<usize> = group.needs.iter().filter_map(|name| name.parse().ok()).collect();
        let is_new = |test: &NewTest| !needed.iter().any(|&number| suite.has(Some(number), &test.hash));
        if tests.iter().any(is_new) {
            tests.retain(is_new);
        }
        for test in tests {
            let stem = format!("{:03}-{}", suite.len() + 1, test.kind.name());
            suite.add(test, &stem, &[part]);
        }
        ensure!(!suite.has_no_test(part), "{title} gets no test: {}", losses.join("; "));
        // Whoever gives only a brute force knows that it cannot answer large tests.
        if !has_own_large && !jury.reference().is_slow() {
            let advice =
                format!("{}\nFix that, or add a generator or a large test of your own", losses.join("; "));
            ensure!(has_new_large, "{title} gets no large test: {advice}");
            ensure!(!lacks_large_inputs, "{title} loses most of its large tests: {advice}");
        }
        for loss in losses {
            jury.host().warn(&format!("{title}: {loss}"));
        }
    }
    Ok(())
}

/// Makes the tests of one part with their answers. The shortest come first.
fn chosen_tests(
    jury: &Jury,
    part: Part,
    group: &Group,
    dictionary: &Dictionary,
    facts: &AttackFacts,
) -> Result<Inputs> {
    let mut inputs = inputs::make(jury, part, group, dictionary, facts)?;
    if !jury.problem().kind.has_dialogue() {
        inputs.tests = answers::answered(jury, inputs.tests, &mut inputs.losses)?;
    }
    let usual = if part.is_some() { USUAL_TESTS / 2 } else { USUAL_TESTS };
    let others = inputs.tests.iter().filter(|test| test.kind != Kind::Random).count();
    let most_random = usual.saturating_sub(others).max(usual * RANDOM_PERCENT / 100);
    inputs.tests = answers::with_varied_answers(inputs.tests, most_random)?;
    inputs.tests.sort_by_key(|test| test.bytes);
    Ok(inputs)
}
