//! Writes the Kattis format of version 2025-09.

use anyhow::Result;
use olymp_base::units::seconds;
use olymp_problem::{Test, TextKind};
use serde_json::{Map, Value, json};

use super::kattis::{self, group_folder};
use super::package::{Package, declared_points, number, short_name, subtask_folder, verdict_folder};
use crate::yaml;

pub fn write(package: &mut Package) -> Result<()> {
    package.files.add("problem.yaml", yaml::write(&problem_yaml(package)?)?)?;
    // In LaTeX, though the format allows Markdown: BAPCtools reads nothing else.
    kattis::add_statements(package, "statement")?;
    for (locale, editorial) in kattis::texts(package, TextKind::Editorial) {
        let extension = if editorial.is_markdown() { "md" } else { "tex" };
        package.files.add(&format!("solution/solution.{locale}.{extension}"), editorial.content.read()?)?;
    }
    kattis::add_validators(package, "output_validator")?;
    add_submissions(package)?;

    let outline = package.outline.clone();
    add_group(package, "data/sample", &outline.samples, json!({}))?;
    let scoring = json!({"max_score": number(outline.total_points()), "score_aggregation": "sum"});
    add_group(
        package,
        "data/secret",
        &outline.secret,
        if package.problem.is_scored { scoring } else { json!({}) },
    )?;
    for subtask in &outline.subtasks {
        let name = |&need: &usize| {
            if need == 0 { "sample".into() } else { format!("secret/{}", subtask_folder(need)) }
        };
        let keys = json!({
            "max_score": number(subtask.points),
            "score_aggregation": "pass-fail",
            "require_pass": subtask.needs.iter().map(name).collect::<Vec<String>>(),
            "input_validator_args": kattis::validator_flags(subtask.rules),
        });
        add_group(package, &group_folder(subtask.number), &subtask.tests, keys)?;
    }
    Ok(())
}

fn problem_yaml(package: &Package) -> Result<Value> {
    let mut keys = kattis::shared_keys(package)?;
    keys["problem_format_version"] = json!("2025-09");
    let statements = kattis::texts(package, TextKind::Statement);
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
        let stem = format!("{folder}/{}", short_name(test));
        package.add_test(&stem, test)?;
        if let Some(purpose) = &test.purpose {
            package.files.add(&format!("{stem}.yaml"), yaml::write(&json!({"description": purpose}))?)?;
        }
    }
    if let flags @ [_, ..] = &kattis::comparison_flags(package)[..] {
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
        let folder = verdict_folder(solution);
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
