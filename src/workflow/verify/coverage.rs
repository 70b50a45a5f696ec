//! Audits the set of tests: the bounds that none of them reaches, and those that repeat another.

use std::collections::{BTreeMap, HashMap, HashSet};

use olymp_judge::Jury;
use olymp_problem::{Group, Problem, Test};
use olymp_spec::Reach;

use super::lengths::input_length;
use super::weakness::Weakness;

/// `reaches` says, by a legal test's name, which bounds it reaches. A bound that the whole problem misses is not
/// reported again for each subtask.
pub fn unreached_bounds(problem: &Problem, reaches: &HashMap<String, Reach>) -> Vec<Weakness> {
    let missed = |group: &Group| {
        let mut reach = Reach::default();
        for test in tests_to_pass(problem, group) {
            reach.join(reaches.get(&test.name)?);
        }
        Some(reach.unreached(group.rules.spec.as_ref()?))
    };
    let everywhere = missed(&problem.root).unwrap_or_default();
    let mut places = Vec::new();
    for subtask in problem.subtasks() {
        let mut bounds = missed(subtask).unwrap_or_default();
        bounds.retain(|own| everywhere.iter().all(|known| known.bound != own.bound));
        places.push((Some(subtask.name.clone()), bounds));
    }
    places.insert(0, (None, everywhere));
    places.retain(|(_, bounds)| !bounds.is_empty());
    places.into_iter().map(|(subtask, bounds)| Weakness::Unreached { subtask, bounds }).collect()
}

/// Lists the group's own tests, and those of every group that it needs, directly or not.
fn tests_to_pass<'a>(problem: &'a Problem, group: &'a Group) -> Vec<&'a Test> {
    let (mut others, mut waiting, mut tests) = (problem.root.groups(), vec![group], Vec::new());
    while let Some(group) = waiting.pop() {
        tests.extend(group.tests());
        waiting.extend(others.extract_if(.., |other| group.needs.contains(&other.name)));
    }
    tests
}

/// Looks only within each subtask, because many formats copy a test that is in two subtasks. A link is not a copy.
pub fn duplicates(jury: &Jury) -> Vec<Weakness> {
    let (problem, mut found) = (jury.problem(), Vec::new());
    for part in problem.parts() {
        let (mut tests, mut seen) = (part.tests(), HashSet::new());
        tests.retain(|test| seen.insert(test.data));
        // Only files of the same size are read.
        for same_size in sets_with_same_key(tests, |test| input_length(jury, test.data)) {
            for same in sets_with_same_key(same_size, |test| jury.contents_key(test.data).ok()) {
                found.push(same.iter().map(|test| test.name.clone()).collect::<Vec<_>>());
            }
        }
    }
    found.sort();
    found.into_iter().map(Weakness::Duplicates).collect()
}

/// Gives the sets of two or more tests that have the same key.
fn sets_with_same_key<K: Ord>(
    tests: Vec<&Test>,
    key: impl Fn(&Test) -> Option<K>,
) -> impl Iterator<Item = Vec<&Test>> {
    let mut sets: BTreeMap<K, Vec<&Test>> = BTreeMap::new();
    for test in tests {
        if let Some(key) = key(test) {
            sets.entry(key).or_default().push(test);
        }
    }
    sets.into_values().filter(|set| set.len() > 1)
}
