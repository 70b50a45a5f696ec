//! Reads the solutions in `sol`. The official one is right, and any may declare results in lines such as
//! `@check-accepted: small medium*`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use globset::Glob;
use olymp_base::files::{is_same, name_of, read_text};
use olymp_problem::Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
use olymp_problem::{Demand, Group, JurySolution};

use crate::cms::Subtask;
use crate::expected::Expected;
use crate::parts;
use crate::sorting::put_first;

pub fn is_header(name: &str) -> bool {
    [".h", ".hpp", "lib.pas"].iter().any(|end| name.ends_with(end))
}

/// The official solutions come first.
pub fn read(root: &Path, tree: &Group, subtasks: &[Subtask]) -> Result<Vec<JurySolution>> {
    let is_solution = |path: &PathBuf| {
        let stem = parts::stem(path);
        stem != "grader" && stem != "stub" && !stem.starts_with("template") && !is_header(&name_of(path))
    };
    let is_official = |path: &PathBuf| ["solution", "soluzione"].contains(&&*parts::stem(path));
    let paths = parts::sources(&root.join("sol"))?.into_iter().filter(is_solution);
    let (mut official, mut others): (Vec<_>, Vec<_>) = paths.partition(is_official);
    // The official one is often a link to another. In C++ it is surest to answer large tests in time.
    others.retain(|path| official.iter().all(|link| !is_same(link, path)));
    put_first(&mut official, |path| path.extension().is_some_and(|extension| extension == "cpp"));

    let names = subtasks.iter().map(|subtask| subtask.name.as_str());
    let groups: Vec<(&str, &Group)> = names.zip(tree.groups().into_iter().skip(1)).collect();
    let solution = |path: &PathBuf| {
        let checks = checks(path, &groups).with_context(|| path.display().to_string())?;
        let (declared, demands) = match checks {
            _ if is_official(path) => ("official", Expected::Right.of(tree)),
            checks if checks.is_empty() => ("nothing", checks),
            checks => ("@check", checks),
        };
        Ok(JurySolution {
            name: name_of(path),
            source: parts::source(path),
            declared: declared.into(),
            is_reference: is_official(path),
            demands,
            ..JurySolution::default()
        })
    };
    official.iter().chain(&others).map(solution).collect()
}

fn checks(path: &Path, groups: &[(&str, &Group)]) -> Result<Vec<Demand>> {
    let (code, mut demands) = (read_text(path)?.unwrap_or_default(), Vec::new());
    for (result, patterns) in code.lines().filter_map(|line| line.split_once("@check-")?.1.split_once(':')) {
        let expected = match result {
            "accepted" => Expected::Right,
            "partial-score" => Expected::Partial,
            "zero" => Expected::FAILS,
            "wrong-answer" => Expected::Gets(&[WrongAnswer]),
            "time-limit-exceeded" | "wall-time-limit-exceeded" => Expected::Gets(&[TimeLimit]),
            "memory-limit-exceeded" => Expected::Gets(&[MemoryLimit]),
            "runtime-error" => Expected::Gets(&[RuntimeError, OutputLimit]),
            _ => bail!("`@check-{result}` is no check of task-maker"),
        };
        for pattern in patterns.split_whitespace() {
            let glob = Glob::new(pattern)?.compile_matcher();
            let matched = groups.iter().filter(|(name, _)| glob.is_match(name));
            demands.extend(matched.flat_map(|(_, group)| expected.of(group)));
        }
    }
    Ok(demands)
}
