//! Gives each subtask the tests that come from its spec, whatever wrong solutions the problem has.

use anyhow::{Context, Result, ensure};
use olymp_judge::Jury;
use olymp_problem::{Group, Source};
use olymp_spec::{AttackFacts, Dictionary};

use super::inputs::{self, Inputs};
use super::plan::Kind;
use super::suite::{NewTest, Part, Suite, parts};
use super::{answers, attacking};
use crate::workflow::stress::reading;

/// Random tests fill a problem up to this many, and a subtask up to half as many.
const USUAL_TESTS: usize = 100;
/// However many other tests there are, the random ones get this share.
const RANDOM_PERCENT: usize = 40;

pub fn draw_tests(jury: &Jury, suite: &mut Suite) -> Result<()> {
    let sources: Vec<&Source> = jury.problem().solutions.iter().map(|solution| &solution.source).collect();
    let (dictionary, facts) = (reading::dictionary(&sources), attacking::for_unseen_solutions(jury));
    for (part, group) in parts(jury.problem()) {
        let title = part.map_or(jury.problem().name.clone(), |number| format!("subtask {number}"));
        jury.host().begin(&format!("making the tests of {title}"));
        let Inputs { mut tests, large_bytes, losses } =
            chosen_tests(jury, part, group, &dictionary, &facts).context(title.clone())?;
        let has_large = suite.longest_own(part) >= Some(large_bytes)
            || tests.iter().any(|test| test.bytes >= large_bytes);
        let needed: Vec<usize> = group.needs.iter().filter_map(|name| name.parse().ok()).collect();
        let is_new = |test: &NewTest| !needed.iter().any(|&number| suite.has(Some(number), &test.hash));
        if tests.iter().any(is_new) {
            tests.retain(is_new);
        }
        for test in tests {
            let stem = format!("{:03}-{}", suite.len() + 1, test.kind.name());
            suite.add(test, &stem, &[part]);
        }
        ensure!(!suite.is_bare(part), "{title} gets no test: {}", losses.join("; "));
        // Whoever gives only a brute force knows that it cannot answer large tests.
        ensure!(
            has_large || jury.reference().is_slow(),
            "{title} gets no large test: {}\nFix that, or add a generator or a large test of your own",
            losses.join("; ")
        );
        losses.iter().for_each(|loss| jury.host().warn(&format!("{title}: {loss}")));
    }
    Ok(())
}

/// The tests are answered, and the shortest come first.
fn chosen_tests(
    jury: &Jury,
    part: Part,
    group: &Group,
    dictionary: &Dictionary,
    facts: &AttackFacts,
) -> Result<Inputs> {
    let Inputs { mut tests, large_bytes, mut losses } = inputs::make(jury, part, group, dictionary, facts)?;
    if !jury.problem().kind.has_dialogue() {
        tests = answers::answered(jury, tests, &mut losses)?;
    }
    let usual = if part.is_some() { USUAL_TESTS / 2 } else { USUAL_TESTS };
    let others = tests.iter().filter(|test| test.kind != Kind::Random).count();
    tests =
        answers::with_varied_answers(tests, usual.saturating_sub(others).max(usual * RANDOM_PERCENT / 100))?;
    tests.sort_by_key(|test| test.bytes);
    Ok(Inputs { tests, large_bytes, losses })
}
