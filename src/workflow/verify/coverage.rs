//! Audits the set of tests: the bounds that none of them reaches, and those that repeat another.

use std::collections::{BTreeMap, HashMap, HashSet};

use olymp_judge::Jury;
use olymp_problem::{Group, Problem, Test};
use olymp_spec::Reach;

use super::weakness::Weakness;

/// `reaches` has each legal test's, by its name. What the whole problem misses is not said again of each subtask.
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

/// The group's own, and those of all the groups that it needs in turn.
fn tests_to_pass<'a>(problem: &'a Problem, group: &'a Group) -> Vec<&'a Test> {
    let (mut others, mut waiting, mut tests) = (problem.root.groups(), vec![group], Vec::new());
    while let Some(group) = waiting.pop() {
        tests.extend(group.tests());
        waiting.extend(others.extract_if(.., |other| group.needs.contains(&other.name)));
    }
    tests
}

/// Within a subtask only, since a copy is how many formats give a test to two. A link to a test is no copy.
pub fn duplicates(jury: &Jury) -> Vec<Weakness> {
    let (problem, mut found) = (jury.problem(), Vec::new());
    for part in problem.parts() {
        let (mut tests, mut seen) = (part.tests(), HashSet::new());
        tests.retain(|test| seen.insert(test.data));
        // Only files of the same size are read.
        for same_size in
            alike(tests, |test| Some(jury.sources().input(test.data).ok()?.metadata().ok()?.len()))
        {
            for same in alike(same_size, |test| jury.contents_key(test.data).ok()) {
                found.push(same.iter().map(|test| test.name.clone()).collect::<Vec<_>>());
            }
        }
    }
    found.sort();
    found.into_iter().map(Weakness::Duplicates).collect()
}

/// The sets of two or more tests that have the same key.
fn alike<K: Ord>(tests: Vec<&Test>, key: impl Fn(&Test) -> Option<K>) -> impl Iterator<Item = Vec<&Test>> {
    let mut sets: BTreeMap<K, Vec<&Test>> = BTreeMap::new();
    for test in tests {
        if let Some(key) = key(test) {
            sets.entry(key).or_default().push(test);
        }
    }
    sets.into_values().filter(|set| set.len() > 1)
}
