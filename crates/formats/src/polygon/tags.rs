//! Says what each tag declares about a solution.

use std::path::Path;

use anyhow::{Result, bail};
use olymp_problem::Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use olymp_problem::{Demand, Group, JurySolution, Scope};

use super::descriptor::Descriptor;
use crate::sorting::put_first;

/// The main solution comes first.
pub fn solutions(root: &Path, descriptor: &Descriptor, tree: &Group) -> Result<Vec<JurySolution>> {
    let mut solutions = Vec::new();
    for solution in descriptor.solutions.iter().filter(|solution| solution.tag != "do-not-run") {
        let mut all = demands(&solution.tag, Scope(None))?;
        for (group, tag) in &solution.group_tags {
            let tests = tree
                .tests()
                .into_iter()
                .filter(|test| descriptor.tests[test.data].group.as_ref() == Some(group));
            all.extend(demands(tag, Scope(Some(tests.map(|test| test.name.clone()).collect())))?);
        }
        solutions.push(JurySolution {
            name: solution.source.path.file_name().unwrap_or_default().to_string_lossy().into(),
            source: solution.source.source(root),
            declared: solution.tag.clone(),
            is_reference: solution.tag == "main" || solution.tag == "accepted",
            demands: all,
            ..JurySolution::default()
        });
    }
    put_first(&mut solutions, |solution| solution.declared == "main");
    Ok(solutions)
}

fn demands(tag: &str, scope: Scope) -> Result<Vec<Demand>> {
    let (failures, must_fail) = match tag {
        "main" | "accepted" => (vec![], false),
        "wrong-answer" | "presentation-error" => (vec![WrongAnswer], true),
        "time-limit-exceeded" => (vec![TimeLimit], true),
        "memory-limit-exceeded" => (vec![MemoryLimit], true),
        "time-limit-exceeded-or-accepted" => (vec![TimeLimit], false),
        "time-limit-exceeded-or-memory-limit-exceeded" => (vec![TimeLimit, MemoryLimit], true),
        "rejected" | "failed" => (vec![WrongAnswer, TimeLimit, MemoryLimit, RuntimeError, OutputLimit], true),
        "do-not-run" => return Ok(Vec::new()),
        _ => bail!("problem.xml: the solution tag `{tag}` is not known"),
    };
    let permitted = Demand::Permitted(scope.clone(), [&[Accepted], &failures[..]].concat());
    Ok([permitted].into_iter().chain(must_fail.then_some(Demand::Required(scope, failures))).collect())
}
