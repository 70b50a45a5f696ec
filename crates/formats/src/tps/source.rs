//! Reads a task as its authors keep it, whose tests are made by generators and answered by the model solution.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{entries, files_under};
use olymp_problem::{Answer, Checker, Group, InputRules, JurySolution, Kind, Problem, Validator};
use serde::Deserialize;
use serde_json::Value;

use super::data::Data;
use super::task::{self, Parameters, Scores};
use super::verdicts;
use crate::cms::{self, Subtask};
use crate::keys::{Keys, Others};
use crate::parts;
use crate::sorting::put_first;
use crate::subtasks::{self, Scoring};

#[derive(Deserialize)]
struct Settings {
    name: String,
    title: Option<String>,
    #[serde(rename = "type")]
    kind: String,
    time_limit: Option<f64>,
    /// This is in MiB.
    memory_limit: Option<f64>,
    has_grader: Option<bool>,
    has_checker: Option<bool>,
    num_processes: Option<NonZeroU8>,
    user_io: Option<String>,
    grader_name: Option<String>,
    has_manager: Option<bool>,
    #[serde(default)]
    ignore_checker: bool,
    /// tps hands the first of these that is there to CMS.
    task_type_parameters: Option<Value>,
    type_params: Option<Value>,
    task_type_params: Option<Value>,
    #[serde(flatten)]
    scores: Scores,
}

const SUBTASK_KEYS: Keys = Keys {
    followed: "global_validators subtask_sensitive_validators subtasks/*/score|validators",
    harmless: "subtasks/*/index",
    harmless_if_off: "",
    others: Others::Refused,
};

/// Nothing that is said about the jury's solutions changes the result of another.
const SOLUTION_KEYS: Keys =
    Keys { followed: "*/verdict|except", harmless: "*/*", harmless_if_off: "", others: Others::Refused };

#[derive(Deserialize)]
struct Subtasks {
    #[serde(default)]
    global_validators: Vec<String>,
    /// Each has `{subtask}` where it takes the subtask's name.
    #[serde(default)]
    subtask_sensitive_validators: Vec<String>,
    subtasks: BTreeMap<String, SubtaskEntry>,
}

#[derive(Deserialize)]
struct SubtaskEntry {
    score: f64,
    #[serde(default)]
    validators: Vec<String>,
}

#[derive(Deserialize)]
struct SolutionEntry {
    verdict: String,
    #[serde(default)]
    except: BTreeMap<String, String>,
}

pub fn read(root: &Path) -> Result<Problem> {
    let path = root.join("problem.json");
    let settings: Settings = cms::read_json(&path, &task::KEYS)?;
    let written = [&settings.task_type_parameters, &settings.type_params, &settings.task_type_params];
    let written = written.into_iter().flatten().next().unwrap_or(&Value::Null);
    let parameters = Parameters::read(written, &settings.kind, &path)?;
    let mut problem = task(root, settings, parameters).with_context(|| path.display().to_string())?;
    let mut data = Data::read(root)?;
    // In an output-only task, the tests are numbered straight through.
    if problem.kind == Kind::OutputOnly {
        data.names = (1..=data.names.len()).map(|number| format!("{number:02}")).collect();
    }

    let path = root.join("subtasks.json");
    let listed: Subtasks = cms::read_json(&path, &SUBTASK_KEYS)?;
    let mut groups = groups(&listed, &data).with_context(|| path.display().to_string())?;
    problem.validators =
        validators(root, &listed, &data.subtasks, &mut groups).with_context(|| path.display().to_string())?;
    problem.root = subtasks::total(groups);
    problem.root.take_rules_from_last_tests();

    let path = root.join("solutions.json");
    problem.solutions =
        solutions(root, cms::read_json(&path, &SOLUTION_KEYS)?, &data.subtasks, &problem.root)
            .with_context(|| path.display().to_string())?;
    let is_managed_alone =
        matches!((&problem.kind, &problem.checker), (Kind::Managed { .. }, Checker::Tokens(_)));
    let answer = if is_managed_alone { Answer::Absent } else { Answer::FromReference };
    let test = |input| cms::test_data(&problem.kind, input, answer.clone());
    Ok(Problem { data: data.inputs.into_iter().map(test).collect(), ..problem })
}

fn task(root: &Path, settings: Settings, mut parameters: Parameters) -> Result<Problem> {
    parameters.processes = parameters.processes.or(settings.num_processes);
    parameters.user_io = parameters.user_io.or(settings.user_io);
    let manager = parts::program(root, &["grader/manager"])?;
    let (kind, unsettled) = task::kind(&settings.kind, manager, &parameters)?;
    let is_managed = matches!(kind, Kind::Managed { .. });
    ensure!(
        settings.has_manager.is_none_or(|has_manager| has_manager == is_managed),
        "olymp follows `has_manager` only if it is true for a Communication task, or false for another"
    );
    // Each language has a folder, and the manager is beside those.
    let mut files = Vec::new();
    if parameters.has_grader.or(settings.has_grader).unwrap_or(kind != Kind::OutputOnly) {
        for folder in entries(&root.join("grader"))? {
            files.extend(files_under(&folder)?);
        }
    }
    let usual = settings.grader_name.as_deref().unwrap_or("grader");
    let grader_name = task::grader_name(&files, &[usual]).context("grader_name")?;
    if let (Some(stated), Some(found)) = (&settings.grader_name, &grader_name) {
        ensure!(stated == found, "`grader_name` is `{stated}`, but the grader is called `{found}`");
    }
    let has_checker = parameters.has_checker.or(settings.has_checker).unwrap_or(!is_managed);
    let checker =
        (has_checker && !settings.ignore_checker).then(|| parts::called(root, "checker", "checker"));
    let checker = checker.transpose().context("`has_checker` is not false")?;
    Ok(Problem {
        title: settings.title,
        texts: parts::statement(root, &["statement/index.md"]),
        kind,
        unsettled,
        limits: cms::limits(settings.time_limit, settings.memory_limit)?,
        rounding: settings.scores.rounding()?,
        ..task::problem(&settings.name, checker, files, grader_name.as_deref())?
    })
}

/// The groups are in the order of `gen/data`, by which tps names the tests. Some tasks repeat an `index`.
fn groups(listed: &Subtasks, data: &Data) -> Result<Vec<Group>> {
    if let Some(name) = listed.subtasks.keys().find(|name| !data.subtasks.contains(name)) {
        bail!("gen/data has no `@subtask {name}`");
    }
    ensure!(!data.subtasks.is_empty(), "there are no subtasks");
    let subtask = |name: &String| {
        let entry = listed
            .subtasks
            .get(name)
            .with_context(|| format!("the subtask `{name}` of gen/data is missing"))?;
        Ok(Subtask {
            name: name.clone(),
            points: entry.score,
            tests: data.sets[name].iter().copied().collect(),
        })
    };
    cms::groups(&data.subtasks.iter().map(subtask).collect::<Result<Vec<_>>>()?, &data.names, Scoring::Min)
}

/// Makes a validator for each command. The tests of a group skip those of the other subtasks.
fn validators(
    root: &Path,
    listed: &Subtasks,
    names: &[String],
    groups: &mut [Group],
) -> Result<Vec<Validator>> {
    let commands_of = |name: &String| -> Vec<String> {
        let mut commands = [&listed.global_validators[..], &listed.subtasks[name].validators].concat();
        for command in &listed.subtask_sensitive_validators {
            commands.push(command.replace("{subtask}", name));
        }
        commands
    };
    let mut commands: Vec<String> = names.iter().flat_map(commands_of).collect();
    commands.sort();
    commands.dedup();
    let (mut validators, mut arguments) = (Vec::new(), Vec::new());
    for command in &commands {
        let words = shlex::split(command).unwrap_or_default();
        let (name, rest) =
            words.split_first().with_context(|| format!("`{command}` is no validator's command"))?;
        validators.push(Validator { source: parts::called(root, "validator", name)?, legal_codes: &[0] });
        arguments.push(rest.to_vec());
    }
    for (name, group) in names.iter().zip(groups) {
        let own = commands_of(name);
        let skipped_validators =
            (0..commands.len()).filter(|&index| !own.contains(&commands[index])).collect();
        let rules = Arc::new(InputRules {
            arguments: arguments.clone(),
            skipped_validators,
            ..InputRules::default()
        });
        subtasks::set_rules(group, &rules);
    }
    Ok(validators)
}

/// The model solution comes first.
fn solutions(
    root: &Path,
    listed: BTreeMap<String, SolutionEntry>,
    names: &[String],
    tree: &Group,
) -> Result<Vec<JurySolution>> {
    // The first group is the root, and the subtasks follow it.
    let groups = &tree.groups()[1..];
    let solution = |name: &str, entry: &SolutionEntry| {
        let mut exceptions = Vec::new();
        for (subtask, verdict) in &entry.except {
            let index = names.iter().position(|name| name == subtask);
            let index = index.with_context(|| format!("there is no subtask `{subtask}`"))?;
            exceptions.push((groups[index], verdict.as_str()));
        }
        let source = parts::named(root, &format!("solution/{name}"))?;
        verdicts::solution(source.path(), &entry.verdict, &exceptions, tree)
    };
    let mut solutions = Vec::new();
    for (name, entry) in &listed {
        solutions.push(solution(name, entry).with_context(|| name.clone())?);
    }
    put_first(&mut solutions, |solution| solution.is_reference);
    ensure!(solutions.iter().any(|solution| solution.is_reference), "no solution is the `model_solution`");
    Ok(solutions)
}
