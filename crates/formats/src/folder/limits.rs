//! Sets the limits that `problem.toml` gives a subtask, some tests or a language, in place of the problem's.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use globset::Glob;
use olymp_problem::{LanguageLimits, Node, Problem, Test};

use super::settings::Settings;

/// A pattern's limit wins over the subtask's.
pub fn set_own(problem: &mut Problem, settings: &Settings) -> Result<()> {
    let mut patterns = Vec::new();
    for (pattern, limits) in &settings.test_limits {
        let glob = Glob::new(pattern)?.compile_matcher();
        let is_used = problem.root.tests().iter().any(|test| glob.is_match(&test.name));
        ensure!(
            is_used,
            "test_limits: `{pattern}` matches no test; a test is named as in a report, such as `2/big`"
        );
        patterns.push((glob, limits));
    }
    // One test may have other limits in each of its groups, and then needs data of its own there.
    let mut copies = HashMap::new();
    for child in &mut problem.root.children {
        let Node::Group(group) = child else { continue };
        let subtask = group.name.parse().ok().and_then(|number: usize| settings.subtask.get(number - 1));
        for Test { name, data, .. } in group.tests_mut() {
            let matching =
                || patterns.iter().filter(|(glob, _)| glob.is_match(&*name)).map(|(_, limits)| limits);
            let time = matching().find_map(|own| own.time_limit).or(subtask.and_then(|own| own.time_limit));
            let memory =
                matching().find_map(|own| own.memory_limit).or(subtask.and_then(|own| own.memory_limit));
            if time.is_some() || memory.is_some() {
                *data = *copies.entry((*data, time, memory)).or_insert_with(|| {
                    let mut copy = problem.data[*data].clone();
                    (copy.time_limit, copy.memory_mib) = (time, memory);
                    problem.data.push(copy);
                    problem.data.len() - 1
                });
            }
        }
    }
    for (language, own) in &settings.languages {
        let limits = LanguageLimits { time: own.time_limit, memory_mib: own.memory_limit };
        problem.language_limits.insert(language.clone(), limits);
    }
    Ok(())
}
