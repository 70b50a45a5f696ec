//! Writes the legacy Kattis format, with the files that DOMjudge adds to it.

use anyhow::Result;
use olymp_base::units::{points, seconds};
use olymp_problem::{Test, TextKind};
use pulldown_cmark::{Event, Options, Parser, html};
use serde_json::{Value, json};

use super::kattis::{self, group_folder};
use super::outline::Subtask;
use super::package::{Package, declared_points, number, short_name, verdict_folder};
use crate::yaml;

pub fn write(package: &mut Package) -> Result<()> {
    package.files.add("problem.yaml", yaml::write(&problem_yaml(package)?)?)?;
    add_domjudge_files(package)?;
    kattis::add_statements(package, "problem_statement")?;
    kattis::add_validators(package, "output_validators/check")?;
    add_submissions(package)?;
    let outline = package.outline.clone();
    for (folder, tests) in [("sample", &outline.samples), ("secret", &outline.secret)] {
        for test in tests {
            package.add_described_test(&format!("data/{folder}/{}", short_name(test)), test)?;
        }
    }
    for subtask in &outline.subtasks {
        for test in &subtask.tests {
            package.add_described_test(&stem(subtask.number, subtask.number, test), test)?;
        }
    }
    if outline.subtasks.is_empty() { Ok(()) } else { add_scoring(package) }
}

fn problem_yaml(package: &Package) -> Result<Value> {
    let mut keys = kattis::shared_keys(package)?;
    keys["name"] = json!(package.title());
    // Kattis derives the time limit, and its default factor of 5 would let slow solutions pass.
    keys["limits"]["time_multiplier"] = json!(2);
    keys["limits"]["time_safety_margin"] = json!(1.5);
    keys["validation"] = json!(if package.outline.comparison.is_some() { "default" } else { "custom" });
    if let flags @ [_, ..] = &kattis::comparison_flags(package)[..] {
        keys["validator_flags"] = json!(flags.join(" "));
    }
    if package.problem.is_scored {
        keys["grading"] = json!({"show_test_data_groups": true});
    }
    Ok(keys)
}

fn add_domjudge_files(package: &mut Package) -> Result<()> {
    let seconds = seconds(package.problem.limits.time);
    package.files.add(".timelimit", format!("{seconds}\n"))?;
    package.files.add("domjudge-problem.ini", format!("timelimit = {seconds}\n"))?;
    // DOMjudge renders no LaTeX and adds no samples, so it gets the whole statement as a page.
    let statements =
        kattis::texts(package, TextKind::Statement).into_iter().filter(|(_, text)| text.is_markdown());
    let Some((_, statement)) = statements.min_by_key(|(locale, _)| *locale != "en") else { return Ok(()) };
    let mut page = "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>".to_owned();
    html::push_html(&mut page, [Event::Text(package.title().into())].into_iter());
    page += "</title>\n";
    html::push_html(&mut page, Parser::new_ext(&statement.content.text()?, Options::ENABLE_TABLES));
    package.files.add("problem.html", page)
}

fn add_submissions(package: &mut Package) -> Result<()> {
    for solution in &package.problem.solutions {
        // The format has no place for the score; DOMjudge reads it from a comment.
        let partial = declared_points(solution).filter(|&score| score > 0.0 && !solution.is_reference);
        let comment = partial.map(|score| format!("@EXPECTED_SCORE@: {}", points(score)));
        let folder = if partial.is_some() { "partially_accepted" } else { verdict_folder(solution) };
        package.add_solution(&format!("submissions/{folder}"), &solution.source, comment)?;
    }
    Ok(())
}

fn add_scoring(package: &mut Package) -> Result<()> {
    let outline = package.outline.clone();
    let range = format!("0 {}", outline.total_points());
    let mut groups = vec![
        (
            "data".to_owned(),
            json!({"on_reject": "continue", "grader_flags": "ignore_sample", "range": range}),
        ),
        (
            "data/sample".into(),
            json!({"on_reject": "break", "grader_flags": "first_error", "accept_score": 0, "range": "0 0"}),
        ),
        (
            "data/secret".into(),
            json!({"on_reject": "continue", "grader_flags": "first_error accept_if_any_accepted", "range": range}),
        ),
    ];
    for subtask in &outline.subtasks {
        let keys = json!({
            "on_reject": "break",
            "grader_flags": "first_error min",
            "accept_score": number(subtask.points),
            "range": format!("0 {}", subtask.points),
            "input_validator_flags": kattis::validator_flags(subtask.rules).join(" "),
        });
        groups.push((group_folder(subtask.number), keys));
        repeat_needs(package, subtask)?;
    }
    groups.iter().try_for_each(|(folder, keys)| {
        package.files.add(&format!("{folder}/testdata.yaml"), yaml::write(keys)?)
    })
}

/// The format has no dependencies, so a subtask repeats the tests of all that it needs.
fn repeat_needs(package: &mut Package, subtask: &Subtask) -> Result<()> {
    let outline = package.outline.clone();
    for &need in &subtask.needs {
        for test in if need == 0 { &outline.samples } else { &outline.subtasks[need - 1].tests } {
            let original =
                if need == 0 { format!("data/sample/{}", short_name(test)) } else { stem(need, need, test) };
            let copy = stem(subtask.number, need, test);
            for extension in ["in", "ans"].into_iter().chain(test.purpose.as_ref().map(|_| "desc")) {
                package.files.repeat(&format!("{original}.{extension}"), &format!("{copy}.{extension}"))?;
            }
        }
    }
    Ok(())
}

/// A test's place in a subtask. Its name is led by the subtask that it is from, which keeps the order of running.
fn stem(subtask: usize, origin: usize, test: &Test) -> String {
    format!("{}/{origin}-{}", group_folder(subtask), short_name(test))
}
