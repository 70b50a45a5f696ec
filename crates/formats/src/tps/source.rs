//! Reads a task as its authors keep it, whose tests are made by generators and answered by the model solution.

use std::collections::BTreeMap;
use std::num::NonZeroU8;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use olymp_base::files::{entries, files_under};
use olymp_problem::{Answer, Checker, Content, Group, InputRules, JurySolution, Kind, Problem, Validator};
use serde::Deserialize;

use super::data::Data;
use super::task::{self, Dialogue};
use super::verdicts;
use crate::cms::{self, Subtask};
use crate::parts;
use crate::subtasks::{self, Scoring};

#[derive(Deserialize)]
struct Settings {
    name: String,
    title: Option<String>,
    #[serde(rename = "type")]
    kind: String,
    time_limit: Option<f64>,
    /// In MiB.
    memory_limit: Option<f64>,
    has_grader: Option<bool>,
    has_checker: Option<bool>,
    num_processes: Option<NonZeroU8>,
    user_io: Option<String>,
}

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
    let mut problem = task(root, cms::read_json(&path)?).with_context(|| path.display().to_string())?;
    let data = Data::read(root, problem.kind == Kind::OutputOnly)?;

    let path = root.join("subtasks.json");
    let listed: Subtasks = cms::read_json(&path)?;
    let mut groups = groups(&listed, &data).with_context(|| path.display().to_string())?;
    problem.validators =
        validators(root, &listed, &data.subtasks, &mut groups).with_context(|| path.display().to_string())?;
    problem.root = subtasks::total(groups);
    problem.root.take_rules_from_last_tests();

    let path = root.join("solutions.json");
    problem.solutions = jury(root, cms::read_json(&path)?, &data.subtasks, &problem.root)
        .with_context(|| path.display().to_string())?;
    let is_managed_alone =
        matches!((&problem.kind, &problem.checker), (Kind::Managed { .. }, Checker::Tokens(_)));
    let answer = if is_managed_alone { Answer::Absent } else { Answer::FromReference };
    let test = |input| cms::test_data(&problem.kind, input, answer.clone());
    Ok(Problem { data: data.inputs.into_iter().map(test).collect(), ..problem })
}

fn task(root: &Path, settings: Settings) -> Result<Problem> {
    // Each language has a folder, and the manager lies beside those.
    let mut graders = Vec::new();
    if settings.has_grader != Some(false) {
        for folder in entries(&root.join("grader"))? {
            graders.extend(files_under(&folder)?.into_iter().map(Content::File));
        }
    }
    let manager = parts::program(root, &["grader/manager"])?;
    let dialogue =
        Dialogue { manager, processes: settings.num_processes, user_io: settings.user_io.as_deref() };
    let (kind, unsettled) = task::kind(&settings.kind, dialogue)?;
    let checker = match (&kind, settings.has_checker) {
        (Kind::Managed { .. }, None) | (_, Some(false)) => None,
        _ => Some(parts::called(root, "checker", "checker").context("`has_checker` is not false")?),
    };
    Ok(Problem {
        title: settings.title,
        texts: parts::statement(root, &["statement/index.md"]),
        kind,
        unsettled,
        limits: cms::limits(settings.time_limit, settings.memory_limit)?,
        ..cms::problem(&settings.name, checker, &graders)?
    })
}

/// In the order of `gen/data`, by which tps names the tests. Some tasks repeat an `index`.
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

/// A validator for each command. The tests of a group skip those of the other subtasks.
fn validators(
    root: &Path,
    listed: &Subtasks,
    names: &[String],
    groups: &mut [Group],
) -> Result<Vec<Validator>> {
    let commands_of = |name: &String| -> Vec<String> {
        let sensitive =
            listed.subtask_sensitive_validators.iter().map(|command| command.replace("{subtask}", name));
        listed
            .global_validators
            .iter()
            .chain(&listed.subtasks[name].validators)
            .cloned()
            .chain(sensitive)
            .collect()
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
        group.tests_mut().into_iter().for_each(|test| test.rules = rules.clone());
    }
    Ok(validators)
}

/// The model solution comes first.
fn jury(
    root: &Path,
    listed: BTreeMap<String, SolutionEntry>,
    names: &[String],
    tree: &Group,
) -> Result<Vec<JurySolution>> {
    let groups: BTreeMap<&String, &Group> = names.iter().zip(tree.groups().into_iter().skip(1)).collect();
    let solution = |(name, entry): (&String, &SolutionEntry)| {
        let mut exceptions = Vec::new();
        for (subtask, verdict) in &entry.except {
            let group = groups.get(subtask).with_context(|| format!("there is no subtask `{subtask}`"))?;
            exceptions.push((*group, verdict.as_str()));
        }
        verdicts::solution(
            parts::named(root, &format!("solution/{name}"))?.path(),
            &entry.verdict,
            &exceptions,
            tree,
        )
    };
    let named = |entry: (&String, _)| solution(entry).with_context(|| entry.0.clone());
    let mut solutions: Vec<JurySolution> = listed.iter().map(named).collect::<Result<_>>()?;
    solutions.sort_by_key(|solution| !solution.is_reference);
    ensure!(solutions.iter().any(|solution| solution.is_reference), "no solution is the `model_solution`");
    Ok(solutions)
}
