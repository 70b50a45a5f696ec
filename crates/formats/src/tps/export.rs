//! Reads tps's export for CMS, which stores its tests.

use std::num::NonZeroU8;
use std::path::Path;

use anyhow::{Context, Result};
use olymp_base::files::{entries, name_of};
use olymp_base::units::parse_file_name;
use olymp_problem::{Content, Group, Kind, Problem, Unsettled};
use serde::Deserialize;
use serde_json::Value;

use super::task::{self, Dialogue};
use super::verdicts;
use crate::cms::{self, Subtask};
use crate::parts;
use crate::subtasks::{self, Scoring};

#[derive(Deserialize)]
struct Settings {
    code: String,
    name: Option<String>,
    task_type: String,
    /// At first an object written in a string, and since protocol 2 a list.
    #[serde(default)]
    task_type_params: Value,
    time_limit: Option<f64>,
    /// In bytes.
    memory_limit: Option<f64>,
}

#[derive(Deserialize)]
struct SubtaskFile {
    score: f64,
    testcases: Vec<String>,
}

pub fn read(root: &Path) -> Result<Problem> {
    let path = root.join("problem.json");
    let settings: Settings = cms::read_json(&path)?;
    let mut problem = task(root, &settings).with_context(|| path.display().to_string())?;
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
    problem.solutions.sort_by_key(|solution| !solution.is_reference);
    Ok(problem)
}

fn task(root: &Path, settings: &Settings) -> Result<Problem> {
    let is_grader = |path: &Path| path.is_file() && !["manager", "testlib"].contains(&&*parts::stem(path));
    let graders = entries(&root.join("graders"))?.into_iter().filter(|path| is_grader(path));
    let graders: Vec<Content> = graders.map(Content::File).collect();
    let (kind, unsettled) = kind(root, settings).context("task_type")?;
    // On CMS a manager has the last word.
    let checker =
        parts::program(root, &["checker/checker"])?.filter(|_| !matches!(kind, Kind::Managed { .. }));
    Ok(Problem {
        title: settings.name.clone(),
        kind,
        unsettled,
        limits: cms::limits(
            settings.time_limit,
            settings.memory_limit.map(|bytes| bytes / f64::from(1 << 20)),
        )?,
        ..cms::problem(&settings.code, checker, &graders)?
    })
}

fn kind(root: &Path, settings: &Settings) -> Result<(Kind, Unsettled)> {
    let parameters = match &settings.task_type_params {
        Value::String(text) if !text.is_empty() => serde_json::from_str(text).context("task_type_params")?,
        other => other.clone(),
    };
    let parameter = |key: &str, place: &str| {
        parameters.get(format!("task_type_parameters_{key}")).or(parameters.pointer(place))
    };
    let manager = parts::program(root, &["graders/manager"])?;
    let processes = parameter("Communication_num_processes", "/0").filter(|_| manager.is_some());
    let processes = processes.map(NonZeroU8::deserialize).transpose().context("the number of processes")?;
    let user_io = parameter("Communication_user_io", "/2").and_then(Value::as_str);
    let file = |key, place| {
        let name = parameter(key, place).and_then(Value::as_str).filter(|name| !name.is_empty());
        name.map(parse_file_name).transpose().context(key)
    };
    let (kind, unsettled) = task::kind(&settings.task_type, Dialogue { manager, processes, user_io })?;
    let kind = match kind {
        Kind::Batch { .. } => Kind::Batch {
            input_file: file("Batch_io_0_inputfile", "/1/0")?,
            output_file: file("Batch_io_1_outputfile", "/1/1")?,
        },
        other => other,
    };
    Ok((kind, unsettled))
}

/// Each file `NN-name.json` is a subtask.
fn groups(folder: &Path, tests: &[String]) -> Result<Vec<Group>> {
    let mut subtasks = Vec::new();
    for path in entries(folder)? {
        let SubtaskFile { score, testcases } = cms::read_json(&path)?;
        subtasks.push(Subtask {
            name: parts::stem(&path).split_once('-').map_or("", |(_, name)| name).into(),
            points: score,
            tests: cms::indexes(&testcases, tests).with_context(|| path.display().to_string())?,
        });
    }
    if subtasks.is_empty() {
        return cms::sum(100.0, tests);
    }
    cms::groups(&subtasks, tests, Scoring::Min).with_context(|| folder.display().to_string())
}
