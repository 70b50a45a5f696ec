//! Writes the Kattis format of version 2025-09.

use anyhow::{Result, ensure};
use olymp_base::files;
use olymp_base::units::seconds;
use olymp_problem::{Kind, Test, TextKind};
use serde_json::{Map, Value, json};

use super::kattis::{self, group_name};
use super::package::{Package, declared_points, number};
use super::statements;
use super::validators::subtask_flags;
use crate::subtasks::Scoring;
use crate::yaml;

pub fn write(package: &mut Package) -> Result<()> {
    package.outline.require_needs_come_first()?;
    package.files.add("problem.yaml", yaml::write(&problem_yaml(package)?)?)?;
    // In LaTeX, though the format allows Markdown: BAPCtools reads nothing else.
    kattis::add_statements(package, "statement")?;
    for (locale, editorial) in statements::texts(package, TextKind::Editorial) {
        let extension = if editorial.is_markdown() { "md" } else { "tex" };
        package.files.add(&format!("solution/solution.{locale}.{extension}"), editorial.content.read()?)?;
    }
    let input_flags = kattis::add_input_validators(package)?;
    kattis::add_output_validator(package, "output_validator", false)?;
    kattis::add_includes(package)?;
    add_submissions(package)?;

    let outline = package.outline.clone();
    let mut keys =
        if input_flags[0].is_empty() { json!({}) } else { json!({"input_validator_args": input_flags[0]}) };
    add_group(package, "data/sample", &outline.samples, keys.clone())?;
    if package.problem.is_scored {
        keys = json!({"max_score": number(outline.total_points()), "score_aggregation": "sum"});
    }
    add_group(package, "data/secret", &outline.secret, keys)?;
    for subtask in &outline.subtasks {
        let aggregation = match subtask.scoring {
            Scoring::Sum => "sum",
            _ if package.takes_partial(subtask) => "min",
            _ => "pass-fail",
        };
        ensure!(
            aggregation == "pass-fail"
                || outline.subtasks.iter().all(|other| !other.needs.contains(&subtask.number)),
            "subtask {} is needed by another, which this format allows only if it is all or nothing",
            subtask.number
        );
        let mut keys = json!({
            "max_score": number(subtask.points),
            "score_aggregation": aggregation,
            "require_pass": subtask.needs.iter().map(|&need| group_name(package, need)).collect::<Vec<_>>(),
            "input_validator_args": input_flags[subtask.number],
        });
        if package.counts_partial() {
            keys["output_validator_args"] = json!(subtask_flags(subtask.number));
        }
        add_group(package, &format!("data/{}", group_name(package, subtask.number)), &subtask.tests, keys)?;
    }
    Ok(())
}

fn problem_yaml(package: &Package) -> Result<Value> {
    let mut keys = kattis::shared_keys(package)?;
    keys["problem_format_version"] = json!("2025-09");
    let (kind, mut types) = (&package.problem.kind, vec![keys["type"].clone()]);
    types.extend(package.judges.interactor.as_ref().map(|_| json!("interactive")));
    types.extend((*kind == Kind::OutputOnly).then(|| json!("submit-answer")));
    if let Kind::Passes { most, .. } = kind {
        types.push(json!("multi-pass"));
        keys["limits"]["validation_passes"] = json!(most);
    }
    if types.len() > 1 {
        keys["type"] = json!(types);
    }
    let statements = statements::texts(package, TextKind::Statement);
    if statements.is_empty() {
        keys["name"] = json!(package.title());
    }
    for (locale, statement) in statements {
        let text = statement.content.text()?;
        let heading = text.lines().next().and_then(|line| line.strip_prefix("# "));
        keys["name"][locale] = json!(heading.map_or(package.title(), Into::into));
    }
    let seconds = seconds(package.problem.limits.time);
    keys["limits"]["time_limit"] = json!(seconds);
    // The limit must be a multiple of the resolution.
    if seconds.fract() != 0.0 {
        keys["limits"]["time_resolution"] = json!(seconds);
    }
    Ok(keys)
}

fn add_group(package: &mut Package, folder: &str, tests: &[&Test], mut keys: Value) -> Result<()> {
    for test in tests {
        let stem = format!("{folder}/{}", package.test_name(test));
        package.add_test(&stem, test)?;
        let (data, mut own) = (&package.problem.data[test.data], Map::new());
        own.extend(test.purpose.as_ref().map(|purpose| ("description".into(), json!(purpose))));
        own.extend((!data.arguments.is_empty()).then(|| ("args".into(), json!(data.arguments))));
        if !own.is_empty() {
            package.files.add(&format!("{stem}.yaml"), yaml::write(&own.into())?)?;
        }
        for (name, file) in &data.files {
            package.files.add(&format!("{stem}.files/{}", name.display()), files::read(file)?)?;
        }
    }
    if let flags @ [_, ..] = &kattis::output_flags(package)[..] {
        keys["output_validator_args"] = json!(flags);
    }
    if keys == json!({}) {
        Ok(())
    } else {
        package.files.add(&format!("{folder}/test_group.yaml"), yaml::write(&keys)?)
    }
}

fn add_submissions(package: &mut Package) -> Result<()> {
    let mut declared = Map::new();
    let model = package.problem.solutions.iter().position(|solution| solution.is_reference);
    for (index, solution) in package.problem.solutions.iter().enumerate() {
        let Some(folder) = package.folder_for(solution) else { continue };
        let name = format!(
            "{folder}/{}",
            package.add_solution(&format!("submissions/{folder}"), &solution.source, None)?
        );
        if Some(index) == model {
            declared.entry(&name).or_insert(json!({}))["model_solution"] = json!(true);
        }
        if let Some(points) = declared_points(solution) {
            declared.entry(&name).or_insert(json!({}))["score"] = number(points);
        }
    }
    package.files.add("submissions/submissions.yaml", yaml::write(&declared.into())?)
}
