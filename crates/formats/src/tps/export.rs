//! Reads tps's export for CMS, which stores its tests.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use olymp_base::files::{entries, name_of};
use olymp_problem::{Group, Kind, Problem};
use serde::Deserialize;
use serde_json::Value;

use super::task::{self, Parameters, Scores};
use super::verdicts;
use crate::cms::{self, Subtask};
use crate::keys::{Keys, Others};
use crate::parts;
use crate::sorting::put_first;
use crate::subtasks::{self, Scoring};

#[derive(Deserialize)]
struct Settings {
    code: String,
    name: Option<String>,
    task_type: String,
    #[serde(default)]
    task_type_params: Value,
    time_limit: Option<f64>,
    /// This is in bytes.
    memory_limit: Option<f64>,
    #[serde(default)]
    ignore_checker: bool,
    #[serde(flatten)]
    scores: Scores,
}

const SUBTASK_KEYS: Keys = Keys {
    followed: "score testcases",
    harmless: "",
    harmless_if_off: "output_only output_optional",
    others: Others::Refused,
};

#[derive(Deserialize)]
struct SubtaskFile {
    score: f64,
    testcases: Vec<String>,
}

pub fn read(root: &Path) -> Result<Problem> {
    let path = root.join("problem.json");
    let settings: Settings = cms::read_json(&path, &task::KEYS)?;
    let parameters = Parameters::read(&settings.task_type_params, &settings.task_type, &path)?;
    let mut problem = task(root, &settings, &parameters).with_context(|| path.display().to_string())?;
    let (tests, data) = cms::stored_tests(&root.join("tests"))?;
    (problem.root, problem.data) = (subtasks::total(groups(&root.join("subtasks"), &tests)?), data);
    for folder in entries(&root.join("solutions"))? {
        for path in parts::sources(&folder)? {
            match verdicts::solution(&path, &name_of(&folder), &[], &problem.root) {
                Ok(solution) => problem.solutions.push(solution),
                Err(error) => problem.warnings.push(format!("{} is not used: {error}", path.display())),
            }
        }
    }
    put_first(&mut problem.solutions, |solution| solution.is_reference);
    Ok(problem)
}

fn task(root: &Path, settings: &Settings, parameters: &Parameters) -> Result<Problem> {
    let manager = parts::program(root, &["graders/manager"])?;
    let (kind, unsettled) = task::kind(&settings.task_type, manager, parameters).context("task_type")?;
    let is_managed = matches!(kind, Kind::Managed { .. });
    let is_grader = |path: &PathBuf| path.is_file() && !["manager", "testlib"].contains(&&*parts::stem(path));
    let files: Vec<PathBuf> = entries(&root.join("graders"))?.into_iter().filter(is_grader).collect();
    let grader_name = match parameters.has_grader {
        Some(false) => None,
        _ => task::grader_name(&files, if is_managed { &["stub", "grader"] } else { &["grader"] })?,
    };
    // On CMS a manager has the last word.
    let has_checker = !is_managed && !settings.ignore_checker && parameters.has_checker != Some(false);
    let checker = parts::program(root, &["checker/checker"])?.filter(|_| has_checker);
    let mib = settings.memory_limit.map(|bytes| bytes / f64::from(1 << 20));
    Ok(Problem {
        title: settings.name.clone(),
        kind,
        unsettled,
        limits: cms::limits(settings.time_limit, mib)?,
        rounding: settings.scores.rounding()?,
        ..task::problem(&settings.code, checker, files, grader_name.as_deref())?
    })
}

/// Each file `NN-name.json` is a subtask.
fn groups(folder: &Path, tests: &[String]) -> Result<Vec<Group>> {
    let mut subtasks = Vec::new();
    for path in entries(folder)? {
        let SubtaskFile { score, testcases } = cms::read_json(&path, &SUBTASK_KEYS)?;
        cms::indexes(&testcases, tests).with_context(|| path.display().to_string())?;
        // CMS's loader drops the fraction of a score, and takes every test whose name starts with a listed one.
        let is_listed = |&test: &usize| testcases.iter().any(|name| tests[test].starts_with(name));
        subtasks.push(Subtask {
            name: parts::stem(&path).split_once('-').map_or("", |(_, name)| name).into(),
            points: score.trunc(),
            tests: (0..tests.len()).filter(is_listed).collect(),
        });
    }
    if subtasks.is_empty() {
        return cms::sum(100.0, tests);
    }
    cms::groups(&subtasks, tests, Scoring::Min).with_context(|| folder.display().to_string())
}
