//! Writes the legacy Kattis format, with the files that DOMjudge adds to it.

use anyhow::{Result, bail};
use olymp_base::units::seconds;
use olymp_problem::{JurySolution, Test, Verdict};
use serde_json::{Value, json};

use super::kattis::{self, Scores, group_name};
use super::outline::Subtask;
use super::package::{Package, declared_points, number};
use super::program::Program;
use super::statements;
use super::validators::subtask_flags;
use super::{dialogues, extras, scripts};
use crate::yaml;

pub fn write(package: &mut Package) -> Result<()> {
    package.require_needs_can_be_repeated()?;
    if let Some(subtask) = package.outline.subtasks.iter().find(|own| own.is_sum() && !own.needs.is_empty()) {
        bail!(
            "subtask {} is a sum that needs others, and this format has no dependencies; remove its `needs`, or \
             export with `--format domjudge`",
            subtask.number
        );
    }
    let scores = if package.counts_partial() { Scores::OutOfTest } else { Scores::Multipliers };
    let validator = kattis::output_validator(package, scores)?;
    if let Some(program) = &validator {
        package.add_files("output_validators/check/", &program.files)?;
    }
    warn_of_domjudge(package, validator.as_ref());
    let keys = problem_yaml(package)?;
    package.files.add("problem.yaml", yaml::write(&keys)?)?;
    add_files_for_people(package)?;
    dialogues::add_for_legacy(package)?;
    let input_flags = kattis::add_input_validators(package)?;
    kattis::add_includes(package)?;
    add_submissions(package)?;
    let outline = package.outline.clone();
    for (folder, tests) in [("sample", &outline.samples), ("secret", &outline.secret)] {
        for test in tests {
            package.add_described_test(&format!("data/{folder}/{}", package.test_name(test)), test)?;
        }
    }
    for subtask in &outline.subtasks {
        for test in &subtask.tests {
            package.add_described_test(&stem(package, subtask.number, subtask.number, test), test)?;
        }
    }
    let mut groups = if outline.subtasks.is_empty() { Vec::new() } else { scoring(package, &input_flags)? };
    if !input_flags[0].is_empty() {
        if groups.is_empty() {
            groups.push(("data".into(), json!({})));
        }
        groups[0].1["input_validator_flags"] = json!(input_flags[0].join(" "));
    }
    for (folder, keys) in &groups {
        add_keys(package, folder, keys)?;
    }
    Ok(())
}

/// Writes the settings of a group of tests.
pub fn add_keys(package: &mut Package, folder: &str, keys: &Value) -> Result<()> {
    package.files.add(&format!("{folder}/testdata.yaml"), yaml::write(keys)?)
}

/// DOMjudge takes most packages of this format, but judges some of them otherwise than Kattis does.
fn warn_of_domjudge(package: &mut Package, validator: Option<&Program>) {
    let (outline, is_interactive) = (package.outline.clone(), package.problem.kind.is_interactive());
    let mut larger = outline.subtasks.iter().filter(|own| own.tests.len() > 1 || !own.needs.is_empty());
    let mut faults = Vec::new();
    if !package.counts_partial() {
        if larger.any(Subtask::is_sum) {
            faults.push("give a `sum` subtask the points of only one test");
        }
    } else if is_interactive {
        faults.push("take the interactor for a checker");
    } else if larger.any(|subtask| !subtask.is_sum()) {
        faults.push("give points for a subtask with a failed test");
    }
    if is_interactive && !kattis::output_flags(package).is_empty() {
        faults.push("give the interactor no flags");
    }
    if validator.is_some_and(|program| !scripts::builds_in_domjudge(program)) {
        faults.push("fail to build the output validator");
    }
    if package.problem.additions.iter().any(|addition| !addition.files.is_empty()) {
        package.warn("the package is not for DOMjudge, which adds no grader or other file to a solution");
    } else if !faults.is_empty() {
        package.warn(format!(
            "DOMjudge would {}; for it, export with `--format domjudge`",
            faults.join(", and ")
        ));
    }
}

pub fn add_files_for_people(package: &mut Package) -> Result<()> {
    add_domjudge_files(package)?;
    statements::add_for_kattis(package, "problem_statement")?;
    kattis::add_editorials(package, "problem_statement")?;
    // Kattis reads the first of these, and DOMjudge the second.
    extras::add_pdf(package, "problem_statement/problem.en.pdf")?;
    extras::add_pdf(package, "problem.pdf")?;
    extras::add_attachments(package, "attachments").map(drop)
}

pub fn problem_yaml(package: &mut Package) -> Result<Value> {
    let (problem, mut keys) = (package.problem, kattis::shared_keys(package)?);
    if let Some(url) = &problem.url {
        keys["source_url"] = json!(url);
    }
    if !problem.extras.authors.is_empty() {
        keys["author"] = json!(problem.extras.authors.join(", "));
    }
    if !problem.extras.keywords.is_empty() {
        let words: Vec<String> = problem.extras.keywords.iter().map(|word| word.replace(' ', "-")).collect();
        keys["keywords"] = json!(words.join(" "));
    }
    keys["name"] = json!(package.title());
    // Kattis derives the time limit, and its default factor of 5 would let slow solutions pass.
    keys["limits"]["time_multiplier"] = json!(2);
    keys["limits"]["time_safety_margin"] = json!(1.5);
    let mut validation = vec![if kattis::has_default_validator(package) { "default" } else { "custom" }];
    if package.judges.interactor.is_some() {
        validation.push("interactive");
    }
    if package.counts_partial() {
        validation.push("score");
    }
    keys["validation"] = json!(validation.join(" "));
    if let flags @ [_, ..] = &kattis::output_flags(package)[..] {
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
    statements::add_page(package)
}

pub fn add_submissions(package: &mut Package) -> Result<()> {
    for solution in &package.problem.solutions {
        let Some((folder, score)) = place(package, solution)? else { continue };
        // The format has no place for the score. DOMjudge reads it from a comment, and cuts scores to nine decimals.
        let comment = score.map(|score| format!("@EXPECTED_SCORE@: {}", (score * 1e9 + 1e-3).floor() / 1e9));
        package.add_solution(&format!("submissions/{folder}"), &solution.source, comment)?;
    }
    Ok(())
}

/// Gives a solution's folder, and its points if it has some but not all. The format knows only exact verdicts and calls
/// any points accepted, so a solution that is declared more loosely is judged.
fn place(package: &mut Package, solution: &JurySolution) -> Result<Option<(&'static str, Option<f64>)>> {
    let Some(folder) = package.folder_for(solution) else { return Ok(None) };
    let has_no_points = !package.problem.is_scored || declared_points(solution) == Some(0.0);
    let (verdict, score) = match (folder, declared_points(solution)) {
        ("accepted", _) => return Ok(Some((folder, None))),
        (_, Some(score)) if score > 0.0 => return Ok(Some(("partially_accepted", Some(score)))),
        ("wrong_answer" | "time_limit_exceeded" | "run_time_error", _) if has_no_points => {
            return Ok(Some((folder, None)));
        }
        _ => package.materials.judged(&solution.source)?,
    };
    Ok(match verdict {
        _ if score.is_some_and(|score| score > 0.0) => Some(("partially_accepted", score)),
        Verdict::WrongAnswer => Some(("wrong_answer", None)),
        Verdict::TimeLimit => Some(("time_limit_exceeded", None)),
        Verdict::RuntimeError | Verdict::MemoryLimit | Verdict::OutputLimit => Some(("run_time_error", None)),
        _ => {
            package.warn(format!(
                "the solution {} is left out, as it should fail and gets {verdict}",
                solution.name
            ));
            None
        }
    })
}

/// Gives the keys of each group's folder, the root's first.
fn scoring(package: &mut Package, input_flags: &[Vec<String>]) -> Result<Vec<(String, Value)>> {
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
        let is_sum = subtask.is_sum();
        let mut keys = json!({
            "on_reject": if is_sum { "continue" } else { "break" },
            "grader_flags": if is_sum { "first_error sum accept_if_any_accepted" } else { "first_error min" },
            "accept_score": number(subtask.worth()),
            "range": format!("0 {}", subtask.points),
            "input_validator_flags": input_flags[subtask.number].join(" "),
        });
        if package.counts_partial() {
            keys["output_validator_flags"] = json!(subtask_flags(subtask.number).join(" "));
        }
        groups.push((format!("data/{}", group_name(package, subtask.number)), keys));
        repeat_needs(package, subtask)?;
    }
    Ok(groups)
}

/// The format has no dependencies, so a subtask repeats the tests of all that it needs.
fn repeat_needs(package: &mut Package, subtask: &Subtask) -> Result<()> {
    let outline = package.outline.clone();
    for &need in &subtask.needs {
        for test in outline.tests_of(need) {
            let original = if need == 0 {
                format!("data/sample/{}", package.test_name(test))
            } else {
                stem(package, need, need, test)
            };
            let copy = stem(package, subtask.number, need, test);
            for extension in ["in", "ans"].into_iter().chain(test.purpose.as_ref().map(|_| "desc")) {
                package.files.repeat(&format!("{original}.{extension}"), &format!("{copy}.{extension}"))?;
            }
        }
    }
    Ok(())
}

/// Gives a test's path in a subtask. Its name starts with the subtask that it is from, which keeps the order of
/// running.
fn stem(package: &Package, subtask: usize, origin: usize, test: &Test) -> String {
    format!("data/{}/{origin}-{}", group_name(package, subtask), package.test_name(test))
}
