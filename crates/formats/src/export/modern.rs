//! Writes the Kattis format of version 2025-09.

use anyhow::{Result, ensure};
use olymp_base::files;
use olymp_base::units::seconds;
use olymp_problem::{Kind, Problem, Test, TextKind};
use serde_json::{Map, Value, json};

use super::kattis::{self, Scores, group_name};
use super::package::{Package, declared_points, number};
use super::statements::{self, ShownSample};
use super::validators::subtask_flags;
use super::{dialogues, extras};
use crate::subtasks::Scoring;
use crate::yaml;

pub fn write(package: &mut Package) -> Result<()> {
    package.outline.require_needs_come_first()?;
    require_needed_are_strict(package)?;
    if let Some(program) = kattis::output_validator(package, Scores::Multipliers)? {
        package.add_files("output_validator/", &program.files)?;
    }
    let keys = problem_yaml(package)?;
    package.files.add("problem.yaml", yaml::write(&keys)?)?;
    // The format allows Markdown, but BAPCtools reads only LaTeX.
    statements::add_for_kattis(package, "statement")?;
    kattis::add_editorials(package, "solution")?;
    extras::add_pdf(package, "statement/problem.en.pdf")?;
    extras::add_attachments(package, "attachments")?;
    dialogues::add_for_2025(package)?;
    add_shown_samples(package)?;
    let input_flags = kattis::add_input_validators(package)?;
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

fn add_shown_samples(package: &mut Package) -> Result<()> {
    for ShownSample { name, input, answer } in statements::shown_samples(package)? {
        for (extension, text) in [("in", input), ("ans", answer)] {
            if let Some(text) = text {
                package.files.add(&format!("data/sample/{name}.{extension}.statement"), text)?;
            }
        }
    }
    Ok(())
}

fn require_needed_are_strict(package: &Package) -> Result<()> {
    let subtasks = &package.outline.subtasks;
    for subtask in subtasks.iter().filter(|own| own.is_sum() || package.takes_partial(own)) {
        ensure!(
            subtasks.iter().all(|other| !other.needs.contains(&subtask.number)),
            "subtask {} is needed by another, which this format allows only if it is all or nothing; set its \
             `scoring` to `all`, or remove it from `needs`",
            subtask.number
        );
    }
    Ok(())
}

fn add_credits(problem: &Problem, keys: &mut Value) {
    let extras = &problem.extras;
    if let Some(url) = &problem.url {
        keys["source"] = json!({"name": keys["source"], "url": url});
    }
    if !extras.authors.is_empty() {
        keys["credits"]["authors"] = json!(extras.authors);
    }
    for (role, people) in &extras.helpers {
        match role.split_once('/') {
            Some((role, locale)) => keys["credits"][role][locale] = json!(people),
            None => keys["credits"][role] = json!(people),
        }
    }
    if !extras.keywords.is_empty() {
        keys["keywords"] = json!(extras.keywords);
    }
    if let Some(date) = &extras.embargo {
        keys["embargo_until"] = json!(date);
    }
}

fn problem_yaml(package: &mut Package) -> Result<Value> {
    let mut keys = kattis::shared_keys(package)?;
    add_credits(package.problem, &mut keys);
    keys["problem_format_version"] = json!("2025-09");
    let (kind, mut types) = (&package.problem.kind, vec![keys["type"].clone()]);
    if package.judges.interactor.is_some() {
        types.push(json!("interactive"));
    }
    if *kind == Kind::OutputOnly {
        types.push(json!("submit-answer"));
    }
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
        keys["name"][locale] = json!(package.title_of(statement));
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
        if let Some(purpose) = &test.purpose {
            own.insert("description".into(), json!(purpose));
        }
        if !data.arguments.is_empty() {
            own.insert("args".into(), json!(data.arguments));
        }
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
